package expand

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
)

// WhyNot says why no parameter set of the ApplicationSet comes from a cluster of its fleet. It returns "" if one does,
// or if no generator looks at clusters.
func (s *Set) WhyNot(c *cluster.Cluster) string {
	if !s.fleet.Has(c) {
		return "it belongs to another Argo CD"
	}
	var reasons []string
	for _, n := range s.Generators {
		if row := n.RowOf(c); row != nil && !row.IsDropped() {
			return ""
		}
		if reason := n.WhyNot(c); reason != "" && !slices.Contains(reasons, reason) && len(reasons) < 3 {
			reasons = append(reasons, reason)
		}
	}
	return strings.Join(reasons, "; ")
}
