package kustomize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

func TestEveryKindOfStepIsPlaced(t *testing.T) {
	got := explained(t, `
resources: [base]
generators: [generator.yaml]
patches:
- target: {kind: ConfigMap}
  patch: |
    - op: remove
      path: /data/B
- patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a}
    data:
      C: patched
replacements:
- source: {kind: ConfigMap}
  targets:
  - select: {kind: ConfigMap}
    fieldPaths: [data.A]
-- generator.yaml --
apiVersion: builtin
kind: ConfigMapGenerator
metadata: {name: a}
behavior: merge
literals: [A=1, C=3]
-- base/kustomization.yaml --
resources: [a.yaml]
namePrefix: p-
-- base/a.yaml --
apiVersion: v1
kind: ConfigMap
metadata: {name: a}
data:
  A: "1"
  B: y
`, kustomize.Options{}).Generated[0]
	var story []string
	for _, key := range got.Keys {
		for _, event := range key.History {
			story = append(story, fmt.Sprintf("%s %s %s %v %s", key.Name, got.Steps[event.Step].Action, event.Effect, event.Value, line(event.At)))
		}
	}
	want := []string{
		"A resource set &{1 false false} base/a.yaml:5",
		"A merge repeats &{1 false false} generator.yaml:5",
		"A replacement overrides &{p-a false false} kustomization.yaml:18",
		"B resource set &{y false false} base/a.yaml:6",
		"B patch drops <nil> kustomization.yaml:7",
		"C merge set &{3 false false} generator.yaml:5",
		"C patch overrides &{patched false false} kustomization.yaml:13",
	}
	if difference := cmp.Diff(want, story); difference != "" {
		t.Error(difference)
	}
}

func TestWhyAReferenceIsNotRewritten(t *testing.T) {
	const generating = "resources: [a.yaml]\nconfigMapGenerator: [{name: settings}]\n-- a.yaml --\n"
	base := func(prefix string) string {
		return "-- " + prefix + "/kustomization.yaml --\nnamePrefix: " + prefix + "-\nconfigMapGenerator: [{name: settings}]\n"
	}
	for name, c := range map[string]struct{ archive, outcome, related string }{
		"namespace of a base": {
			"resources: [base]\nconfigMapGenerator: [{name: settings}]\n-- base/kustomization.yaml --\nresources: [a.yaml]\nnamespace: shop\n-- base/a.yaml --\n" + deployment("a", "settings"),
			"other-namespace", "base/kustomization.yaml:2",
		},
		"two candidates": {
			"resources: [x, z, w]\n" + base("x") + base("z") + "-- w/kustomization.yaml --\nnamePrefix: w-\nresources: [a.yaml]\n-- w/a.yaml --\n" + deployment("a", "settings"),
			"two-candidates", "x/kustomization.yaml:2",
		},
		"custom resource": {generating + "{apiVersion: example.com/v1, kind: Release, metadata: {name: a}, spec: {valuesFrom: [{kind: ConfigMap, name: settings}]}}", "unknown-field", ""},
		"wrong kind":      {generating + strings.Replace(deployment("a", "settings"), "configMapRef", "secretRef", 1), "other-kind", ""},
		"misspelt":        {generating + deployment("a", "setings"), "similar-name", ""},
		"an old suffix":   {generating + deployment("a", "settings-89g4tffbfk"), "similar-name", ""},
		"an argument":     {generating + "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: settings, args: [--from=settings]}]}}", "plain-text", ""},
	} {
		t.Run(name, func(t *testing.T) {
			references := explained(t, c.archive, kustomize.Options{}).Generated[0].References
			if len(references) != 1 || string(references[0].Outcome) != c.outcome {
				t.Fatalf("got %+v, want %s", references, c.outcome)
			}
			r := references[0]
			if c.related != "" && line(r.Related[0].Position) != c.related {
				t.Errorf("it points at %+v, want %s", r.Related, c.related)
			}
			if r.Snippet != "" {
				fixed := explained(t, "configurations: [names.yaml]\n"+c.archive+"\n-- names.yaml --\n"+r.Snippet, kustomize.Options{})
				if r := fixed.Generated[0].References[0]; !r.Works() {
					t.Errorf("with the offered configuration: %+v", r)
				}
			}
		})
	}
}

func TestNamesakesAreNotReferences(t *testing.T) {
	got := explained(t, `
resources: [a.yaml]
configMapGenerator: [{name: web}]
-- a.yaml --
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  serviceAccountName: web
  containers: [{name: web, image: example/web, args: [web], volumeMounts: [{name: web, mountPath: /web}]}]
  volumes: [{name: web, configMap: {name: web, items: [{key: web, path: web}]}}]
`, kustomize.Options{}).Generated[0].References
	if len(got) != 1 || got[0].Path != "spec.volumes[web].configMap.name" {
		t.Errorf("got %+v", got)
	}
}

func TestAKeptWorkspaceRebuildsOnlyWhatChanged(t *testing.T) {
	w, options := treeOf("-- app/kustomization.yaml --\nresources: [../base]\n"+baseWithA), kustomize.Options{Dir: "app"}
	first, _ := kustomize.Explain.Run(w, options)
	w.Put(api.File{Name: "other/kustomization.yaml", Text: "namePrefix: a"})
	if again, _ := kustomize.Explain.Run(w, options); again != first {
		t.Error("an edit elsewhere rebuilt the overlay")
	}
	for _, edit := range []api.File{
		{Name: "base/kustomization.yaml", Text: "configMapGenerator: [{name: a, files: [late]}]"},
		{Name: "base/late", Text: "here now"},
		{Name: "base/Kustomization", Text: "namePrefix: a"},
	} {
		w.Put(edit)
		kept, keptDiagnostics := kustomize.Explain.Run(w, options)
		fresh, freshDiagnostics := kustomize.Explain.Run(api.NewWorkspace(api.Limits{}, w.Files()...), options)
		if difference := cmp.Diff(fresh, kept) + cmp.Diff(freshDiagnostics, keptDiagnostics); difference != "" {
			t.Errorf("after %s: %s", edit.Name, difference)
		}
	}
}
