package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// rollout is a Deployment with its ReplicaSets, for one turn of its controller.
type rollout struct {
	*Cluster
	deployment *Object
	current    *Object   // the ReplicaSet that has the Deployment's template, or nil
	old        []*Object // the others, oldest first
}

// Rollout returns the ReplicaSet that has a Deployment's template, or nil, and its others, oldest first.
func (c *Cluster) Rollout(deployment *Object) (current *Object, old []*Object) {
	c.Spend(1 + len(deployment.dependents))
	for _, set := range deployment.dependents {
		if current == nil && set.template == deployment.template {
			current = set
		} else {
			old = append(old, set)
		}
	}
	return current, old
}

func (c *Cluster) syncDeployment(deployment *Object) {
	if c.refusal != nil {
		return
	}
	c.claim(deployment, ReplicaSet)
	r := &rollout{Cluster: c, deployment: deployment}
	r.current, r.old = c.Rollout(deployment)
	r.renumber()
	switch {
	case deployment.Paused() || r.wasResized():
		r.resize()
	case deployment.Text("spec", "strategy", "type") == "Recreate":
		r.recreate()
	default:
		r.roll()
	}
	if deployment.Paused() || r.complete() {
		r.trimHistory()
	}
}

func (r *rollout) all() []*Object {
	if r.current == nil {
		return r.old
	}
	return append(slices.Clone(r.old), r.current)
}

// active returns the ReplicaSets that ask for any Pod.
func active(sets []*Object) []*Object {
	return slices.DeleteFunc(slices.Clone(sets), func(set *Object) bool { return set.Replicas() == 0 })
}

func sum(sets []*Object, count func(*Object) int) (total int) {
	for _, set := range sets {
		total += count(set)
	}
	return total
}

func (r *rollout) complete() bool {
	return r.saturated() && len(active(r.old)) == 0
}

func (r *rollout) saturated() bool {
	wanted := r.deployment.Replicas()
	return r.current != nil && r.current.Replicas() == wanted && r.current.ReadyPods() == wanted
}

func (r *rollout) nextRevision() int {
	highest := 0
	for _, set := range r.old {
		highest = max(highest, set.revision)
	}
	return highest + 1
}

// renumber makes the current ReplicaSet the latest revision. It also takes the Deployment's annotations, which is how
// a change cause reaches the history.
func (r *rollout) renumber() {
	if r.current == nil {
		return
	}
	if annotations := manifest.Map(r.deployment.Fields, "metadata", "annotations"); len(annotations) > 0 {
		r.Spend(len(annotations))
		own := over(map[string]any{}, manifest.Map(r.current.Fields, "metadata", "annotations"))
		r.current.Fields = With(r.current.Fields, over(own, annotations), "metadata", "annotations")
	}
	if next := r.nextRevision(); r.current.revision < next {
		if r.current.revision > 0 {
			reason := fmt.Sprintf("that already has this Pod template, so revision %d becomes revision %d", r.current.revision, next)
			r.journal.note(r.deployment.String(), "went back to", reason, r.current)
		}
		r.current.revision = next
	}
}

func (r *rollout) createCurrent() {
	d := r.deployment
	hash := templateHash(d)
	for r.Find(ReplicaSet, d.Name+"-"+hash) != nil && r.SpendText(d.template) {
		d.collisions++
		hash = templateHash(d)
	}
	template := With(manifest.Map(d.Fields, "spec", "template"), hash, "metadata", "labels", hashLabel)
	r.current = r.add(ReplicaSet, map[string]any{
		"apiVersion": ReplicaSet.APIVersion(),
		"kind":       ReplicaSet.Name,
		"metadata":   map[string]any{"name": d.Name + "-" + hash, "labels": manifest.Map(template, "metadata", "labels")},
		"spec": map[string]any{
			"replicas": int64(0),
			"selector": With(manifest.Map(d.Fields, "spec", "selector"), hash, "matchLabels", hashLabel),
			"template": template,
		},
	})
	r.setOwner(r.current, d)
	r.current.sizedFor, r.current.written = sizeOf(d), d.written
	r.renumber()
	reason := fmt.Sprintf("each Pod template has a ReplicaSet of its own, and this is revision %d", r.current.revision)
	if len(r.old) > 0 {
		previous := slices.MaxFunc(r.old, byRevision)
		reason = fmt.Sprintf("revision %d has a new Pod template: %s", r.current.revision, r.templateChange(previous, d))
	}
	r.journal.note(d.String(), "created", reason, r.current)
}

func byRevision(a, b *Object) int { return cmp.Compare(a.revision, b.revision) }

// scale reports whether it changed anything.
func (r *rollout) scale(set *Object, replicas int, reason string) bool {
	if set.Replicas() == replicas {
		return false
	}
	r.journal.noteScaling(r.deployment, set, replicas, reason)
	set.Fields, set.sizedFor = With(set.Fields, int64(replicas), "spec", "replicas"), sizeOf(r.deployment)
	set.replicas = replicas
	r.changes++
	return true
}

func (r *rollout) trimHistory() {
	limit := max(0, int(as[int64](r.deployment.Get("spec", "revisionHistoryLimit"))))
	oldest := slices.SortedStableFunc(slices.Values(r.old), byRevision)
	for _, set := range oldest[:max(0, len(oldest)-limit)] {
		if set.Replicas() == 0 && len(set.dependents) == 0 {
			r.remove(set)
			r.journal.note(r.deployment.String(), "deleted", fmt.Sprintf("its revisionHistoryLimit is %d", limit), set)
		}
	}
}

// RollBack gives a Deployment the Pod template and the annotations of one of its ReplicaSets, and nothing else. It
// reports false if the template is that already.
func (c *Cluster) RollBack(deployment, set *Object) bool {
	if deployment.template == set.template {
		return false
	}
	c.touch(deployment)
	deployment.written = set.written
	template := withoutHash(manifest.Map(set.Fields, "spec", "template"))
	fields := With(deployment.Fields, template, "spec", "template")
	c.store(deployment, With(fields, set.Get("metadata", "annotations"), "metadata", "annotations"))
	return true
}
