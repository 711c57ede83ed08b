package cluster

import (
	"fmt"
	"slices"
	"sync"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/scheduling"
)

// explainStandstills says why nothing more happens, where the step's author may well expect that it would.
func (c *Cluster) explainStandstills() {
	if len(c.journal.touched) == 0 {
		return
	}
	users := sync.OnceValue(c.usersOfSources)
	for _, o := range c.journal.touched {
		switch {
		case c.refusal != nil:
		case o.Kind == ConfigMap || o.Kind == Secret:
			c.explainSource(o, users()[source{o.Kind, o.Name}])
		case o.Kind == Service && c.exists(o):
			c.explainService(o)
		case o.Kind == Node && c.exists(o):
			c.explainNode(o)
		}
	}
	for _, deployment := range c.all(Deployment) {
		reason := c.whyStalled(deployment)
		if reason != "" && reason != deployment.stalled {
			c.journal.note(deployment.String(), "is stuck", reason)
		}
		deployment.stalled = reason
	}
	c.explainStrays()
}

// usersOfSources returns the started Pods, and the old revisions, that use each.
func (c *Cluster) usersOfSources() map[source][]*Object {
	users := map[source][]*Object{}
	for _, o := range slices.Concat(c.all(Pod), c.all(ReplicaSet)) {
		spec := o.PodSpec()
		if isOld := o.Kind == ReplicaSet && o.Owner != nil && o.Replicas() == 0; !o.started && !isOld || !c.Spend(weigh(spec)) {
			continue
		}
		for _, ref := range references(spec) {
			if known := users[ref.source]; len(known) == 0 || known[len(known)-1] != o {
				users[ref.source] = append(known, o)
			}
		}
	}
	return users
}

func (c *Cluster) explainSource(source *Object, users []*Object) {
	for _, o := range users {
		if !c.Spend(1 + 4*o.weight) {
			return
		}
		o.stale = o.started && c.obstacleTo(o) == nil && !slices.Equal(o.env, c.environment(o))
		switch {
		case o.stale && c.exists(source):
			reason := fmt.Sprintf("%s changed, but an environment is read once, at the start, and no Pod template changed", source)
			c.journal.note(kubelet, "keeps the old environment in", reason, o)
		case c.exists(source):
		case o.Kind == Pod:
			c.journal.note(kubelet, "keeps running", fmt.Sprintf("%s is gone, but a Pod needs it only to start", source), o)
		default:
			action := fmt.Sprintf("still has revision %d in its history", o.revision)
			reason := fmt.Sprintf("its template names %s, which is gone, and undo restores only the template", source)
			c.journal.note(o.Owner.String(), action, reason)
		}
	}
}

// explainNode points out the Pods that stay on a Node which would not take them now.
func (c *Cluster) explainNode(node *Object) {
	if node.born == c.step {
		return
	}
	alone := scheduling.NewCluster([]*scheduling.Node{node.asNode}, nil)
	for _, pod := range c.PodsOn(node) {
		if !c.Spend(pod.weight * (1 + len(node.asNode.Taints))) {
			return
		}
		for _, check := range alone.Schedule(pod.asPod).Cells[0].Checks {
			isOwn := check.Rule != scheduling.PodAffinity && check.Rule != scheduling.TopologySpread // those need the others
			if isOwn && !check.Passed && !check.Preferred {
				c.journal.note(node.String(), "keeps", check.Reason+", but that is asked only when a Pod is placed", pod)
				break
			}
		}
	}
}

func (c *Cluster) explainService(service *Object) {
	switch {
	case service.Selector() == "":
		c.journal.note(service.String(), "manages no endpoints", "it has no selector, so they are left to you, as they were")
	case len(service.pods) > 0 || len(c.all(Pod)) == 0:
	case len(service.portless) > 0:
		c.journal.note(service.String(), "has no endpoints", "no Pod that matches has a port named "+abridged(service.namedPorts))
	case len(c.selected(service, Pod, false)) > 0:
		c.journal.note(service.String(), "has no endpoints", "the Pods that match "+service.Selector()+" are not ready")
	default:
		c.journal.note(service.String(), "has no endpoints", "no Pod matches "+service.Selector())
	}
}

// whyStalled returns "" for a Deployment whose rollout is complete.
func (c *Cluster) whyStalled(deployment *Object) string {
	r := &rollout{Cluster: c, deployment: deployment}
	r.current, r.old = c.Rollout(deployment)
	switch old := sum(r.old, (*Object).Replicas); {
	case r.complete():
		return ""
	case deployment.Paused():
		return "it is paused"
	case r.current == nil:
		return "it waits for its replicas to change"
	case old == 0:
		return fmt.Sprintf("%d of its %d Pods are ready", r.current.ReadyPods(), deployment.Replicas())
	default:
		return fmt.Sprintf("it stays at %d old + %d new until a new Pod is ready; %d ready Pods go on serving",
			old, r.current.Replicas(), sum(r.all(), (*Object).ReadyPods))
	}
}

// explainStrays tells why a Deployment leaves alone a Pod that its own selector matches.
func (c *Cluster) explainStrays() {
	isNews := map[*Object]bool{}
	for _, o := range c.journal.touched {
		isNews[o] = true
	}
	for _, deployment := range c.all(Deployment) {
		for _, pod := range c.selected(deployment, Pod, true) {
			if isNews[pod] || deployment.born == c.step {
				c.journal.note(deployment.String(), "does not adopt", "its ReplicaSets also select on their own "+hashLabel, pod)
			}
		}
	}
}

// templateChange names the first place where two Pod templates differ.
func (c *Cluster) templateChange(set, deployment *Object) string {
	c.SpendText(set.template + deployment.template)
	before, now := withoutHash(manifest.Map(set.Fields, "spec", "template")), deployment.Get("spec", "template")
	path, _ := templateType().Difference(before, now)
	was, is := manifest.Get(before, path...), manifest.Get(now, path...)
	if was == nil { // name the first new value, and not the map that holds it
		for below, leaf := range manifest.Leaves(is) {
			return fmt.Sprintf("%s is now %s", path.Then(below...).Dotted(), shown(leaf))
		}
	}
	switch _, isList := was.([]any); {
	case is == nil:
		return path.Dotted() + " is gone"
	case isList || was == nil:
		return path.Dotted() + " changed"
	}
	return fmt.Sprintf("%s went from %s to %s", path.Dotted(), shown(was), shown(is))
}

func shown(value any) string { return abridged(fmt.Sprint(value)) }
