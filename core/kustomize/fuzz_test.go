package kustomize_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// FuzzExplain checks that watching a build changes nothing in it.
func FuzzExplain(f *testing.F) {
	outside(f)
	transport := http.DefaultTransport
	f.Cleanup(func() { http.DefaultTransport = transport })
	kustomize.RefuseNetwork()
	f.Add("resources: [base]\nnamePrefix: p-\n" + merging + "  envs: [a.env]\n" + baseWithA + "-- a.env --\nA=\"1\nB=2\" # c")
	f.Add("resources: [a.yaml]\nsecretGenerator: [{name: c, literals: [A=1]}]\n-- a.yaml --\n" + deployment("a", "c"))
	f.Add("resources: [a.yaml]\npatches: [{target: {name: a}, patch: '[{\"op\": \"remove\", \"path\": \"/data\"}]'}]\n" + merging +
		"-- a.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {A: b}}")
	f.Fuzz(func(t *testing.T, archive string) {
		if strings.Contains(archive, "-- --") {
			t.Skip("txtar panics on a marker with no name")
		}
		w, options := treeOf(archive), kustomize.Options{ShowSecrets: true, SkipExternal: true}
		built, diagnostics := kustomize.Build.Run(w, options)
		explanation, more := kustomize.Explain.Run(w, options)
		if slices.ContainsFunc(append(diagnostics, more...), func(d api.Diagnostic) bool { return d.Code == api.CodeInternalError }) {
			t.Fatalf("%#v %#v", diagnostics, more)
		}
		if (built == nil) != api.HasErrors(more) || built != nil && built.YAML != explanation.YAML {
			t.Fatalf("Build gives %v %v, and Explain %v %v", built, diagnostics, explanation, more)
		}
	})
}
