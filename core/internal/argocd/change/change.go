// Package change works out what Argo CD's ApplicationSet controller does to the Applications when the manifests change:
// what it creates, updates and deletes, why, and whether the deployed resources go too.
package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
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

// Sides are the two versions of one Argo CD.
type Sides struct {
	Before, After *expand.Expansion
	Live          []*manifest.Object // the Applications of the earlier side that are in the cluster
	MayStartEmpty bool               // an empty earlier side is no sign of a mistake
	WithWritten   bool               // the Applications that are written out are compared too
	// Removal, if set, says what becomes of a written Application or an ApplicationSet that the later side lacks.
	Removal func(*manifest.Object) Removal
}

// Compare describes limit changes (0 for all) from offset.
func Compare(w *api.Workspace, sides Sides, offset, limit int) (*changes.Comparison, []api.Diagnostic) {
	for _, object := range sides.Live {
		w.Conceal(credential.In(object.Fields)...)
	}
	p, diagnostics := newPlan(w, sides)
	if len(sides.Before.Sets)+len(p.before.applications) == 0 && !sides.MayStartEmpty {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Warning, Code: CodeEarlierSideEmpty, Message: "the earlier side holds no ApplicationSet and no Application, so all is new",
			Hint: "If Argo CD has Applications already, give their ApplicationSets, or: kubectl get applications -A -o yaml",
		})
	}
	return p.describe(offset, limit), slices.Concat(earlierFailures(sides.Before, p), diagnostics)
}

// CompareSets compares only what ApplicationSets generate. expansion gives a side's, for a namespace of Argo CD or "".
func CompareSets(w *api.Workspace, expansion func(side *api.Workspace, namespace string) *expand.Expansion, offset, limit int) (*changes.Comparison, []api.Diagnostic) {
	sides := Sides{Before: expansion(w.Before(), ""), After: expansion(w, ""), Live: Live(w.Before(), true)}
	if namespace := SharedNamespace(sides.Before, sides.After, sides.Live); sides.Before.Fleet.Namespace != namespace || sides.After.Fleet.Namespace != namespace {
		sides.Before, sides.After = expansion(w.Before(), namespace), expansion(w, namespace)
	}
	if len(Unreadable(sides.Before))+len(Unreadable(sides.After)) > 0 {
		return nil, slices.Concat(errorsOf(sides.Before), sides.After.Diagnostics)
	}
	if fault := NothingToCompare(w, sides.Before, sides.After, false); fault != nil {
		return nil, append(sides.After.Diagnostics, *fault)
	}
	comparison, diagnostics := Compare(w, sides, offset, limit)
	return comparison, append(diagnostics, Brought(sides.Before.Diagnostics, sides.After.Diagnostics)...)
}

// NothingToCompare says why two sides cannot be compared, if so. With hasOthers there is more than ApplicationSets.
func NothingToCompare(w *api.Workspace, before, after *expand.Expansion, hasOthers bool) *api.Diagnostic {
	d := &api.Diagnostic{Severity: api.Error, Code: CodeNothingToCompare}
	sets := slices.Concat(before.Sets, after.Sets)
	partial := slices.IndexFunc(sets, func(s *expand.Set) bool { return s.Fragment != nil && s.Fragment.NoTemplate })
	switch {
	case partial >= 0:
		d.Position, d.Hint = sets[partial].At(), "Add its template."
		d.Message = "this part of an ApplicationSet has no template, so its Applications are not known"
	case len(after.Sets)+len(after.Ignored) > 0:
		return nil
	case slices.ContainsFunc(Live(w, true), isOwned):
		d.Message, d.Hint = "the later side holds live Applications, and no ApplicationSet", "Give the live Applications as BEFORE, and the ApplicationSets as AFTER."
	case len(before.Sets) == 0 && !hasOthers:
		d.Message, d.Hint = "neither side holds an Application or an ApplicationSet", "To see the effect of a change to the clusters, give the ApplicationSets to both sides (--fleet)."
	default:
		return nil
	}
	return d
}

// Unreadable returns the errors that leave a part of the input out of an expansion, which would then seem to be deleted.
func Unreadable(x *expand.Expansion) []api.Diagnostic {
	return slices.DeleteFunc(errorsOf(x), func(d api.Diagnostic) bool {
		return !x.IsUnbuilt && !slices.Contains([]api.Code{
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

// SharedNamespace assumes one namespace for Argo CD on both sides, from the best evidence on either.
func SharedNamespace(before, after *expand.Expansion, live []*manifest.Object) string {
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
