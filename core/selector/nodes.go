package selector

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/refusal"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/selector/internal/placement"
)

// Nodes judges each Pod and Pod template against each Node of the input, by the scheduler's rules on labels and taints.
// Resources, host ports and volumes are not judged.
var Nodes = api.Define("select.nodes", placePods)

// CodeUnschedulable is given for Pods that no Node of the input takes.
const CodeUnschedulable api.Code = "unschedulable"

// NodesOptions are the options of [Nodes].
type NodesOptions struct {
	Search string `json:"search,omitempty"` // list only the rows with this in their kind, namespace or name
	Only   Filter `json:"only,omitempty"`   // a matched row has no Pod left Pending
	Offset int    `json:"offset,omitempty"` // rows to pass over
	Limit  int    `json:"limit,omitempty"`  // the most rows to list; 0 means all
}

// Placements is the answer of [Nodes]. With no Node in the input it has no rows.
type Placements struct {
	Nodes   []Node      `json:"nodes"`
	Total   int         `json:"total"`   // workloads and Pods judged
	Pending int         `json:"pending"` // of those, the ones with a Pod that no Node takes
	Found   int         `json:"found"`   // rows that Search and Only leave
	Offset  int         `json:"offset"`  // of the first row
	Rows    []Placement `json:"rows"`    // in input order
}

// Node is a column of [Placements].
type Node struct {
	Ref
	Labels map[string]string `json:"labels"`
	Taints []string          `json:"taints"` // gpu=true:NoSchedule
}

// Placement is one workload or Pod against every Node.
type Placement struct {
	Pods
	Words   string `json:"words"`             // 2 of 3 Pods are placed
	Judged  string `json:"judged,omitempty"`  // which Pod the cells are about, if not the first: replica 3
	Pending int    `json:"pending"`           // Pods that no Node takes
	Message string `json:"message,omitempty"` // the scheduler's, for those
	Cells   []Cell `json:"cells"`             // one for each Node
}

// Cell is one Pod against one Node.
type Cell struct {
	Fits   bool    `json:"fits"`
	Placed int     `json:"placed"` // the workload's Pods that run there, or would in one order that the scheduler could take
	Reason string  `json:"reason"` // the first check that failed, or why it fits
	Checks []Check `json:"checks"`
}

// Check is one rule against one Node.
type Check struct {
	Rule      string `json:"rule"` // nodeSelector, taint, Pod anti-affinity
	Passed    bool   `json:"passed"`
	Preferred bool   `json:"preferred,omitempty"` // it only ranks the Nodes that fit
	Reason    string `json:"reason"`
	Field     []any  `json:"field"` // for [Locate]
}

func placePods(w *api.Workspace, o NodesOptions) (*Placements, []api.Diagnostic) {
	items, diagnostics := inventory.Read(w)
	plan, withinLimit := placement.Make(items)
	if !withinLimit {
		return nil, append(diagnostics, api.Diagnostic{
			Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Give fewer Nodes or workloads at a time.",
			Message: fmt.Sprintf("placing these Pods would pass the limit of %d tests of a Pod against a Node", placement.MaxTests),
		})
	}
	diagnostics = append(diagnostics, refusal.Misread(items, func(item inventory.Item) bool {
		return len(plan.Nodes) > 0 && (item.Kind == "Node" || hasPods(item))
	})...)
	result := &Placements{Total: len(plan.Groups), Offset: max(o.Offset, 0)}
	for i, node := range plan.Nodes {
		described := Node{Ref: Ref(plan.NodeItems[i].Ref), Labels: node.Labels}
		for _, taint := range node.Taints {
			described.Taints = append(described.Taints, taint.String())
		}
		result.Nodes = append(result.Nodes, described)
	}
	for _, g := range plan.Groups {
		if g.IsStuck() {
			if result.Pending++; result.Pending <= mostDiagnosed {
				diagnostics = append(diagnostics, unschedulable(g, plan))
			}
		}
		if !o.Only.keeps(!g.IsStuck()) || !mentions(g.Item, nil, o.Search) {
			continue
		}
		if result.Found++; result.Found > result.Offset && (o.Limit <= 0 || len(result.Rows) < o.Limit) {
			result.Rows = append(result.Rows, placementOf(g, plan))
		}
	}
	return result, diagnostics
}

func placementOf(g *placement.Group, plan *placement.Plan) Placement {
	p := Placement{Pods: podsOf(g.Pods), Words: g.Words(), Judged: g.Judged, Pending: g.Pending}
	if g.IsStuck() {
		p.Message = g.Decision.Message
	}
	for i, cell := range g.Decision.Cells {
		described := Cell{Fits: cell.Refusal == "", Placed: g.Placed[plan.Nodes[i].Name], Reason: cell.Reason()}
		for _, check := range cell.Checks {
			described.Checks = append(described.Checks,
				Check{string(check.Rule), check.Passed, check.Preferred, check.Reason, g.PodSpec().Then(check.Field...)})
		}
		p.Cells = append(p.Cells, described)
	}
	return p
}

// unschedulable points at the rule that keeps the Pod off the Node that comes nearest to fitting.
func unschedulable(g *placement.Group, plan *placement.Plan) api.Diagnostic {
	nearest := 0
	for i, cell := range g.Decision.Cells {
		if distance(cell) < distance(g.Decision.Cells[nearest]) {
			nearest = i
		}
	}
	cell, whom := g.Decision.Cells[nearest], g.Ref.String()
	if g.Kind != "Pod" {
		whom = cmp.Or(g.Judged, "the Pods") + " of " + whom
	}
	return api.Diagnostic{
		Severity: api.Warning, Code: CodeUnschedulable,
		Position: g.Object.KeyAt(g.PodSpec().Then(cell.Failed()[0].Field...)...),
		Message:  fmt.Sprintf("no Node takes %s: %s", whom, strings.TrimSuffix(g.Decision.Message, ".")),
		Hint:     fmt.Sprintf("The nearest is Node %s: %s.", plan.Nodes[nearest].Name, cell.Reason()),
	}
}

// distance weighs the checks that a cell fails. A Node that is only taken is nearer than one that is tainted, and that
// is nearer than one without the labels that the Pod asks for.
func distance(cell scheduling.Cell) (total int) {
	beyond := map[scheduling.Rule]int{
		scheduling.Taints: 1, scheduling.Cordon: 1, scheduling.NodeSelector: 2, scheduling.NodeAffinity: 2, scheduling.NodeName: 100,
	}
	for _, check := range cell.Failed() {
		total += 1 + beyond[check.Rule]
	}
	return total
}
