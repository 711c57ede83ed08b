package expand

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
)

// addSampleParameters gives a lone template a list generator: of the parameters given, or of one made-up set.
func (x *Expansion) addSampleParameters(d *draft) {
	isGo := d.spec["goTemplate"] == true
	if d.Parameters = x.Settings.Parameters; strings.TrimSpace(d.Parameters) == "" {
		reads := render.NewSession(x.workspace).Renderer(d.object(), "").Reads()
		text, _ := yaml.Marshal(render.Sample(reads, isGo)) // it holds only maps, lists and strings
		d.Parameters = string(text)
	}
	value, err := manifest.Decode(d.Parameters, x.workspace.Limits())
	elements, isList := value.([]any)
	if !isList {
		elements = []any{value}
	}
	if err != nil || slices.ContainsFunc(elements, func(element any) bool { return manifest.Map(element) == nil }) {
		x.report(api.Diagnostic{
			Severity: api.Error, Code: api.CodeBadRequest, Message: "the sample parameters are not a YAML map, or a list of maps",
			Hint: "Write them as name: value, one a line.",
		})
		return
	}
	if !isGo {
		for i, element := range elements {
			flat := map[string]any{}
			for path, leaf := range manifest.Leaves(element) {
				flat[path.Dotted()] = fmt.Sprint(leaf)
			}
			elements[i] = flat
		}
	}
	d.spec["generators"] = []any{map[string]any{"list": map[string]any{"elements": elements}}}
}
