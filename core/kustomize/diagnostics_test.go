package kustomize_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

const (
	merging   = "configMapGenerator:\n- name: a\n  behavior: merge\n"
	baseWithA = "-- base/kustomization.yaml --\nconfigMapGenerator: [{name: a, literals: [A=1]}]\n"
	pod       = "{apiVersion: v1, kind: Pod, metadata: {name: web}}\n"
)

func TestFailuresHaveAPlaceAndAHint(t *testing.T) {
	for name, c := range map[string]struct{ archive, dir, want, hint string }{
		"an image that is no expression": {"resources: [p.yaml]\nimages: [{name: 'a(', newTag: b}]\n-- p.yaml --\n{kind: Pod, metadata: {name: p}, spec: {containers: [{image: a}]}}", "", "kustomization.yaml:2 invalid-image-name", "regular expression"},
		"no behavior":                    {"resources: [base]\nconfigMapGenerator:\n- name: a\n" + baseWithA, "", "kustomization.yaml:3 missing-behavior", "Add behavior: merge"},
		"base not listed":                {"-- app/kustomization.yaml --\n" + merging + baseWithA, "app", "app/kustomization.yaml:2 nothing-to-merge", "in base, which this build does not include"},
		"base beside it":                 {"resources: [base, app]\n-- app/kustomization.yaml --\n" + merging + baseWithA, "", "app/kustomization.yaml:2 nothing-to-merge", "sees only what it lists"},
		"made further down":              {merging + "- name: a", "", "kustomization.yaml:2 nothing-to-merge", "further down"},
		"made as a Secret":               {merging + "secretGenerator: [{name: a}]", "", "kustomization.yaml:2 nothing-to-merge", "a is a Secret"},
		"made nowhere":                   {merging, "", "kustomization.yaml:2 nothing-to-merge", "remove behavior"},
		"repeated key":                   {"configMapGenerator:\n- name: a\n  envs: [a.env]\n  literals: [A=2]\n-- a.env --\nA=1", "", "kustomization.yaml:4 repeated-generator-key", "only once"},
		"misspelt resource":              {"resources: [base]\n-- base/kustomization.yaml --\nresources:\n- pods.yaml\n-- base/pod.yaml --\n" + pod, "", "base/kustomization.yaml:2 missing-file", `"pod.yaml"`},
		"missing component":              {"namePrefix: a\ncomponents: [gone]", "", "kustomization.yaml:2 missing-file", "no gone"},
		"missing patch":                  {"patches:\n- target: {}\n  path: gone.yaml", "", "kustomization.yaml:3 missing-file", "no gone.yaml"},
		"missing settings":               {"namePrefix: a\nconfigurations: [gone.yaml]", "", "kustomization.yaml:2 missing-file", "no gone.yaml"},
		"pattern":                        {"configMapGenerator:\n- name: a\n  files: ['*.conf']", "", "kustomization.yaml:3 missing-file", "patterns"},
		"folder as a file":               {"configMapGenerator:\n- name: a\n  files: [conf]\n-- conf/a --\n", "", "kustomization.yaml:3 missing-file", "is a folder"},
		"two equals signs":               {"configMapGenerator:\n- name: a\n  files: [a=b=c]", "", "kustomization.yaml:3 invalid-generator-source", "KEY=PATH"},
		"resource above":                 {"-- app/kustomization.yaml --\nresources:\n- ../pod.yaml\n-- pod.yaml --\n" + pod, "app", "app/kustomization.yaml:2 file-outside-root", "own folder"},
		"broken resource":                {"resources: [a.yaml]\n-- a.yaml --\nkind: Pod\nmetadata:\n\tname: a", "", "a.yaml:3 kustomize-failed", "tabs"},
		"nameless resource":              {"resources: [a.yaml]\n-- a.yaml --\n" + pod + "---\nkind: Pod", "", "a.yaml:3 kustomize-failed", "metadata.name"},
		"broken base":                    {"resources: [base]\n-- base/kustomization.yaml --\nresources: []\nnamePrefix: a: b", "", "base/kustomization.yaml:2 invalid-kustomization", "quote"},
		"literal as a map":               {"configMapGenerator:\n- name: a\n  literals:\n  - A=1\n  - B: 2", "", "kustomization.yaml:5 invalid-kustomization", "KEY=VALUE"},
		"folder without one":             {"resources:\n- base\n-- base/kustomisation.yaml --\n", "", "kustomization.yaml:2 no-kustomization", "Rename kustomisation.yaml"},
		"top of a repository":            {baseWithA, "", ". no-kustomization", "in base"},
		"no such folder":                 {baseWithA, "gone", " no-kustomization", "Name the folder"},
		"component as a base":            {"resources:\n- c\n-- c/kustomization.yaml --\nkind: Component\nnamePrefix: a", "", "kustomization.yaml:2 invalid-kustomization", "under components"},
		"cycle":                          {"-- a/kustomization.yaml --\nresources: [../b]\n-- b/kustomization.yaml --\nresources:\n- ../a", "a", "b/kustomization.yaml:2 kustomization-cycle", "cannot list itself"},
		"resource twice":                 {"resources:\n- a.yaml\n- b.yaml\n-- a.yaml --\n" + pod + "-- b.yaml --\n" + pod, "", "kustomization.yaml:3 repeated-resource", "twice"},
		"patch with a suffix":            {"resources: [base]\npatches:\n- patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a-89g4tffbfk}}'\n" + baseWithA, "", "kustomization.yaml:3 kustomize-patch-failed", "Name the target a,"},
	} {
		t.Run(name, func(t *testing.T) {
			result, diagnostics := kustomize.Build.Run(treeOf(c.archive), kustomize.Options{Dir: c.dir})
			if result != nil || !slices.Equal(summaries(diagnostics), []string{c.want}) || !strings.Contains(diagnostics[0].Hint, c.hint) {
				t.Errorf("got %#v, want %s with %q", diagnostics, c.want, c.hint)
			}
		})
	}
}

