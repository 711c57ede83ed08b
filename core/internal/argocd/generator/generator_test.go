package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest" //nolint:staticcheck // the tables read better
	"github.com/genscope/genscope/core/internal/argocd/generator"
)

const (
	prod = `{clusters: {selector: {matchLabels: {env: prod}}}}`
	git  = `repoURL: 'https://git.example.com/config.git', revision: main`
)

const services = `kind: GeneratorFixture
repositories:
  - {organization: acme, repository: web, id: 12345678, labels: [go, deploy], branches: [{name: main, sha: "0123456789", paths: [k8s/app.yaml]}, {name: Fix_It}]}
  - {organization: acme, repository: docs}
  - {organization: other, repository: api}
pullRequests:
  - {repository: acme/web, number: 7, title: Search, branch: Feature/New_Search, targetBranch: main, sha: abcdef0123, labels: [preview]}
  - {repository: web, number: 8, title: WIP, branch: wip, targetBranch: main}
  - {repository: api, number: 9, branch: x}
plugins:
  - {name: tenants, input: {env: prod}, output: [{name: acorn, db: {size: 2}}]}
  - {name: tenants, output: [{name: any}]}
clusterDecisions:
  - {name: placed, labels: {team: a}, decisions: [{clusterName: eu, weight: 1000000}, {clusterName: gone}, {clusterName: in-cluster, weight: 1}]}
`

