package cluster

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// explainStandstills says why nothing more happens, where the step's author may well expect that it would.
func (c *Cluster) explainStandstills() {
	for _, o := range c.journal.touched {
		switch {
		case c.refusal != nil:
		case o.Kind == ConfigMap || o.Kind == Secret:
			c.explainSource(o)
		case o.Kind == Service && c.exists(o):
			c.explainService(o)
		}
	}
	for _, deployment := range c.objects[Deployment] {
		reason := c.whyStalled(deployment)
		if reason != "" && reason != deployment.stalled {
			c.journal.note(deployment.String(), "is stuck", reason)
		}
		deployment.stalled = reason
	}
	c.explainStrays()
}

func (c *Cluster) explainSource(source *Object) {
	uses := func(spec map[string]any) bool {
		c.Spend(weigh(spec))
		return slices.ContainsFunc(references(spec), func(ref reference) bool { return ref.kind == source.Kind && ref.name == source.Name })
	}
	for _, pod := range c.objects[Pod] {
		if !pod.started || c.refusal != nil || !uses(manifest.Map(pod.Fields, "spec")) {
			continue
		}
		switch pod.stale = c.obstacleTo(pod) == nil && !slices.Equal(pod.env, c.environment(pod)); {
		case !c.exists(source):
			c.journal.note(kubelet, "keeps running", fmt.Sprintf("%s is gone, but a Pod needs it only to start", source), pod)
		case pod.stale:
			reason := fmt.Sprintf("%s changed, but an environment is read once, at the start, and no Pod template changed", source)
			c.journal.note(kubelet, "keeps the old environment in", reason, pod)
		}
	}
	if c.exists(source) {
		return
	}
	for _, set := range c.objects[ReplicaSet] {
		if set.Owner != nil && set.Replicas() == 0 && c.refusal == nil && uses(manifest.Map(set.Fields, "spec", "template", "spec")) {
			action := fmt.Sprintf("still has revision %d in its history", set.revision)
			c.journal.note(set.Owner.String(), action, fmt.Sprintf("its template names %s, which is gone, and undo restores only the template", source))
		}
	}
}

func (c *Cluster) explainService(service *Object) {
	switch {
	case service.Selector() == "":
		c.journal.note(service.String(), "manages no endpoints", "it has no selector, so they are left to you, as they were")
	case len(service.pods) > 0 || len(c.objects[Pod]) == 0:
	case slices.ContainsFunc(c.objects[Pod], func(pod *Object) bool { return c.selects(service, pod) }):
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
	isNews := func(o *Object) bool { return slices.Contains(c.journal.touched, o) }
	for _, pod := range c.owned(nil, Pod) {
		if c.refusal != nil {
			return
		}
		for _, deployment := range c.objects[Deployment] {
			if c.selects(deployment, pod) && c.Spend(len(c.journal.touched)/4) && (isNews(pod) || deployment.born == c.step) {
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
