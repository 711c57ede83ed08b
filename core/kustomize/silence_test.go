package kustomize_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit/edittest"
	"github.com/genscope/genscope/core/kustomize"
)

// reviewed builds a tree, tries each fix, and describes the diagnostics. A fix shows as "fix" or "safe".
func reviewed(t *testing.T, archive string) string {
	t.Helper()
	run := func(files []api.File) []api.Diagnostic {
		_, diagnostics := kustomize.Build.Run(api.NewWorkspace(api.Limits{}, files...), kustomize.Options{ShowSecrets: true})
		return slices.DeleteFunc(diagnostics, func(d api.Diagnostic) bool { return d.Code == "deprecated-kustomize-field" })
	}
	edittest.Mends(t, filesOf(archive), run)
	var lines []string
	for _, d := range run(filesOf(archive)) {
		text := fmt.Sprintf("%s %s %s: %s | %s", d.Severity, d.Code, line(d.Position), d.Message, d.Hint)
		if d.Fix != nil {
			text += map[bool]string{false: " fix", true: " safe"}[d.Fix.Safe]
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}

// Each mistake is followed by near neighbours that are none. In want, … stands for any text of one line.
func TestSilentMistakes(t *testing.T) {
	const (
		env       = "configMapGenerator: [{name: a, envs: [a.env]}]\n-- a.env --\n"
		generated = "resources: [app.yaml]\nconfigMapGenerator: [{name: tuning, literals: [A=1]}]\n"
		watcher   = "\n-- app.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {a: b}}, spec: {containers: " +
			"[{name: c, image: 'example.com/team/web:1', args: [--map=x], env: [{name: W, value: x}]}]}}"
		change  = `patch: '[{"op": "add", "path": "/x", "value": 1}]'`
		backend = "vars: [{name: WEB, objref: {apiVersion: v1, kind: Pod, name: web}}]\nresources: [app.yaml]\n"
		flux    = "\n-- app.yaml --\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: apps}\nspec:\n  postBuild:\n"
		site    = "resources: [app.yaml]\ngeneratorOptions: {disableNameSuffixHash: true}\nconfigMapGenerator: [{name: site, literals: [a-b=1, C_1=2]}]"
	)
	target := func(more, selector string) string {
		return "resources: [app.yaml]\npatches:\n- target: {" + selector + "}\n  " + change + "\n" + more + watcher
	}
	copyName := func(more, fields string) string {
		return generated + more + "replacements:\n- source: {kind: ConfigMap, name: tuning}\n  targets: [{select: {kind: Pod}, " + fields + "}]" + watcher
	}
	plain := "\n-- app.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n"
	overlay := func(name, more string) string {
		return fmt.Sprintf("-- %s/kustomization.yaml --\nresources: [../base]\nconfigMapGenerator: [{name: tuning, literals: [A=%[1]s]}]\n%s\n", name, more)
	}
	shared := "-- base/kustomization.yaml --\nresources: [app.yaml]\n-- base/app.yaml --\n" + deployment("web", "tuning")
	for name, c := range map[string]struct{ archive, want string }{
		"target by a later namespace": {target("namespace: shop", "kind: Pod, namespace: shop"), "warning target-matches-nothing kustomization.yaml:3…Pod/web has no namespace. Drop namespace… fix"},
		"target in block style":       {"resources: [app.yaml]\npatches:\n- target:\n    namespace: shop # ours\n    name: web\n  " + change + watcher, "warning target-matches-nothing kustomization.yaml:4… fix"},
		"target by a later prefix":    {target("namePrefix: a-", "name: a-web"), "warning target-matches-nothing…Name the target web. fix"},
		"target misspelt":             {target("", "kind: pod, name: web"), `warning target-matches-nothing…Did you mean "Pod"? fix`},
		"target of another version":   {target("", "version: v2, kind: Pod"), "warning target-matches-nothing…apiVersion v1. fix"},
		"target of another group":     {target("", "kind: Pod, group: apps"), "warning target-matches-nothing…apiVersion v1. fix"},
		"target by a later label":     {target("labels: [{pairs: {c: d}}]", "labelSelector: c=d"), "warning target-matches-nothing…come after its patches."},
		"target that matches":         {target("namespace: shop", "kind: Pod, name: w.*, labelSelector: a=b"), ""},
		"target of a component":       {"resources: [app.yaml]\ncomponents: [c]\n-- c/kustomization.yaml --\nkind: Component\npatches:\n- target: {kind: Ingress}\n  " + change + watcher, "note target-matches-nothing c/kustomization.yaml:3…"},
		"patch in another namespace":  {"resources: [app.yaml]\nnamespace: shop\npatches: [{path: p.yaml}]\n-- p.yaml --\napiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  namespace: shop" + watcher, "error kustomize-patch-failed p.yaml:5…Remove namespace from the patch. fix"},
		"patch without its namespace": {"resources: [a.yaml]\npatches: [{path: p.yaml}]\n-- p.yaml --\n" + pod + "-- a.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}}", "error kustomize-patch-failed p.yaml:1…Write namespace: shop in the patch. fix"},
		"replacement that misses":     {generated + "replacements:\n- source: {kind: ConfigMap, fieldPath: data.A}\n  targets:\n  - select: {kind: Pod, name: wbe}\n    fieldPaths: [metadata.labels.a]" + watcher, `warning target-matches-nothing kustomization.yaml:6…"web"? fix`},
		"image without its registry":  {"resources: [app.yaml]\nimages: [{name: team/web, newTag: '2'}]" + watcher, `warning image-matches-nothing kustomization.yaml:2…"example.com/team/web"? fix`},
		"image of another overlay":    {"resources: [app.yaml]\nimages: [{name: redis, newTag: '2'}]" + watcher, "note image-matches-nothing…"},
		"image as it is already":      {"resources: [app.yaml]\nimages: [{name: example.com/team/web, newTag: '1'}]" + watcher, ""},

		"var in data":           {backend + "configMapGenerator:\n- name: a\n  literals: [A=$(WEB)]" + watcher, "warning var-not-replaced kustomization.yaml:5…varReference… fix"},
		"var used twice":        {backend + "configurations:\n- c.yaml\n-- c.yaml --\n{}" + strings.ReplaceAll(watcher, "name: c,", "name: c, command: [$(WEB)], workingDir: $(WEB),"), "warning var-not-replaced app.yaml:1…workingDir… fix"},
		"var in a listed field": {backend + strings.ReplaceAll(watcher, "--map=x", "$(WEB), $$(WEB), $(OTHER)"), ""},

		"name copied":             {copyName("", "fieldPaths: [spec.containers.0.env.0.value]"), "warning reference-not-rewritten kustomization.yaml:4…before the suffix…\n…nameReference… fix"},
		"name copied into a text": {copyName("", "fieldPaths: [spec.containers.0.args.0], options: {delimiter: =, index: 1}"), "warning reference-not-rewritten kustomization.yaml:4…\n…only a whole field…"},
		"name with no suffix":     {copyName("generatorOptions: {disableNameSuffixHash: true}\n", "fieldPaths: [spec.containers.0.env.0.value]"), ""},
		"name as a label":         {copyName("", "fieldPaths: [metadata.labels.a]"), ""},

		"two copies of a base": {"nameSuffix: -x\nresources: [a, b]\n" + overlay("a", "nameSuffix: -a") + overlay("b", "") + shared, "error ambiguous-reference base/app.yaml:6…Give b a nameSuffix… fix"},
		"two marked copies":    {"nameSuffix: -x\nresources: [a, b]\n" + overlay("a", "nameSuffix: -a") + overlay("b", "namePrefix: b-") + shared, ""},

		"merge into YAML":            {"resources: [app.yaml]\n" + merging + plain + deployment("web", "a"), "warning merge-into-plain kustomization.yaml:4…Deployment/web…"},
		"merge that says so":         {"resources: [app.yaml]\n" + merging + "  options: {disableNameSuffixHash: true}" + plain + deployment("web", "a"), ""},
		"merge that no Pod reads":    {"resources: [app.yaml]\n" + merging + plain, ""},
		"merge with no behavior":     {"resources: [base]\nconfigMapGenerator: [{name: a}]\n" + baseWithA, "error missing-behavior… fix"},
		"env with spaces":            {env + "A=1 \r\nB= 2\n", "warning env-spaces-kept a.env:1… safe\nwarning env-spaces-kept a.env:2… safe"},
		"env with a prefix":          {env + "A=query: \nLOG_PREFIX=app ", ""},
		"target in a placeholder":    {"resources: [a.yaml]\npatches:\n- target: {kind: Pod}\n  " + change + "\n-- a.yaml --\n# Written later.", ""},
		"Secret of an operator":      {generated + "-- app.yaml --\n" + strings.Replace(deployment("web", "tuning"), "configMapRef", "secretRef", 1) + "---\n{apiVersion: example.com/v1, kind: ExternalSecret, metadata: {name: tuning}}", ""},
		"env with CR":                {env + "# ours\rA=1\rB=2\r", "warning env-line-ends a.env:1…"},
		"env with CRLF":              {env + "A=1\r\n  B=a b\r\n", ""},
		"env with quotes":            {env + `A="a"` + "\n" + `B="a\n"`, "warning env-quotes-kept… safe\nwarning env-quotes-kept… fix"},
		"env with comments":          {env + "A=1 # one\nB=red #f00", "warning env-comment-kept… safe\nwarning env-comment-kept… fix"},
		"a Secret's env":             {"secretGenerator: [{name: a, envs: [a.env]}]\n-- a.env --\nA=hunter2 ", "warning env-spaces-kept a.env:1…literals."},
		"fence":                      {"```yaml\nresources: [app.yaml]\n```" + watcher, "error invalid-kustomization kustomization.yaml:1…Markdown fence… safe"},
		"no-break space":             {"resources:\n\u00a0\u00a0-\u00a0app.yaml" + watcher, "error invalid-kustomization kustomization.yaml:2…no-break… safe"},
		"no-break space in a path":   {"resources:\n- app.yaml\u00a0" + watcher, "error missing-file kustomization.yaml:2…no-break… safe"},
		"no-break space that builds": {"resources: [app.yaml]\nnamespace: \u00a0a" + watcher, "warning pasted-text kustomization.yaml:2… safe"},
		"no-break space in a text":   {"resources: [app.yaml] # a \u00a0b\ncommonAnnotations: {a: 10\u00a0km, b: \"\u00a0\"}" + watcher, ""},

		"Flux reads a key":   {site + flux + "    substituteFrom: [{kind: ConfigMap, name: site}]", "warning flux-variable-name kustomization.yaml:3…a-b…a_b…"},
		"Flux has its own":   {site + flux + "    substitute: {x.y: z, X: z}", "warning flux-variable-name app.yaml:6…x.y…"},
		"Flux reads another": {site + flux + "    substituteFrom: [{kind: ConfigMap, name: other}]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(c.want), "…", ".*") + "$")
			if got := reviewed(t, c.archive); !want.MatchString(got) {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}
