package appset_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

const completionFleet = `kind: Secret
metadata:
  name: a
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod, gpu: "true"}
  annotations: {example.com/owner: shop}
stringData: {name: prod-eu, server: "https://a", config: hunter2}
---
kind: Secret
metadata:
  name: b
  labels: {argocd.argoproj.io/secret-type: cluster, env: test, canary: "no"}
stringData: {name: test-eu, server: "https://b"}
`

// completeAtMark completes at the ‸ in a text, and returns each item as the line that accepting it would leave.
func completeAtMark(tb testing.TB, text string) (lines []string) {
	before, after, _ := strings.Cut(text, "‸")
	typed := []rune(before[strings.LastIndex(before, "\n")+1:])
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "clusters.yaml", Text: completionFleet}, api.File{Name: "set.yaml", Text: before + after})
	result, diagnostics := appset.Complete.Run(w, appset.CompleteOptions{File: "set.yaml", Line: strings.Count(before, "\n") + 1, Column: len(typed) + 1})
	if len(diagnostics) > 0 || result.From < 1 || result.From > len(typed)+1 {
		tb.Fatalf("got %+v, %+v", result, diagnostics)
	}
	for _, item := range result.Items {
		lines = append(lines, strings.TrimSpace(string(typed[:result.From-1])+item.Insert))
	}
	return lines
}

