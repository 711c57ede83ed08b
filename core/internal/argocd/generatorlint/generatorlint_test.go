package generatorlint_test

import (
	"slices"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest" //nolint:staticcheck // the table reads better
)

func clusters(selector string) string { return `{clusters: {selector: {` + selector + `}}}` }

func git(patterns string) string { return `{git: {repoURL: r, revision: main, ` + patterns + `}}` }

func merge(keys, children string) string {
	return `{merge: {mergeKeys: [` + keys + `], generators: [` + children + `]}}`
}

func matrix(first, second string) string {
	return `{matrix: {generators: [` + first + `, ` + second + `]}}`
}

func list(elements string) string { return `{list: {elements: [` + elements + `]}}` }

// Each warning has a case where it fires, followed by near neighbours where it does not or is only a note.
func TestWarnings(t *testing.T) {
	const notEdge = `matchExpressions: [{key: tier, operator: NotIn, values: [edge]}]`
	prod := clusters(`matchLabels: {env: prod}`)
	repo := map[string]string{"repo/apps/web/f.yaml": "", "repo/apps/old/f.yaml": "", "repo/envs/dev.yaml": "", "repo/envs/deep/x.yaml": "", "repo/logs/uk.yaml": "", "repo/logs2/eu.yml": ""}
	local := map[string]string{"local.yaml": "kind: Secret\nmetadata: {name: l, labels: {argocd.argoproj.io/secret-type: cluster}}\nstringData: {name: in-cluster, server: 'https://kubernetes.default.svc'}"}
	for _, test := range []struct {
		generators string
		flat       bool
		files      map[string]string
		want       string
	}{
		{generators: clusters(notEdge), want: "warning local-cluster-left-out appset.yaml:7…tier notin (edge) leaves out"},
		{generators: clusters(`matchLabels: {name: in-cluster}`), want: "warning local-cluster-left-out"},
		{generators: clusters(notEdge), files: local},
		{generators: clusters(notEdge + `, matchLabels: {argocd.argoproj.io/secret-type: cluster}`)},
		{generators: prod},

		{generators: clusters(`matchLabels: {env: prd}`), want: "warning nothing-selected…no cluster matches env=prd…The nearest is eu: env is prod"},
		{generators: clusters(`matchLabels: {enable-keda: 'true'}`), want: "warning nothing-selected…nearest is eu"},
		{generators: clusters(`matchLabels: {enable_keda: 'True'}`), want: "warning nothing-selected…nearest is eu"},
		{generators: clusters(`matchLabels: {env: prod}, matchExpressions: [{key: env, operator: In, values: [dev]}]`), want: "warning nothing-selected…contradict"},
		{generators: clusters(`matchLabels: {enable_kuma: 'true'}`), want: "note nothing-selected"},
		{generators: merge("server", prod+", "+clusters(`matchLabels: {env: qa}`)), want: "note nothing-selected"},
		{generators: matrix(list(`{e: qa}, {e: dev}`), clusters(`matchLabels: {env: '{{.e}}'}`))},

		{generators: `{clusters: {}, selector: {matchLabels: {env: prod}}}`, want: "warning nothing-selected…write metadata.labels.env"},
		{generators: `{clusters: {}, selector: {matchLabels: {metadata.labels.env: prod}}}`},

		{generators: `{clusters: {flatList: true, selector: {matchLabels: {env: qa}}}}`, want: "warning empty-flat-list"},
		{generators: `{clusters: {flatList: true}}`, flat: true, want: "warning flat-list-unreachable"},
		{generators: `{clusters: {flatList: true, selector: {matchLabels: {env: dev}}}}`},

		{generators: clusters(`matchLabels: {argocd.argoproj.io/secret-type: repository}`), want: "warning secret-type-overridden"},
		{generators: clusters(`matchLabels: {argocd.argoproj.io/secret-type: cluster}`)},

		{generators: git(`directories: [{path: 'aps/*'}]`), files: repo, want: "warning pattern-matches-nothing…The nearest is apps/old, which apps/* would match"},
		{generators: git(`directories: [{path: 'apps/*'}, {path: apps/old/, exclude: true}]`), files: repo, want: "warning pattern-matches-nothing…apps/old/ matches no folder"},
		{generators: matrix(prod, git(`files: [{path: 'logs2/{{.name}}.yaml'}]`)), files: repo, want: "warning pattern-matches-nothing…logs2/eu.yml"},
		{generators: matrix(clusters(`matchLabels: {tier: edge}`), git(`files: [{path: 'logs/{{.name}}.yaml'}]`)), files: repo, want: "note pattern-matches-nothing"},
		{generators: git(`files: [{path: 'logs/*.yaml'}, {path: 'logs/*.yml'}]`), files: repo, want: "note pattern-matches-nothing"},
		{generators: git(`directories: [{path: 'apps/*'}, {path: apps/scratch, exclude: true}]`), files: repo},
		{generators: matrix(`{clusters: {}}`, git(`files: [{path: 'envs/{{.name}}.yaml'}]`)), files: repo, want: "note row-without-file"},

		{generators: git(`files: [{path: 'envs/*.yaml'}]`), files: repo, want: "note star-crosses-folders…envs/deep/x.yaml"},
		{generators: git(`files: [{path: 'envs/**.yaml'}]`), files: repo},
		{generators: git(`files: [{path: 'envs/*.yaml'}, {path: envs/deep, exclude: true}]`), files: repo},

		{generators: git(`directories: [{path: 'apps/*'}], files: [{path: envs}]`), files: repo, want: "warning git-files-ignored"},
		{generators: git(`directories: [{path: 'apps/*'}], files: []`), files: repo},

		{generators: matrix(prod, list(`{name: web}`)), want: "note shadowed-parameter…give name,"},
		{generators: matrix(prod, list(`{app: web, project: ""}`))},

		{generators: merge("server", prod+", "+list(`{sever: x}`)), want: `warning absent-merge-key…Did you mean "sever"`},
		{generators: merge("metadata.labels.env", clusters(`matchLabels: {env: dev}`)+", "+list(``)), want: "warning nested-merge-key"},
		{generators: merge("metadata.labels.env", clusters(`matchLabels: {env: dev}`)+", "+list(`{metadata.labels.env: dev}`)), flat: true},

		{generators: merge("id", list(`{id: 1}`)+", "+list(`{id: "1"}`)), want: "warning unmatched-override…compared as JSON"},
		{generators: merge("name", prod+", "+list(`{name: dev}`)), want: `note unmatched-override…no row with name "dev"`},
		{generators: merge("name", prod+", {clusters: {}}")},

		{generators: merge("name", matrix(list(`{db: {size: s}}`), prod)+", "+list(`{name: eu, db: {size: l}}`)), want: "warning merge-leak…db.size in element 1 × us"},
		{generators: merge("name", matrix(prod, list(`{db: {size: s}}`))+", "+list(`{name: eu, db: {size: l}}`))},
		{generators: merge("name", matrix(list(`{size: s}`), prod)+", "+list(`{name: eu, size: l}`))},
	} {
		set := Set{Generators: test.generators, Flat: test.flat, Template: "a{{ . | toJson | adler32sum }}"}
		if test.flat {
			set.Template = "a"
		}
		diagnostics := slices.DeleteFunc(Expand(set, test.files).Diagnostics, func(d api.Diagnostic) bool { return d.Code == expand.CodeReleaseDiffers })
		if got := Describe(diagnostics); !Holds(got, test.want) || Holds(test.want, "note ") && Holds(got, "warning ") {
			t.Errorf("%s\n got: %s\nwant: %s", test.generators, got, test.want)
		}
	}
}

func TestTheOfferedSecretBringsTheLocalClusterIn(t *testing.T) {
	set := Set{Generators: clusters(`matchExpressions: [{key: tier, operator: DoesNotExist}]`)}
	edit := Expand(set, nil).Diagnostics[0].Fix.Edits[0]
	if x := Expand(set, map[string]string{edit.File: Fleet() + edit.Text}); Names(x) != "dev eu in-cluster" || len(x.Diagnostics) > 0 {
		t.Errorf("got %q and %s", Names(x), Describe(x.Diagnostics))
	}
}
