package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of a selector that takes in too much.
const (
	CodeSpansWorkloads     api.Code = "service-spans-workloads"
	CodeControllersOverlap api.Code = "controllers-overlap"
	CodeAdoptsBarePod      api.Code = "adopts-bare-pod"
	CodeBudgetsOverlap     api.Code = "budgets-overlap"
	CodeBudgetNeedsScale   api.Code = "budget-needs-scale"
)

// workloads returns the first subject of each workload. Bare Pods count as one.
func workloads(subjects []*Subject) (firsts []*Subject) {
	seen := map[inventory.Workload]bool{}
	for _, s := range subjects {
		group := s.Pods.Workload
		if group.Kind == "Pod" {
			group.Name = ""
		}
		if !seen[group] {
			seen[group], firsts = true, append(firsts, s)
		}
	}
	return firsts
}

func workloadNames(subjects []*Subject) string {
	names := make([]string, len(subjects))
	for i, s := range subjects {
		names[i] = s.Pods.Workload.String()
	}
	return spelling.List(names)
}

// partingLabel returns, as key=value, a label that all of some have and none of the others do, or "".
func partingLabel(some, others []*Subject) string {
	var lasting, passing []string
	for key, value := range some[0].Labels {
		has := func(s *Subject) bool { got, present := s.Labels[key]; return present && got == value }
		lacks := func(s *Subject) bool { return !has(s) }
		switch {
		case inventory.IsGenerated(key) || slices.ContainsFunc(others, has) || slices.ContainsFunc(some, lacks):
		case changesWithRelease(key, value):
			passing = append(passing, key+"="+value)
		default:
			lasting = append(lasting, key+"="+value)
		}
	}
	slices.Sort(lasting)
	slices.Sort(passing)
	return cmp.Or(append(lasting, passing...)...)
}

// partingHint says how to narrow a selector to the workloads that are meant.
func partingHint(meant, others []*Subject) string {
	if label := partingLabel(meant, others); label != "" {
		return fmt.Sprintf("add %s to the selector, which then selects only %s.", label, workloadNames(meant))
	}
	hint := fmt.Sprintf("give the Pods of %s a label of their own, and add it to the selector.", workloadNames(meant))
	if label := partingLabel(others, meant); label != "" {
		hint += fmt.Sprintf(" Today only %s parts them, which is on %s.", label, workloadNames(others))
	}
	return hint
}

func spansWorkloads(b *builder, link *Link) *api.Diagnostic {
	if link.Kind != "Service" {
		return nil
	}
	firsts := workloads(link.Selects)
	if len(firsts) < 2 {
		return nil
	}
	claim := func(s *Subject) int {
		if isBatch(s) {
			return -1
		}
		return kinship(link.Ref.Name, s.Pods.Workload.Name)
	}
	meant := slices.MaxFunc(firsts, func(a, b *Subject) int { return claim(a) - claim(b) })
	others := slices.DeleteFunc(slices.Clone(firsts), func(s *Subject) bool { return s == meant })
	return &api.Diagnostic{
		Code:    CodeSpansWorkloads,
		Message: fmt.Sprintf("%s selects the Pods of %d workloads: %s", link.Ref, len(firsts), workloadNames(firsts)),
		Hint:    "Traffic goes to all of them. Unless that is meant, as for a canary, " + partingHint([]*Subject{meant}, others),
		Related: []api.Related{b.labelsOf(firsts[0]), b.labelsOf(firsts[1])},
	}
}

func isBatch(s *Subject) bool {
	return s.Pods.Workload.Kind == "Job" || s.Pods.Workload.Kind == "CronJob"
}

func budgetNeedsScale(b *builder, link *Link) *api.Diagnostic {
	if link.Kind != "PodDisruptionBudget" {
		return nil
	}
	field := "maxUnavailable"
	if link.Object.Get("spec", field) == nil {
		if field = "a percentage in minAvailable"; !strings.HasSuffix(link.Object.Text("spec", "minAvailable"), "%") {
			return nil
		}
	}
	var scaled, unscaled []*Subject
	for _, s := range workloads(link.Selects) {
		if isBatch(s) || s.Pods.Workload.Kind == "DaemonSet" {
			unscaled = append(unscaled, s)
		} else {
			scaled = append(scaled, s)
		}
	}
	if len(unscaled) == 0 {
		return nil
	}
	d := &api.Diagnostic{
		Code:    CodeBudgetNeedsScale,
		Message: fmt.Sprintf("%s has %s, and selects Pods whose controller has no scale: %s", link.Ref, field, workloadNames(unscaled)),
		Hint:    "While such a Pod exists the budget allows no disruption, so a drain stalls. Give minAvailable as a whole number",
		Related: []api.Related{b.labelsOf(unscaled[0])},
	}
	if len(scaled) == 0 {
		d.Hint += "."
	} else {
		d.Hint += ", or " + partingHint(scaled, unscaled)
	}
	return d
}

func overlapsController(b *builder, link *Link) *api.Diagnostic {
	if !link.rule.controls {
		return nil
	}
	own := b.podsOf[link.Ref.Index].Pods.Workload
	for _, s := range link.Selects {
		if other := s.Pods.Workload; other != own && other.Kind != "Pod" {
			return &api.Diagnostic{
				Code:    CodeControllersOverlap,
				Message: fmt.Sprintf("the selector of %s also matches the Pods of %s", link.Ref, other),
				Hint: "Neither takes Pods that the other owns, but they compete for orphans, and whatever goes by this selector " +
					"(kubectl logs, an autoscaler) sees both. Give each a label of its own, in its selector and its template.",
				Related: []api.Related{b.labelsOf(s)},
			}
		}
	}
	return nil
}

func adoptsBarePod(b *builder, link *Link) *api.Diagnostic {
	if !link.rule.adopts {
		return nil
	}
	for _, s := range link.Selects {
		if s.Pods.Workload.Kind == "Pod" {
			return &api.Diagnostic{
				Code:    CodeAdoptsBarePod,
				Message: fmt.Sprintf("%s would adopt %s, which has no controller", link.Ref, s.Ref),
				Hint:    "The Pod then counts as one of its own, and may be deleted as surplus. Change the Pod's labels to keep it apart.",
				Related: []api.Related{b.labelsOf(s)},
			}
		}
	}
	return nil
}

func overlapsBudget(b *builder, link *Link) *api.Diagnostic {
	if link.Kind != "PodDisruptionBudget" {
		return nil
	}
	for _, s := range link.Selects {
		first := s.selectedBy[slices.IndexFunc(s.selectedBy, func(other *Link) bool { return other.rule == link.rule })]
		if first.Ref.Name != link.Ref.Name {
			return &api.Diagnostic{
				Code:    CodeBudgetsOverlap,
				Message: fmt.Sprintf("%s and %s both select %s", first.Ref, link.Ref, s.Ref),
				Hint:    "A Pod under two budgets cannot be evicted, so draining its node stalls. Narrow one of the selectors.",
				Related: []api.Related{b.labelsOf(s)},
			}
		}
	}
	return nil
}
