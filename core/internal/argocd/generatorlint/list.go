package generatorlint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeDottedKey is given for a key of a list element that was meant to reach into a map.
const CodeDottedKey api.Code = "dotted-element-key"

// A template that finds nothing at all under such a key has a warning of its own.
func dottedKeys(s subject) (diagnostics []api.Diagnostic) {
	if !s.goTemplate || s.Parent == nil {
		return nil
	}
	said := map[string]bool{}
	for i, element := range manifest.List(s.Spec, "elements") {
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(element))) {
			outer, inner, isDotted := strings.Cut(key, ".")
			if !isDotted || said[key] {
				continue
			}
			said[key] = true
			if nest := s.siblingNests(outer, inner); nest != nil {
				hint := fmt.Sprintf("Write it as a map: %s: {%s: …}.", outer, inner)
				if _, isGenerators := nest.(map[string]string); isGenerators { // laying a map over it crashes Argo CD
					hint = fmt.Sprintf(`A list cannot override a generator's %s. Call the key %s, and read it as {{index . %[2]q | default .%s}}.`, outer, inner, key)
				}
				diagnostics = append(diagnostics, api.Diagnostic{
					Severity: api.Warning, Code: CodeDottedKey, Position: s.Object().KeyAt(manifest.Path(s.Path).Then("elements", i, key)...),
					Message: fmt.Sprintf("with goTemplate: true, %s is one key with a dot in it, and does not change .%[1]s", key),
					Hint:    hint,
				})
			}
		}
	}
	return diagnostics
}

// siblingNests returns the map in which another child has the parameter, or nil.
func (s subject) siblingNests(outer, inner string) any {
	for _, sibling := range s.Parent.Children {
		for row := range sibling.Rows() {
			if _, nests := generator.Leaf(row.Params[outer], inner); nests {
				return row.Params[outer]
			}
			if row.Params != nil {
				break
			}
		}
	}
	return nil
}
