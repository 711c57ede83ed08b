package lab

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

func isScheduleLook(look string) bool { return look == "" || look == "pending" }

func scheduleWording(_ *trial, look string) wording {
	if look == "pending" {
		return wording{is: "That leaves %s Pending", should: "leave %s", counts: "Pod"}
	}
	return wording{
		is: "It can run on %s", absent: "No Node fits, so it stays Pending.",
		extra: "It can also run on Node %s, and should not.", missing: "It cannot run on Node %s, and should.",
	}
}

// runSchedule shows the Nodes that fit a workload's Pods, or how many of those stay Pending.
func runSchedule(t *trial) observer {
	if !t.isAccepted() {
		return nil
	}
	result, diagnostics := selector.Nodes.Run(t.workspace(), selector.NodesOptions{})
	if api.HasErrors(diagnostics) {
		t.report(diagnostics)
		return nil
	}
	at := slices.IndexFunc(result.Rows, func(row selector.Placement) bool { return t.names(row.Ref) })
	if at < 0 {
		return t.fail(CodeInvalidLesson, fmt.Sprintf("the step has no Node, or nothing that is %s and has Pods", t.Input), kindAndName)
	}
	row := result.Rows[at]
	for i, cell := range row.Cells {
		t.Findings = append(t.Findings, Finding{result.Nodes[i].Name, cell.Fits, cell.Reason})
	}
	return func(look string) []string {
		if look == "pending" {
			return number(row.Pending)
		}
		return t.yeses("")
	}
}
