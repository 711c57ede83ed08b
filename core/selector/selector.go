// Package selector evaluates, explains and validates Kubernetes label selectors.
//
// [Select] says which objects a selector matches and why, [Compare] how two selectors lie to each other, [Graph] who
// selects whom among manifests, [Reach] what NetworkPolicies allow, [Nodes] where Pods can run, and [Validate]
// what the API server would refuse.
package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return []api.Operation{Select, Compare, Graph, Reach, Nodes, Locate, Label, Complete, Validate}
}

// A selector given as an option is in no file. These names stand for it in a diagnostic's position.
const (
	selectorName      = "<selector>"
	otherName         = "<other-selector>"
	fieldSelectorName = "<field-selector>"
)

// mostDiagnosed is just past what a response lists. Placing more would only cost a second parse of each object.
const mostDiagnosed = 1001

// Ref names an object of the input.
type Ref struct {
	Index     int    `json:"index"` // among the objects of the input
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"` // as written
}

// String returns "Deployment web".
func (r Ref) String() string { return inventory.Ref(r).String() }

// Verdict says how one requirement judged one object.
type Verdict struct {
	Requirement string `json:"requirement"` // env notin (prod)
	Matched     bool   `json:"matched"`
	Found       string `json:"found"`  // short enough for a table's cell: the value, or "no env label"
	Reason      string `json:"reason"` // there is no env label, and notin accepts that
}

func verdicts(selector match.Selector, labels map[string]string) []Verdict {
	all := make([]Verdict, len(selector))
	for i := range selector {
		all[i] = Verdict(selector[i].Explain(labels))
	}
	return all
}