func TestGenerators(t *testing.T) {
	fixture := map[string]string{"fixture.yaml": services}
	for _, test := range []struct {
		name    string
		set     Set
		files   map[string]string
		want    string // the Applications' names
		errors  string
		dropped string
	}{
		{name: "an entry with two generators runs both in Argo CD's order",
			set: Set{Generators: `{clusters: {selector: {matchLabels: {env: dev}}}, list: {elements: [{name: a}]}}`}, want: "a dev"},
		{name: "one failing cluster leaves the others",
			set:  Set{Generators: prod, Template: "{{.metadata.labels.tier}}", More: "  goTemplateOptions: [missingkey=error]"},
			want: "edge", errors: `missing-key appset.yaml:10…no entry for key "tier"`, dropped: `1 eu: error: map has no entry for key "tier"`},
		{name: "a failing value leaves the other clusters",
			set:  Set{Generators: `{clusters: {values: {v: '{{ if eq .name "eu" }}{{ fail "no" }}{{ end }}'}}}`},
			want: "dev us in-cluster", errors: "error appending templated values for cluster: …error calling fail", dropped: "1 eu: error"},
		{name: "a row with no file is dropped",
			set:   Set{Generators: `{matrix: {generators: [` + prod + `, {git: {` + git + `, files: [{path: 'logging/{{.name}}.yaml'}]}}]}}`},
			files: map[string]string{"repo/logging/us.yaml": ""}, want: "us", dropped: "1.1 eu: logging/eu.yaml matched no file"},
		{name: "an excluded folder is dropped, and folders come in the order of a walk",
			set:   Set{Generators: `{git: {` + git + `, directories: [{path: '*'}, {path: '*/*'}, {path: old, exclude: true}]}}`, Template: "{{.path.basename}}"},
			files: map[string]string{"repo/a/z/f": "", "repo/a-b/f": "", "repo/old/f": "", "repo/.hidden/x/f": ""},
			want:  "a z a-b", dropped: "1 old: the pattern old excludes it"},
		{name: "a broken file leaves the others",
			set:   Set{Generators: `{git: {` + git + `, files: [{path: '*.yaml'}]}}`},
			files: map[string]string{"repo/a.yaml": "x: 1\ny: a: b\n", "repo/b.yaml": "\ufeffname: b\r\n---\nname: ignored"},
			want:  "b", errors: "invalid-git-file repo/a.yaml:2…unable to process file 'a.yaml'", dropped: "1 a.yaml: error"},
		{name: "a Secret swept up by a pattern keeps its credentials",
			set:   Set{Generators: `{git: {` + git + `, files: [{path: '*.yaml'}]}}`, Template: "{{.stringData.name}}{{.stringData.config}}"},
			files: map[string]string{"repo/s.yaml": Secret("s", "")}, want: "s(hidden)"},
		{name: "no repository", set: Set{Generators: `{git: {repoURL: 'https://me:hunter2@git.example.com/a.git', revision: x, files: [{path: a}]}}`},
			errors: "missing-repository…reads git.example.com/a, and"},
		{name: "a git generator with no pattern", set: Set{Generators: `{git: {` + git + `}}`}, errors: "ApplicationSet is empty"},
		{name: "a child with two generators",
			set: Set{Generators: `{matrix: {generators: [{list: {elements: []}, clusters: {}}, {clusters: {}}]}}`}, errors: "found more than one generator in matrix.Generators"},
		{name: "an element that is no map", set: Set{Generators: `{list: {elements: [a, {name: b}]}}`}, want: "b",
			errors: "cannot unmarshal string into Go value of type map[string]interface {}", dropped: "element 1"},
		{name: "rendering a second child drops the nulls of its elements",
			set: Set{Generators: `{matrix: {generators: [{list: {elements: [{name: a}]}}, {list: {elements: [{x: null}]}}]}}`, Template: `{{hasKey . "x"}}`}, want: "false"},
		{name: "a merge inside a matrix is rendered for each row",
			set: Set{Template: "{{.name}}-{{.size}}", Generators: `{matrix: {generators: [{list: {elements: [{e: dev}, {e: prod}]}}, {merge: {mergeKeys: [name], generators: [
    {clusters: {selector: {matchLabels: {env: '{{.e}}'}}}}, {list: {elements: [{name: dev, size: s}, {name: eu, size: m}, {name: us, size: l}]}}]}}]}}`},
			want: "dev-s eu-m us-l", dropped: "1.2.2 eu: the first child has no row with name \"eu\""},
		{name: "a map laid over values crashes the controller",
			set:  Set{Generators: `{merge: {mergeKeys: [name], generators: [{clusters: {values: {a: b}}}, {list: {elements: [{name: eu, values: {a: c}}]}}]}}`},
			want: "dev us in-cluster", errors: "controller-crash…would crash…laid over values,", dropped: "1 eu: error"},
		{name: "values laid over a map do not",
			set:  Set{Generators: `{merge: {mergeKeys: [name], generators: [{list: {elements: [{name: eu, values: {a: c}}]}}, {clusters: {values: {a: b}}}]}}`, Template: "{{.values.a}}"},
			want: "b", dropped: "1.2 dev"},
		{name: "the same in a matrix",
			set:    Set{Generators: `{matrix: {generators: [{list: {elements: [{values: {a: c}}]}}, {clusters: {selector: {matchLabels: {env: dev}}, values: {b: d}}}]}}`},
			errors: "controller-crash", dropped: "1 element 1 × dev"},
		{name: "overriding an empty element crashes the controller",
			set:    Set{Flat: true, Generators: `{merge: {mergeKeys: [k], generators: [{list: {elements: [{}]}}, {list: {elements: [{name: a}]}}]}}`},
			errors: "assignment to entry in nil map", dropped: "1 element 1"},
		{name: "rows that share a merge key are all dropped",
			set:  Set{Generators: `{merge: {mergeKeys: [k], generators: [{list: {elements: [{name: a, k: 1}, {name: b, k: 1}, {name: c, k: "1"}]}}, {list: {elements: []}}]}}`},
			want: "c", errors: `Duplicate key was {"k":1}`, dropped: "1.1 a: error: another row of this child also has k 1"},
		{name: "a flat merge leaves the fleet's own parameters alone",
			set: Set{Flat: true, Template: "{{name}}{{project}}",
				Generators: `{merge: {mergeKeys: [name], generators: [` + prod + `, {list: {elements: [{name: eu, project: x}]}}]}}, ` + prod}, want: "eux us eu us"},

		{name: "scmProvider takes default branches", files: fixture,
			set:  Set{Generators: `{scmProvider: {github: {organization: acme}}}`, Template: "{{.repository}}.{{.repository_id}}.{{.short_sha_7}}.{{.labels}}"},
			want: "web.12345678.0123456.go,deploy docs...", dropped: "web@Fix_It: it is not the default branch"},
		{name: "scmProvider filters in two rounds", files: fixture,
			set: Set{Template: "{{.repository}}-{{.branchNormalized}}",
				Generators: `{scmProvider: {github: {organization: acme, allBranches: true}, filters: [{labelMatch: ^dep}, {pathsExist: [k8s/]}, {branchMatch: Fix}]}}`},
			want: "web-main web-fix-it", dropped: `docs@main: no filter takes it: labelMatch ^dep does not match ""`},
		{name: "a bad filter", files: fixture, set: Set{Generators: `{scmProvider: {github: {organization: acme}, filters: [{branchMatch: '*'}]}}`},
			errors: `error compiling BranchMatch regexp "*"`},
		{name: "pullRequest", files: fixture,
			set: Set{Template: "{{.number}}-{{.branch_slug}}-{{.head_short_sha}}-{{index .labels 0}}-{{.values.t}}",
				Generators: `{pullRequest: {github: {owner: acme, repo: web, labels: [preview]}, values: {t: '{{.title}}'}}}`},
			want: "7-feature-new-search-abcdef01-preview-Search", dropped: "#8: it lacks the label preview"},
		{name: "pullRequest filters", files: fixture,
			set:  Set{Flat: true, Template: "{{number}}{{labels}}", Generators: `{pullRequest: {gitea: {owner: acme, repo: web, api: x}, filters: [{titleMatch: WIP, targetBranchMatch: main}]}}`},
			want: "8{{labels}}", dropped: `#7: no filter takes it: titleMatch WIP does not match "Search"`},
		{name: "a plugin answers by its input", files: fixture,
			set: Set{Template: "{{.name}}-{{.generator.input.parameters.env | toJson | fromJson}}",
				Generators: `{matrix: {generators: [{list: {elements: [{e: prod}, {e: dev}]}}, {plugin: {configMapRef: {name: tenants}, input: {parameters: {env: '{{.e}}'}}}}]}}`},
			want: "acorn-prod any-dev"},
		{name: "a plugin's answer is flattened", files: fixture,
			set: Set{Flat: true, Template: "{{db.size}}", Generators: `{plugin: {configMapRef: {name: tenants}, input: {parameters: {env: prod}}}}`}, want: "2"},
		{name: "decisions keep known clusters, and do not render values", files: fixture,
			set:  Set{Template: "{{.name}}.{{.weight}}.{{.values.v}}", Generators: `{clusterDecisionResource: {configMapRef: c, labelSelector: {matchLabels: {team: a}}, values: {v: '{{.name}}'}}}`},
			want: "eu.1000000.{{.name}} in-cluster.1.{{.name}}", dropped: "gone: Argo CD has no cluster of this name"},
		{name: "decisions need a name or a selector", files: fixture, set: Set{Generators: `{clusterDecisionResource: {configMapRef: c}}`}, errors: "problem with the definition"},
		{name: "a fixture's mistakes", set: Set{Generators: `{list: {elements: []}}`},
			files:  map[string]string{"f.yaml": "kind: GeneratorFixture\npulls: []\npullRequests:\n  - sha: 1234567\n  - head: x\n"},
			errors: `f.yaml:4: pullRequests[0].sha cannot be a number…quotes…f.yaml:5: an item of pullRequests has no field "head"…f.yaml:2: a fixture has no section pulls`},
	} {
		t.Run(test.name, func(t *testing.T) {
			x := Expand(test.set, test.files)
			if got := Names(x); got != test.want {
				t.Errorf("Applications: got %q, want %q", got, test.want)
			}
			if got := errorsOf(x); !Holds(got, test.errors) || strings.Contains(got, "hunter2") {
				t.Errorf("errors: got %q, want %q", got, test.errors)
			}
			if got := droppedRows(x); !Holds(got, test.dropped) {
				t.Errorf("dropped: got %q, want %q", got, test.dropped)
			}
		})
	}
}

