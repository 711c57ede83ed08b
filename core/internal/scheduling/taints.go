package scheduling

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Taint keeps Pods off a Node, unless they tolerate it.
type Taint struct{ Key, Value, Effect string }

// The effects of a taint.
const (
	NoSchedule       = "NoSchedule"
	PreferNoSchedule = "PreferNoSchedule"
	NoExecute        = "NoExecute"
)

// String writes the taint as kubectl taint takes it.
func (t Taint) String() string { return strings.TrimSuffix(t.Key+"="+t.Value, "=") + ":" + t.Effect }

func (t Taint) forbids() bool { return t.Effect == NoSchedule || t.Effect == NoExecute }

var cordonTaint = Taint{Key: "node.kubernetes.io/unschedulable", Effect: NoSchedule}

type toleration struct {
	Taint
	operator string
}

// objection says why the toleration does not cover a taint, or "" if it does.
func (t toleration) objection(taint Taint) string {
	switch {
	case t.Key != "" && t.Key != taint.Key:
		return "is for another key"
	case t.Effect != "" && t.Effect != taint.Effect:
		return "is only for " + t.Effect
	case t.operator == "Exists":
	case t.operator != "" && t.operator != "Equal":
		return "has the operator " + t.operator + ", which is neither Equal nor Exists"
	case t.Value != taint.Value:
		return fmt.Sprintf("is for the value %q (operator: Exists takes any)", t.Value)
	}
	return ""
}

func (p *Pod) tolerates(taint Taint) bool {
	return slices.ContainsFunc(p.tolerations, func(t toleration) bool { return t.objection(taint) == "" })
}

// AddDaemonTolerations gives the Pod the tolerations that a DaemonSet adds to each of its Pods.
func (p *Pod) AddDaemonTolerations() {
	for _, taint := range []Taint{
		{Key: "not-ready", Effect: NoExecute}, {Key: "unreachable", Effect: NoExecute},
		{Key: "disk-pressure", Effect: NoSchedule}, {Key: "memory-pressure", Effect: NoSchedule},
		{Key: "pid-pressure", Effect: NoSchedule}, {Key: "unschedulable", Effect: NoSchedule},
	} {
		taint.Key = "node.kubernetes.io/" + taint.Key
		p.tolerations = append(p.tolerations, toleration{taint, "Exists"})
	}
}

// EvictedBy returns a NoExecute taint of the Node that the Pod does not tolerate, and that so removes it from there.
func (p *Pod) EvictedBy(node *Node) (Taint, bool) {
	for _, taint := range node.Taints {
		if taint.Effect == NoExecute && !p.tolerates(taint) {
			return taint, true
		}
	}
	return Taint{}, false
}

func (p *Pod) checkTaints(node *Node) (checks []Check) {
	if node.Unschedulable {
		check := Check{Rule: Cordon, Reason: "the Node is cordoned", refusal: "node(s) were unschedulable"}
		if check.Passed = p.tolerates(cordonTaint); check.Passed {
			check.Reason += ", and the Pod tolerates that"
		}
		checks = append(checks, check)
	}
	for _, taint := range node.Taints {
		if taint.forbids() || taint.Effect == PreferNoSchedule {
			checks = append(checks, p.checkTaint(taint))
		}
	}
	return checks
}

func (p *Pod) checkTaint(taint Taint) Check {
	check := Check{Rule: Taints, Passed: p.tolerates(taint), Preferred: !taint.forbids(), Field: manifest.Path{"tolerations"}}
	if check.Passed {
		check.Reason = "the Pod tolerates " + taint.String()
		return check
	}
	check.score = -1
	check.refusal = "node(s) had untolerated taint(s)"
	check.Reason = "the Pod does not tolerate " + taint.String()
	if at := slices.IndexFunc(p.tolerations, func(t toleration) bool { return t.Key == taint.Key }); at >= 0 {
		check.Reason += ": its toleration " + p.tolerations[at].objection(taint)
		check.Field = manifest.Path{"tolerations", at}
	}
	return check
}

// checkBound judges a Pod with a nodeName, as the kubelet does: by the Node's labels and its NoExecute taints alone.
func (p *Pod) checkBound(node *Node) []Check {
	checks := []Check{{
		Rule: NodeName, Passed: node.Name == p.NodeName, Reason: "nodeName is " + p.NodeName, Field: manifest.Path{"nodeName"},
		refusal: "node(s) didn't match the requested node name",
	}}
	for _, taint := range node.Taints {
		if taint.Effect == NoExecute {
			checks = append(checks, p.checkTaint(taint))
		}
	}
	return append(checks, p.checkLabels(node)...)
}
