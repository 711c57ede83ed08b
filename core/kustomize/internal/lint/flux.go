package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// CodeFluxVariableName marks a key that Flux refuses as the name of a variable.
const CodeFluxVariableName api.Code = "flux-variable-name"

var (
	fluxVariable  = regexp.MustCompile(`^[_[:alpha:]][_[:alnum:]]*$`)
	notInVariable = regexp.MustCompile(`[^_[:alnum:]]`)
)

func fluxVariables(t *trace.Trace, masker *mask.Masker) (warnings []api.Diagnostic) {
	for _, flux := range t.Built {
		if flux.GetKind() != "Kustomization" || flux.GetGvk().Group != "kustomize.toolkit.fluxcd.io" {
			continue
		}
		refused := func(key string, at api.Position) api.Diagnostic {
			return warn(CodeFluxVariableName, at,
				fmt.Sprintf("A variable's name holds only letters, digits and _, and starts with no digit. Rename it to %s, here and where it is used.",
					notInVariable.ReplaceAllString(key, "_")),
				"Flux refuses %s as a variable's name, and its Kustomization %s then substitutes nothing", key, flux.GetName())
		}
		fields, _ := flux.Map() // it has just been built
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(fields, "spec", "postBuild", "substitute"))) {
			if at := t.At(flux); !fluxVariable.MatchString(key) {
				if flux.Source != nil {
					at = flux.Source.KeyAt("spec", "postBuild", "substitute", key)
				}
				warnings = append(warnings, refused(key, at))
			}
		}
		for _, source := range manifest.List(fields, "spec", "postBuild", "substituteFrom") {
			name := manifest.Text(source, "name")
			for _, o := range t.Built {
				if !o.IsConfig() || o.GetKind() != manifest.Text(source, "kind") || !flux.Sees(o) || o.GetName() != name && !slices.Contains(o.Names, name) {
					continue
				}
				for _, key := range slices.Sorted(maps.Keys(o.Now().Values)) {
					if !fluxVariable.MatchString(key) {
						warnings = append(warnings, masker.OnKey(o.GetKind(), key, refused(masker.Key(o.GetKind(), key), t.LastSetAt(o, key))))
					}
				}
			}
		}
	}
	return warnings
}
