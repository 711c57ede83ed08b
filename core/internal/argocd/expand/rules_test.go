package expand_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest"
)

func parameters(data string) map[string]string {
	return map[string]string{"cm.yaml": "{kind: ConfigMap, metadata: {name: argocd-cmd-params-cm}, data: {" + data + "}}"}
}

func TestArgoCDsOwnRules(t *testing.T) {
	const list, git = "{list: {elements: [{name: a}]}}", "{git: {repoURL: r, revision: main, directories: [{path: '*'}]}}"
	elsewhere := strings.Replace(Set{Name: "team", Generators: list, Template: "b"}.String(), "namespace: argocd", "namespace: team-a", 1)
	with := func(files map[string]string, name, text string) map[string]string {
		files[name] = text
		return files
	}
	for name, test := range map[string]struct {
		set         Set
		files       map[string]string
		names, want string
	}{
		"a set in a namespace that is not watched": {Set{Generators: list}, with(parameters(""), "team.yaml", elsewhere), "a", "warning applicationset-ignored team.yaml"},
		"and one that is":                          {Set{Generators: list}, with(parameters("applicationsetcontroller.namespaces: 'x, team-*'"), "team.yaml", elsewhere), "a b", ""},
		"the ConfigMap's policy": {Set{Generators: list, More: "  syncPolicy: {applicationsSync: create-only}"},
			parameters("applicationsetcontroller.policy: sync"), "a", "warning policy-ignored…applicationsSync is ignored"},
		"which may be overridden": {Set{Generators: list, More: "  syncPolicy: {applicationsSync: create-only}"},
			parameters("applicationsetcontroller.policy: sync, applicationsetcontroller.enable.policy.override: 'true'"), "a", ""},
		"a disabled in-cluster": {Set{Generators: list},
			map[string]string{"cm.yaml": "{kind: ConfigMap, metadata: {name: argocd-cm}, data: {cluster.inClusterEnabled: 'false'}}"},
			"a", "unknown-destination…inClusterEnabled"},
		"a git generator with an unknown project": {Set{Generators: git, Template: "a"},
			map[string]string{"repo/a/b": "", "appset.yaml": strings.Replace(Set{Generators: git}.String(), "default", "gone", 1), "p.yaml": "{kind: AppProject, metadata: {name: p}}"},
			"", `error invalid-generator…AppProject.argoproj.io "gone" not found`},
		"cloneProtocol: http": {Set{Generators: "{scmProvider: {cloneProtocol: http, github: {organization: a}}}"}, nil,
			"", "error invalid-generator…unknown clone protocol for GitHub http"},
		"jq that does not compile": {Set{Generators: list, More: "  ignoreApplicationDifferences: [{jqPathExpressions: ['.a | nosuch']}]"}, nil,
			"a", "warning invalid-jq…function not defined: nosuch/0"},
		"a plugin's input is raw JSON": {Set{Generators: "{plugin: {configMapRef: {name: p}, input: {parameters: {n: 1}}}}", Template: "a", Labels: "n: '{{.generator.input.parameters.x}}'"},
			map[string]string{"f.yaml": "{kind: GeneratorFixture, plugins: [{output: [{a: b}]}]}"}, "a", "warning raw-plugin-input"},
		"a listed cluster has annotations": {Set{Generators: "{clusters: {selector: {matchLabels: {a: b}}}}", Template: `x{{index .metadata.annotations "k"}}`},
			map[string]string{"list.yaml": "[{name: l, server: 'https://l', connectionState: {}, labels: {a: b}}]"}, "x", "warning index-missing-key"},
		"duplicate names differ by release": {Set{Generators: list + "," + list}, nil, "a a", "note release-differs…before Argo CD 3.2"},
	} {
		x := Expand(test.set, test.files)
		if got := Describe(x.Diagnostics); Names(x) != test.names || !Holds(got, test.want) {
			t.Errorf("%s: got %q and %s", name, Names(x), got)
		}
	}
}

func TestAPercentageCountsAnApplicationInItsFirstStepOnly(t *testing.T) {
	x := Expand(Set{Generators: "{list: {elements: [{name: a}, {name: b}, {name: c}, {name: d}]}}", Labels: "id: '{{.name}}'", More: `  strategy: {type: RollingSync,
    rollingSync: {steps: [{matchExpressions: [{key: id, operator: In, values: [a, b]}]}, {maxUpdate: 50%}]}}`}, nil)
	if step := x.Sets[0].Steps[1]; len(step.Applications) != 4 || step.MaxUpdate != 1 {
		t.Errorf("the second step takes %d, %d at a time", len(step.Applications), step.MaxUpdate)
	}
}

func TestOrdinaryInputIsWithinTheLimits(t *testing.T) {
	values := "source: {repoURL: r, chart: c, helm: {values: '" + strings.Repeat("x", 4096) + " {{.name}}'}}"
	for name, test := range map[string]struct {
		set            Set
		sets, clusters int
	}{
		"a case-insensitive class": {Set{Template: `{{regexReplaceAll "(?i)[^a-z0-9äöü]+" .name "-"}}`}, 1, 2000},
		"htpasswd":                 {Set{Source: `source: {repoURL: r, chart: '{{htpasswd "admin" .name}}{{bcrypt "same"}}'}`}, 1, 4},
		"large Helm values":        {Set{Source: values}, 15, 1000},
	} {
		var sets, fleet strings.Builder
		for i := range test.sets {
			test.set.Name, test.set.Generators = fmt.Sprint("set", i), "{clusters: {}}"
			sets.WriteString(test.set.String())
		}
		for i := range test.clusters {
			fleet.WriteString(Secret(fmt.Sprint("c", i), "env: prod"))
		}
		if x := Expand(Set{}, map[string]string{"appset.yaml": sets.String(), "clusters.yaml": fleet.String()}); api.HasErrors(x.Diagnostics) {
			t.Errorf("%s: %s", name, Describe(x.Diagnostics, api.CodeLimitExceeded))
		}
	}
}
