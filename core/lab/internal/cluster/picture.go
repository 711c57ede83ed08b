package cluster

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/snapshot"
	"github.com/genscope/genscope/internal/spelling"
)

// Picture draws the cluster. It is no larger than the work that made the cluster, so it is never refused.
func (c *Cluster) Picture() snapshot.Picture {
	c.workLeft = maxWork
	p := snapshot.Picture{Pods: c.drawPods(c.unowned(Pod))}
	for _, d := range c.List(Deployment) {
		current, _ := c.Rollout(d)
		sets := slices.Clone(d.dependents)
		view := snapshot.DeploymentView{Name: d.Name, Selector: d.Selector(), Replicas: d.Replicas(), Ready: sum(sets, (*Object).ReadyPods), Stalled: d.stalled}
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
		p.Services = append(p.Services, snapshot.ServiceView{
			Name: service.Name, Selector: service.Selector(), Endpoints: names(service.pods), Trail: service.trail,
		})
	}
	for _, source := range slices.Concat(c.List(ConfigMap), c.List(Secret)) {
		p.Sources = append(p.Sources, drawSource(source))
	}
	load := map[*Object]int{}
	for _, pod := range c.all(Pod) {
		load[pod.node]++
	}
	for _, node := range c.List(Node) {
		p.Nodes = append(p.Nodes, snapshot.NodeView{
			Name: node.Name, Labels: node.Labels, Taints: node.Taints(), Cordoned: node.Cordoned(), Pods: load[node], Plain: node == c.plainNode,
		})
	}
	return p
}

func (c *Cluster) drawReplicaSet(set *Object, current bool) snapshot.ReplicaSetView {
	view := snapshot.ReplicaSetView{
		Name: set.Name, Selector: set.Selector(), Replicas: set.Replicas(), Revision: set.revision, Current: current, Pods: c.drawPods(set.dependents),
	}
	seen := map[snapshot.UseView]bool{}
	for _, ref := range references(manifest.Map(set.Fields, "spec", "template", "spec")) {
		use := snapshot.UseView{Kind: ref.kind.Name, Name: ref.name, Missing: !ref.optional && c.Find(ref.kind, ref.name) == nil}
		if !seen[use] {
			seen[use], view.Uses = true, append(view.Uses, use)
		}
	}
	return view
}

func (c *Cluster) drawPods(pods []*Object) (views []snapshot.PodView) {
	for _, pod := range pods {
		view := snapshot.PodView{Name: pod.Name, Labels: pod.Labels, Status: pod.Status(), Stale: pod.stale, New: pod.born == c.step-1}
		view.Node = pod.NodeName()
		if pod.waiting != nil {
			view.Waiting = pod.waiting.String()
		}
		for _, variable := range pod.env {
			variable.Value = abridged(variable.Value)
			view.Env = append(view.Env, variable.Variable)
		}
		views = append(views, view)
	}
	return views
}

func drawSource(source *Object) snapshot.SourceView {
	view := snapshot.SourceView{Kind: source.Kind.Name, Name: source.Name, Immutable: source.Get("immutable") == true}
	for _, name := range slices.Sorted(maps.Keys(manifest.Map(source.Fields, "data"))) {
		entry := snapshot.Variable{Name: name, Secret: source.Kind == Secret}
		if !entry.Secret {
			entry.Value = abridged(source.Text("data", name))
		}
		view.Data = append(view.Data, entry)
	}
	return view
}

func abridged(value string) string { return spelling.Shorten(value, 61) }
