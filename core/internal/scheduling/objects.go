package scheduling

import (
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// Node is what scheduling reads of a Node.
type Node struct {
	Name          string
	Labels        map[string]string
	Taints        []Taint
	Unschedulable bool // cordoned
}

// HostnameLabel is the label that the kubelet gives its Node, with the Node's name as the usual value.
const HostnameLabel = "kubernetes.io/hostname"

// ReadNode reads a Node's manifest. One that was written by hand gets the [HostnameLabel] that every real Node has.
func ReadNode(fields map[string]any) *Node {
	node := &Node{
		Name:          manifest.Text(fields, "metadata", "name"),
		Labels:        match.Labels(manifest.Get(fields, "metadata", "labels")),
		Unschedulable: manifest.Get(fields, "spec", "unschedulable") == true,
	}
	if _, written := node.Labels[HostnameLabel]; !written {
		node.Labels[HostnameLabel] = node.Name
	}
	for _, taint := range manifest.List(fields, "spec", "taints") {
		texts := match.Labels(taint)
		node.Taints = append(node.Taints, Taint{Key: texts["key"], Value: texts["value"], Effect: texts["effect"]})
	}
	return node
}

// Pod is what scheduling reads of a Pod, or of a Pod template.
type Pod struct {
	Name, Namespace string // the name is only shown in reasons
	Labels          map[string]string
	NodeName        string // with one, the Pod passes the scheduler by

	NodeSelector match.Selector
	NodeTerms    NodeTerms // nil without a required node affinity
	Terms        []PodTerm
	Spreads      []Spread

	preferredNodes []preferredNodeTerm
	tolerations    []toleration
}

// The fields of an affinity.
const (
	requiredField  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredField = "preferredDuringSchedulingIgnoredDuringExecution"
)

// ReadPod reads a Pod's spec. A rule that the API server would refuse matches nothing.
func ReadPod(name, namespace string, labels map[string]string, spec map[string]any) *Pod {
	pod := &Pod{
		Name: name, Namespace: namespace, Labels: labels,
		NodeName:     manifest.Text(spec, "nodeName"),
		NodeSelector: match.FromMap(match.Labels(spec["nodeSelector"])),
	}
	pod.readNodeAffinity(manifest.Get(spec, "affinity", "nodeAffinity"))
	pod.readTerms(spec, PodAffinity, "podAffinity")
	pod.readTerms(spec, PodAntiAffinity, "podAntiAffinity")
	pod.readSpreads(spec)
	for _, item := range manifest.List(spec, "tolerations") {
		texts := match.Labels(item)
		pod.tolerations = append(pod.tolerations, toleration{Taint{texts["key"], texts["value"], texts["effect"]}, texts["operator"]})
	}
	return pod
}

// narrowed adds matchLabelKeys or mismatchLabelKeys to a selector, with the Pod's own values, as the API server does.
func (p *Pod) narrowed(selector match.Written, operator match.Operator, keys []any) match.Written {
	for _, key := range keys {
		key, _ := key.(string)
		if value, present := p.Labels[key]; present && !selector.Absent {
			selector.Selector = append(selector.Selector, match.NewRequirement(key, operator, value))
		}
	}
	return selector
}

// whole reads a weight or a count. The bound keeps sums from overflowing.
func whole(value any, field string) int {
	const most = 1 << 20
	number, _ := manifest.Get(value, field).(int64)
	return int(min(max(number, 0), most))
}
