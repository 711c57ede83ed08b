package generator

import (
	"cmp"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

func runClusters(c *call) {
	selector, fault := clusterSelector(c.spec)
	if fault != nil {
		c.abortSelector("error getting cluster secrets: error converting label selector: ", fault, c.node.path("selector"))
		return
	}
	fleet := c.world.Fleet
	c.run.Selector, c.run.empty = selector, "no cluster matches "+selector.String()
	candidates := c.candidates(selector)
	if !c.spend(cost{work: len(candidates) * len(selector)}) {
		return
	}
	for _, candidate := range candidates {
		if selector.Matches(candidate.Labels) && !c.addCluster(candidate) {
			return
		}
	}
	if len(selector) == 0 && fleet.Local != nil {
		c.addWithValues(c.clusterRow(fleet.Local), "error appending templated values for local cluster: ")
	}
	if c.spec["flatList"] == true {
		c.gatherFlatList()
	}
}

// clusterSelector returns a cluster generator's selector. Argo CD replaces whatever matchLabels asks of the Secret's type.
func clusterSelector(spec map[string]any) (match.Selector, *match.Error) {
	written, fault := match.Decode(spec["selector"])
	if fault != nil {
		return nil, fault
	}
	if _, stated := written.MatchLabels[cluster.TypeLabel]; stated {
		written.MatchLabels[cluster.TypeLabel] = cluster.TypeCluster
	}
	return written.Selector()
}

// candidates narrows the fleet by an index, since a matrix may select one cluster for each of 10,000 rows.
func (c *call) candidates(selector match.Selector) []*cluster.Cluster {
	fewest := c.world.Fleet.Clusters
	if c.row == nil {
		return fewest
	}
	for _, requirement := range selector {
		if (requirement.Operator == match.Equals || requirement.Operator == match.In) && len(requirement.Values) == 1 {
			if having := c.clustersByLabel(requirement.Key)[requirement.Values[0]]; len(having) < len(fewest) {
				fewest = having
			}
		}
	}
	return fewest
}

func (c *call) clustersByLabel(key string) map[string][]*cluster.Cluster {
	w := c.world
	if w.byLabel == nil {
		w.byLabel = map[string]map[string][]*cluster.Cluster{}
	}
	if w.byLabel[key] == nil && c.spend(cost{work: len(w.Fleet.Clusters)}) {
		w.byLabel[key] = map[string][]*cluster.Cluster{}
		for _, member := range w.Fleet.Clusters {
			if value, has := member.Labels[key]; has {
				w.byLabel[key][value] = append(w.byLabel[key][value], member)
			}
		}
	}
	return w.byLabel[key]
}

func (c *call) addCluster(member *cluster.Cluster) bool {
	// Argo CD keys the matches by name, so of two with one name it keeps either. genscope keeps the later.
	if rows := c.run.Rows; len(rows) > 0 && rows[len(rows)-1].Cluster.Name == member.Name {
		rows[len(rows)-1].drop("the Secret " + member.Secret + " has the same cluster name, and Argo CD keeps only one of them")
	}
	return c.addWithValues(c.clusterRow(member), "error appending templated values for cluster: ")
}

func (c *call) clusterRow(member *cluster.Cluster) *Row {
	params := c.world.memory.clusters.get(clusterKey{member, c.goTemplate}, func() map[string]any {
		return clusterParameters(member, c.goTemplate)
	})
	return &Row{Params: params, Cluster: member, label: cmp.Or(member.Name, member.Secret)}
}

func clusterParameters(member *cluster.Cluster, goTemplate bool) map[string]any {
	params := map[string]any{
		"name":           member.Name,
		"nameNormalized": funcs.Normalize(member.Name),
		"server":         member.Server,
		"project":        member.Project,
	}
	if member.Source == cluster.Implicit {
		return params
	}
	metadata := map[string]any{}
	for field, texts := range map[string]map[string]string{"labels": member.Labels, "annotations": member.Annotations} {
		if texts != nil { // empty, if all that it held is left out
			metadata[field] = texts
		}
		if !goTemplate {
			for key, text := range texts {
				params["metadata."+field+"."+key] = text
			}
		}
	}
	if goTemplate {
		params["metadata"] = metadata
	}
	return params
}

// gatherFlatList puts one row in place of those of the clusters.
func (c *call) gatherFlatList() {
	members := c.run.Kept()
	var list []map[string]any
	for _, member := range members {
		list = append(list, member.Params)
	}
	c.run.Rows = slices.DeleteFunc(slices.Clone(c.run.Rows), func(row *Row) bool { return !row.IsDropped() })
	c.add(&Row{Params: map[string]any{"clusters": list}, Parts: members, label: "a list of " + spelling.Count(len(members), "cluster")})
}

// WhyNot says why a cluster generator's selector leaves a cluster out, or returns "".
func (r *Run) WhyNot(c *cluster.Cluster) string {
	switch {
	case c.Ignored != "":
		return c.Ignored
	case r.Failed:
		return "the generator failed"
	case c.Source == cluster.Implicit && len(r.Selector) > 0:
		return "it has no Secret, and the selector is not empty"
	case !r.Selector.Matches(c.Labels):
		return "it does not match " + unmet(r.Selector.Explain(c.Labels))
	}
	return ""
}

// WrittenSelector returns a cluster generator's selector unchecked, so that it may still hold tags for a matrix to fill.
func WrittenSelector(spec map[string]any) match.Selector {
	written, _ := match.Decode(spec["selector"]) // one that cannot be read is an error of the run
	var selector match.Selector
	for _, key := range slices.Sorted(maps.Keys(written.MatchLabels)) {
		selector = append(selector, match.NewRequirement(key, match.Equals, written.MatchLabels[key]))
	}
	operators := map[string]match.Operator{"NotIn": match.NotIn, "Exists": match.Exists, "DoesNotExist": match.DoesNotExist}
	for _, expression := range written.MatchExpressions {
		selector = append(selector, match.NewRequirement(expression.Key, cmp.Or(operators[expression.Operator], match.In), expression.Values...))
	}
	return selector
}

func clustersSummary(spec map[string]any) string {
	summary := cmp.Or(WrittenSelector(spec).String(), "all clusters")
	if spec["flatList"] == true {
		summary += ", as one list"
	}
	return summary
}
