package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
)

// sampleValues are for the parameters whose values have a known form.
var sampleValues = map[string]any{
	"name": "sample", "nameNormalized": "sample", "server": cluster.LocalServer, "url": cluster.LocalServer, "project": "default",
	"path": "apps/sample", "basename": "sample", "basenameNormalized": "sample", "segments": []any{"apps", "sample"},
	"number": "42", "branch": "main", "revision": "main",
}

// addSampleParameters gives a lone template a list generator: of the parameters given, or of one made-up set.
func (x *Expansion) addSampleParameters(d *draft) {
	isGo := d.spec["goTemplate"] == true
	if d.Parameters = x.Settings.Parameters; strings.TrimSpace(d.Parameters) == "" {
		reads := render.NewSession(x.workspace).Renderer(d.object(), "").Reads()
		text, _ := yaml.Marshal(sampleParameters(reads, isGo)) // it holds only maps, lists and strings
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

// sampleParameters makes up a value for all that a template reads.
func sampleParameters(reads []render.Reference, isGo bool) map[string]any {
	parameters := map[string]any{}
	for _, read := range reads {
		if len(read.Keys) == 0 {
			continue
		}
		if isGo {
			if grown, isMap := withSample(parameters, read.Keys, "").(map[string]any); isMap {
				parameters = grown
			}
		} else {
			name := strings.Join(read.Keys, ".")
			parameters[name] = fmt.Sprint(sampleValue(name[strings.LastIndexByte(name, '.')+1:]))
		}
	}
	if len(parameters) == 0 {
		parameters["name"] = sampleValue("name") // Argo CD renders nothing with no parameters
	}
	return parameters
}

// withSample returns a value that has something at the keys. A map or list takes the place of a text.
func withSample(value any, keys []string, name string) any {
	switch {
	case len(keys) == 0 && value != nil:
		return value
	case len(keys) == 0:
		return sampleValue(name)
	case keys[0] == gotemplate.Each:
		return []any{withSample(manifest.Get(value, 0), keys[1:], "item")}
	}
	fields := manifest.Map(value)
	if fields == nil {
		fields = map[string]any{}
	}
	fields[keys[0]] = withSample(fields[keys[0]], keys[1:], keys[0])
	return fields
}

func sampleValue(name string) any {
	if known, found := sampleValues[name]; found {
		return known
	}
	return "sample-" + cmp.Or(nameFrom(name[strings.LastIndexByte(name, '/')+1:]), "value")
}
