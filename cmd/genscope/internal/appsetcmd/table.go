package appsetcmd

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/internal/spelling"
)

// applicationTable has only the columns that say something about these Applications.
func applicationTable(result *appset.Result) string {
	if len(result.Applications) == 0 {
		return ""
	}
	columns := []struct {
		title string
		cell  func(appset.Application) string
	}{
		{"APPLICATION", func(a appset.Application) string { return cmp.Or(a.Name, "<none>") }},
		{"SET", func(a appset.Application) string { return when(len(result.Sets) > 1, a.Set) }},
		{"CLUSTER", func(a appset.Application) string { return a.Cluster }},
		{"NAMESPACE", func(a appset.Application) string { return a.Namespace }},
		{"FROM", func(a appset.Application) string { return a.Row }},
		{"STEP", func(a appset.Application) string {
			return when(a.Step > 0, strconv.Itoa(a.Step)) + when(a.Step < 0, "none")
		}},
		{"PROBLEM", problem},
	}
	rows := make([][]string, 1+len(result.Applications))
	for _, column := range columns {
		if !slices.ContainsFunc(result.Applications, func(a appset.Application) bool { return column.cell(a) != "" }) {
			continue
		}
		rows[0] = append(rows[0], column.title)
		for i, a := range result.Applications {
			rows[1+i] = append(rows[1+i], column.cell(a))
		}
	}
	return shell.Table("", rows) + "\n"
}

func problem(a appset.Application) string {
	if a.Blocked != "" {
		return "not applied"
	}
	for _, p := range a.Paths {
		if !p.Exists && !p.Optional {
			return "no " + p.Path
		}
	}
	return ""
}

func (r *request) summary(result *appset.Result) string {
	total, failed := 0, []string{}
	for _, s := range result.Sets {
		if total += s.Applications; s.Failed {
			failed = append(failed, s.ID)
		}
	}
	text := when(result.Total < total, fmt.Sprintf("%d of ", result.Total)) + cmp.Or(parameterSummary(result), spelling.Count(total, "Application"))
	if len(result.Sets) > 1 {
		text += " from " + spelling.Count(len(result.Sets), "ApplicationSet")
	}
	if clusters := max(result.Selected, result.Targeted); clusters > 0 {
		text += fmt.Sprintf(" for %d of %s", clusters, spelling.Count(result.Clusters, "cluster"))
	}
	text += ".\n"
	if len(failed) > 0 {
		text += "Because of the errors, Argo CD would apply nothing of " + shell.Printable(strings.Join(failed, ", ")) + ".\n"
	}
	return text
}

// printCoverage prints a grid of counts or, for one cluster, a line for each ApplicationSet with the reason.
func (r *request) printCoverage() error {
	table, err := detail(r, appset.Coverage, appset.CoverageOptions{Settings: r.settings, Cluster: r.filter.Cluster})
	if table == nil {
		return err
	}
	rows := [][]string{{"APPLICATIONSET"}}
	for _, c := range table.Clusters {
		rows[0] = append(rows[0], c.Name)
	}
	for column, set := range table.Sets {
		if r.filter.Set != "" && set != r.filter.Set {
			continue
		}
		row := []string{set}
		for _, c := range table.Clusters {
			cell := c.Cells[column]
			switch {
			case r.filter.Cluster != "":
				row = append(row, cmp.Or(strings.Join(cell.Applications, ", "), "nothing: "+cell.Reason))
			case len(cell.Applications) == 0:
				row = append(row, "-")
			default:
				row = append(row, strconv.Itoa(len(cell.Applications)))
			}
		}
		rows = append(rows, row)
	}
	if len(rows[0]) > len(rows) && r.filter.Cluster == "" { // a terminal has more lines than columns
		rows = transposed(rows)
		rows[0][0] = "CLUSTER"
	}
	return r.sh.Print(shell.Table("", rows))
}

func transposed(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			columns[i] = append(columns[i], cell)
		}
	}
	return columns
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
