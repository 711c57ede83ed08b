package appset_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

func benchFleet(clusters int) string {
	var text strings.Builder
	for i := range clusters {
		fmt.Fprintf(&text, `---
apiVersion: v1
kind: Secret
metadata:
  name: cluster-%[1]d
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: %[2]s
    region: region-%[3]d
    id: c%[1]d
  annotations:
    revision: v1.%[3]d.0
stringData:
  name: Fleet_%[1]d
  server: https://c%[1]d.example.com
  config: '{"bearerToken":"not-a-real-token"}'
`, i, []string{"prod", "staging", "dev"}[i%3], i%11)
	}
	return text.String()
}

func benchSet(name, generators string, goTemplate bool) string {
	text := fmt.Sprintf(`---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: %[1]s, namespace: argocd}
spec:
  goTemplate: %[3]t
  generators: [%[2]s]
  template:
    metadata:
      name: '%[1]s-{{.nameNormalized}}-{{.values.part}}'
      labels: {region: '{{.metadata.labels.region}}'}
    spec:
      project: default
      source: {repoURL: https://git.example.com/web.git, targetRevision: '{{.metadata.annotations.revision}}', path: 'envs/{{.metadata.labels.env}}'}
      destination: {server: '{{.server}}', namespace: web}
`, name, generators, goTemplate)
	if !goTemplate {
		return strings.ReplaceAll(text, "{{.", "{{")
	}
	return text
}

const everyCluster = `{clusters: {selector: {matchExpressions: [{key: env, operator: Exists}]}, values: {part: web}}}`

func twelveChildMerge() string {
	children := []string{everyCluster}
	for region := range 11 {
		children = append(children, fmt.Sprintf(`{clusters: {selector: {matchLabels: {region: region-%d}}, values: {part: r%[1]d}}}`, region))
	}
	return `{merge: {mergeKeys: [server], generators: [` + strings.Join(children, ", ") + `]}}`
}

func benchExpand(b *testing.B, w *api.Workspace, settings appset.Settings, want int) {
	result, diagnostics := appset.Expand.Run(w, appset.Options{Settings: settings})
	if len(diagnostics) > 0 || result.Total != want {
		b.Fatalf("want %d Applications and no diagnostics, got %v", want, diagnostics)
	}
}

// BenchmarkExpand is a whole request, from text to Applications.
func BenchmarkExpand(b *testing.B) {
	for _, clusters := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("clusters=%d", clusters), func(b *testing.B) {
			file := api.File{Name: "all.yaml", Text: benchFleet(clusters) + benchSet("web", everyCluster, true)}
			b.ReportAllocs()
			for b.Loop() {
				benchExpand(b, api.NewWorkspace(api.Limits{}, file), appset.Settings{}, clusters)
			}
		})
	}
}

// BenchmarkMatrix pairs each cluster with its own file, which a naive search makes quadratic.
func BenchmarkMatrix(b *testing.B) {
	const matrix = `{matrix: {generators: [` + everyCluster + `, {git: {repoURL: r, revision: main, files: [{path: '*/{{.metadata.labels.id}}.yaml'}]}}]}}`
	for _, clusters := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("applications=%d", clusters), func(b *testing.B) {
			files := []api.File{{Name: "all.yaml", Text: benchFleet(clusters) + benchSet("web", matrix, true)}}
			for i := range clusters {
				files = append(files, api.File{Name: fmt.Sprintf("config/c%d.yaml", i), Text: fmt.Sprintf("replicas: %d\n", i), Role: api.RoleAsset})
			}
			b.ReportAllocs()
			for b.Loop() {
				benchExpand(b, api.NewWorkspace(api.Limits{}, files...), appset.Settings{Repositories: []appset.Repository{{URL: "r", Folder: "."}}}, clusters)
			}
		})
	}
}

// BenchmarkKeystroke is what the page asks after each edit to one ApplicationSet: the summary, and a screen of the
// cluster table, both as JSON.
func BenchmarkKeystroke(b *testing.B) {
	var others strings.Builder
	for i := range 49 {
		others.WriteString(benchSet(fmt.Sprintf("addon%d", i), twelveChildMerge(), false))
	}
	engine := api.NewEngine(appset.Operations())
	for _, test := range []struct {
		name, edited, others string
		clusters             int
	}{
		{"clusters=100", benchSet("web", everyCluster, true), "", 100},
		{"clusters=1000", benchSet("web", everyCluster, true), "", 1000},
		{"merge/clusters=1000", benchSet("web", twelveChildMerge(), false), "", 1000},
		{"sets=50/clusters=100", benchSet("web", everyCluster, true), others.String(), 100},
	} {
		b.Run(test.name, func(b *testing.B) {
			w := api.NewWorkspace(api.Limits{}, api.File{Name: "clusters.yaml", Text: benchFleet(test.clusters)}, api.File{Name: "others.yaml", Text: test.others})
			edit := func(n int) {
				w.Put(api.File{Name: "appset.yaml", Text: strings.Replace(test.edited, "namespace: web", fmt.Sprintf("namespace: web%d", n), 1)})
				for _, op := range []string{"appset", "appset.match"} {
					if response := engine.Run(w, op, json.RawMessage(`{"range":{"limit":40}}`)); len(response.Diagnostics) > 0 || response.JSON() == nil {
						b.Fatal(response.Diagnostics)
					}
				}
			}
			edit(0)
			b.ReportAllocs()
			for n := 1; b.Loop(); n++ {
				edit(n)
			}
		})
	}
}
