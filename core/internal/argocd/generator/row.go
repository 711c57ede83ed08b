package generator

import (
	"iter"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/credential"
)

// Row is one parameter set and its history.
type Row struct {
	Params  map[string]any // nil if it was dropped before it had any
	Node    *Node
	Cluster *cluster.Cluster // the one that the row stands for, or nil
	Path    string           // the git file or folder that it stands for, or ""
	Parts   []*Row           // a matrix's pair, a merge's base and its overrides, or the members of a flatList
	Leaks   []string         // the parameters that a merge changed through a map shared with another row

	label   string
	at      func() api.Position
	dropped func() string // reasons are many and seldom read, so they are worded on demand
	failed  bool
	keyed   bool
}

// Label names the row as a user would: prod-eu, apps/web, or prod-eu × apps/web.
func (r *Row) Label() string {
	switch r.Node.Kind {
	case Matrix:
		return r.Parts[0].Label() + " × " + r.Parts[1].Label()
	case Merge:
		return r.Parts[0].Label()
	}
	return r.label
}

// At returns where the row's Secret, element or file is written, or else its generator.
func (r *Row) At() api.Position {
	switch {
	case r.at != nil:
		return r.at()
	case r.Cluster != nil && r.Cluster.Object != nil:
		return r.Cluster.At()
	case r.Node.Kind == Merge:
		return r.Parts[0].At()
	}
	return r.Node.At()
}

// IsDropped says whether the row makes no Application and overrides nothing.
func (r *Row) IsDropped() bool { return r.dropped != nil }

// Failed says whether the row was dropped for an error.
func (r *Row) Failed() bool { return r.failed }

// ReachedMerge says whether the merge above compared the row's keys with those of other children.
func (r *Row) ReachedMerge() bool { return r.keyed }

// Reason says why the row was dropped, or returns "".
func (r *Row) Reason() string {
	if r.dropped == nil {
		return ""
	}
	return r.dropped()
}

func (r *Row) drop(reason string) { r.dropped = func() string { return reason } }

// Leaves yields the rows of the innermost generators that make up this one, those whose values win first.
func (r *Row) Leaves() iter.Seq[*Row] {
	return func(yield func(*Row) bool) { r.visitLeaves(yield) }
}

func (r *Row) visitLeaves(yield func(*Row) bool) bool {
	parts := slices.All(r.Parts)
	switch r.Node.Kind {
	case Matrix:
	case Merge:
		parts = slices.Backward(r.Parts)
	default:
		return yield(r)
	}
	for _, part := range parts {
		if !part.visitLeaves(yield) {
			return false
		}
	}
	return true
}

// Clusters returns the clusters that the row came from. Those of a merge's overrides do not count.
func (r *Row) Clusters() []*cluster.Cluster { return r.appendClusters(nil) }

func (r *Row) appendClusters(clusters []*cluster.Cluster) []*cluster.Cluster {
	switch {
	case r.Cluster != nil:
		return append(clusters, r.Cluster)
	case r.Node.Kind == Merge:
		return r.Parts[0].appendClusters(clusters)
	}
	for _, part := range r.Parts {
		clusters = part.appendClusters(clusters)
	}
	return clusters
}

// Credentials returns those in the parameters that came from files, services and elementsYaml.
func (e *Evaluation) Credentials() (found []string) {
	for n := range Walk(e.Generators) {
		if n.Kind == Clusters || len(n.Children) > 0 {
			continue
		}
		for row := range n.Rows() {
			found = append(found, credential.In(row.Params)...)
		}
	}
	return found
}
