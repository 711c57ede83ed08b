// Package generator runs an ApplicationSet's generators as Argo CD does, and records where each parameter set came from
// and why any was dropped.
//
// Parameter sets share maps with each other, with the fleet and with later requests, so nothing here changes one.
package generator

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// The kinds of generator that others treat specially.
const (
	Clusters = "clusters"
	Git      = "git"
	Matrix   = "matrix"
	Merge    = "merge"
)

type kind struct {
	name        string
	run         func(*call)
	summary     func(spec map[string]any) string
	asksService bool
}

// kinds are in the order in which Argo CD runs those of one entry.
func kinds() []kind {
	return []kind{
		{"list", runList, listSummary, false},
		{Clusters, runClusters, clustersSummary, false},
		{Git, runGit, gitSummary, false},
		{"scmProvider", runSCMProvider, providerSummary, true},
		{"clusterDecisionResource", runDecisions, decisionsSummary, true},
		{"pullRequest", runPullRequests, providerSummary, true},
		{Matrix, runMatrix, matrixSummary, false},
		{Merge, runMerge, mergeSummary, false},
		{"plugin", runPlugin, pluginSummary, true},
	}
}

// Node is one generator as it is written.
type Node struct {
	ID       string // 1 is the first generator and 1.2 its second child; a second generator in one entry is 1b
	Kind     string
	Path     []any          // within the ApplicationSet, such as spec.generators[0].clusters
	Spec     map[string]any // before any rendering
	Parent   *Node
	Index    int // of its entry among the parent's, from 0
	Children []*Node
	Runs     []*Run // one for each form that rendering gave it; none if it never ran

	kind     kind
	object   *manifest.Object
	byMember map[*cluster.Cluster]*Row
}

// Run is what a generator gave on one occasion.
type Run struct {
	Spec         map[string]any // as rendered
	For          *Row           // the first row of a matrix's first child to render it so, or nil
	Rows         []*Row         // dropped ones too
	Selector     match.Selector // of a cluster generator, as written but for the label that Argo CD forces
	PostSelector match.Selector
	Patterns     []Pattern // of a git generator
	Failed       bool      // it could give nothing at all

	empty string // why there are no rows, if there are none
}

func plan(object *manifest.Object, parent *Node, depth int, entries []any, path []any) []*Node {
	var nodes []*Node
	for index, entry := range entries {
		first := len(nodes)
		for _, kind := range kinds() {
			spec, present := manifest.Get(entry, kind.name).(map[string]any)
			combines := kind.name == Matrix || kind.name == Merge
			if !present || combines && depth > 1 {
				continue
			}
			n := &Node{ID: strconv.Itoa(index + 1), Kind: kind.name, Spec: spec, Parent: parent, Index: index, kind: kind, object: object}
			n.Path = slices.Concat(path, []any{index, kind.name})
			if parent != nil {
				n.ID = parent.ID + "." + n.ID
			}
			if len(nodes) > first {
				n.ID += fmt.Sprintf("%c", 'a'+len(nodes)-first)
			}
			if combines {
				n.Children = plan(object, n, depth+1, manifest.List(spec, "generators"), n.path("generators"))
			}
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Walk yields generators depth first.
func Walk(nodes []*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, n := range nodes {
			if !yield(n) {
				return
			}
			for below := range Walk(n.Children) {
				if !yield(below) {
					return
				}
			}
		}
	}
}

// Object returns the ApplicationSet.
func (n *Node) Object() *manifest.Object { return n.object }

// Summary says in a few words what the generator asks for.
func (n *Node) Summary() string { return n.kind.summary(n.Spec) }

// At returns where a value below the generator is written, or with no path the generator's own key.
func (n *Node) At(path ...any) api.Position { return n.object.At(n.path(path...)...) }

// PostSelectorAt is like At, for the selector beside the generator.
func (n *Node) PostSelectorAt(path ...any) api.Position {
	return n.object.At(slices.Concat(n.entryPath(), []any{"selector"}, path)...)
}

// Overrides says whether the generator's rows only serve to override others, in a merge at any level above it.
func (n *Node) Overrides() bool {
	return n.Parent != nil && (n.Parent.Kind == Merge && n.Index > 0 || n.Parent.Overrides())
}

// Rows yields the rows of every run, dropped ones too.
func (n *Node) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, run := range n.Runs {
			for _, row := range run.Rows {
				if !yield(row) {
					return
				}
			}
		}
	}
}

func (n *Node) path(below ...any) []any { return slices.Concat(n.Path, below) }

func (n *Node) entryPath() []any { return n.Path[:len(n.Path)-1] }

// Kept returns the rows that have not been dropped.
func (r *Run) Kept() []*Row {
	if !slices.ContainsFunc(r.Rows, (*Row).IsDropped) {
		return r.Rows
	}
	return slices.DeleteFunc(slices.Clone(r.Rows), (*Row).IsDropped)
}

func textsAt(spec any, path ...any) []string {
	var texts []string
	for _, item := range manifest.List(spec, path...) {
		texts = append(texts, manifest.Text(item))
	}
	return texts
}
