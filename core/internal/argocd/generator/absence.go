package generator

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

// WhyNot says why none of the generator's rows comes from a cluster. It returns "" if one does, or if the generator has
// nothing to do with clusters.
func (n *Node) WhyNot(c *cluster.Cluster) string {
	if row := n.RowOf(c); row != nil {
		return row.Reason()
	}
	if n.Kind == Clusters && len(n.Runs) > 0 {
		run := n.Runs[0]
		if len(n.Runs) == 1 {
			return run.WhyNot(c)
		}
		return fmt.Sprintf("for %s, %s; the selector differs in %s, and none takes it either",
			run.For.Label(), run.WhyNot(c), spelling.Count(len(n.Runs)-1, "other row"))
	}
	for _, child := range n.Children {
		if n.Kind == Merge && child.Index > 0 {
			break
		}
		if reason := child.WhyNot(c); reason != "" {
			return reason
		}
	}
	if n.Kind == Matrix && len(n.Runs) > 0 && len(n.Runs[0].Rows) == 0 && n.readsClusters() {
		return n.Runs[0].WhyEmpty()
	}
	return ""
}

// RowOf returns a row that comes from a cluster, and one that is not dropped if there is any; or nil.
func (n *Node) RowOf(c *cluster.Cluster) *Row {
	if n.byMember == nil {
		n.byMember = map[*cluster.Cluster]*Row{}
		for row := range n.Rows() {
			for _, member := range row.Clusters() {
				if known := n.byMember[member]; known == nil || known.IsDropped() && !row.IsDropped() {
					n.byMember[member] = row
				}
			}
		}
	}
	return n.byMember[c]
}

func (n *Node) readsClusters() bool {
	return n.Kind == Clusters || slices.ContainsFunc(n.Children, (*Node).readsClusters)
}

// WhyEmpty says why a run has no row left.
func (r *Run) WhyEmpty() string {
	if len(r.Rows) == 0 {
		return r.empty
	}
	reason := r.Rows[0].Label() + ": " + r.Rows[0].Reason()
	if len(r.Rows) > 1 {
		reason += fmt.Sprintf(" (%s dropped too)", spelling.Count(len(r.Rows)-1, "more row"))
	}
	return reason
}

// Skip is a child of a merge that gave nothing to a row.
type Skip struct {
	Node   *Node
	Reason string
}

// Skips returns the children of each merge behind the row that left it as it was, and why.
func (r *Row) Skips() []Skip {
	if r.Node.Kind != Matrix && r.Node.Kind != Merge {
		return nil
	}
	var skips []Skip
	took := map[*Node]bool{}
	for _, part := range r.Parts {
		took[part.Node] = true
		skips = append(skips, part.Skips()...)
	}
	clusters := r.Clusters()
	for _, child := range r.Node.Children {
		if took[child] {
			continue
		}
		reason := "it has no row with " + describeKey(textsAt(r.Node.Spec, "mergeKeys"), r.Parts[0].Params)
		if len(clusters) == 1 && child.WhyNot(clusters[0]) != "" {
			reason = child.WhyNot(clusters[0])
		}
		skips = append(skips, Skip{child, reason})
	}
	return skips
}
