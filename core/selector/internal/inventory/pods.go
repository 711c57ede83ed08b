package inventory

import (
	"cmp"
	"maps"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/validation"
)

// OwnLabels is the path of an object's own labels.
func OwnLabels() []any { return []any{"metadata", "labels"} }

// PodLabels returns the path of the labels of a Pod, or of the Pods that an object makes, and nil for other objects.
// A custom resource counts if it has a Pod template where a Deployment does, as Argo Rollouts' has.
func (i Item) PodLabels() []any {
	switch kinds.BuiltIn(i.Object.Fields) {
	case "Pod":
		return OwnLabels()
	case "CronJob":
		return []any{"spec", "jobTemplate", "spec", "template", "metadata", "labels"}
	case "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "ReplicationController":
	default:
		if i.Object.Get("spec", "template", "spec", "containers") == nil {
			return nil
		}
	}
	return []any{"spec", "template", "metadata", "labels"}
}

// Labels returns the labels at a path.
func (i Item) Labels(path []any) map[string]string { return match.Labels(i.Object.Get(path...)) }

// GeneratedJobLabels returns what the API server adds to the Pods of a Job, unless it has manualSelector.
func (i Item) GeneratedJobLabels() map[string]string {
	if kinds.BuiltIn(i.Object.Fields) != "Job" || i.Object.Get("spec", "manualSelector") == true {
		return nil
	}
	uid := cmp.Or(i.Object.Text("metadata", "uid"), "<uid of "+i.Ref.Name+">")
	return validation.GeneratedJobLabels(i.Ref.Name, uid)
}

// RunningLabels returns the labels of the object's Pods, with those that the cluster gives them all. A value that only
// the cluster knows is a placeholder.
func (i Item) RunningLabels() map[string]string {
	labels := i.Labels(i.PodLabels())
	switch kinds.BuiltIn(i.Object.Fields) {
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

// Owner returns the object's controller, which need not be in the input.
func (i Item) Owner() (owner Ref, owned bool) {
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
