package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Field says where one value of an Application came from.
type Field struct {
	Path           string // such as spec.source.path
	Value          string
	Expression     string // as written; "" if no template made the value
	Source         []any  // in the ApplicationSet; nil for what Argo CD adds itself
	Offset, Length int    // of the line within the templatePatch, if Patched
	Patched        bool
}

// Explain returns every value of the Application for a parameter set, or nil if that does not render. It is asked
// for at any time after the request, so it runs on a budget of its own.
func (t *Template) Explain(params map[string]any) (fields []Field) {
	session, spent := t.renderer.session, t.renderer.session.meter
	session.meter = budget.New(session.workspace.Limits())
	defer func() { session.meter = spent }()
	defer t.renderer.notices.mute()()
	application, applied, err := t.render(params)
	if err != nil {
		return nil
	}
	origins := map[string][]any{}
	t.trace(t.written, nil, nil, params, origins)
	for _, part := range []string{"metadata", "spec"} {
		eachLeaf(schema.Application.At(part), application[part], []any{part}, func(path []any, value any) {
			field := Field{Path: manifest.Path(path).String(), Value: fmt.Sprint(value)}
			if _, isMap := value.(map[string]any); isMap {
				field.Value = "{}"
			}
			switch origin := origins[field.Path]; {
			case field.Path == "metadata.namespace":
			case applied != nil && field.Path != "spec.project" && sets(applied.Fields, path, value):
				span := FindInPatch(t.patch.Text, path)
				field.Source, field.Patched, field.Offset, field.Length = patchPath, true, span.Offset, span.Length
				if line, _, _ := strings.Cut(t.patch.Text[span.Offset:], "\n"); span.Length > 0 && isTemplate(line) {
					field.Expression = strings.TrimSpace(strings.TrimLeft(line[span.Length:], `"':`))
				}
			case origin != nil:
				field.Source = t.source(origin)
				if text := manifest.Text(t.written, origin...); isTemplate(text) {
					field.Expression = text
				}
			}
			fields = append(fields, field)
		})
	}
	return fields
}

// sets reports whether a patch gives the value at a path. Finalizers are merged, so their places differ.
func sets(patch map[string]any, path []any, value any) bool {
	if len(path) == 3 && path[1] == "finalizers" {
		finalizers := manifest.List(patch, path[:2]...)
		return slices.Contains(finalizers, value)
	}
	return manifest.Get(patch, path...) != nil
}

// trace maps each path in the Application to its path in the template. They differ where a key is a template.
func (t *Template) trace(value any, written, rendered []any, params map[string]any, origins map[string][]any) {
	origins[manifest.Path(rendered).String()] = written
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			t.trace(item, append(slices.Clip(written), i), append(slices.Clip(rendered), i), params, origins)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			below, name := append(slices.Clip(written), key), key
			if isTemplate(key) && len(params) > 0 {
				s := t.renderer.site(key, t.source(below), true)
				name, _ = t.renderer.execute(s, t.renderer.newInput(params, s.mutates()), t.renderer.missingKey) // it has just rendered
			}
			t.trace(value[key], below, append(slices.Clip(rendered), name), params, origins)
		}
	}
}

// eachLeaf visits the scalars and empty collections that say something, in Argo CD's order of fields.
func eachLeaf(t *schema.Type, value any, path []any, visit func(path []any, value any)) {
	items, _ := value.([]any)
	for i, item := range items {
		eachLeaf(t.At(i), item, append(path, i), visit)
	}
	fields, _ := value.(map[string]any)
	keys := t.FieldNames()
	if t.Kind != schema.Struct {
		keys = slices.Sorted(maps.Keys(fields))
	}
	for _, key := range keys {
		if item, present := fields[key]; present && item != nil {
			eachLeaf(t.At(key), item, append(path, key), visit)
		}
	}
	if len(items) == 0 && len(fields) == 0 {
		visit(path, value)
	}
}