func TestWarningsWhereKustomizeIsSilent(t *testing.T) {
	const env = "configMapGenerator: [{name: a, envs: [a.env]}]\n-- a.env --\n"
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"quotes":           {env + "A=1\nB=\"two\"\nC='3'", []string{"a.env:2 env-quotes-kept", "a.env:3 env-quotes-kept"}},
		"comments":         {env + "A=1 # one\nB=2 #two", []string{"a.env:1 env-comment-kept", "a.env:2 env-comment-kept"}},
		"harmless values":  {env + "A=#fff\nB=a#b\nC=it's\nD=\"a\" and \"b\"\nE=C:\\\nF={\"a\": 1}", nil},
		"several lines":    {env + "A=\"one\ntwo words\"\nB=2", []string{"a.env:1 env-multiline-value"}},
		"a certificate":    {env + "A=-----BEGIN X-----\nab/c=\n-----END X-----", []string{"a.env:1 env-multiline-value"}},
		"export":           {env + "A=1\nexport B=2", []string{"a.env:2 invalid-config-key"}},
		"unknown behavior": {"configMapGenerator:\n- name: a\n  behavior: add", []string{"kustomization.yaml:3 unknown-behavior"}},
		"too large":        {"configMapGenerator: [{name: a, files: [big]}]\n-- big --\n" + strings.Repeat("x", 1<<20), []string{"kustomization.yaml:1 config-too-large"}},
		"at the limit":     {"configMapGenerator: [{name: a, files: [big]}]\n-- big --\n" + strings.Repeat("x", 1<<20-1), nil},
		"half of TLS":      {"secretGenerator:\n- name: a\n  type: kubernetes.io/tls\n  literals: [tls.crt=x]", []string{"kustomization.yaml:3 secret-key-missing"}},
		"lost settings": {
			"secretGenerator:\n- {name: a, type: example.com/a, options: {immutable: true}}\n- {name: a, behavior: merge}",
			[]string{"kustomization.yaml:3 immutable-lost", "kustomization.yaml:3 secret-type-lost"},
		},
		"a file replaced": {
			"configMapGenerator:\n- {name: a, files: [f=one]}\n- {name: a, behavior: merge, files: [f=two]}\n-- one --\na\nb\n-- two --\nb",
			[]string{"kustomization.yaml:3 merge-replaces-file"},
		},
		"a component wins": {
			"resources: [base]\ncomponents: [c]\n" + merging + "  literals: [B=2]\n" + baseWithA + "-- c/kustomization.yaml --\nkind: Component\n" + merging + "  literals: [A=3, B=3]",
			[]string{"kustomization.yaml:6 component-overrides-overlay"},
		},
		"deprecated fields": {
			"bases: [base]\nvars: [{name: A, objref: {apiVersion: v1, kind: ConfigMap, name: a}}]\n" + baseWithA,
			[]string{" kustomize-remark", "kustomization.yaml:1 deprecated-kustomize-field", "kustomization.yaml:2 deprecated-kustomize-field"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, diagnostics := kustomize.Explain.Run(treeOf(c.archive), kustomize.Options{})
			if difference := cmp.Diff(c.want, summaries(diagnostics)); difference != "" {
				t.Error(difference)
			}
		})
	}
}

func TestOneFixCreatesAllMissingFiles(t *testing.T) {
	w := treeOf(`-- app/kustomization.yaml --
resources: [../base, web.yaml]
components: [../tracing]
patches: [{path: more.yaml, target: {kind: Pod}}]
configMapGenerator: [{name: a, files: [key=app.conf], envs: [a.env, b.env, c.env]}]
-- app/a.env --
A=1`)
	options := kustomize.Options{Dir: "app"}
	_, diagnostics := kustomize.Build.Run(w, options)
	if len(diagnostics) != 1 || diagnostics[0].Fix == nil || diagnostics[0].Fix.Title != "Create the 7 missing files" {
		t.Fatalf("got %+v", diagnostics)
	}
	for _, edit := range diagnostics[0].Fix.Edits {
		w.Put(api.File{Name: edit.File, Text: edit.Text})
	}
	if built, diagnostics := kustomize.Build.Run(w, options); len(diagnostics) > 0 || !strings.Contains(built.YAML, "key: |") {
		t.Errorf("after the fix: %+v", diagnostics)
	}
}

func TestNoFileIsCreatedForATypoOrASecretsValue(t *testing.T) {
	for _, archive := range []string{"resources: [pods.yaml]\n-- pod.yaml --\n" + pod, "secretGenerator: [{name: a, files: [password=hunter2]}]"} {
		if _, diagnostics := kustomize.Build.Run(treeOf(archive), kustomize.Options{}); len(diagnostics) != 1 || diagnostics[0].Fix != nil {
			t.Errorf("%s: got %+v", archive, diagnostics)
		}
	}
}
