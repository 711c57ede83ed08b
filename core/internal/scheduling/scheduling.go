// Package scheduling judges a Pod against Nodes and the Pods on them, as the scheduler's rules on labels and taints do.
// Resources, host ports, volumes and preemption are not judged.
package scheduling

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// Cluster is Nodes, and the Pods that were placed on them.
type Cluster struct {
	nodes      []*Node
	byName     map[string]*Node
	namespaces match.Namespaces
	placed     []placement
	labelled   map[match.Label][]placement
	opinions   map[match.Label][]placedTerm // the terms of placed Pods, which bear on later ones, by a label that they ask for
	terms      int                          // how many those are
	looked     int
	load       map[*Node]int
	taints     int
}

type placement struct {
	pod  *Pod
	node *Node
}

type placedTerm struct {
	placement
	term *PodTerm
}

// Looked counts the placed Pods that Schedule has looked at so far, for a caller that limits its work.
func (c *Cluster) Looked() int { return c.looked }

// NewCluster returns a cluster with no Pods. namespaces may be nil.
func NewCluster(nodes []*Node, namespaces match.Namespaces) *Cluster {
	c := &Cluster{
		nodes: nodes, namespaces: namespaces,
		byName: map[string]*Node{}, load: map[*Node]int{},
		labelled: map[match.Label][]placement{}, opinions: map[match.Label][]placedTerm{},
	}
	for _, node := range nodes {
		c.byName[node.Name] = node
		c.taints += len(node.Taints)
	}
	return c
}

// Place puts a Pod on a Node, and asks no questions. It does nothing if there is no such Node. One *Pod may be placed
// several times, once for each replica.
func (c *Cluster) Place(pod *Pod, node string) {
	p := placement{pod, c.byName[node]}
	if p.node == nil {
		return
	}
	c.placed = append(c.placed, p)
	c.load[p.node]++
	for key, value := range pod.Labels {
		c.labelled[match.Label{Key: key, Value: value}] = append(c.labelled[match.Label{Key: key, Value: value}], p)
	}
	for i := range pod.Terms {
		var under match.Label // the zero one, if it asks for none
		if asked := pod.Terms[i].Selector.Selector.Required(); len(asked) > 0 {
			under = slices.MinFunc(asked, func(a, b match.Label) int { return len(c.opinions[a]) - len(c.opinions[b]) })
		}
		c.opinions[under] = append(c.opinions[under], placedTerm{p, &pod.Terms[i]})
		c.terms++
	}
}

// Decision is where a Pod goes, or why it stays Pending.
type Decision struct {
	Node    string // the best that fits; "" if none does
	Message string // if none does, the scheduler's words: 0/2 nodes are available: …
	Cells   []Cell // one for each Node, in order
}

// Cell is one Pod against one Node.
type Cell struct {
	Refusal string  // the scheduler's words for the first check that failed; "" if the Pod fits
	Checks  []Check // in the scheduler's order, then the preferences
}

// Failed returns the checks that keep the Pod off the Node.
func (c Cell) Failed() []Check {
	return slices.DeleteFunc(slices.Clone(c.Checks), func(check Check) bool { return check.Passed || check.Preferred })
}

// Reason sums the cell up: all that keeps the Pod off the Node or, if it fits, what speaks for and against it.
func (c Cell) Reason() string {
	checks := c.Failed()
	if len(checks) == 0 {
		checks = c.Checks
	}
	reasons := make([]string, len(checks))
	for i, check := range checks {
		if reasons[i] = check.Reason; check.Rule != Taints && check.Rule != Cordon && check.Rule != NodeName {
			reasons[i] = string(check.Rule) + ": " + check.Reason
		}
		if check.Preferred {
			reasons[i] = map[bool]string{true: "preferred, by ", false: "not preferred, by "}[check.Passed] + string(check.Rule) + ": " + check.Reason
		}
	}
	return cmp.Or(strings.Join(reasons, "; "), "nothing rules it out")
}

