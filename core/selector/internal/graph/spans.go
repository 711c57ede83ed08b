package graph

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector/internal/inventory"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeSpansWorkloads is given for a Service that selects the Pods of more than one workload.
const CodeSpansWorkloads api.Code = "service-spans-workloads"

func spansWorkloads(b *builder, s *scope, c *chooser) *api.Diagnostic {
	if c.Ref.Kind != "Service" {
		return nil
	}
	var names []string
	var firsts []*target
	seen := map[inventory.Ref]bool{}
	for _, index := range c.selected {
		t := s.targets[index]
		workload := s.workload(t.Item)
		group := workload
		if group.Kind == "Pod" {
			group.Name = "" // bare Pods behind one Service are one group
		}
		if !seen[group] {
			seen[group], names, firsts = true, append(names, workload.String()), append(firsts, t)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return &api.Diagnostic{
		Code:    CodeSpansWorkloads,
		Message: fmt.Sprintf("%s selects the Pods of %d workloads: %s", c.Ref, len(names), spelling.List(names)),
		Hint:    "Traffic goes to all of them. Unless that is meant, as for a canary, add a label that only one has to the selector.",
		Related: []api.Related{b.labelsOf(firsts[0]), b.labelsOf(firsts[1])},
	}
}
