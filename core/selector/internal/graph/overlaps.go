package graph

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
)

// The codes of two objects that lay claim to one Pod.
const (
	CodeControllersOverlap api.Code = "controllers-overlap"
	CodeAdoptsBarePod      api.Code = "adopts-bare-pod"
	CodeBudgetsOverlap     api.Code = "budgets-overlap"
)

func overlapsController(b *builder, s *scope, c *chooser) *api.Diagnostic {
	if !c.controls {
		return nil
	}
	own := s.workload(c.Item)
	for _, index := range c.selected {
		t := s.targets[index]
		if other := s.workload(t.Item); other != own && other.Kind != "Pod" {
			return &api.Diagnostic{
				Code:    CodeControllersOverlap,
				Message: fmt.Sprintf("the selector of %s also matches the Pods of %s", c.Ref, other),
				Hint: "Neither takes Pods that the other owns, but they compete for orphans, and whatever goes by this selector " +
					"(kubectl logs, an autoscaler) sees both. Give each a label of its own, in its selector and its template.",
				Related: []api.Related{b.labelsOf(t)},
			}
		}
	}
	return nil
}

func adoptsBarePod(b *builder, s *scope, c *chooser) *api.Diagnostic {
	if !c.adopts {
		return nil
	}
	for _, index := range c.selected {
		if t := s.targets[index]; s.workload(t.Item).Kind == "Pod" {
			return &api.Diagnostic{
				Code:    CodeAdoptsBarePod,
				Message: fmt.Sprintf("%s would adopt %s, which has no controller", c.Ref, t.Ref),
				Hint:    "The Pod then counts as one of its own, and may be deleted as surplus. Change the Pod's labels to keep it apart.",
				Related: []api.Related{b.labelsOf(t)},
			}
		}
	}
	return nil
}

func overlapsBudget(b *builder, s *scope, c *chooser) (d *api.Diagnostic) {
	if c.Ref.Kind != "PodDisruptionBudget" {
		return nil
	}
	for _, index := range c.selected {
		switch t := s.targets[index]; {
		case t.budget == nil:
			t.budget = c
		case d == nil && t.budget.Ref.Name != c.Ref.Name:
			d = &api.Diagnostic{
				Code:    CodeBudgetsOverlap,
				Message: fmt.Sprintf("%s and %s both select %s", t.budget.Ref, c.Ref, t.Ref),
				Hint:    "A Pod under two budgets cannot be evicted, so draining its node stalls. Narrow one of the selectors.",
				Related: []api.Related{b.labelsOf(t)},
			}
		}
	}
	return d
}
