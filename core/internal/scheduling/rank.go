package scheduling

import "slices"

// scorers are the scheduler's scoring plugins, with their default weights.
var scorers = []struct {
	rules  []Rule
	weight int
}{
	{[]Rule{Taints}, 3},
	{[]Rule{NodeAffinity}, 2},
	{[]Rule{TopologySpread}, 2},
	{[]Rule{PodAffinity, PodAntiAffinity}, 2},
}

// best ranks the Nodes that fit by the preferences. The scheduler also weighs free resources and breaks ties at random;
// here a tie goes to the Node with the fewest Pods, and then to the first.
func (c *Cluster) best(cells []Cell) *Node {
	var fitting []int
	for i, cell := range cells {
		if cell.Refusal == "" {
			fitting = append(fitting, i)
		}
	}
	if len(fitting) == 0 {
		return nil
	}
	totals, scores := make([]int, len(fitting)), make([]int, len(fitting))
	for _, scorer := range scorers {
		clear(scores)
		for i, index := range fitting {
			for _, check := range cells[index].Checks {
				if slices.Contains(scorer.rules, check.Rule) {
					scores[i] += check.score
				}
			}
		}
		low, high := slices.Min(scores), slices.Max(scores)
		for i, score := range scores {
			totals[i] += scorer.weight * 100 * (score - low) / max(high-low, 1)
		}
	}
	best := 0
	for i, index := range fitting {
		emptier := c.load[c.nodes[index]] < c.load[c.nodes[fitting[best]]]
		if totals[i] > totals[best] || totals[i] == totals[best] && emptier {
			best = i
		}
	}
	return c.nodes[fitting[best]]
}
