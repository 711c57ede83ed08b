package lint

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/flux"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

func fluxVariables(t *trace.Trace, masker *mask.Masker) (warnings []api.Diagnostic) {
	for _, user := range t.Built {
		if !flux.IsKustomization(user.GetApiVersion(), user.GetKind()) {
			continue
		}
		fields, _ := user.Map() // it has just been built
		for _, key := range flux.RefusedKeys(manifest.Map(fields, "spec", "postBuild", "substitute")) {
			at := t.At(user)
			if user.Source != nil {
				at = user.Source.KeyAt("spec", "postBuild", "substitute", key)
			}
			warnings = append(warnings, flux.Refusal(key, user.GetName(), at))
		}
		for _, source := range manifest.List(fields, "spec", "postBuild", "substituteFrom") {
			name := manifest.Text(source, "name")
			for _, o := range t.Built {
				if !o.IsConfig() || o.GetKind() != manifest.Text(source, "kind") || !user.Sees(o) || o.GetName() != name && !slices.Contains(o.Names, name) {
					continue
				}
				for _, key := range flux.RefusedKeys(o.Now().Values) {
					d := flux.Refusal(masker.Key(o.GetKind(), key), user.GetName(), t.LastSetAt(o, key))
					warnings = append(warnings, masker.OnKey(o.GetKind(), key, d))
				}
			}
		}
	}
	return warnings
}
