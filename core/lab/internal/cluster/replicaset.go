package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// claim releases what no longer matches owner's selector, adopts what matches and has no owner, and returns what it
// then owns, oldest first. ReplicaSets do this with Pods, and Deployments with ReplicaSets.
func (c *Cluster) claim(owner *Object, kind *Kind) (owned []*Object) {
	for _, o := range c.objects[kind] {
		if o.Owner != nil && o.Owner != owner {
			continue
		}
		switch matches := c.selects(owner, o); {
		case matches && o.Owner == nil:
			o.Owner = owner
			c.changes++
			c.journal.note(owner.String(), "adopted", "it takes whatever matches "+owner.Selector()+" and has no owner", o)
		case !matches && o.Owner == owner:
			o.Owner = nil
			c.changes++
			c.journal.note(owner.String(), "released", "the selector no longer matches: "+owner.selector.whyNot(o.Labels), o)
		}
		if o.Owner == owner {
			owned = append(owned, o)
		}
	}
	c.Spend(len(c.objects[kind]) / 4)
	return owned
}

func (c *Cluster) selects(owner, o *Object) bool {
	return c.Spend(owner.selector.weight) && owner.selector.matches(o.Labels)
}

func (c *Cluster) syncReplicaSet(set *Object) {
	if c.refusal != nil {
		return
	}
	set.pods = c.claim(set, Pod)
	for len(set.pods) < set.Replicas() && c.refusal == nil {
		pod := c.add(Pod, kinds.Stored(map[string]any{
			"apiVersion": Pod.APIVersion(),
			"kind":       Pod.Name,
			"metadata":   With(manifest.Map(set.Fields, "spec", "template", "metadata"), c.podName(set), "name"),
			"spec":       set.Get("spec", "template", "spec"),
		}), set)
		set.pods = append(set.pods, pod)
		c.journal.note(set.String(), "created", "it owned fewer Pods than its replicas", pod)
	}
	if surplus := len(set.pods) - set.Replicas(); surplus > 0 {
		slices.SortFunc(set.pods, cheapestFirst)
		for _, pod := range set.pods[:surplus] {
			c.remove(pod)
			c.journal.note(set.String(), "deleted", "it owned more Pods than its replicas; the unready go first, then the newest", pod)
		}
		set.pods = set.pods[surplus:]
	}
}

func cheapestFirst(a, b *Object) int {
	readiness := func(pod *Object) int {
		if pod.started {
			return 1
		}
		return 0
	}
	cost := func(pod *Object) int {
		given, _ := strconv.Atoi(pod.Text("metadata", "annotations", "controller.kubernetes.io/pod-deletion-cost")) // or 0
		return given
	}
	return cmp.Or(readiness(a)-readiness(b), cmp.Compare(cost(a), cost(b)), b.serial-a.serial)
}

// collect is the garbage collector: it deletes what belonged to an owner that is gone, or only sets it free.
func (c *Cluster) collect(owner *Object, orphan bool) {
	dependents := map[*Kind]*Kind{Deployment: ReplicaSet, ReplicaSet: Pod}
	for _, o := range c.owned(owner, dependents[owner.Kind]) {
		if orphan {
			o.Owner = nil
			c.journal.note(garbageCollector, "orphaned", fmt.Sprintf("%s was deleted with --cascade=orphan", owner), o)
			continue
		}
		c.remove(o)
		c.journal.note(garbageCollector, "deleted", fmt.Sprintf("the owner, %s, is gone", owner), o)
		c.collect(o, false)
	}
}

const garbageCollector = "The garbage collector"
