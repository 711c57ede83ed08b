package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// claim releases what no longer matches owner's selector, and adopts what matches and has no owner. ReplicaSets do this
// with Pods, and Deployments with ReplicaSets.
func (c *Cluster) claim(owner *Object, kind *Kind) {
	for _, o := range slices.Clone(owner.dependents) {
		if !c.selects(owner, o) {
			c.setOwner(o, nil)
			c.journal.note(owner.String(), "released", "the selector no longer matches: "+owner.selector.whyNot(o.Labels), o)
		}
	}
	for _, o := range c.selected(owner, kind, true) {
		c.setOwner(o, owner)
		c.journal.note(owner.String(), "adopted", "it takes whatever matches "+owner.Selector()+" and has no owner", o)
	}
}

func (c *Cluster) selects(owner, o *Object) bool {
	return c.Spend(owner.selector.weight) && owner.selector.matches(o.Labels)
}

func (c *Cluster) syncReplicaSet(set *Object) {
	if !c.Spend(1) {
		return
	}
	c.claim(set, Pod)
	if len(set.dependents) < set.Replicas() {
		c.createPods(set)
	}
	if surplus := len(set.dependents) - set.Replicas(); surplus > 0 {
		for _, pod := range cheapestFirst(set.dependents)[:surplus] {
			c.remove(pod)
			c.journal.note(set.String(), "deleted", "it owned more Pods than its replicas; the unready go first, then the newest", pod)
		}
	}
}

func (c *Cluster) createPods(set *Object) {
	template := manifest.Map(set.Fields, "spec", "template")
	c.Spend(4 * weigh(template))
	model := kinds.Stored(over(map[string]any{"apiVersion": Pod.APIVersion(), "kind": Pod.Name}, template))
	for len(set.dependents) < set.Replicas() && c.refusal == nil {
		pod := c.add(Pod, With(model, c.podName(set), "metadata", "name"))
		c.Spend(4 * pod.weight)
		c.setOwner(pod, set)
		c.journal.note(set.String(), "created", "it owned fewer Pods than its replicas", pod)
	}
}

// cheapestFirst orders Pods as a ReplicaSet deletes them.
func cheapestFirst(pods []*Object) []*Object {
	crowd := map[*Object]int{}
	for _, pod := range pods {
		crowd[pod.node]++
	}
	progress := func(pod *Object) int {
		switch {
		case pod.node == nil:
			return 0
		case !pod.started:
			return 1
		}
		return 2
	}
	cost := func(pod *Object) int {
		given, _ := strconv.Atoi(pod.Text("metadata", "annotations", "controller.kubernetes.io/pod-deletion-cost")) // or 0
		return given
	}
	return slices.SortedFunc(slices.Values(pods), func(a, b *Object) int {
		return cmp.Or(progress(a)-progress(b), cmp.Compare(cost(a), cost(b)), crowd[b.node]-crowd[a.node], older(b, a))
	})
}

// collect is the garbage collector: it deletes what belonged to an owner that is gone, or only sets it free.
func (c *Cluster) collect(owner *Object, orphan bool) {
	for _, o := range slices.Clone(owner.dependents) {
		if orphan {
			c.setOwner(o, nil)
			c.journal.note(garbageCollector, "orphaned", fmt.Sprintf("%s was deleted with --cascade=orphan", owner), o)
			continue
		}
		c.remove(o)
		c.journal.note(garbageCollector, "deleted", fmt.Sprintf("the owner, %s, is gone", owner), o)
		c.collect(o, false)
	}
}

const garbageCollector = "The garbage collector"
