package scheduling

import (
	"math/rand/v2"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"
)

type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func several[T any](d dice, most int, one func() T) (items []T) {
	for range d.IntN(most + 1) {
		items = append(items, one())
	}
	return items
}

func (d dice) key() string   { return pick(d, "a", "b", "c") }
func (d dice) value() string { return pick(d, "", "x", "1", "2", "02", "10") }

func (d dice) labels(most int) map[string]string {
	labels := map[string]string{}
	for range d.IntN(most + 1) {
		labels[d.key()] = d.value()
	}
	return labels
}

func (d dice) expression() corev1.NodeSelectorRequirement {
	r := corev1.NodeSelectorRequirement{Key: d.key()}
	switch r.Operator = pick[corev1.NodeSelectorOperator](d, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"); {
	case d.IntN(10) == 0:
		r.Operator = pick(d, r.Operator, r.Operator, "in")
		r.Values = several(d, 3, func() string { return pick(d, "1", "-1", "a b") })
	case r.Operator == "In" || r.Operator == "NotIn":
		r.Values = append(several(d, 2, d.value), d.value())
	case r.Operator == "Gt" || r.Operator == "Lt":
		r.Values = []string{d.value()}
	}
	return r
}

func (d dice) term() corev1.NodeSelectorTerm {
	return corev1.NodeSelectorTerm{
		MatchExpressions: several(d, 2, d.expression),
		MatchFields: several(d, 1, func() corev1.NodeSelectorRequirement {
			operator := pick[corev1.NodeSelectorOperator](d, "In", "In", "NotIn", "NotIn", "Exists")
			return corev1.NodeSelectorRequirement{Key: NameField, Operator: operator, Values: pick(d, []string{"n"}, []string{"m"}, []string{"n", "m"})}
		}),
	}
}

func (d dice) effect() corev1.TaintEffect {
	return pick[corev1.TaintEffect](d, NoSchedule, PreferNoSchedule, NoExecute)
}

func (d dice) podAndNode() (*corev1.Pod, *corev1.Node) {
	affinity := &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: pick(d, nil, &corev1.NodeSelector{NodeSelectorTerms: several(d, 3, d.term)}),
		PreferredDuringSchedulingIgnoredDuringExecution: several(d, 2, func() corev1.PreferredSchedulingTerm {
			return corev1.PreferredSchedulingTerm{Weight: 1 + d.Int32N(100), Preference: d.term()}
		}),
	}
	pod := &corev1.Pod{Spec: corev1.PodSpec{NodeSelector: d.labels(1), Affinity: &corev1.Affinity{NodeAffinity: affinity}}}
	pod.Spec.Tolerations = several(d, 3, func() corev1.Toleration {
		return corev1.Toleration{
			Key: pick(d, "", d.key(), d.key()), Value: pick(d, "", "x"), Effect: pick(d, "", d.effect()),
			Operator: pick[corev1.TolerationOperator](d, "", "Equal", "Exists", "exists"),
		}
	})
	node := &corev1.Node{}
	node.Name, node.Labels = "n", d.labels(4)
	node.Spec.Taints = several(d, 2, func() corev1.Taint {
		return corev1.Taint{Key: d.key(), Value: pick(d, "", "x"), Effect: d.effect()}
	})
	return pod, node
}

func unstructured(t *testing.T, object any) map[string]any {
	t.Helper()
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		t.Fatal(err)
	}
	return fields
}

func TestAgreesWithComponentHelpers(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 34))}
	outcomes := map[string]int{}
	for range 20_000 {
		pod, node := d.podAndNode()
		want := ""
		if matched, _ := nodeaffinity.GetRequiredNodeAffinity(pod).Match(node); !matched {
			want = "node(s) didn't match Pod's node affinity/selector"
		}
		forbids := func(taint *corev1.Taint) bool { return taint.Effect != PreferNoSchedule }
		if _, found := helpers.FindMatchingUntoleratedTaint(klog.Background(), node.Spec.Taints, pod.Spec.Tolerations, forbids, false); found {
			want = "node(s) had untolerated taint(s)"
		}
		cluster := NewCluster([]*Node{ReadNode(unstructured(t, node))}, nil)
		cell := cluster.Schedule(ReadPod("p", "default", nil, unstructured(t, &pod.Spec))).Cells[0]
		if cell.Refusal != want {
			t.Fatalf("got %q, want %q\n%v\n%v", cell.Refusal, want, pod, node)
		}
		outcomes[want[:min(len(want), len("node(s) had"))]]++

		terms, err := nodeaffinity.NewPreferredSchedulingTerms(pod.Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution)
		score := 0
		for _, check := range cell.Checks {
			if check.Rule == NodeAffinity {
				score += check.score
			}
		}
		if err == nil && terms.Score(node) != int64(score) {
			t.Fatalf("got the score %d, want %d\n%v\n%v", score, terms.Score(node), pod, node)
		}
	}
	for _, outcome := range []string{"", "node(s) had", "node(s) did"} {
		if outcomes[outcome] < 1000 {
			t.Errorf("the input is too one-sided: %v", outcomes)
		}
	}
}
