package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector/internal/graph"
	"github.com/genscope/genscope/core/selector/internal/inventory"
)

// Graph works out which Pods and Pod templates each Service, controller and policy selects, and warns of the doubtful.
var Graph = api.Define("select.graph", buildGraph)

// GraphOptions are the options of [Graph].
type GraphOptions struct{}

// GraphResult is the answer of [Graph].
type GraphResult struct {
	Namespaces []Namespace `json:"namespaces"` // by name; an object without one is in "default"
}

func buildGraph(w *api.Workspace, _ GraphOptions) (*GraphResult, []api.Diagnostic) {
	items, diagnostics := inventory.Read(w)
	namespaces, warnings := graph.Build(items)
	if diagnostics = append(diagnostics, warnings...); namespaces == nil {
		return nil, diagnostics
	}
	return &GraphResult{namespaces}, diagnostics
}
