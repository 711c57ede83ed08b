package change

import (
	"slices"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/objectdiff"
)

// significant returns the parts of an Application that the controller writes, normalized as it does.
func significant(fields map[string]any) map[string]any {
	metadata := make(map[string]any, 3)
	for _, key := range [...]string{"labels", "annotations", "finalizers"} {
		if value := manifest.Get(fields, "metadata", key); value != nil {
			metadata[key] = value
		}
	}
	if finalizers, _ := metadata["finalizers"].([]any); slices.ContainsFunc(finalizers, isHookFinalizer) {
		metadata["finalizers"] = slices.DeleteFunc(slices.Clone(finalizers), isHookFinalizer)
	}
	spec, _ := fields["spec"].(map[string]any)
	if isBlank(spec["project"]) {
		spec = with(spec, "default", "project")
	}
	for _, path := range [...][]string{{"syncPolicy"}, {"source", "helm"}, {"source", "kustomize"}, {"source", "directory"}} {
		value := spec[path[0]]
		if len(path) > 1 {
			value = manifest.Get(value, path[1])
		}
		if inner, isMap := value.(map[string]any); isMap && len(inner) == 0 {
			spec = with(spec, nil, path...)
		}
	}
	return map[string]any{"metadata": metadata, "spec": spec}
}

// current returns what an Application from before the change holds in the cluster.
func (a *application) current() map[string]any {
	fields := significant(a.fields)
	if a.live == nil && a.set.rolls {
		return withoutAutoSync(fields)
	}
	return fields
}

// wanted returns what the controller asks of an Application that replaces old.
func (a *application) wanted(old *application) map[string]any {
	fields := significant(a.fields)
	// A live Application shows whether the controller has progressive syncs turned on.
	if a.set != nil && a.set.rolls && (old.live == nil || manifest.Get(old.fields, "spec", "syncPolicy", "automated", "enabled") == false) {
		return withoutAutoSync(fields)
	}
	return fields
}

// withoutAutoSync does what a RollingSync does, since it starts each sync itself.
func withoutAutoSync(fields map[string]any) map[string]any {
	if manifest.Get(fields, "spec", "syncPolicy", "automated") == nil {
		return fields
	}
	return with(fields, false, "spec", "syncPolicy", "automated", "enabled")
}

// updatedFields returns how the controller changes an Application, and the differences that it leaves alone.
func updatedFields(old, next *application) (fields []changes.FieldChange) {
	live := old.current()
	generated := preserve(live, next.wanted(old), "annotations", alwaysPreserved)
	if same(live, generated) {
		return nil
	}
	set := next.set
	wanted := preserve(live, preserve(live, generated, "labels", set.preservedLabels), "annotations", set.preservedAnnotations)
	result := wanted
	if len(set.ignoreRules) > 0 {
		result = written(set.ignoreRules, next.name, live, wanted)
	}
	add := func(before, after map[string]any, ignored string) {
		for _, d := range differences(before, after) {
			// What others have added to a live Application is no news: keeping it is what these rules are for.
			if ignored == "" || old.live == nil || d.after != nil {
				fields = append(fields, d.describe(ignored))
			}
		}
	}
	add(live, result, "")
	if len(set.ignoreRules) > 0 {
		add(result, wanted, "ignoreApplicationDifferences")
	}
	if len(set.preservedLabels)+len(set.preservedAnnotations) > 0 {
		add(wanted, generated, "preservedFields")
	}
	return fields
}

func isApplied(field changes.FieldChange) bool { return field.Ignored == "" }

// whyIgnored says why none of the fields is written.
func whyIgnored(fields []changes.FieldChange) string {
	first, last := fields[0].Ignored, fields[len(fields)-1].Ignored
	if first != last {
		return first + " and " + last + " cover every field that differs"
	}
	return first + " covers every field that differs"
}

// recreatedFields returns how an Application differs from the one that it replaces. No rule keeps anything of that.
func recreatedFields(old, next *application) []changes.FieldChange {
	live := old.current()
	return describeFields(differences(live, preserve(live, next.wanted(old), "annotations", alwaysPreserved)))
}

func describeFields(found []difference) (fields []changes.FieldChange) {
	for _, d := range found {
		fields = append(fields, d.describe(""))
	}
	return fields
}

func (d difference) describe(ignored string) changes.FieldChange {
	field := changes.FieldChange{Path: manifest.Path(d.path).String(), Before: d.before, After: d.after, Ignored: ignored}
	if manifest.Text(d.before) != "" && manifest.Text(d.after) != "" {
		field.Hunks = objectdiff.Hunks(lastKey(d.path), d.before, d.after, false)
	}
	return field
}