// Check is one rule against one Node.
type Check struct {
	Rule      Rule
	Passed    bool
	Preferred bool // it only ranks the Nodes that fit
	Reason    string
	Field     manifest.Path // in the Pod's spec; nil if the rule is written elsewhere

	refusal string
	score   int
}

// Rule names a kind of check.
type Rule string

// The rules.
const (
	Cordon          Rule = "cordon"
	NodeName        Rule = "nodeName"
	Taints          Rule = "taint"
	NodeSelector    Rule = "nodeSelector"
	NodeAffinity    Rule = "node affinity"
	TopologySpread  Rule = "topology spread"
	PodAffinity     Rule = "Pod affinity"
	PodAntiAffinity Rule = "Pod anti-affinity"
)

// Cost is about how many tests of a rule against a Node [Cluster.Schedule] takes for a Pod.
func (c *Cluster) Cost(pod *Pod) int {
	const opinionsInATest = 50
	onLabels := len(pod.NodeSelector) + len(pod.preferredNodes)
	for _, term := range pod.NodeTerms {
		onLabels += 1 + len(term.Labels)
	}
	rules := (1+onLabels)*(1+len(pod.Spreads)) + len(pod.Terms)
	return len(c.nodes)*rules + c.taints*(1+len(pod.tolerations)/opinionsInATest) + c.terms/opinionsInATest
}

// Schedule judges a Pod that is not placed yet. It does not place it.
func (c *Cluster) Schedule(pod *Pod) Decision {
	judges := []func(*Node) []Check{pod.checkBound}
	if pod.NodeName == "" {
		judges = []func(*Node) []Check{pod.checkTaints, pod.checkLabels, c.spreadJudge(pod), c.neighbourJudge(pod)}
	}
	d := Decision{Cells: make([]Cell, len(c.nodes))}
	for i, node := range c.nodes {
		var required, preferred []Check
		for _, judge := range judges {
			for _, check := range judge(node) {
				if check.Preferred {
					preferred = append(preferred, check)
				} else {
					required = append(required, check)
				}
			}
		}
		if at := slices.IndexFunc(required, func(check Check) bool { return !check.Passed }); at >= 0 {
			d.Cells[i].Refusal = required[at].refusal
		}
		d.Cells[i].Checks = slices.Concat(required, preferred)
	}
	if best := c.best(d.Cells); best != nil {
		d.Node = best.Name
	} else {
		d.Message = c.summary(pod, d.Cells)
	}
	return d
}

func (c *Cluster) summary(pod *Pod, cells []Cell) string {
	if len(cells) == 0 {
		return "no nodes available to schedule pods"
	}
	named, narrowed := pod.namedNodes()
	if narrowed && len(named) == 0 {
		return fmt.Sprintf("0/%d nodes are available: pod affinity terms conflict.", len(cells))
	}
	counts := map[string]int{}
	for i, cell := range cells {
		if narrowed && !named[c.nodes[i].Name] {
			cell.Refusal = "node(s) didn't satisfy plugin(s) [NodeAffinity]"
		}
		counts[cell.Refusal]++
	}
	var reasons []string
	for refusal, count := range counts {
		reasons = append(reasons, fmt.Sprintf("%d %s", count, refusal))
	}
	slices.Sort(reasons)
	return fmt.Sprintf("0/%d nodes are available: %s.", len(cells), strings.Join(reasons, ", "))
}

// candidates returns placed Pods, among which are all that a selector matches.
func (c *Cluster) candidates(selector match.Selector) (found []placement) {
	if asked := selector.Required(); len(asked) > 0 {
		found = c.labelled[slices.MinFunc(asked, func(a, b match.Label) int { return len(c.labelled[a]) - len(c.labelled[b]) })]
	} else {
		found = c.placed
	}
	c.looked += len(found)
	return found
}
