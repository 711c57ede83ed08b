package appsetcmd

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/internal/spelling"
)

// runsShown is how many of a cluster generator's runs get a table. A matrix may render it anew for every row.
const runsShown = 5

func (r *request) printExplanation(result *appset.Result) error {
	defer debug.SetGCPercent(debug.SetGCPercent(300)) // each table is garbage once it is printed
	explained, err := detail(r, appset.Explain, appset.ExplainOptions{Settings: r.settings, Filter: r.filter, Brief: r.output != "json"})
	if explained == nil {
		return err
	}
	if r.output == "json" {
		return r.sh.PrintJSON(append([]appset.Explanation{}, explained.Applications...))
	}
	var out shell.Page
	settings := make([]string, len(result.Settings))
	for i, s := range result.Settings {
		settings[i] = s.Name + "=" + s.Value + when(s.Assumed, " (assumed)")
	}
	out.Line("Argo CD: %s", strings.Join(settings, ", "))
	bySet := map[string][]appset.Explanation{}
	for _, e := range explained.Applications {
		bySet[e.Application.Set] = append(bySet[e.Application.Set], e)
	}
	for _, s := range result.Sets {
		own := bySet[s.ID]
		if r.filter.Set != "" && r.filter.Set != s.ID || r.filter.Name != "" && len(own) == 0 {
			continue
		}
		applications := make(chan string, 1)
		go func() { applications <- explainApplications(own) }() // it needs no workspace, so another core can do it
		if err := r.explainSet(&out, s); err != nil {
			return err
		}
		if err := r.sh.Print(out.String() + <-applications); err != nil {
			return err
		}
		out.Reset()
	}
	return r.sh.Print(out.String() + "\n" + r.summary(result))
}

func (r *request) explainSet(out *shell.Page, s appset.Set) error {
	out.WriteString("\n")
	out.Line("ApplicationSet %s   %s", s.ID, shell.Place(s.Position))
	for _, g := range s.Generators {
		margin := strings.Repeat("  ", 1+strings.Count(g.ID, "."))
		outcome := spelling.Count(g.Rows, "row") + when(g.Dropped > 0, fmt.Sprintf(", %d dropped", g.Dropped))
		if g.Runs == 0 {
			outcome = "not run"
		}
		out.Line("%s%s %s %s: %s%s   %s", margin, g.ID, g.Kind, g.Summary, outcome, when(g.Failed, ", failed"), shell.Place(g.Position))
		explain := r.explainRows
		if g.Kind == "clusters" {
			explain = r.explainClusters
		}
		if r.filter.Name == "" {
			if err := explain(out, margin+"    ", s.ID, g); err != nil {
				return err
			}
		}
	}
	for i, step := range s.Steps {
		out.Line("  step %d %s: %s, %d at a time   %s",
			i+1, cmp.Or(step.Selector, "(all)"), spelling.Count(step.Applications, "Application"), step.MaxUpdate, shell.Place(step.Position))
	}
	return nil
}

func (r *request) explainClusters(out *shell.Page, margin, set string, g appset.Generator) error {
	for run := range min(g.Runs, runsShown) {
		table, err := detail(r, appset.Match, appset.MatchOptions{Settings: r.settings, Set: set, Generator: g.ID, Run: run, Brief: true})
		if table == nil {
			return err
		}
		if table.For != "" {
			out.Line("%sfor %s:", margin, table.For)
		}
		rows := [][]string{{"  CLUSTER"}}
		for _, requirement := range table.Requirements {
			rows[0] = append(rows[0], requirement.Text)
		}
		for _, c := range table.Clusters {
			if r.filter.Cluster == "" || r.filter.Cluster == c.Name.Name {
				rows = append(rows, verdictRow(c, len(table.Requirements)))
			}
		}
		rows[0] = append(rows[0], "")
		out.WriteString(shell.Table(margin, rows))
	}
	if g.Runs > runsShown {
		out.Line("%sand %s", margin, spelling.Count(g.Runs-runsShown, "more selector"))
	}
	return nil
}

func verdictRow(c appset.ClusterMatch, requirements int) []string {
	row := make([]string, 2+requirements)
	row[0] = shell.Mark(c.Selected) + c.Name.Name + when(c.Normalized != c.Name.Name, " → "+c.Normalized)
	row[1+requirements] = c.Reason
	for i, cell := range c.Cells {
		if row[1+i] = shell.Mark(cell.Matched) + cell.Found; !cell.Matched {
			row[1+requirements] = "" // the cell says it
		}
	}
	return row
}

// explainRows lists all the rows of a child, and of the others only those that make no Application.
func (r *request) explainRows(out *shell.Page, margin, set string, g appset.Generator) error {
	onlyDropped := g.Parent == "" || g.Kind == "matrix" || g.Kind == "merge"
	if onlyDropped && g.Dropped == 0 {
		return nil
	}
	table, err := detail(r, appset.Parameters, appset.ParametersOptions{Settings: r.settings, Set: set, Generator: g.ID, Dropped: onlyDropped})
	if table == nil {
		return err
	}
	for _, row := range table.Rows {
		out.Line("%s%s%s%s", margin, shell.Mark(row.Dropped == ""), row.Label, when(row.Dropped != "", ": "+row.Dropped))
	}
	return nil
}

func explainApplications(all []appset.Explanation) string {
	var out shell.Page
	for _, e := range all {
		explainApplication(&out, e)
	}
	return out.String()
}

func explainApplication(out *shell.Page, e appset.Explanation) {
	a := e.Application
	out.WriteString("\n")
	out.Line("Application %s, from %s of generator %s%s", a.Name, a.Row, a.Generator, when(a.Step > 0, fmt.Sprintf(", in step %d", a.Step)))
	if a.Blocked != "" {
		out.Line("  not applied: %s", a.Blocked)
	}
	var children [][]string
	for _, part := range e.ParameterSet.Parts {
		children = append(children, []string{shell.Mark(true) + part.Generator, part.Label + "   " + shell.Place(part.Position)})
	}
	for _, skip := range e.Skipped {
		children = append(children, []string{shell.Mark(false) + skip.Generator, skip.Reason})
	}
	out.WriteString(shell.Table("  ", children))

	parameters := [][]string{{"PARAMETER", "VALUE", when(len(children) > 0, "FROM")}}
	for _, p := range e.ParameterSet.Parameters {
		from := p.From + when(p.Leaked, "another row's override")
		for _, lost := range p.Overrides {
			from += fmt.Sprintf(", over %s from %s", brief(lost.Value), lost.Generator)
		}
		parameters = append(parameters, []string{p.Name, brief(p.Value), from})
	}
	out.WriteString(shell.Table("  ", parameters))

	fields := [][]string{{"FIELD", "VALUE", "WRITTEN AT", "TEMPLATE"}}
	for _, f := range e.Fields {
		fields = append(fields, []string{f.Path, brief(f.Value), cmp.Or(shell.Place(f.Position), "(by Argo CD)"), brief(f.Template)})
	}
	out.WriteString(shell.Table("  ", fields))
	for _, p := range a.Paths {
		out.Line("  %s%s%s%s", shell.Mark(p.Exists), p.Name, when(p.Kustomize, " (a kustomization)"), when(!p.Exists, " is missing"+when(p.Optional, ", and optional")))
	}
}

// brief fits a value on one line of a table.
func brief(text string) string {
	return spelling.Shorten(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", `\n`), 70)
}
