package validation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

const uidLabel = "batch.kubernetes.io/controller-uid"

// GeneratedJobLabels returns what the API server adds to the template of a Job without manualSelector.
func GeneratedJobLabels(name, uid string) map[string]string {
	return map[string]string{"job-name": name, "batch.kubernetes.io/job-name": name, "controller-uid": uid, uidLabel: uid}
}

// generatedLabels is nil for a Job with manualSelector. One that was read back from a cluster has its own UID.
func generatedLabels(job node) map[string]string {
	if job.at("spec", "manualSelector").value == true {
		return nil
	}
	return GeneratedJobLabels(job.at("metadata", "name").text(), cmp.Or(job.at("metadata", "uid").text(), "UID"))
}

// created returns a new object as it is stored. Only then does a Job get its selector and its Pods' labels.
func created(object map[string]any) map[string]any {
	stored := kinds.Stored(object)
	if kinds.BuiltIn(stored) != "Job" {
		return stored
	}
	for key, value := range generatedLabels(node{value: stored}) {
		setIfAbsent(stored, value, "spec", "template", "metadata", "labels", key)
		if key == uidLabel {
			setIfAbsent(stored, value, "spec", "selector", "matchLabels", key)
		}
	}
	return stored
}

func setIfAbsent(fields map[string]any, value any, path ...string) {
	switch {
	case fields == nil: // it is of a wrong type
	case len(path) > 1:
		setIfAbsent(fields, map[string]any{}, path[0])
		setIfAbsent(manifest.Map(fields, path[0]), value, path[1:]...)
	case fields[path[0]] == nil:
		fields[path[0]] = value
	}
}

func overlay(base, top map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, base)
	maps.Copy(both, top)
	return both
}

func (c *checker) job(job node) {
	selector, template := job.at("spec", "selector"), job.at("spec", "template")
	if generated := generatedLabels(job); generated != nil {
		c.generatedSelector(generated, selector, template.at("metadata", "labels"))
	}
	if selector.value == nil {
		c.report(EmptySelector, selector, required, "Remove manualSelector, and the API server makes a selector.")
	}
	c.selectsTemplate(selector, template)
	c.runsOnce(template)
}

func (c *checker) generatedSelector(generated map[string]string, selector, labels node) {
	for _, key := range slices.Sorted(maps.Keys(generated)) {
		label, mustBe := labels.at(key), fmt.Sprintf("must be '%s'", generated[key])
		shownAs := fmt.Sprintf("%s[%s]", labels, key)
		if label.value == nil {
			c.reportAs(InvalidLabel, label, shownAs, required+": "+mustBe, "Removing the template's labels removes the API server's too. "+putBack)
		} else if label.text() != generated[key] {
			c.reportAs(InvalidLabel, label, shownAs, invalid(labels.labels(), mustBe), "The API server sets this label. Remove it.")
		}
	}
	if usable, ok := c.usable(selector); ok && !usable.Matches(generated) {
		c.report(InvalidSelector, selector, invalid(selector.labelSelector(), "`selector` not auto-generated"),
			"Remove the selector, and the API server makes one that no other Job shares. Or set manualSelector: true.")
	}
}

func (c *checker) jobTemplate(job node) {
	const hint = "Each of a CronJob's Jobs gets a selector of its own. Remove this field."
	spec := job.at("spec")
	if selector := spec.at("selector"); selector.value != nil {
		c.report(InvalidSelector, selector, invalid(selector.labelSelector(), "`selector` will be auto-generated"), hint)
	}
	if manual := spec.at("manualSelector"); manual.value == true {
		c.report(InvalidSelector, manual, unsupported("true", "nil", "false"), hint)
	}
	c.runsOnce(spec.at("template"))
}

func (c *checker) runsOnce(template node) {
	switch policy := template.at("spec", "restartPolicy"); {
	case c.isLeftOut(template.at("spec")):
	case policy.text() == "Always":
		c.report(InvalidField, policy, required+`: valid values: "OnFailure", "Never"`,
			"A Job's Pods must be able to end, and the default is Always. Set restartPolicy to Never or OnFailure.")
	default:
		c.oneOf(policy, "OnFailure", "Never")
	}
}
