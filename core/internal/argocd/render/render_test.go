package render_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
)

var firstGenerator = []any{"spec", "generators", 0, "clusters"}

func rendererIn(tb testing.TB, w *api.Workspace) *render.Renderer {
	tb.Helper()
	objects, diagnostics := manifest.ReadAll(w)
	if len(objects) != 1 {
		tb.Fatalf("cannot read the ApplicationSet: %v", diagnostics)
	}
	return render.NewSession(w).Renderer(objects[0], "argocd")
}

func workspace(text string) *api.Workspace {
	return api.NewWorkspace(api.Limits{}, api.File{Name: "set.yaml", Text: text})
}

func goCluster(i int) map[string]any {
	name := fmt.Sprintf("prod-%d", i)
	return map[string]any{
		"name": name, "nameNormalized": name, "server": "https://" + name + ".example.com", "project": "",
		"metadata": map[string]any{
			"labels":      map[string]string{"env": "prod", "region": "eu", "team-name": "shop", "app.tier": "web"},
			"annotations": map[string]string{"example.com/revision": "v4"},
		},
	}
}

func encoded(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestMutationReachesLaterFieldsButNotTheCaller(t *testing.T) {
	template := rendererIn(t, workspace(`
spec:
  goTemplate: true
  template:
    metadata: {name: '{{$_ := set .config "added" "yes"}}{{sortAlpha .zones | first}}'}
    spec: {project: '{{.config.added}}', destination: {}}`)).Template(firstGenerator)
	params := map[string]any{"config": map[string]any{}, "zones": []string{"b", "a"}}
	application, err := template.Render(params)
	if err != nil || manifest.Get(application, "spec", "project") != "yes" {
		t.Errorf("got %v, %v", application, err)
	}
	if got := encoded(params); got != `{"config":{},"zones":["b","a"]}` {
		t.Errorf("the parameters became %s", got)
	}
}

func TestAFieldThatRendersToNothingIsLeftOut(t *testing.T) {
	application, err := rendererIn(t, workspace(`
spec:
  template:
    metadata: {name: a, namespace: '{{name}}', labels: {kept: '{{blank}}'}}
    spec: {project: '{{blank}}', destination: {name: '{{blank}}'}}`)).Template(firstGenerator).Render(map[string]any{"blank": "", "name": "n"})
	const want = `{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"finalizers":["resources-finalizer.argocd.argoproj.io"],` +
		`"labels":{"kept":""},"name":"a","namespace":"argocd"},"spec":{"destination":{},"project":""}}`
	if got := encoded(application); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestGeneratorKeepsValuesThatNeedItsOwnParameters(t *testing.T) {
	r := rendererIn(t, workspace(`
spec:
  goTemplate: true
  generators:
    - matrix:
        generators:
          - list: {}
          - clusters:
              selector: {matchLabels: {'{{.app}}': '{{.gone}}'}}
              values: {first: '{{.app}}', own: '{{.name}}', mixed: '{{.app}}-{{.name}}', '{{.app}}': key}`))
	path := []any{"spec", "generators", 0, "matrix", "generators", 1}
	rendered, err := r.Generator(manifest.Get(r.Spec(), path[1:]...).(map[string]any), map[string]any{"app": "shop"}, path)
	want := map[string]any{"clusters": map[string]any{
		"selector": map[string]any{"matchLabels": map[string]any{"shop": "<no value>"}},
		"values":   map[string]any{"first": "shop", "own": "{{.name}}", "mixed": "{{.app}}-{{.name}}", "{{.app}}": "key"},
	}}
	if diff := cmp.Diff(want, rendered); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestExplainAndReads(t *testing.T) {
	r := rendererIn(t, workspace(`
spec:
  goTemplate: true
  generators:
    - list: {elements: [{unread: '{{.never}}'}]}
      clusters: {template: {spec: {destination: {namespace: own}}}}
  template:
    metadata: {name: '{{.name}}-web', labels: {'{{.metadata.labels.env}}': fixed}}
    spec: {project: p, destination: {namespace: base}}
  templatePatch: |
    spec:
      destination:
        server: {{.server}}`))
	var got []string
	for _, f := range r.Template(firstGenerator).Explain(goCluster(1)) {
		got = append(got, fmt.Sprintf("%s=%s %s %v", f.Path, f.Value, f.Expression, f.Source))
	}
	for _, reference := range r.Reads() {
		got = append(got, strings.Join(reference.Keys, "/"))
	}
	want := []string{
		"metadata.name=prod-1-web {{.name}}-web [spec template metadata name]",
		"metadata.namespace=argocd  []",
		"metadata.labels.prod=fixed  [spec template metadata labels {{.metadata.labels.env}}]",
		"metadata.finalizers[0]=resources-finalizer.argocd.argoproj.io  []",
		"spec.destination.server=https://prod-1.example.com {{.server}} [spec templatePatch]",
		"spec.destination.namespace=own  [spec generators 0 clusters template spec destination namespace]",
		"spec.project=p  [spec template spec project]",
		"metadata/labels/env", "name", "server",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNormalizeSteps(t *testing.T) {
	want := []render.Change{{"_", "", "trimmed"}, {"M", "m", "lower-cased"}, {"y", "y", ""}, {"é_", "--", "replaced"}, {"a.b", "a.b", ""}, {"!", "", "trimmed"}}
	if diff := cmp.Diff(want, render.NormalizeSteps("_Myé_a.b!")); diff != "" {
		t.Error(diff)
	}
	for _, name := range []string{"", "--", "İK\xff", strings.Repeat("é", 250) + "a__b_c"} {
		var from, to string
		for _, change := range render.NormalizeSteps(name) {
			from, to = from+change.From, to+change.To
		}
		if from != name || to != funcs.Normalize(name) {
			t.Errorf("the steps of %q make %q into %q", name, from, to)
		}
	}
}

func TestAKeptWorkspaceSpendsAsAFreshOne(t *testing.T) {
	w := api.NewWorkspace(api.Limits{TemplateWork: 100_000}, api.File{Name: "set.yaml", Text: heavySet})
	var rendered [2]int
	for round := range rendered {
		template := rendererIn(t, w).Template(firstGenerator)
		for ; rendered[round] < 10_000; rendered[round]++ {
			if _, err := template.Render(goCluster(rendered[round])); err != nil {
				if _, refused := errors.AsType[*budget.Refusal](err); !refused {
					t.Fatal(err)
				}
				if template.Explain(goCluster(0)) == nil {
					t.Error("an explanation must not depend on what the request spent")
				}
				break
			}
		}
	}
	if rendered[0] != rendered[1] || rendered[0] == 0 || rendered[0] == 10_000 {
		t.Errorf("rendered %v before the refusal", rendered)
	}
}

const heavySet = `
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  template:
    metadata:
      name: '{{.name | normalize | trunc 40 | trimSuffix "-"}}-{{.server | sha256sum | trunc 8}}'
      labels: {region: '{{index .metadata.labels "region" | default "none" | slugify}}'}
    spec:
      project: '{{if eq .metadata.labels.env "prod"}}live{{else}}test{{end}}'
      source:
        repoURL: https://git.example.com/charts.git
        path: '{{regexReplaceAll "-[0-9]+$" .name ""}}'
        helm:
          values: |
            {{- $own := dict "name" .name "server" .server}}
            cluster: {{merge $own (dict "tier" "core") | toJson}}
            labels: {{toYaml .metadata.labels | nindent 2}}
            {{- range $key, $value := .metadata.labels}}
            {{$key | replace "." "_"}}: {{$value | quote}}
            {{- end}}
      destination: {server: '{{.server}}'}
  templatePatch: |
    metadata:
      annotations:
        {{- range $key, $value := .metadata.annotations}}
        {{$key}}: {{printf "%s-%s" $value $.name | quote}}
        {{- end}}
    {{- if semverCompare ">=1.28" "v1.30.1"}}
    spec:
      syncPolicy: {automated: {prune: true}, syncOptions: [CreateNamespace=true]}
    {{- end}}
`

func TestALargeFleetFitsTheBudget(t *testing.T) {
	template, members := rendererIn(t, workspace(heavySet)).Template(firstGenerator), make([]map[string]any, 10_000)
	for i := range members {
		members[i] = goCluster(i)
		if _, err := template.Render(members[i]); err != nil {
			t.Fatalf("cluster %d: %v", i, err)
		}
	}
	const flatList = `{{$names := list}}{{$byName := dict}}{{range .clusters}}{{$names = append $names .name}}{{$_ := set $byName .name .server}}` +
		`{{.name | quote}}: {{toYaml .metadata.labels | nindent 2}}{{end}}{{uniq $names | join ","}}{{toYaml $byName}}{{toYaml .clusters}}`
	if _, err := rendererIn(t, workspace(heavySet)).Text(flatList, map[string]any{"clusters": members}, nil); err != nil {
		t.Errorf("one flatList: %v", err)
	}
}

func TestOutputIsLimited(t *testing.T) {
	for name, field := range map[string]string{"copied": strings.Repeat("x", 100_000), "rendered": strings.Repeat("{{name}}", 20_000)} {
		template := rendererIn(t, workspace("spec: {template: {spec: {project: '"+field+"'}}}")).Template(firstGenerator)
		var err error
		for i := 0; i < 10_000 && err == nil; i++ {
			_, err = template.Render(goCluster(i))
		}
		if _, refused := errors.AsType[*budget.Refusal](err); !refused {
			t.Errorf("a gigabyte of %s text gave %v", name, err)
		}
	}
}
