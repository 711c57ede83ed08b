// Package selector evaluates, explains and validates Kubernetes label selectors.
//
// [Select] says which objects a selector matches and why, [Compare] how two selectors lie to each other, [Graph] who
// selects whom among manifests, and [Validate] what the API server would refuse.
package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/explain"
	"github.com/genscope/genscope/core/selector/internal/graph"
	"github.com/genscope/genscope/core/selector/internal/inventory"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Select, Compare, Graph, Locate, Validate} }

// A selector given as an option is in no file. These names stand for it in a diagnostic's position.
const (
	selectorName      = "<selector>"
	otherName         = "<other-selector>"
	fieldSelectorName = "<field-selector>"
)

// mostDiagnosed is just past what a response lists. Placing more would only cost a second parse of each object.
const mostDiagnosed = 1001

type (
	// Ref names an object of the input.
	Ref = inventory.Ref
	// Verdict says how one requirement judged one object.
	Verdict = match.Verdict
	// Explanation is what can be said of a selector without any objects.
	Explanation = explain.Explanation
	// Requirement is one of a selector's conditions.
	Requirement = explain.Requirement
	// Conversion is a selector in one form, or why that form cannot express it.
	Conversion = explain.Conversion
	// Form is "string" (as after -l), "labelSelector" (matchLabels and matchExpressions) or "map" (a Service's).
	Form = query.Form
	// Relation is "equal", "disjoint", "overlapping", "inside" (the first is inside the second) or "contains".
	Relation = match.Relation
	// Namespace is one namespace's part of who selects whom.
	Namespace = graph.Namespace
	// Selector is an object that selects Pods.
	Selector = graph.Selector
	// Warning ties a diagnostic to the [Selector] that it is about.
	Warning = graph.Warning
	// Pods is one Pod, or those that a workload's template would make.
	Pods = graph.Pods
)
