package inventory

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/validation"
)

// OwnLabels is the path of an object's own labels.
func OwnLabels() []any { return []any{"metadata", "labels"} }

// template returns the path of an object's Pod template, which for a Pod is the object itself. A custom resource counts
// if it has one where a Deployment does, as Argo Rollouts' has.
func (i Item) template() (path manifest.Path, found bool) {
	switch i.Kind {
	case "Pod":
		return nil, true
	case "CronJob":
		return manifest.Path{"spec", "jobTemplate", "spec", "template"}, true
	case "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "ReplicationController":
	default:
		if i.Object.Get("spec", "template", "spec", "containers") == nil {
			return nil, false
		}
	}
	return manifest.Path{"spec", "template"}, true
}

// PodLabels returns the path of the labels of a Pod, or of the Pods that an object makes, and nil for other objects.
func (i Item) PodLabels() []any {
	if path, found := i.template(); found {
		return path.Then("metadata", "labels")
	}
	return nil
}

// PodSpec is like [Item.PodLabels], for the Pod's spec.
func (i Item) PodSpec() manifest.Path {
	if path, found := i.template(); found {
		return path.Then("spec")
	}
	return nil
}

// Labels returns the labels at a path.
func (i Item) Labels(path []any) map[string]string { return match.Labels(i.Object.Get(path...)) }

// GeneratedJobLabels returns what the API server adds to the Pods of a Job, unless it has manualSelector.
func (i Item) GeneratedJobLabels() map[string]string {
	if i.Kind != "Job" || i.Object.Get("spec", "manualSelector") == true {
		return nil
	}
	uid := cmp.Or(i.Object.Text("metadata", "uid"), "<uid of "+i.Ref.Name+">")
	return validation.GeneratedJobLabels(i.Ref.Name, uid)
}

// RunningLabels returns the labels of the object's Pods, with those that the cluster gives them all. A value that only
// the cluster knows is a placeholder.
func (i Item) RunningLabels() map[string]string {
	labels := i.Labels(i.PodLabels())
	switch i.Kind {
	case "Deployment":
		labels["pod-template-hash"] = "<hash>"
	case "StatefulSet", "DaemonSet":
		labels["controller-revision-hash"] = "<hash>"
	case "Job":
		maps.Copy(labels, i.GeneratedJobLabels())
	case "CronJob":
		maps.Copy(labels, validation.GeneratedJobLabels(i.Ref.Name+"-<time>", "<uid>"))
	}
	return labels
}

// owner returns the object's controller, which need not be in the input.
func (i Item) owner() (owner Ref, owned bool) {
	for _, reference := range i.Object.List("metadata", "ownerReferences") {
		if manifest.Get(reference, "controller") != true {
			continue
		}
		owner.Kind = manifest.Text(reference, "kind")
		owner.Name = manifest.Text(reference, "name")
		// A Deployment names its ReplicaSets after itself, so a list of Pods alone is enough to find it.
		hash := i.Object.Text("metadata", "labels", "pod-template-hash")
		if name, found := strings.CutSuffix(owner.Name, "-"+hash); found && owner.Kind == "ReplicaSet" {
			owner.Kind, owner.Name = "Deployment", name
		}
		return owner, true
	}
	return Ref{}, false
}

// Pods is one Pod, or those that a workload's template would make.
type Pods struct {
	Item
	Running  map[string]string // see [Item.RunningLabels]
	Workload Workload
	Leads    bool // it speaks for its workload: it is the workload itself or, without that, the first of its parts
}

// Workload is the topmost controller of some Pods, which need not be in the input, or a Pod that has none.
type Workload struct{ Namespace, Kind, Name string }

// String returns "Deployment web".
func (w Workload) String() string { return Ref{Kind: w.Kind, Name: w.Name}.String() }

func (i Item) asWorkload() Workload { return Workload{i.namespace, i.Ref.Kind, i.Ref.Name} }

// PodsOf returns the Pods and Pod templates among items, in order.
func PodsOf(items []Item) (all []*Pods) {
	const deepest = 4 // owners may form a loop
	owners, led := map[Workload]Workload{}, map[Workload]bool{}
	for _, item := range items {
		if _, found := item.template(); !found {
			continue
		}
		all = append(all, &Pods{Item: item, Running: item.RunningLabels(), Workload: item.asWorkload()})
		if owner, owned := item.owner(); owned {
			owners[item.asWorkload()] = Workload{item.namespace, owner.Kind, owner.Name}
		}
	}
	for _, pods := range all {
		for range deepest {
			pods.Workload = cmp.Or(owners[pods.Workload], pods.Workload)
		}
		if pods.Workload == pods.asWorkload() {
			pods.Leads, led[pods.Workload] = true, true
		}
	}
	for _, pods := range all {
		if !led[pods.Workload] && !pods.IsSpent() {
			pods.Leads, led[pods.Workload] = true, true
		}
	}
	return all
}

// IsSpent reports whether this is a Pod that has finished, or the ReplicaSet of an earlier revision.
func (p *Pods) IsSpent() bool {
	phase := p.Object.Text("status", "phase")
	return p.Kind == "Pod" && (phase == "Succeeded" || phase == "Failed") ||
		p.Kind == "ReplicaSet" && p.Workload != p.asWorkload() && p.Object.Get("spec", "replicas") == int64(0)
}

// GivenLabels returns the Pods' labels without those that a controller adds.
func (p *Pods) GivenLabels() map[string]string {
	labels := maps.Clone(p.Running)
	maps.DeleteFunc(labels, func(key, _ string) bool { return IsGenerated(key) })
	return labels
}

// IsGenerated reports whether a controller adds the label with that key to its Pods.
func IsGenerated(key string) bool {
	return strings.HasPrefix(key, "batch.kubernetes.io/") || strings.HasSuffix(key, "pod-template-hash") || slices.Contains([]string{
		"controller-revision-hash", "pod-template-generation", "controller-uid", "job-name", podNameLabel, podIndexLabel,
	}, key)
}

// A StatefulSet gives each of its Pods these two labels, so that a Service can select a single one.
const (
	podNameLabel  = "statefulset.kubernetes.io/pod-name"
	podIndexLabel = "apps.kubernetes.io/pod-index"
)

// DiffersByPod reports whether a requirement can tell a StatefulSet's Pods apart.
func DiffersByPod(r match.Requirement) bool { return r.Key == podNameLabel || r.Key == podIndexLabel }

// Ordinals yields the name and labels of each of a StatefulSet's first 1,000 Pods. It uses one map for all of them.
func (p *Pods) Ordinals() iter.Seq2[string, map[string]string] {
	const most = 1000
	first, _ := p.Object.Get("spec", "ordinals", "start").(int64)
	replicas, _ := p.Object.Get("spec", "replicas").(int64)
	return func(yield func(string, map[string]string) bool) {
		labels := maps.Clone(p.Running)
		for i := range min(max(replicas, 1), most) {
			ordinal := strconv.FormatInt(first+i, 10)
			labels[podNameLabel], labels[podIndexLabel] = p.Ref.Name+"-"+ordinal, ordinal
			if !yield(labels[podNameLabel], labels) {
				return
			}
		}
	}
}
