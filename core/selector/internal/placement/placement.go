// Package placement puts the Pods of some manifests on their Nodes, one by one, as the scheduler could.
package placement

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/internal/spelling"
)

// MaxTests bounds the tests of a rule against a Node. A placed Pod that a rule looks at is a fraction of one.
const MaxTests = 3_000_000

// Plan is the Nodes of the input, and where each workload's Pods go.
type Plan struct {
	Nodes     []*scheduling.Node
	NodeItems []inventory.Item
	Groups    []*Group

	cluster       *scheduling.Cluster
	tests, placed int
}

// Group is the Pods of one workload, or one Pod.
type Group struct {
	*inventory.Pods
	Placed   map[string]int // by Node
	Running  int            // Pods of the input that have a Node, which need not be in the input
	Pending  int
	Decision scheduling.Decision // of the first Pod that is left or, if none is, the first Pod
	Judged   string              // which Pod that is, unless it is the first

	pod    *scheduling.Pod
	wanted int // Pods to place
}

// Make places the Pods that have a Node, and then the others in input order. It returns false past [MaxTests].
func Make(items []inventory.Item) (*Plan, bool) {
	p, named := &Plan{}, map[string]bool{}
	for _, item := range items {
		if item.Kind == "Node" && item.Ref.Name != "" && !named[item.Ref.Name] {
			named[item.Ref.Name] = true
			p.Nodes, p.NodeItems = append(p.Nodes, scheduling.ReadNode(item.Object.Fields)), append(p.NodeItems, item)
		}
	}
	if len(p.Nodes) == 0 {
		return p, true
	}
	p.cluster = scheduling.NewCluster(p.Nodes, inventory.Namespaces(items))
	p.group(slices.DeleteFunc(inventory.PodsOf(items), (*inventory.Pods).IsSpent))
	var bound, waiting []*Group
	for _, g := range p.Groups {
		if g.pod.NodeName != "" {
			bound = append(bound, g)
		} else {
			waiting = append(waiting, g)
		}
	}
	// A Pod may wait for a neighbour that comes later in the input.
	for waiting, before := append(bound, waiting...), -1; len(waiting) > 0 && p.placed > before; {
		before = p.placed
		for _, g := range waiting {
			if p.place(g); p.tests > MaxTests {
				return nil, false
			}
		}
		waiting = slices.DeleteFunc(waiting, func(g *Group) bool { return g.Pending == 0 })
	}
	return p, true
}

// group makes a group of each workload. One whose Pods are in the input has those, and its template makes no more.
func (p *Plan) group(all []*inventory.Pods) {
	byWorkload := map[inventory.Workload]*Group{}
	for _, pods := range all {
		if pods.Leads && byWorkload[pods.Workload] == nil {
			g := &Group{Pods: pods, Placed: map[string]int{}, pod: readPod(pods), wanted: replicas(pods)}
			byWorkload[pods.Workload], p.Groups = g, append(p.Groups, g)
		}
	}
	listed := map[*Group]bool{}
	for _, pods := range all {
		g := byWorkload[pods.Workload]
		if pods.Kind != "Pod" || pods.Workload.Kind == "Pod" && pods.Object.Get("status") == nil {
			continue
		}
		if !listed[g] {
			listed[g], g.wanted = true, 0
		}
		pod := readPod(pods)
		if pod.NodeName == "" {
			g.wanted++
			continue
		}
		p.cluster.Place(pod, pod.NodeName)
		p.placed, g.Running, g.Placed[pod.NodeName] = p.placed+1, g.Running+1, g.Placed[pod.NodeName]+1
		if g.Kind == "Pod" {
			g.pod.NodeName = "" // the scheduler gave it
		}
	}
}

func readPod(pods *inventory.Pods) *scheduling.Pod {
	name := pods.Ref.String()
	if pods.Kind != "Pod" {
		name = "a Pod of " + name
	}
	pod := scheduling.ReadPod(name, pods.Namespace(), pods.Running, pods.Object.Map(pods.PodSpec()...))
	if pods.Kind == "DaemonSet" {
		pod.AddDaemonTolerations()
	}
	return pod
}

func replicas(pods *inventory.Pods) int {
	count, isWritten := cmp.Or(pods.Object.Get("spec", "replicas"), pods.Object.Get("spec", "parallelism")).(int64)
	if !isWritten {
		return 1
	}
	return int(min(max(count, 0), math.MaxInt32))
}

func (p *Plan) schedule(g *Group) scheduling.Decision {
	const podsInATest = 50
	p.tests += p.cluster.Cost(g.pod) + p.placed*(len(g.pod.Terms)+len(g.pod.Spreads))/podsInATest
	if p.tests > MaxTests {
		return scheduling.Decision{}
	}
	return p.cluster.Schedule(g.pod)
}

func (p *Plan) put(g *Group, node string) {
	p.cluster.Place(g.pod, node)
	p.placed++
	g.Placed[node]++
}

func (p *Plan) place(g *Group) {
	d := p.schedule(g)
	if g.Decision, g.Judged, g.Pending = d, "", 0; g.Kind == "DaemonSet" {
		for i, cell := range d.Cells {
			if cell.Refusal == "" && g.Running == 0 {
				p.put(g, p.Nodes[i].Name)
			}
		}
		return
	}
	if g.Running > 0 {
		g.Judged = "one more Pod"
	}
	for g.wanted > 0 && d.Node != "" {
		p.put(g, d.Node)
		if g.wanted--; g.wanted > 0 {
			d = p.schedule(g)
		}
	}
	if g.Pending = g.wanted; g.Pending > 0 && g.count() > 0 {
		g.Decision, g.Judged = d, fmt.Sprintf("replica %d", g.count()+1)
	}
}

func (g *Group) count() (placed int) {
	for _, count := range g.Placed {
		placed += count
	}
	return placed
}

// IsStuck reports whether a Pod is left Pending, or a DaemonSet has no Node.
func (g *Group) IsStuck() bool { return g.Pending > 0 || g.Kind == "DaemonSet" && g.count() == 0 }

// Words sums the group up: "2 of 3 Pods placed".
func (g *Group) Words() string {
	switch placed := g.count(); {
	case g.Kind == "DaemonSet":
		return fmt.Sprintf("on %d of %s", len(g.Placed), spelling.Count(len(g.Decision.Cells), "Node"))
	case g.Pending > 0 && placed+g.Pending == 1:
		return "Pending"
	case g.Pending > 0:
		return fmt.Sprintf("%d of %d Pods Pending", g.Pending, placed+g.Pending)
	case g.Running > 0:
		return spelling.Count(placed, "Pod") + " running"
	default:
		return spelling.Count(placed, "Pod") + " placed"
	}
}
