package scheduling

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// Spread is one topology spread constraint. It looks only in the Pod's own namespace.
type Spread struct {
	Preferred   bool          // ScheduleAnyway
	Field       manifest.Path // in the Pod's spec
	Selector    match.Written // with matchLabelKeys; neither an absent nor an empty one counts any Pod
	TopologyKey string

	maxSkew, minDomains            int
	ignoresAffinity, honoursTaints bool
}

func (p *Pod) readSpreads(spec map[string]any) {
	const field = "topologySpreadConstraints"
	for i, item := range manifest.List(spec, field) {
		selector := match.ReadWritten(manifest.Get(item, "labelSelector"))
		p.Spreads = append(p.Spreads, Spread{
			Preferred:       manifest.Text(item, "whenUnsatisfiable") == "ScheduleAnyway",
			Field:           manifest.Path{field, i},
			Selector:        p.narrowed(selector, match.In, manifest.List(item, "matchLabelKeys")),
			TopologyKey:     manifest.Text(item, "topologyKey"),
			maxSkew:         max(whole(item, "maxSkew"), 1),
			minDomains:      whole(item, "minDomains"),
			ignoresAffinity: manifest.Text(item, "nodeAffinityPolicy") == "Ignore",
			honoursTaints:   manifest.Text(item, "nodeTaintsPolicy") == "Honor",
		})
	}
}

// spreadJudge counts the placed Pods once, and returns what judges each Node by them.
func (c *Cluster) spreadJudge(pod *Pod) func(*Node) []Check {
	counts, fewest := make([]map[string]int, len(pod.Spreads)), make([]int, len(pod.Spreads))
	for i, spread := range pod.Spreads {
		if counts[i] = c.countByDomain(pod, spread); len(counts[i]) >= max(spread.minDomains, 1) {
			fewest[i] = slices.Min(slices.Collect(maps.Values(counts[i])))
		}
	}
	return func(node *Node) (checks []Check) {
		for i, spread := range pod.Spreads {
			checks = append(checks, spread.check(pod, node, counts[i], fewest[i]))
		}
		return checks
	}
}

func (c *Cluster) countByDomain(pod *Pod, spread Spread) map[string]int {
	counts, counted := map[string]int{}, map[*Node]bool{}
	for _, node := range c.nodes {
		if spread.counts(pod, node) {
			counts[node.Labels[spread.TopologyKey]], counted[node] = 0, true
		}
	}
	for _, p := range c.candidates(spread.Selector.Selector) {
		if p.pod.Namespace == pod.Namespace && !spread.Selector.Empty() && spread.Selector.Matches(p.pod.Labels) && counted[p.node] {
			counts[p.node.Labels[spread.TopologyKey]]++
		}
	}
	return counts
}

// counts reports whether a Node is part of the spread. It needs the topology keys of the Pod's other spreads too.
func (s Spread) counts(pod *Pod, node *Node) bool {
	for _, other := range pod.Spreads {
		if _, labelled := node.Labels[other.TopologyKey]; !labelled && other.Preferred == s.Preferred {
			return false
		}
	}
	failed := func(check Check) bool { return !check.Passed && !check.Preferred }
	untolerated := func(taint Taint) bool { return taint.forbids() && !pod.tolerates(taint) }
	return (s.ignoresAffinity || !slices.ContainsFunc(pod.checkLabels(node), failed)) &&
		(!s.honoursTaints || !slices.ContainsFunc(node.Taints, untolerated))
}

func (s Spread) check(pod *Pod, node *Node, counts map[string]int, fewest int) Check {
	const refusal = "node(s) didn't match pod topology spread constraints"
	check := Check{Rule: TopologySpread, Preferred: s.Preferred, Field: s.Field, refusal: refusal}
	value, labelled := node.Labels[s.TopologyKey]
	if !labelled {
		check.Reason, check.refusal = "the Node has no "+s.TopologyKey+" label", refusal+" (missing required label)"
		for _, count := range counts {
			check.score = min(check.score, -count-1)
		}
		return check
	}
	count := counts[value]
	if s.Selector.Matches(pod.Labels) {
		count++
	}
	check.Passed, check.score = count-fewest <= s.maxSkew, -counts[value]
	check.Reason = fmt.Sprintf("that would make %s %s against %d in the emptiest domain, and maxSkew is %d",
		spelling.Count(count, "matching Pod"), where(s.TopologyKey, value), fewest, s.maxSkew)
	if len(counts) < s.minDomains {
		check.Reason += fmt.Sprintf(" (with fewer than %d domains, the emptiest counts as 0)", s.minDomains)
	}
	return check
}
