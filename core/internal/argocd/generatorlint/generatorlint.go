// Package generatorlint warns of generators that Argo CD accepts and that probably do not do what was meant.
package generatorlint

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
)

// subject is one generator that has run.
type subject struct {
	*generator.Node
	fleet      *cluster.Fleet
	goTemplate bool
}

var warnings = []struct {
	kind string // "" for any
	find func(subject) []api.Diagnostic
}{
	{generator.Clusters, localClusterLeftOut},
	{generator.Clusters, noClusterMatches},
	{generator.Clusters, flatListUnreachable},
	{generator.Clusters, secretTypeOverridden},
	{generator.Git, patternsMatchNothing},
	{generator.Git, starCrossesFolders},
	{generator.Git, filesIgnored},
	{generator.Matrix, shadowedParameters},
	{generator.Matrix, rowsWithoutFile},
	{"list", dottedKeys},
	{generator.Merge, absentMergeKeys},
	{generator.Merge, unmatchedOverrides},
	{generator.Merge, mergeLeaks},
	{"plugin", rawPluginInput},
	{"", postSelectorDropsAll},
	{"", postSelectorKeepsAll},
}

// Generators returns the warnings and notes about the generators of one ApplicationSet.
func Generators(nodes []*generator.Node, fleet *cluster.Fleet, goTemplate bool) (diagnostics []api.Diagnostic) {
	const most = 100 // a nearest miss is a search
	for n := range generator.Walk(nodes) {
		if len(n.Runs) == 0 || n.Runs[0].Failed || len(diagnostics) >= most {
			continue
		}
		for _, warning := range warnings {
			if warning.kind == "" || warning.kind == n.Kind {
				diagnostics = append(diagnostics, warning.find(subject{n, fleet, goTemplate})...)
			}
		}
	}
	return diagnostics
}

func one(d api.Diagnostic) []api.Diagnostic { return []api.Diagnostic{d} }

// severity is a warning, unless what was found is normal here.
func severity(normal bool) api.Severity {
	if normal {
		return api.Note
	}
	return api.Warning
}