func errorsOf(x *expand.Expansion) string {
	var errors []api.Diagnostic
	for _, d := range x.Diagnostics {
		if d.Severity == api.Error {
			errors = append(errors, d)
		}
	}
	return Describe(errors)
}

func droppedRows(x *expand.Expansion) (lines string) {
	for n := range generator.Walk(x.Sets[0].Generators) {
		for row := range n.Rows() {
			if row.IsDropped() {
				lines += fmt.Sprintf("%s %s: %s\n", n.ID, row.Label(), row.Reason())
			}
		}
	}
	return lines
}

func TestTheOfferedFixtureAnswersItsGenerator(t *testing.T) {
	for _, written := range []string{
		`{scmProvider: {gitlab: {group: "123", topic: "a: b"}, filters: [{pathsExist: [k8s]}]}}`,
		`{scmProvider: {github: {organization: acme}}}`,
		`{pullRequest: {github: {owner: acme, repo: web, labels: [preview]}}}`,
		`{pullRequest: {gitlab: {project: "42"}}}`,
		`{plugin: {configMapRef: {name: p}, input: {parameters: {n: 1, m: {k: [v]}}}}}`,
		`{plugin: {configMapRef: {name: p}}}`,
		`{clusterDecisionResource: {configMapRef: c, name: placed}}`,
		`{clusterDecisionResource: {configMapRef: c, labelSelector: {matchLabels: {a: b}}}}`,
	} {
		set := Set{Generators: written, Template: "made"}
		asked := Expand(set, nil)
		if len(asked.Diagnostics) != 1 || asked.Diagnostics[0].Code != generator.CodeMissingFixture || !asked.Sets[0].Incomplete {
			t.Fatalf("%s: %s", written, Describe(asked.Diagnostics))
		}
		edit := asked.Diagnostics[0].Fix.Edits[0]
		if x := Expand(set, map[string]string{edit.File: edit.Text}); Names(x) != "made" || len(x.Diagnostics) > 0 {
			t.Errorf("%s with\n%s\ngives %q and %s", written, edit.Text, Names(x), Describe(x.Diagnostics))
		}
	}
}

func TestLimits(t *testing.T) {
	list := func(key string, n int) string {
		return `{list: {elements: [` + strings.Repeat(`{`+key+`: x}, `, n) + `]}}`
	}
	matrix := func(a, b string) string { return `{matrix: {generators: [` + a + `, ` + b + `]}}` }
	var wide strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&wide, "k%d: v, ", i)
	}
	for name, test := range map[string]struct{ generators, want string }{
		"a matrix's product":  {matrix(list("a", 600), list("b", 600)), "more than 250000 parameter sets"},
		"a product of nested": {matrix(matrix(list("a", 30), list("b", 30)), matrix(list("c", 30), list("d", 30))), "more than 250000 parameter sets"},
		"wide rows":           {matrix(`{list: {elements: [{`+wide.String()+`}]}}`, list("b", 2000)), "more than 5000000 values"},
	} {
		x := Expand(Set{Generators: test.generators}, nil)
		if got := errorsOf(x); !Holds(got, "limit-exceeded appset.yaml:7…"+test.want) || !x.Exhausted || !x.Sets[0].Failed || Names(x) != "" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
