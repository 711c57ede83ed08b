package kustomize_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// outside stands for everything beyond the tree: a loopback server, and a git that only leaves a mark.
func outside(t testing.TB) (address string, reached func() bool) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	t.Cleanup(server.Close)
	bin := t.TempDir()
	mark := filepath.Join(bin, "ran")
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte("#!/bin/sh\n: > '"+mark+"'\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	t.Setenv("TMPDIR", bin)
	return server.URL, func() bool { return os.Remove(mark) == nil || requests.Swap(0) > 0 }
}

func plugin(list, config string) string {
	return list + ": [plugin.yaml]\n-- plugin.yaml --\n{apiVersion: builtin, metadata: {name: p}, " + config + "}\n"
}

var remoteTrees = map[string]string{
	"resource":           "resources: [URL/a.yaml]",
	"upper-case field":   "Resources: [URL/a.yaml]",
	"aliased entry":      "commonAnnotations: {a: &a 'URL/a.yaml'}\nresources: [*a]",
	"base":               "bases: ['URL/org/repo//base?ref=v1']",
	"component":          "components: [URL/org/repo/component]",
	"nested resource":    "resources: [base]\n-- base/Kustomization --\nresources: [URL/a.yaml]",
	"scp address":        "resources: ['git@127.0.0.1:org/repo.git']",
	"ssh address":        "components: ['ssh://git@127.0.0.1/org/repo']",
	"file address":       "resources: ['file:///org/repo']",
	"forced git":         "resources: ['git::URL/org/repo']",
	"GitHub shorthand":   "resources: [GitHub.com/org/repo/base]",
	"vendored shorthand": "resources: [github.com/org/repo]\n-- github.com/org/repo/kustomization.yaml --\nresources: []",
	"generator's file":   "configMapGenerator: [{name: a, files: [URL/a]}]",
	"keyed file":         "secretGenerator: [{name: a, files: [key=URL/a]}]",
	"env file":           "configMapGenerator: [{name: a, envs: [URL/a]}]",
	"old env file":       "secretGenerator: [{name: a, env: URL/a}]",
	"patch":              "patches: [{path: URL/a}]",
	"merge patch":        "patchesStrategicMerge: [URL/a]",
	"JSON patch":         "patchesJson6902: [{path: URL/a, target: {name: a, kind: A}}]",
	"crd":                "crds: [URL/a]",
	"configuration":      "configurations: [URL/a]",
	"schema":             "openapi: {path: URL/a}",
	"replacement":        "replacements: [{path: URL/a}]",
	"generator":          "generators: [URL/a]",
	"transformer":        "transformers: [URL/a]",
	"validator":          "validators: [URL/a]",
	"plugin's file":      plugin("generators", "kind: ConfigMapGenerator, files: [URL/a]"),
	"plugin's patch":     plugin("transformers", "kind: PatchTransformer, path: URL/a"),
	"plugin's targets":   plugin("validators", "kind: ValueAddTransformer, targetFilePath: URL/a"),
	"inline plugin":      "transformers: ['{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: p}, paths: [URL/a]}']",
	"address patched into a plugin": `transformers: [made]
-- made/kustomization.yaml --
resources: [plugin.yaml]
patches: [{target: {name: p}, patch: '[{"op": "add", "path": "/path", "value": "URL/a"}]'}]
-- made/plugin.yaml --
{apiVersion: builtin, kind: PatchTransformer, metadata: {name: p}}`,
}

func TestRemoteEntriesAreNeverFetched(t *testing.T) {
	address, reached := outside(t)
	for name, archive := range remoteTrees {
		t.Run(name, func(t *testing.T) {
			archive = strings.ReplaceAll(archive, "URL", address)
			result, diagnostics := kustomize.Build.Run(treeOf(archive), kustomize.Options{})
			if result != nil || len(diagnostics) != 1 || diagnostics[0].Code != "external-part" || diagnostics[0].Line == 0 {
				t.Errorf("not refused at a line: %#v", diagnostics)
			}
			skipped, diagnostics := kustomize.Explain.Run(treeOf(archive), kustomize.Options{SkipExternal: true})
			if skipped == nil || !skipped.Incomplete || api.HasErrors(diagnostics) {
				t.Errorf("not skipped: %#v", diagnostics)
			}
			if reached() {
				t.Error("the build reached outside")
			}
		})
	}
}

