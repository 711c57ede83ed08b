package cluster

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// Picture is the cluster as a page draws it. It holds no value from a Secret.
type Picture struct {
	Deployments []DeploymentView `json:"deployments"`
	ReplicaSets []ReplicaSetView `json:"replicaSets"` // those with no owner
	Pods        []PodView        `json:"pods"`        // those with no owner
	Services    []ServiceView    `json:"services"`
	Sources     []SourceView     `json:"sources"` // ConfigMaps, then Secrets
	Nodes       []NodeView       `json:"nodes"`
}

// NodeView is a Node in a [Picture].
type NodeView struct {
	Name     string            `json:"name"`
	Labels   map[string]string `json:"labels"`
	Taints   []string          `json:"taints"` // as kubectl taint takes them
	Cordoned bool              `json:"cordoned,omitempty"`
	Pods     int               `json:"pods"`
	Plain    bool              `json:"plain,omitempty"` // the cluster began with it, and it is unchanged
}

// DeploymentView is a Deployment in a [Picture].
type DeploymentView struct {
	Name        string           `json:"name"`
	Selector    string           `json:"selector"`
	Replicas    int              `json:"replicas"`
	Ready       int              `json:"ready"`
	Stalled     string           `json:"stalled,omitempty"` // why its rollout is not complete
	ReplicaSets []ReplicaSetView `json:"replicaSets"`       // the latest revision first
}

// ReplicaSetView is a ReplicaSet in a [Picture].
type ReplicaSetView struct {
	Name     string    `json:"name"`
	Selector string    `json:"selector"`
	Replicas int       `json:"replicas"`
	Revision int       `json:"revision,omitempty"`
	Current  bool      `json:"current,omitempty"` // it has its Deployment's template
	Uses     []UseView `json:"uses"`
	Pods     []PodView `json:"pods"`
}

// UseView is a ConfigMap or Secret that a Pod template names.
type UseView struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Missing bool   `json:"missing,omitempty"` // it is needed, and does not exist
}

// PodView is a Pod in a [Picture].
type PodView struct {
	Name    string            `json:"name"`
	Labels  map[string]string `json:"labels"`
	Status  string            `json:"status"`
	Node    string            `json:"node,omitempty"`
	Waiting string            `json:"waiting,omitempty"` // why it is not ready
	Env     []Variable        `json:"env"`
	Stale   bool              `json:"stale,omitempty"` // a Pod that started now would have another environment
	New     bool              `json:"new,omitempty"`   // the last step created it
}

// ServiceView is a Service in a [Picture].
type ServiceView struct {
	Name      string   `json:"name"`
	Selector  string   `json:"selector"`
	Endpoints []string `json:"endpoints"` // names of Pods
	Trail     []int    `json:"trail"`     // how their number moved during the last step
}

// SourceView is a ConfigMap or Secret in a [Picture].
type SourceView struct {
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	Immutable bool       `json:"immutable,omitempty"`
	Data      []Variable `json:"data"`
}

// Picture draws the cluster. It is no larger than the work that made the cluster, so it is never refused.
func (c *Cluster) Picture() Picture {
	c.workLeft = maxWork
	p := Picture{Pods: c.drawPods(c.unowned(Pod))}
	for _, d := range c.List(Deployment) {
		current, _ := c.Rollout(d)
		sets := slices.Clone(d.dependents)
		view := DeploymentView{d.Name, d.Selector(), d.Replicas(), sum(sets, (*Object).ReadyPods), d.stalled, nil}
		slices.SortStableFunc(sets, func(a, b *Object) int { return byRevision(b, a) })
		for _, set := range sets {
			view.ReplicaSets = append(view.ReplicaSets, c.drawReplicaSet(set, set == current))
		}
		p.Deployments = append(p.Deployments, view)
	}
	for _, set := range byName(c.unowned(ReplicaSet)) {
		p.ReplicaSets = append(p.ReplicaSets, c.drawReplicaSet(set, false))
	}
	for _, service := range c.List(Service) {
		p.Services = append(p.Services, ServiceView{service.Name, service.Selector(), names(service.pods), service.trail})
	}
	for _, source := range slices.Concat(c.List(ConfigMap), c.List(Secret)) {
		p.Sources = append(p.Sources, drawSource(source))
	}
	load := map[*Object]int{}
	for _, pod := range c.all(Pod) {
		load[pod.node]++
	}
	for _, node := range c.List(Node) {
		p.Nodes = append(p.Nodes, NodeView{node.Name, node.Labels, node.Taints(), node.Cordoned(), load[node], node == c.plainNode})
	}
	return p
}

func (c *Cluster) drawReplicaSet(set *Object, current bool) ReplicaSetView {
	view := ReplicaSetView{set.Name, set.Selector(), set.Replicas(), set.revision, current, nil, c.drawPods(set.dependents)}
	seen := map[UseView]bool{}
	for _, ref := range references(manifest.Map(set.Fields, "spec", "template", "spec")) {
		if use := (UseView{ref.kind.Name, ref.name, !ref.optional && c.Find(ref.kind, ref.name) == nil}); !seen[use] {
			seen[use], view.Uses = true, append(view.Uses, use)
		}
	}
	return view
}

func (c *Cluster) drawPods(pods []*Object) (views []PodView) {
	for _, pod := range pods {
		view := PodView{Name: pod.Name, Labels: pod.Labels, Status: pod.Status(), Stale: pod.stale, New: pod.born == c.step-1}
		view.Node = pod.NodeName()
		if pod.waiting != nil {
			view.Waiting = pod.waiting.String()
		}
		for _, variable := range pod.env {
			view.Env = append(view.Env, Variable{Name: variable.Name, Value: abridged(variable.Value), Source: variable.Source, Secret: variable.Secret})
		}
		views = append(views, view)
	}
	return views
}

func drawSource(source *Object) SourceView {
	view := SourceView{Kind: source.Kind.Name, Name: source.Name, Immutable: source.Get("immutable") == true}
	for _, name := range slices.Sorted(maps.Keys(manifest.Map(source.Fields, "data"))) {
		entry := Variable{Name: name, Secret: source.Kind == Secret}
		if !entry.Secret {
			entry.Value = abridged(source.Text("data", name))
		}
		view.Data = append(view.Data, entry)
	}
	return view
}

func abridged(value string) string { return spelling.Shorten(value, 61) }
