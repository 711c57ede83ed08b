package kustomize_test

import (
	"fmt"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// fourLayers is half Deployments and half generated ConfigMaps. Each layer above the base merges into a fifth of them.
func fourLayers(resources int) []api.File {
	merges := func(key string) string {
		return "configMapGenerator:\n" + repeated(resources/10, func(i int) string {
			return fmt.Sprintf("- {name: config-%d, behavior: merge, literals: [LEVEL=%s, %[2]s=on]}\n", i, key)
		})
	}
	return filesOf("resources: [region]\ncomponents: [tracing]\nnamePrefix: prod-\n" + merges("prod") +
		"patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: config-0}, data: {LEVEL: patched}}'}]\n" +
		"-- tracing/kustomization.yaml --\nkind: Component\n" + merges("tracing") +
		"-- region/kustomization.yaml --\nresources: [../base]\nnamespace: shop\n" + merges("region") +
		"-- base/kustomization.yaml --\nresources: [apps.yaml]\nconfigMapGenerator:\n" +
		repeated(resources/2, func(i int) string {
			return fmt.Sprintf("- {name: config-%d, literals: [LEVEL=info, INDEX=%[1]d]}\n", i)
		}) +
		"-- base/apps.yaml --\n" +
		repeated(resources/2, func(i int) string { return "---\n" + deployment(fmt.Sprint("app-", i), fmt.Sprint("config-", i)) }))
}

func benchmark[O, R any](b *testing.B, op api.Op[O, R]) {
	for _, resources := range []int{20, 200} {
		b.Run(fmt.Sprint("resources=", resources), func(b *testing.B) {
			files := fourLayers(resources)
			b.ReportAllocs()
			for b.Loop() {
				w := api.NewWorkspace(api.Limits{}, files...)
				w.Before().SetFiles(files)
				if _, diagnostics := op.Run(w, *new(O)); api.HasErrors(diagnostics) {
					b.Fatal(diagnostics)
				}
			}
		})
	}
}

func BenchmarkBuild(b *testing.B)   { benchmark(b, kustomize.Build) }
func BenchmarkExplain(b *testing.B) { benchmark(b, kustomize.Explain) }
func BenchmarkDiff(b *testing.B)    { benchmark(b, kustomize.Diff) }