// This shows that the test above would notice, and that the library is unchanged for others in the program.
func TestTheBareLibraryDoesFetch(t *testing.T) {
	address, reached := outside(t)
	for _, name := range []string{"generator's file", "scp address"} {
		disk := filesys.MakeFsInMemory()
		if err := disk.WriteFile("/kustomization.yaml", []byte(strings.ReplaceAll(remoteTrees[name], "URL", address))); err != nil {
			t.Fatal(err)
		}
		if _, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(disk, "/"); !reached() {
			t.Errorf("%s: nothing was fetched: %v", name, err)
		}
	}
}

func TestLocalNamesThatLookRemote(t *testing.T) {
	_, reached := outside(t)
	got := explained(t, `
resources: [app@v2/base, github.com/org/repo/a.yaml]
configMapGenerator: [{name: logo, files: [logo=logo@2x.png, my file.txt]}]
-- app@v2/base/kustomization.yaml --
configMapGenerator: [{name: a}]
-- github.com/org/repo/a.yaml --
{apiVersion: v1, kind: Pod, metadata: {name: a}}
-- logo@2x.png --
-- my file.txt --
`, kustomize.Options{})
	if got.Objects != 3 {
		t.Errorf("built %d objects, want 3", got.Objects)
	}
	broken := treeOf("resources: [github.com/org/repo/a.yaml]\n-- github.com/org/repo/a.yaml --\nnot: an object")
	if result, _ := kustomize.Build.Run(broken, kustomize.Options{}); result != nil || reached() {
		t.Error("a broken file was built, or taken for a repository")
	}
}

const withExternalParts = `
resources: [https://git.example/org/repo]
namePrefix: p-
helmCharts: [{name: cache}]
generators: ['{apiVersion: example.com/v1, kind: Vault, metadata: {name: keys}}']
configMapGenerator: [{name: shared, behavior: merge, literals: [B=2]}]
patches: [{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: cache}, spec: {replicas: 3}}'}]
-- out/base.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: shared}, data: {A: "1"}}
-- out/keys.yaml --
{apiVersion: v1, kind: Secret, metadata: {name: keys}}
-- out/cache.yaml --
`

func TestSkippingForgivesMissingTargets(t *testing.T) {
	got := explained(t, withExternalParts, kustomize.Options{SkipExternal: true})
	if !got.Incomplete || len(got.Externals) != 3 || got.Objects != 1 || len(got.Generated[0].Keys) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestSuppliedOutputIsBuiltOn(t *testing.T) {
	rendered := map[string]string{"https://git.example/org/repo": "out/base.yaml", "cache": "out/cache.yaml", "Vault/keys": "out/keys.yaml"}
	got := explained(t, withExternalParts+deployment("cache", "shared"), kustomize.Options{Rendered: rendered})
	for _, want := range []string{"replicas: 3", "name: p-keys", `A: "1"`, `B: "2"`} {
		if got.Incomplete || !strings.Contains(got.YAML, want) {
			t.Errorf("incomplete, or without %q:\n%s", want, got.YAML)
		}
	}
	if at := got.Generated[0].References[0].At; line(at) != "out/cache.yaml:6" {
		t.Errorf("the chart's reference is at %s", at)
	}
}

func TestBuildsDoNotAffectEachOther(t *testing.T) {
	patched := `
resources: [a.yaml]
patches: [{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: [{name: extra}]}}}}'}]
`
	files := "-- a.yaml --\n" + deployment("a", "config")
	want, _ := kustomize.Build.Run(treeOf(patched+files), kustomize.Options{})
	var builds sync.WaitGroup
	for name, archive := range map[string]string{
		"another schema":  patched + "openapi: {path: schema.json}\n" + files + "-- schema.json --\n{}",
		"a broken schema": patched + "openapi: {path: schema.json}\n" + files + "-- schema.json --\n{",
		"log.Fatal": "resources: [a.yaml]\nconfigMapGenerator: [{name: a, behavior: merge, literals: [A=1]}]\n" +
			"-- a.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {'': x}}",
	} {
		builds.Go(func() {
			kustomize.Build.Run(treeOf(archive), kustomize.Options{})
			if got, diagnostics := kustomize.Build.Run(treeOf(patched+files), kustomize.Options{}); got == nil || got.YAML != want.YAML {
				t.Errorf("after %s: got %v %v", name, got, diagnostics)
			}
		})
	}
	builds.Wait()
}
