package generatorlint

import (
	"path"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/match"
)

// CodeLocalClusterLeftOut is given when a selector reads as if it took the local cluster, and does not.
const CodeLocalClusterLeftOut api.Code = "local-cluster-left-out"

// A selector such as env=prod leaves out the local cluster too, but as it does any other without the label. One on the
// Secret's type is the documented way to leave it out.
func localClusterLeftOut(s subject) []api.Diagnostic {
	selector := s.Runs[0].Selector
	onType := func(r match.Requirement) bool { return r.Key == cluster.TypeLabel }
	namesIt := func(r match.Requirement) bool {
		return r.Operator != match.NotIn && slices.Contains(r.Values, cluster.LocalName)
	}
	if s.fleet.Local == nil || len(selector) == 0 || s.Overrides() || slices.ContainsFunc(selector, onType) {
		return nil
	}
	if !selector.Matches(nil) && (!slices.ContainsFunc(selector, namesIt) || len(s.Runs[0].Rows) > 0) {
		return nil
	}
	labels, _ := selector.Example()
	secret := cluster.LocalSecret(s.fleet.Namespace, labels)
	return one(api.Diagnostic{
		Severity: severity(!s.fleet.Given()), Code: CodeLocalClusterLeftOut, Position: s.At("selector"),
		Message: "the selector " + selector.String() + " leaves out the local cluster: without a Secret, only an empty selector takes it",
		Hint: "If that is meant, say so with " + cluster.TypeLabel + ": cluster in matchLabels. " +
			"To include in-cluster, give it this Secret:",
		Snippet: secret,
		Fix:     &api.Fix{Title: "Add a Secret for the local cluster", Edits: []api.Edit{{File: s.clustersFile(), Text: "---\n" + secret}}},
	})
}

func (s subject) clustersFile() string {
	for _, c := range s.fleet.Clusters {
		if file := c.Object.File(); c.Source == cluster.FromSecret && (path.Ext(file) == ".yaml" || path.Ext(file) == ".yml") {
			return file
		}
	}
	return "clusters.yaml"
}
