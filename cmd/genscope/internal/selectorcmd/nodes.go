package selectorcmd

import (
	"cmp"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/selector"
	"github.com/genscope/genscope/internal/spelling"
)

// describePlacements gives each workload a row for each Node. With explain, every check has a row too.
func describePlacements(p *selector.Placements, explain bool) string {
	if len(p.Nodes) == 0 {
		return "The input has no Nodes. Add the output of: kubectl get nodes -o yaml\n"
	}
	var parts []string
	for _, row := range p.Rows {
		var out outline
		if row.Judged != "" {
			row.Words += "; the reasons are for " + row.Judged
		}
		out.add(0, "%s: %s", qualified(row.Ref), row.Words)
		var rows [][]string
		for i, cell := range row.Cells {
			placed := "-"
			if cell.Placed > 0 {
				placed = spelling.Count(cell.Placed, "Pod")
			}
			rows = append(rows, []string{shell.Mark(cell.Fits) + p.Nodes[i].Name, placed, cell.Reason})
			for _, check := range cell.Checks {
				if check.Preferred {
					check.Rule = "preferred " + check.Rule
				}
				if explain {
					rows = append(rows, []string{"", "", shell.Mark(check.Passed) + check.Rule + ": " + check.Reason})
				}
			}
		}
		parts = append(parts, out.String()+shell.Table("  ", rows))
	}
	return cmp.Or(strings.Join(parts, "\n"), "The input has no Pods or workloads.\n")
}
