package change

import (
	"cmp"
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
)

// clusterKey finds a cluster of the other side by one of its three names.
type clusterKey struct{ name, secret, server string }

// counterpart returns the other side's version of a cluster, though it be renamed or ignored; or nil.
func (d *direction) counterpart(c *cluster.Cluster) *cluster.Cluster {
	if d.clusters == nil {
		d.clusters = map[clusterKey]*cluster.Cluster{}
		for _, clusters := range [][]*cluster.Cluster{d.to.fleet.Ignored, d.to.fleet.All()} {
			for _, other := range clusters {
				d.clusters[clusterKey{name: other.Name}] = other
				d.clusters[clusterKey{secret: other.Secret}] = other
				d.clusters[clusterKey{server: other.Server}] = other
			}
		}
		delete(d.clusters, clusterKey{})
	}
	return cmp.Or(d.clusters[clusterKey{name: c.Name}], d.clusters[clusterKey{secret: c.Secret}], d.clusters[clusterKey{server: c.Server}])
}

// missingCluster says why a cluster generator of the other side has no row for a cluster.
func (d *direction) missingCluster(row *generator.Row, n *generator.Node, run *generator.Run) cause {
	own, other := row.Cluster, d.counterpart(row.Cluster)
	if other == nil || other.Source == cluster.Implicit && own.Name != other.Name {
		return cause{"the cluster " + own.Title() + d.say(" is removed", " is new"), own.At}
	}
	old, now := later(d, other, own), later(d, own, other)
	switch {
	case other.Ignored != "":
		return cause{fmt.Sprintf(d.say("Argo CD now ignores the Secret of %s: %s", "Argo CD no longer ignores the Secret of %s, as it did because %s"), own.Title(), other.Ignored), now.At}
	case old.Source == cluster.Implicit && now.Source != cluster.Implicit && old.Name != now.Name:
		return cause{fmt.Sprintf("the local cluster now has a Secret, which names it %s", now.Title()), now.At}
	case old.Name != now.Name:
		return cause{fmt.Sprintf("the cluster %s is renamed to %s", old.Title(), now.Title()), now.At}
	case run == nil:
		return cause{own.Title() + d.say(" no longer matches ", " now matches ") + later(d, row.Node, n).Summary(), now.At}
	}
	found := d.mismatch(own, other, n, run)
	if !d.forward && found.text != "" {
		found = d.newMatch(row, other, run)
	}
	return found
}

// mismatch says which requirement of a run a cluster fails, and points at the label if that changed, or else at the
// requirement. own is the cluster on the side where it matches.
func (d *direction) mismatch(own, other *cluster.Cluster, n *generator.Node, run *generator.Run) cause {
	atSelector := func() api.Position { return n.At("selector") }
	switch {
	case other.Source == cluster.Implicit && own.Source != cluster.Implicit:
		return cause{own.Title() + " loses its Secret, and without one only an empty selector takes it", own.At}
	case other.Source == cluster.Implicit && len(run.Selector) > 0:
		return cause{own.Title() + " is now left out: it has no Secret, and the selector is not empty", atSelector}
	}
	for i, verdict := range run.Selector.Explain(other.Labels) {
		if verdict.Matched {
			continue
		}
		requirement := run.Selector[i]
		found := cause{
			fmt.Sprintf("%s no longer matches %s: %s", own.Title(), verdict.Requirement, verdict.Reason),
			func() api.Position { return n.At(append([]any{"selector"}, requirement.Field...)...) },
		}
		if labelDiffers(own, other, requirement.Key) {
			found.at = func() api.Position { return other.LabelAt(requirement.Key) }
		}
		return found
	}
	return cause{}
}

// newMatch says what lets a cluster match that failed an earlier run: its label, or a selector that asks for less.
func (d *direction) newMatch(row *generator.Row, old *cluster.Cluster, run *generator.Run) cause {
	now := row.Cluster
	atSelector := func() api.Position { return row.Node.At("selector") }
	switch {
	case now.Source == cluster.Implicit:
		return cause{now.Title() + " is no longer left out, since the selector is now empty", atSelector}
	case old.Source == cluster.Implicit:
		return cause{now.Title() + " now has a Secret, so a selector can match it", now.At}
	}
	verdicts := run.Selector.Explain(now.Labels)
	for i, earlier := range run.Selector.Explain(old.Labels) {
		switch {
		case earlier.Matched:
		case verdicts[i].Matched:
			text := fmt.Sprintf("%s now matches %s", now.Title(), earlier.Requirement)
			return cause{text, func() api.Position { return now.LabelAt(run.Selector[i].Key) }}
		default:
			return cause{fmt.Sprintf("%s now matches, since the selector no longer asks for %s", now.Title(), earlier.Requirement), atSelector}
		}
	}
	return cause{}
}

func labelDiffers(a, b *cluster.Cluster, key string) bool {
	first, inFirst := a.Labels[key]
	second, inSecond := b.Labels[key]
	return first != second || inFirst != inSecond
}
