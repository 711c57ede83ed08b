package render_test

import (
	"fmt"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/render"
)

// typicalSet has no field that typing would drop, so the baseline can work on it as it is.
const typicalSet = `
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  template:
    metadata:
      name: '{{.nameNormalized}}-shop'
      labels: {env: '{{.metadata.labels.env}}', team: '{{index .metadata.labels "team-name"}}'}
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/deploy.git
        targetRevision: '{{index .metadata.annotations "example.com/revision" | default "main"}}'
        path: 'apps/shop/{{.metadata.labels.env}}'
        helm:
          releaseName: '{{.name | trunc 20}}'
          valueFiles: [values.yaml, 'values-{{.metadata.labels.region | lower}}.yaml']
      destination: {server: '{{.server}}', namespace: shop}
      syncPolicy: {automated: {prune: true}, syncOptions: [CreateNamespace=true]}
`

var base = template.New("base").Funcs(funcs.Argo())

// renderAsArgoCD copies the function table and parses anew for every string, and for every key of a map of labels.
func renderAsArgoCD(tb testing.TB, value any, params map[string]any, rendersKeys bool) any {
	switch value := value.(type) {
	case string:
		var output strings.Builder
		parsed := template.Must(template.Must(base.Clone()).Option("missingkey=error").Parse(value))
		if err := parsed.Execute(&output, params); err != nil {
			tb.Fatal(err)
		}
		return output.String()
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = renderAsArgoCD(tb, item, params, false)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, item := range value {
			if item = renderAsArgoCD(tb, item, params, key == "labels"); rendersKeys {
				key = renderAsArgoCD(tb, key, params, false).(string)
			}
			fields[key] = item
		}
		return fields
	}
	return value
}

func baseline(tb testing.TB, r *render.Renderer, fleet []map[string]any) (applications []map[string]any) {
	for _, params := range fleet {
		application := renderAsArgoCD(tb, r.Spec()["template"], params, false).(map[string]any)
		application["apiVersion"], application["kind"] = "argoproj.io/v1alpha1", "Application"
		metadata := application["metadata"].(map[string]any)
		metadata["namespace"], metadata["finalizers"] = "argocd", []any{render.ResourcesFinalizer}
		applications = append(applications, application)
	}
	return applications
}

func parseOnce(tb testing.TB, r *render.Renderer, fleet []map[string]any) (applications []map[string]any) {
	template := r.Template(firstGenerator)
	for _, params := range fleet {
		application, err := template.Render(params)
		if err != nil {
			tb.Fatal(err)
		}
		applications = append(applications, application)
	}
	return applications
}

func fleetOf(size int) (fleet []map[string]any) {
	for i := range size {
		fleet = append(fleet, goCluster(i))
	}
	return fleet
}

func TestOutputEqualsTheBaseline(t *testing.T) {
	r, fleet := rendererIn(t, workspace(typicalSet)), fleetOf(20)
	if diff := cmp.Diff(baseline(t, r, fleet), parseOnce(t, r, fleet)); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkRender renders 1,000 clusters, each time in a new workspace.
func BenchmarkRender(b *testing.B) {
	fleet := fleetOf(1000)
	measure := func(renderAll func(testing.TB, *render.Renderer, []map[string]any) []map[string]any) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				renderAll(b, rendererIn(b, workspace(typicalSet)), fleet)
			}
		}
	}
	b.Run("parse-once", measure(parseOnce))
	b.Run("baseline", measure(baseline))
}

func BenchmarkHeavyTemplate(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		fleet := fleetOf(size)
		b.Run(fmt.Sprintf("clusters=%d", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				parseOnce(b, rendererIn(b, workspace(heavySet)), fleet)
			}
		})
	}
}
