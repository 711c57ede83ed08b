package kustomize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

func TestTreesPastALimitAreRefused(t *testing.T) {
	const thing = "apiVersion: v1\nkind: Thing\nmetadata: {name: a}\n"
	resource := func(body string) string { return "resources: [a.yaml]\n-- a.yaml --\n" + thing + body }
	with := func(settings string) string { return settings + "\n" + resource("spec: {a: {b: c}}") }
	aliases := "a0: &a0 [x, x]\n" + repeated(40, func(i int) string { return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i) })
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	pod := func(i int) string { return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: p%d}}", i) }

	for name, archive := range map[string]string{
		"aliases in a resource":      resource(aliases),
		"aliases in a kustomization": aliases,
		"aliases in a patch":         with(fmt.Sprintf("patches: [{patch: %q}]", thing+aliases)),
		"aliases in a patch file":    with("patches: [{path: p.yaml}]") + "\n-- p.yaml --\n" + thing + aliases,
		"aliases in a plugin":        fmt.Sprintf("transformers: [%q]", thing+aliases),
		"an anchor in itself":        resource("spec: &a {b: *a}"),
		"a deep resource":            resource("spec: " + deep),
		"a deep patch":               with(fmt.Sprintf("patchesStrategicMerge: [%q]", thing+"spec: "+deep)),
		"a wide map":                 resource("spec:\n" + repeated(30_000, func(i int) string { return fmt.Sprintf("  k%d: v\n", i) })),
		"a long env file":            "configMapGenerator: [{name: a, envs: [a.env]}]\n-- a.env --\n" + repeated(30_000, func(i int) string { return fmt.Sprintf("K%d=v\n", i) }),
		"many documents":             resource(repeated(4000, func(i int) string { return "---\n" + pod(i) + "\n" })),
		"a long List":                resource("---\nkind: List\nitems:\n" + repeated(4000, func(i int) string { return "- " + pod(i) + "\n" })),
		"diamonds": "resources: [d0]\n" + repeated(40, func(i int) string {
			return fmt.Sprintf("-- d%d/kustomization.yaml --\nresources: [../d%d, ../d%[2]d]\n", i, i+1)
		}) + "-- d40/kustomization.yaml --\nresources: []",
		"a long chain": "resources: [d0]\n" + repeated(100, func(i int) string {
			return fmt.Sprintf("-- d%d/kustomization.yaml --\nresources: [../d%d]\n", i, i+1)
		}),
		"one file many times": "configMapGenerator: [{name: a, files: [" + repeated(100, func(i int) string { return fmt.Sprintf("k%d=big,", i) }) +
			"]}]\n-- big --\n" + strings.Repeat("x", 1<<20),
		"doubling replacements": with("replacements:\n" + repeated(40, func(i int) string {
			return fmt.Sprintf("- {source: {kind: Thing, fieldPath: spec}, targets: [{select: {kind: Thing}, fieldPaths: [spec.c%d], options: {create: true}}]}\n", i)
		})),
		"a doubling patch": with("patches: [{target: {kind: Thing}, patch: '[" + repeated(40, func(i int) string {
			return fmt.Sprintf(`{"op": "copy", "from": "/spec", "path": "/spec/c%d"},`, i)
		}) + `{"op": "remove", "path": "/spec"}]'}]`),
	} {
		t.Run(name, func(t *testing.T) {
			result, diagnostics := kustomize.Explain.Run(treeOf(archive), kustomize.Options{})
			if result != nil || len(diagnostics) != 1 || diagnostics[0].Code != api.CodeLimitExceeded || diagnostics[0].File == "" {
				t.Errorf("got %v", summaries(diagnostics))
			}
		})
	}
}

func TestAGeneratorsFileIsNotHeldToYAMLLimits(t *testing.T) {
	deep := strings.Repeat("[", 5000)
	got := explained(t, "configMapGenerator: [{name: a, files: [deep.json]}]\n-- deep.json --\n"+deep, kustomize.Options{ShowSecrets: true})
	if value := got.Generated[0].Keys[0].Value; value.Text != deep+"\n" {
		t.Errorf("got %.40q", value.Text)
	}
}

func TestANamespaceThatJoinsTwoObjectsFails(t *testing.T) {
	objects := "-- a.yaml --\n" + pod + "---\n{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: other}}"
	_, diagnostics := kustomize.Build.Run(treeOf("resources: [a.yaml]\nnamespace: shop\n"+objects), kustomize.Options{})
	if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "namespace transformation produces ID conflict") {
		t.Errorf("got %#v", diagnostics)
	}
}
