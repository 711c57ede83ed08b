package chain

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/settings"
)

// Sets asks only for the ApplicationSets that a workspace's files lead to.
type Sets struct {
	Stated     settings.Settings // they go before the settings file in Dir, or among the workspace's own files
	Dir        string
	Kustomize  []string
	Parameters string
}

type kept struct {
	revision  int
	request   string
	expansion *expand.Expansion
}

// Expansion returns the sets of every Argo CD as one expansion. It is worked out again only when the files or the
// request have changed. A source that cannot be rendered is passed over.
func (s Sets) Expansion(w *api.Workspace) *expand.Expansion {
	request, _ := json.Marshal(s) // it holds only strings and booleans
	last := api.State[kept](w)
	if last.expansion == nil || last.revision != w.Revision() || last.request != string(request) {
		*last = kept{}
		x := s.follow(w)
		if w.Waiting() {
			return x
		}
		*last = kept{w.Revision(), string(request), x}
	}
	last.expansion.Conceal()
	return last.expansion
}

func (s Sets) follow(w *api.Workspace) *expand.Expansion {
	var file *settings.File
	var refusal []api.Diagnostic
	if _, isGiven := w.File(settings.FileName); isGiven || s.Dir != "" {
		file, refusal = settings.Read(w, s.Dir, "")
	}
	r := NewReader(w, s.Dir)
	r.Checkouts.wantsProof = true
	var joined *expand.Expansion
	for _, o := range Resolve(cmp.Or(file, &settings.File{}), s.Stated) {
		o.Kustomize, o.Parameters = s.Kustomize, s.Parameters
		if x := r.Follow(o).flatten(); joined == nil {
			joined = x
		} else {
			joined.Join(x)
		}
	}
	joined.Diagnostics = append(refusal, joined.Diagnostics...)
	return joined
}

// flatten returns the expansion with the sets of the spokes, and all that is worth saying.
func (in *Instance) flatten() *expand.Expansion {
	x := *in.Expansion
	x.Sets, x.Diagnostics = nil, nil
	x.IsUnbuilt = slices.ContainsFunc(in.Roots, func(root *Root) bool { return root.Withholds })
	for _, each := range in.All() {
		x.Sets = append(x.Sets, each.Expansion.Sets...)
		x.Diagnostics = slices.Concat(x.Diagnostics, each.Expansion.Diagnostics, each.idleImages())
		for _, d := range each.Diagnostics {
			if d.Severity == api.Error && !x.IsUnbuilt {
				d.Severity = api.Warning
			}
			x.Diagnostics = append(x.Diagnostics, d)
		}
	}
	return &x
}

// idleImages renders the first few generated Applications that override an image, to see whether that has an effect.
func (in *Instance) idleImages() (diagnostics []api.Diagnostic) {
	const most = 10
	var picked []*Application
	for _, a := range in.Applications {
		overrides := func(field manifest.Path) bool {
			return manifest.Get(a.Manifest, field.Then("kustomize", "images")...) != nil
		}
		if len(picked) < most && a.Generated != nil && len(in.Expansion.Settings.Repositories) > 0 &&
			slices.ContainsFunc(reposerver.Fields(a.Manifest), overrides) {
			picked = append(picked, a)
		}
	}
	in.Render(picked)
	for _, a := range picked {
		diagnostics = append(diagnostics, a.idle()...)
	}
	return diagnostics
}
