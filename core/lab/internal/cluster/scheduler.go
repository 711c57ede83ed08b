package cluster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/internal/spelling"
)

const (
	scheduler      = "The scheduler"
	nodeController = "The Node controller"
)

// addPlainNode gives a cluster with no Node of the user's somewhere to run Pods.
func (c *Cluster) addPlainNode() {
	const name = "node-1"
	labels := map[string]any{scheduling.HostnameLabel: name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
	metadata := map[string]any{"name": name, "labels": labels}
	c.plainNode = c.add(Node, map[string]any{"apiVersion": Node.APIVersion(), "kind": Node.Name, "metadata": metadata})
}

// dropPlainNode makes way for the user's own Nodes, unless the plain one has been changed or has Pods.
func (c *Cluster) dropPlainNode() {
	if c.plainNode != nil && len(c.PodsOn(c.plainNode)) == 0 {
		c.remove(c.plainNode)
	}
	c.plainNode = nil
}

// PodsOn returns the Pods that a Node has, oldest first.
func (c *Cluster) PodsOn(node *Object) []*Object {
	c.Spend(len(c.all(Pod)) / 4)
	return slices.DeleteFunc(slices.Clone(c.all(Pod)), func(pod *Object) bool { return pod.node != node })
}

// NodeName returns where a Pod is, or "" if it is on no Node.
func (o *Object) NodeName() string {
	if o.node == nil {
		return ""
	}
	return o.node.Name
}

// Taints returns those of a Node, as kubectl taint takes them.
func (o *Object) Taints() (taints []string) {
	for _, taint := range o.asNode.Taints {
		taints = append(taints, taint.String())
	}
	return taints
}

// Cordoned reports whether a Node takes no new Pods.
func (o *Object) Cordoned() bool { return o.asNode.Unschedulable }

// evictPods removes the Pods that cannot stay where they are. A change of labels alone moves no Pod.
func (c *Cluster) evictPods() {
	for _, pod := range slices.Clone(c.all(Pod)) {
		if pod.node == nil || !c.Spend(len(pod.node.asNode.Taints)*pod.weight/4) {
			continue
		}
		if !c.exists(pod.node) {
			c.remove(pod)
			c.journal.note(garbageCollector, "deleted", pod.node.String()+" is gone", pod)
		} else if taint, evicted := pod.asPod.EvictedBy(pod.node.asNode); evicted {
			c.remove(pod)
			c.journal.note(nodeController, "evicted", fmt.Sprintf("%s has the taint %s, which is not tolerated", pod.node, taint), pod)
		}
	}
}

func (c *Cluster) schedulePods() {
	pods, nodes := c.all(Pod), c.all(Node)
	if !slices.ContainsFunc(pods, func(pod *Object) bool { return pod.node == nil }) {
		return
	}
	candidates, nodesWeight := make([]*scheduling.Node, len(nodes)), 0
	for i, node := range nodes {
		candidates[i], nodesWeight = node.asNode, nodesWeight+1+len(node.asNode.Taints)
	}
	placed := scheduling.NewCluster(candidates, nil)
	for _, pod := range pods {
		if pod.node != nil && c.Spend(1+len(pod.Labels)/2) {
			placed.Place(pod.asPod, pod.node.Name)
		}
	}
	for _, pod := range pods {
		if pod.node != nil || !c.Spend(nodesWeight*pod.weight) {
			continue
		}
		looked := placed.Looked()
		if pod.node = c.chooseNode(placed, pod); pod.node != nil {
			placed.Place(pod.asPod, pod.node.Name)
			c.changes++
		}
		c.Spend(2 * (placed.Looked() - looked))
	}
}

// chooseNode returns nil for a Pod that must wait, and notes why.
func (c *Cluster) chooseNode(placed *scheduling.Cluster, pod *Object) *Object {
	before, blocked := pod.waiting, c.beforeScheduling(pod)
	var decision scheduling.Decision
	if blocked == nil {
		decision = placed.Schedule(pod.asPod)
	}
	if node := c.Find(Node, decision.Node); node != nil {
		if before != nil {
			c.journal.note(scheduler, "placed", node.String()+" fits now", pod)
		} else if len(c.all(Node)) > 1 {
			c.journal.note(scheduler, "placed", "the best Node that fits is "+node.Name, pod)
		}
		pod.waiting = nil
		return node
	}
	if pod.waiting = blocked; blocked == nil {
		pod.waiting = &obstacle{status: Pending, message: decision.Message, details: c.refusals(decision)}
	}
	if before == nil || *before != *pod.waiting {
		c.journal.note(scheduler, "cannot place", pod.waiting.String(), pod)
	}
	return nil
}

// beforeScheduling returns what keeps the scheduler from even looking at a Pod.
func (c *Cluster) beforeScheduling(pod *Object) *obstacle {
	switch bound, other := pod.asPod.NodeName, pod.Text("spec", "schedulerName"); {
	case pod.Get("spec", "schedulingGates") != nil:
		return &obstacle{status: "SchedulingGated", message: "Scheduling is blocked due to non-empty scheduling gates"}
	case bound != "" && c.Find(Node, bound) == nil:
		return &obstacle{status: Pending, message: fmt.Sprintf("its nodeName is %s, and there is no such Node", bound)}
	case bound == "" && other != "default-scheduler":
		return &obstacle{status: Pending, message: fmt.Sprintf("it waits for the scheduler %s, which is not running", shown(other))}
	}
	return nil
}

// refusals says why each of the first few Nodes does not fit, which the scheduler's own message leaves out.
func (c *Cluster) refusals(decision scheduling.Decision) string {
	const listed, longest = 4, 300
	var reasons []string
	for i, cell := range decision.Cells[:min(len(decision.Cells), listed)] {
		if at := slices.IndexFunc(cell.Checks, func(check scheduling.Check) bool { return !check.Passed }); at >= 0 {
			reasons = append(reasons, fmt.Sprintf("On %s, %s.", c.all(Node)[i].Name, spelling.Shorten(cell.Checks[at].Reason, longest)))
		}
	}
	return strings.Join(reasons, " ")
}
