package appset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest" //nolint:staticcheck // the tables read better
)

const prod = `{clusters: {selector: {matchLabels: {env: prod}}}}`

func check(t *testing.T, got []string, want ...string) {
	t.Helper()
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSummaryFiltersAndPages(t *testing.T) {
	other := Set{Generators: `{clusters: {flatList: true, selector: {matchLabels: {env: dev}}}}`, Template: "all"}
	w := Workspace(Set{Generators: prod, Destination: "server: '{{.server}}/'"}, map[string]string{"other.yaml": other.String()})
	var got []string
	for _, options := range []appset.Options{
		{}, {Range: appset.Range{Offset: 1, Limit: 1}}, {Range: appset.Range{Offset: 9}}, {Range: appset.Range{Offset: -1, Limit: -1}},
		{Filter: appset.Filter{Set: "web#2"}}, {Filter: appset.Filter{Cluster: "us"}}, {Filter: appset.Filter{Name: "eu"}},
		{Filter: appset.Filter{Search: "US"}},
	} {
		result, _ := appset.Expand.Run(w, options)
		line := fmt.Sprint(result.Selected, result.Targeted, result.Clusters, result.Total)
		for _, a := range result.Applications {
			line += " " + a.Name + "@" + a.Cluster
		}
		got = append(got, line)
	}
	const all = "3 3 4 3 eu@eu us@us all@in-cluster"
	check(t, got, all, "3 3 4 3 us@us", "3 3 4 3", all, "3 3 4 1 all@in-cluster", "3 3 4 1 us@us", "3 3 4 1 eu@eu", "3 3 4 2 us@us all@in-cluster")
	if result, diagnostics := appset.Expand.Run(w, appset.Options{Filter: appset.Filter{Set: "x"}}); result != nil || !Holds(Describe(diagnostics), "bad-request…web and web#2") {
		t.Errorf("an unknown set gives %s", Describe(diagnostics))
	}
}

func matchRows(w *api.Workspace, options appset.MatchOptions) []string {
	for _, r := range Settings(w).Repositories {
		options.Repositories = append(options.Repositories, appset.Repository{URL: r.URL, Folder: r.Folder})
	}
	table, _ := appset.Match.Run(w, options)
	rows := []string{fmt.Sprintf("%s %q: %d of %d", table.Generator, table.For, table.Selected, table.Total)}
	for _, requirement := range table.Requirements {
		rows[0] += fmt.Sprintf(", %s at %d", requirement.Text, requirement.Position.Line)
	}
	for _, c := range table.Clusters {
		row := fmt.Sprint(c.Name.Name, " ", c.Selected)
		for _, cell := range c.Cells {
			row += fmt.Sprintf(" [%t %s]", cell.Matched, cell.Found)
		}
		rows = append(rows, strings.TrimSpace(row+" "+c.Reason))
	}
	return rows
}

func TestMatchTable(t *testing.T) {
	set := Set{Generators: `{clusters: {selector: {matchLabels: {env: prod}}},
    selector: {matchExpressions: [{key: metadata.labels.tier, operator: Exists}]}}`}
	stray := strings.Replace(Secret("stray", ""), "argocd\n", "default\n", 1)
	check(t, matchRows(Workspace(set, map[string]string{"stray.yaml": stray}), appset.MatchOptions{}),
		`1 "": 1 of 5, env=prod at 7, metadata.labels.tier at 8`,
		"dev false [false dev] it does not match env=prod (env is dev, not prod)",
		"eu false [true prod] [false no metadata.labels.tier parameter] its parameters do not match metadata.labels.tier (there is no metadata.labels.tier parameter)",
		"us true [true prod] [true edge]",
		"in-cluster false it has no Secret, and the selector is not empty",
		"stray false it is in the namespace default, and Argo CD reads only its own, argocd")
}

func TestMatchTableInsideAMatrix(t *testing.T) {
	second := Set{Generators: `{matrix: {generators: [{list: {elements: [{e: dev}, {e: prod}]}}, {clusters: {selector: {matchLabels: {env: '{{.e}}'}}}}]}}`}
	check(t, matchRows(Workspace(second, nil), appset.MatchOptions{Run: 1, Search: "EU"}),
		`1.2 "prod": 2 of 1, env=prod at 7`, "eu true [true prod]")
	first := Set{Generators: `{matrix: {generators: [` + prod + `, {git: {repoURL: r, revision: x, files: [{path: '{{.name}}.yaml'}]}}]}}`}
	check(t, matchRows(Workspace(first, map[string]string{"repo/us.yaml": ""}), appset.MatchOptions{Range: appset.Range{Offset: 1, Limit: 2}}),
		`1.1 "": 1 of 4, env=prod at 7`, "eu false [true prod] eu.yaml matched no file (a matrix needs the file; to make it optional, merge the clusters generator with this matrix, on name)", "us true [true prod]")
}

func TestCoverage(t *testing.T) {
	w := Workspace(Set{Generators: prod, Destination: "name: '{{.name}}'"}, map[string]string{
		"hub.yaml":  Set{Name: "hub", Generators: `{clusters: {selector: {matchLabels: {env: dev}}}}`, Template: "hub-{{.name}}"}.String(),
		"list.yaml": Set{Name: "list", Generators: `{list: {elements: [{name: a}, {name: b}]}}`, Destination: "name: dev"}.String(),
	})
	table, _ := appset.Coverage.Run(w, appset.CoverageOptions{Range: appset.Range{Limit: 2}})
	var got []string
	for _, c := range table.Clusters {
		for i, cell := range c.Cells {
			got = append(got, c.Name+" "+table.Sets[i]+": "+strings.Join(cell.Applications, " ")+cell.Reason)
		}
	}
	check(t, got,
		"dev web: it does not match env=prod (env is dev, not prod)",
		"dev hub: it is in the parameters of hub-dev, whose destination is in-cluster",
		"dev list: a b",
		"eu web: eu",
		"eu hub: it does not match env=dev (env is prod, not dev)",
		"eu list: no Application has it as its destination")
}

func TestExplainAMerge(t *testing.T) {
	w := Workspace(Set{
		Flat: true,
		Generators: `{merge: {mergeKeys: [server], template: {metadata: {labels: {own: x}}, spec: {project: '', destination: {}}}, generators: [
    {clusters: {values: {size: s, same: v}}},
    {clusters: {selector: {matchLabels: {env: prod}}, values: {size: m, same: v}}},
    {clusters: {selector: {matchLabels: {tier: edge}}, values: {size: l}}}]}}`,
		More: "  templatePatch: |\n    metadata:\n      labels:\n        size: '{{values.size}}'",
	}, nil)
	result, _ := appset.Explain.Run(w, appset.ExplainOptions{Filter: appset.Filter{Name: "eu"}})
	e := result.Applications[0]
	got := []string{fmt.Sprint(e.Skipped)}
	for _, p := range e.ParameterSet.Parameters {
		if strings.HasPrefix(p.Name, "values") {
			got = append(got, fmt.Sprint(p.Expression, "=", p.Value, " from ", p.From, " ", p.Overrides))
		}
	}
	for _, f := range e.Fields {
		if strings.HasPrefix(f.Path, "metadata") {
			got = append(got, strings.TrimSpace(fmt.Sprint(f.Path, " ", f.Source, ":", f.Position.Line, " ", f.Template)))
		}
	}
	check(t, got, "[{1.3 it does not match tier=edge (there is no tier label)}]",
		"{{values.same}}=v from 1.1 []", "{{values.size}}=m from 1.2 [{1.1 s}]",
		"metadata.name template:13 {{name}}", "metadata.namespace controller:0", "metadata.labels.own generator:7",
		"metadata.labels.size templatePatch:22 '{{values.size}}'", "metadata.finalizers[0] controller:0")
}

func TestParametersShowHowToReadThem(t *testing.T) {
	w := Workspace(Set{Generators: `{list: {elements: [{name: a, my-key: 1, m: {a.b/c: [true], e: {}, z: null}}, {name: b}]}, selector: {matchLabels: {name: a}}}`}, nil)
	table, _ := appset.Parameters.Run(w, appset.ParametersOptions{Range: appset.Range{Limit: 1}})
	var got []string
	for _, p := range table.Rows[0].Parameters {
		got = append(got, p.Expression+" "+p.Type+" "+p.Value)
	}
	dropped, _ := appset.Parameters.Run(w, appset.ParametersOptions{Dropped: true, YAML: true})
	check(t, append(got, dropped.Rows[0].YAML+dropped.Rows[0].Dropped),
		`{{ index .m "a.b/c" }} list [true]`, "{{ .m.e }} map {}", "{{ .m.z }} null null", `{{ index . "my-key" }} number 1`, "{{ .name }} string a",
		"name: b", "its parameters do not match name=a (name is b, not a)")
}

func TestExplainingDoesNotUseUpTheBudget(t *testing.T) {
	w := api.NewWorkspace(api.Limits{OutputBytes: 20_000}, Workspace(Set{Generators: prod}, nil).Files()...)
	for range 200 {
		if result, diagnostics := appset.Explain.Run(w, appset.ExplainOptions{}); result == nil || len(result.Applications[1].Fields) == 0 {
			t.Fatalf("no fields: %s", Describe(diagnostics))
		}
	}
}

func TestATableTooLargeIsRefused(t *testing.T) {
	w := api.NewWorkspace(api.Limits{OutputBytes: 900}, Workspace(Set{Generators: prod}, nil).Files()...)
	if table, diagnostics := appset.Parameters.Run(w, appset.ParametersOptions{}); table != nil || !Holds(Describe(diagnostics), "limit-exceeded…Ask for a range") {
		t.Errorf("got %s", Describe(diagnostics))
	}
}

func TestRowsArePickedByOutcomeAndLabel(t *testing.T) {
	w := Workspace(Set{Generators: prod, Template: `{{if eq .name "us"}}{{fail "no"}}{{end}}a`}, nil)
	var got []string
	for _, options := range []appset.MatchOptions{{Only: appset.Matched}, {Only: appset.Unmatched}, {Only: appset.Failed}, {Search: "env=pr"}} {
		table, _ := appset.Match.Run(w, options)
		line := fmt.Sprint(table.Total)
		for _, c := range table.Clusters {
			line += fmt.Sprint(" ", c.Name.Name, ":", c.Failed)
		}
		got = append(got, line)
	}
	check(t, got, "1 eu:false", "2 dev:false in-cluster:false", "1 us:true", "2 eu:false us:true")
}
