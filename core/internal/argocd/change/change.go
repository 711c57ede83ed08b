// Package change works out what Argo CD's ApplicationSet controller does to the Applications when the manifests change:
// what it creates, updates and deletes, why, and whether the deployed resources go too.
package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of a comparison that cannot see everything.
const (
	CodeNothingToCompare api.Code = "nothing-to-compare"
	CodeEarlierSideFails api.Code = "earlier-side-fails"
	CodeEarlierSideEmpty api.Code = "earlier-side-empty"
	CodeNotCompared      api.Code = "not-compared"
)

// Compare compares a workspace's earlier side with the workspace, and describes limit changes (0 for all) from offset.
func Compare(w *api.Workspace, earlier, present chain.Options, dir string, offset, limit int) (*Comparison, []api.Diagnostic) {
	live := liveApplications(w.Before())
	before, after := chain.Expansion(w.Before(), dir, earlier), chain.Expansion(w, dir, present)
	if present.Namespace == "" {
		namespace := sharedNamespace(before, after, live)
		if before.Fleet.Namespace != namespace {
			earlier.Namespace = namespace
			before = chain.Expansion(w.Before(), dir, earlier)
		}
		if after.Fleet.Namespace != namespace {
			present.Namespace = namespace
			after = chain.Expansion(w, dir, present)
		}
	}
	for _, object := range live {
		w.Conceal(credential.In(object.Fields)...)
	}
	if isUnreadable(before) || isUnreadable(after) {
		return nil, slices.Concat(errorsOf(before), after.Diagnostics)
	}
	if fault := nothingToCompare(w, before, after); fault != nil {
		return nil, append(after.Diagnostics, *fault)
	}
	p, diagnostics := newPlan(w, before, after, live)
	if len(before.Sets)+len(live) == 0 {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Warning, Code: CodeEarlierSideEmpty, Message: "the earlier side holds no ApplicationSet and no Application, so all is new",
			Hint: "If Argo CD has Applications already, give their ApplicationSets, or: kubectl get applications -A -o yaml",
		})
	}
	return p.describe(offset, limit), slices.Concat(earlierFailures(before, p), diagnostics, brought(before.Diagnostics, after.Diagnostics))
}

func nothingToCompare(w *api.Workspace, before, after *expand.Expansion) *api.Diagnostic {
	d := &api.Diagnostic{Severity: api.Error, Code: CodeNothingToCompare}
	sets := slices.Concat(before.Sets, after.Sets)
	partial := slices.IndexFunc(sets, func(s *expand.Set) bool { return s.Fragment != nil && s.Fragment.NoTemplate })
	switch {
	case partial >= 0:
		d.Position, d.Hint = sets[partial].At(), "Add its template."
		d.Message = "this part of an ApplicationSet has no template, so its Applications are not known"
	case len(after.Sets)+len(after.Ignored) > 0:
		return nil
	case slices.ContainsFunc(liveApplications(w), isOwned):
		d.Message, d.Hint = "the later side holds live Applications, and no ApplicationSet", "Give the live Applications as BEFORE, and the ApplicationSets as AFTER."
	case len(before.Sets) == 0:
		d.Message, d.Hint = "neither side holds an ApplicationSet", "To see the effect of a change to the clusters, give the ApplicationSets to both sides (--fleet)."
	default:
		return nil
	}
	return d
}

// isUnreadable says whether a part of the input is missing from an expansion, and so would seem to be deleted.
func isUnreadable(x *expand.Expansion) bool {
	return x.Exhausted || slices.ContainsFunc(errorsOf(x), func(d api.Diagnostic) bool {
		return slices.Contains([]api.Code{
			manifest.CodeYAMLSyntax, manifest.CodeHelmTemplate, cluster.CodeBadBase64, api.CodeLimitExceeded, api.CodeBadRequest,
		}, d.Code)
	})
}

func errorsOf(x *expand.Expansion) []api.Diagnostic {
	return slices.DeleteFunc(slices.Clone(x.Diagnostics), func(d api.Diagnostic) bool { return d.Severity != api.Error })
}

// earlierFailures only warns of an ApplicationSet that Argo CD refuses before the change, or its repair would fail a gate.
func earlierFailures(before *expand.Expansion, p *plan) (diagnostics []api.Diagnostic) {
	errors := errorsOf(before)
	for _, s := range before.Sets {
		switch {
		case p.isLive || !s.Failed:
		case s.Incomplete:
			return errors
		default:
			d := api.Diagnostic{
				Severity: api.Warning, Code: CodeEarlierSideFails, Position: s.At(),
				Message: fmt.Sprintf("the ApplicationSet %s fails before the change, so its Applications are not known", s.ID),
				Hint:    "A deletion may be missed, and what is shown as created may exist. Compare with the live Applications.",
			}
			if at := slices.IndexFunc(errors, func(e api.Diagnostic) bool { return e.File == d.File && e.Line >= d.Line }); at >= 0 {
				d.Related = []api.Related{{Message: errors[at].Message, Position: errors[at].Position}}
			}
			diagnostics = append(diagnostics, d)
		}
	}
	return diagnostics
}

// sharedNamespace assumes one namespace for Argo CD on both sides, from the best evidence on either.
func sharedNamespace(before, after *expand.Expansion, live []*manifest.Object) string {
	sides := []*expand.Expansion{before, after}
	for _, x := range sides {
		if slices.ContainsFunc(x.Fleet.Clusters, func(c *cluster.Cluster) bool { return c.Namespace != "" }) {
			return x.Fleet.Namespace
		}
	}
	for _, x := range sides {
		if slices.ContainsFunc(x.Sets, func(s *expand.Set) bool { return s.Object.Namespace() != "" }) {
			return x.Fleet.Namespace
		}
	}
	for _, object := range live {
		if slices.ContainsFunc(after.Sets, func(s *expand.Set) bool { return s.Name == ownerOf(object) }) {
			return cmp.Or(object.Namespace(), after.Fleet.Namespace)
		}
	}
	return after.Fleet.Namespace
}

// notCompared tells of the live Applications that no ApplicationSet of the input has a say over.
func notCompared(others []*application) []api.Diagnostic {
	if len(others) == 0 {
		return nil
	}
	var owners []string
	for _, a := range others {
		owners = append(owners, cmp.Or(a.owner, "no ApplicationSet"))
	}
	slices.Sort(owners)
	return []api.Diagnostic{{
		Severity: api.Note, Code: CodeNotCompared, Position: others[0].live.At("metadata", "name"),
		Message: fmt.Sprintf("not compared: %s, owned by %s", spelling.Count(len(others), "live Application"), spelling.List(slices.Compact(owners))),
		Hint:    "An ApplicationSet that is on neither side is taken to stay as it is. To see its removal, put it on the earlier side.",
	}}
}
