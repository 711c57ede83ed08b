package schema_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"dario.cat/mergo"
	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/argocd/schema/schematest"
	"github.com/genscope/genscope/core/internal/manifest"
)

func convert[T any](t *testing.T, value any, target T) T {
	t.Helper()
	if err := schematest.Convert(value, target); err != nil {
		t.Fatal(err)
	}
	return target
}

func TestReadAndFillAgreeWithStructsAndMergo(t *testing.T) {
	random, goType := rand.New(rand.NewPCG(1, 2)), schematest.GoType(schema.Template)
	for range 1000 {
		var read, structs [2]any
		for i := range read {
			written := schematest.Random(random, schema.Template).(map[string]any)
			read[i], _ = schema.Template.Read(written)
			structs[i] = convert(t, written, reflect.New(goType).Interface())
			if diff := cmp.Diff(convert(t, structs[i], new(any)), convert(t, read[i], new(any))); diff != "" {
				t.Fatalf("Read(%v):\n%s", written, diff)
			}
		}
		if err := mergo.Merge(structs[0], structs[1]); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(convert(t, structs[0], new(any)), convert(t, schema.Template.Fill(read[0], read[1]), new(any))); diff != "" {
			t.Fatalf("Fill(%v, %v):\n%s", read[0], read[1], diff)
		}
	}
}

func TestReadReportsWhatDoesNotFit(t *testing.T) {
	written, err := manifest.Decode(`
spec:
  goTemplate: "yes"
  generators:
    - git: {repoURL: r, Revision: main}
    - matrix: {generators: [{matrix: {generators: [{Git: {}}]}}]}
  syncPolicy: {applicationsSync: never}
  template: {metadata: {labels: {wave: 1}}, spec: {project: p, destination: {}}}`, api.Limits{YAMLNodes: 100})
	if err != nil {
		t.Fatal(err)
	}
	typed, problems := schema.ApplicationSet.Read(written.(map[string]any))
	var got []string
	for _, problem := range problems {
		got = append(got, fmt.Sprint([]string{"unknown", "missing", "type", "choice"}[problem.Fault], " ", manifest.Path(problem.Path).String()))
	}
	want := []string{
		"type spec.goTemplate", "unknown spec.generators[0].git.Revision", "missing spec.generators[0].git.revision",
		"type spec.template.metadata.labels.wave", "choice spec.syncPolicy.applicationsSync",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if manifest.Get(typed, "spec", "generators", 1, "matrix", "generators", 0, "matrix", "generators", 0, "git") == nil {
		t.Error("a nested matrix is decoded by the controller, which ignores case")
	}
}
