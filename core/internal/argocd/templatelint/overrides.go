package templatelint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeIneffectiveOverride marks a false, 0 or empty value in a generator's template that loses to the main template.
const CodeIneffectiveOverride api.Code = "ineffective-override"

// An empty string is let be: the API server demands some fields even here, and "" is how to leave them alone.
func ineffectiveOverrides(s *Set) (diagnostics []api.Diagnostic) {
	var compare func(t *schema.Type, own any, generator, path []any)
	compare = func(t *schema.Type, own any, generator, path []any) {
		base := manifest.Get(s.Spec["template"], path...)
		if fields, isMap := own.(map[string]any); isMap && t.Kind != schema.Any {
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				if t.At(key) != nil {
					compare(t.At(key), fields[key], generator, append(slices.Clip(path), key))
				}
			}
		} else if own != nil && own != "" && t.Kind != schema.Any && schema.IsZero(own) && !schema.IsZero(base) {
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Warning, Code: CodeIneffectiveOverride, Position: s.Object.At(slices.Concat(generator, path)...),
				Message: fmt.Sprintf("%s: %v in a generator's template counts as empty, so the main template's value stays", lastKey(path), own),
				Hint:    "Leave the field out of the main template and set it for the generators that want it, or set it in templatePatch.",
				Related: []api.Related{{Message: "the value that stays", Position: s.Object.At(slices.Concat([]any{"spec", "template"}, path)...)}},
			})
		}
	}
	for i := range s.Object.List("spec", "generators") {
		for _, field := range schema.Generator.Fields {
			generator := []any{"spec", "generators", i, field.Name, "template"}
			if own := s.Object.Map(generator...); own != nil {
				compare(schema.Template, own, generator, nil)
			}
		}
	}
	return diagnostics
}
