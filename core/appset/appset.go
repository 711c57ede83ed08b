// Package appset expands Argo CD ApplicationSets as the controller does, and explains the result.
//
// A workspace keeps its last expansion, so after [Expand] the operations that show a detail of it are cheap, as long
// as they are given the same [Settings]. Those return only errors; [Expand] returns the warnings and notes too.
package appset

import (
	"github.com/genscope/genscope/core/api"
)

var (
	// Expand runs every ApplicationSet in a workspace on the clusters there. After an error it still gives the
	// Applications that could be rendered, and marks their set as failed.
	Expand = api.Define("appset", summarize)
	// Match says how each requirement of one cluster generator judged each cluster.
	Match = api.Define("appset.match", matchTable)
	// Coverage says what each cluster gets from each ApplicationSet, or why it gets nothing.
	Coverage = api.Define("appset.coverage", coverageTable)
	// Parameters lists the rows of generators at any depth, with who supplied each value and why a row was dropped.
	Parameters = api.Define("appset.parameters", parameterTable)
	// Explain gives an Application's parameter set, and the template expression and line of each of its fields.
	Explain = api.Define("appset.explain", explain)
	// Names normalizes names as nameNormalized does, and shows which characters change.
	Names = api.Define("appset.names", nameTable)
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return []api.Operation{Expand, Match, Coverage, Parameters, Explain, Names, Clusters, LabelCluster, Diff, Complete}
}