func TestComplete(t *testing.T) {
	const (
		flat     = "kind: ApplicationSet\nspec:\n  generators:\n"
		golang   = "kind: ApplicationSet\nspec:\n  goTemplate: true\n  generators:\n"
		prod     = "  - clusters:\n      selector: {matchLabels: {env: prod}}\n      values: {wave: '1'}\n"
		name     = "  template:\n    metadata:\n      name: "
		patch    = "  templatePatch: |\n"
		matrix   = "  - matrix:\n      generators:\n      - list: {elements: [{app: web}]}\n      - clusters:\n"
		selector = "  - clusters:\n      selector:\n"
	)
	for title, c := range map[string]struct{ text, offers, withholds string }{
		"a field":                  {golang + "  - clusters:\n      fla‸\n" + name + "x", "flatList:", "selector:"},
		"a generator":              {golang + prod + "  - ‸", "- pullRequest:", "- values:"},
		"not a field twice":        {golang + prod + "      ‸", "template:", "values:"},
		"a boolean":                {flat + "  goTemplate: t‸", "goTemplate: true", "goTemplate: false"},
		"an option in a flow list": {golang + `  goTemplateOptions: ["missingkey=e‸"]`, `goTemplateOptions: ["missingkey=error`, ""},
		"a field in the patch":     {golang + prod + patch + "    {{- if .x }}\n    spec:\n      sync‸\n", "syncPolicy:", "strategy:"},
		"nothing in a comment":     {golang + prod + "      # ‸", "", "# template:"},
		"nothing in a Deployment":  {"kind: Deployment\nspec:\n  gen‸", "", "generators:"},

		"a parameter, unclosed":   {golang + prod + name + "'{{.na‸", "name: '{{.nameNormalized", "name: '{{.server"},
		"only matching labels":    {golang + prod + name + "'{{ .metadata.labels.‸ }}'", "name: '{{ .metadata.labels.gpu", "name: '{{ .metadata.labels.canary"},
		"a key with a slash":      {golang + prod + name + "'é{{.metadata.annotations.ex‸}}'", `name: 'é{{index .metadata.annotations "example.com/owner"`, ""},
		"as an argument":          {golang + prod + name + `"{{lower .owner‸}}"`, "name: \"{{lower (index .metadata.annotations `example.com/owner`)", ""},
		"in index's string":       {golang + prod + name + `'{{index .metadata.labels "‸`, `name: '{{index .metadata.labels "env`, `name: '{{index .metadata.labels "name`},
		"a function":              {golang + prod + name + "'{{.name | ‸}}'", "name: '{{.name | slugify", "name: '{{.name | .server"},
		"an old tag":              {flat + prod + name + "'{{ meta‸", "name: '{{ metadata.annotations.example.com/owner", "name: '{{ merge"},
		"values in the template":  {golang + prod + name + "'{{.v‸}}'", "name: '{{.values.wave", ""},
		"no values in values":     {golang + "  - clusters:\n      values:\n        a: x\n        b: '{{.‸", "b: '{{.server", "b: '{{.values.a"},
		"a matrix's first child":  {golang + matrix + "          selector:\n            matchLabels:\n              env: '{{.‸}}'", "env: '{{.app", "env: '{{.server"},
		"both children in values": {golang + matrix + "          values:\n            a: '{{.‸}}'", "a: '{{.server", ""},
		"both in the template":    {golang + matrix + "          values: {}\n" + name + "'{{.‸", "name: '{{.app", ""},
		"a flatList":              {golang + "  - clusters: {flatList: true}\n" + name + "'{{.‸", "name: '{{.clusters", "name: '{{.name"},
		"within its range":        {golang + "  - clusters: {flatList: true}\n" + patch + "    {{- range .clusters }}\n    - {{ .‸\n", "- {{ .name", "- {{ .clusters"},
		"a variable":              {golang + "  - clusters: {flatList: true}\n" + patch + "    {{range $c := .clusters}}\n    {{$c.s‸", "{{$c.server", ""},
		"without the repository":  {golang + "  - git: {repoURL: r, revision: m, pathParamPrefix: app, files: [{path: x}]}\n" + name + "'{{.‸", "name: '{{.app.path.filename", ""},
		"in a flow map":           {golang + prod + "  template:\n    metadata: {labels: {a: b}, name: '{{.se‸}}'}", "metadata: {labels: {a: b}, name: '{{.server", ""},

		"a label key":            {golang + selector + "        matchLabels:\n          ca‸", "canary:", "env:"},
		"a label value":          {golang + selector + "        matchLabels: {gpu: ‸}", `matchLabels: {gpu: "true"`, "matchLabels: {gpu: prod"},
		"an expression's values": {golang + selector + "        matchExpressions:\n        - key: env\n          values: [prod, ‸", "values: [prod, test", ""},
		"a post-selector's key":  {golang + prod + "    selector:\n      matchLabels:\n        val‸", "values.wave:", ""},
		"a merge key":            {flat + "  - merge:\n      mergeKeys: [‸]\n      generators:\n      - clusters: {}", "mergeKeys: [server", ""},
		"a Secret's label":       {"kind: Secret\nmetadata:\n  labels:\n    env: p‸", "env: prod", "env: test"},
	} {
		t.Run(title, func(t *testing.T) {
			lines := completeAtMark(t, "kind: Other\n---\n"+c.text)
			if c.offers != "" && !slices.Contains(lines, c.offers) || slices.Contains(lines, c.withholds) {
				t.Errorf("want %q and not %q, got %q", c.offers, c.withholds, lines)
			}
		})
	}
}

func FuzzComplete(f *testing.F) {
	f.Add("spec:\n  goTemplate: true\n  generators:\n  - clusters: {values: {a: '{{range .x}}{{$.", "}}'}}")
	f.Add("spec:\n  generators:\n  - merge:\n      mergeKeys: [a, ", "]\n  templatePatch: |\n    a: b")
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before+after) || strings.ContainsAny(before, "‸\r\x00\ufeff") {
			t.Skip()
		}
		if lines := completeAtMark(t, before+"‸"+after); strings.Contains(strings.Join(lines, "\n"), "hunter2") && !strings.Contains(before+after, "hunter2") {
			t.Error("a credential was offered")
		}
	})
}

func ExampleComplete() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "appset.yaml", Text: `spec:
  goTemplate: true
  generators:
    - list: {elements: [{team-name: shop}]}
  template:
    metadata:
      name: '{{.te`})
	result, _ := appset.Complete.Run(w, appset.CompleteOptions{File: "appset.yaml", Line: 7, Column: 19})
	fmt.Println(result.From, result.Items[0].Insert)
	// Output: 16 index . "team-name"
}
