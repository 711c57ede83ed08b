package appset_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/edit/edittest"
	. "github.com/genscope/genscope/core/internal/argocd/expand/expandtest" //nolint:staticcheck // the table reads better
)

func elements(items string) string { return `{list: {elements: [` + items + `]}}` }

func matrixOf(children ...string) string {
	return `{matrix: {generators: [` + strings.Join(children, ", ") + `]}}`
}

func mergeOn(key string, children ...string) string {
	return `{merge: {mergeKeys: [` + key + `], generators: [` + strings.Join(children, ", ") + `]}}`
}

// inBlocks writes a set's generators as lines.
func inBlocks(set Set, lines string) string {
	return strings.Replace(set.String(), "generators: []", "generators:\n"+lines, 1)
}

func expandText(files []api.File) (*appset.Result, []api.Diagnostic) {
	others := map[string]string{"repo/envs/eu.yaml": "size: large"}
	for _, file := range files {
		others[file.Name] = file.Text
	}
	options := appset.Options{Settings: appset.Settings{Repositories: []appset.Repository{{Folder: "repo"}}}}
	result, diagnostics := appset.Expand.Run(Workspace(Set{}, others), options)
	return result, slices.DeleteFunc(diagnostics, func(d api.Diagnostic) bool { return d.Code == "release-differs" })
}

// Each mistake is followed by what its hint advises, or by near neighbours that are none. In want, … stands for any text
// of one line.
func TestSilentMistakes(t *testing.T) {
	const (
		staged  = `{clusters: {selector: {matchLabels: {env: dev}}, values: {stage: '{{.metadata.labels.env}}', size: small}}}`
		files   = `{git: {repoURL: r, revision: main, files: [{path: 'envs/{{.name}}.yaml'}]}}`
		sources = "sources: [{repoURL: r, chart: web}, {repoURL: r, ref: values}]"
		options = "source: {repoURL: r, chart: web}\n      syncPolicy: {syncOptions: [A=1, B=2]}"
	)
	apps, sizes := elements("{app: a}, {app: b}"), elements("{name: eu, size: s}, {name: us, size: m}")
	lift, large := elements(`{size: '{{.values.size}}', stage: '{{.values.stage}}'}`), elements("{stage: dev, size: large}")
	tag := func(text string) string {
		return Set{Flat: true, Generators: prod, Labels: "a: '" + text + "'"}.String()
	}
	goTag := func(text string) string { return Set{Generators: prod, Labels: "a: '" + text + "'"}.String() }
	beside := func(generator, key string) string {
		return Set{Generators: strings.TrimSuffix(generator, "}") + ", selector: {matchExpressions: [{key: " + key + ", operator: NotIn, values: [x]}]}}"}.String()
	}
	patched := func(source, patch string) string {
		return Set{Generators: prod, Source: source, More: "  templatePatch: 'spec: " + patch + "'"}.String()
	}
	named := func(generators, template string) string {
		return Set{Generators: generators, Template: template}.String()
	}
	for name, c := range map[string]struct{ text, want, names string }{
		"null clusters":     {inBlocks(Set{}, "  - clusters:\n    selector:\n      matchLabels: {env: prod}"), "warning empty-generator appset.yaml:8…Indent selector under clusters… fix", ""},
		"null list":         {inBlocks(Set{}, "  - list:\n    elements:\n    - name: a"), "warning empty-generator…Indent elements under list. fix", ""},
		"nothing but a key": {inBlocks(Set{}, "  - clusters:"), "warning empty-generator…clusters: {}. fix", ""},
		"every cluster":     {inBlocks(Set{}, "  - clusters: {}"), "", "dev eu us in-cluster"},

		"selector on a label":     {beside(prod, "tier"), "warning unknown-selector-key…write metadata.labels.tier… fix", ""},
		"selector misspelt":       {beside(sizes, "sise"), `warning unknown-selector-key…"size"? fix`, ""},
		"selector that opts out":  {beside(sizes, "disabled"), "note unknown-selector-key…", ""},
		"selector that some have": {beside(prod, "metadata.labels.tier"), "", ""},
		"switch on a label":       {Set{Generators: `{clusters: {}, selector: {matchLabels: {enable_keda: "true"}}}`}.String(), "warning nothing-selected…write metadata.labels.enable_keda…", ""},

		"sources replaced": {patched(sources, "{sources: [{repoURL: r, helm: {releaseName: a}}]}"), "warning patch-replaces-list…the chart web and r |…", ""},
		"sources repeated": {patched(sources, "{sources: [{repoURL: r, chart: web, helm: {releaseName: a}}, {repoURL: r, ref: values}]}"), "", ""},
		"options replaced": {patched(options, "{syncPolicy: {syncOptions: [C=3]}}"), "warning patch-replaces-list…A=1 and B=2…", ""},
		"options changed":  {patched(options, "{syncPolicy: {syncOptions: [A=2]}}"), "", ""},
		"options cleared":  {patched(options, "{syncPolicy: {syncOptions: []}}"), "", ""},

		"side by side":          {inBlocks(Set{Template: "{{.name}}-{{.app}}"}, "  - "+prod+"\n  # ours\n  - list:\n      elements: [{app: a}]"), "warning generators-not-combined…in a matrix. fix", ""},
		"side by side, strict":  {Set{Generators: prod + ", " + apps, Template: "{{.name}}-{{.app}}", More: "  goTemplateOptions: [missingkey=error]"}.String(), "error generators-not-combined…matrix.", ""},
		"side by side, to pair": {named(prod+", "+sizes, "{{.nameNormalized}}-{{.size}}"), "warning generators-not-combined…mergeKeys: [name].", ""},
		"side by side, alike":   {named(prod+", "+elements("{name: a}"), ""), "", "eu us a"},

		"merge for a matrix":      {named(mergeOn("name", prod, apps), ""), "error duplicate-merge-key…use a matrix.", ""},
		"merge with one row":      {named(mergeOn("name", prod, elements("{app: a}")), ""), "warning absent-merge-key…use a matrix.", ""},
		"merge for several rows":  {named(mergeOn("name", prod, elements("{name: eu, app: a}, {name: eu, app: b}")), ""), "error duplicate-merge-key…for several, use a matrix.", ""},
		"matrix":                  {named(matrixOf(prod, apps), "{{.name}}-{{.app}}"), "", "eu-a eu-b us-a us-b"},
		"matrix for a merge":      {named(matrixOf(prod, sizes), "{{.name}}-{{.size}}"), "warning shadowed-parameter…mergeKeys: [name].", ""},
		"flat matrix for a merge": {Set{Flat: true, Generators: matrixOf(prod, sizes)}.String(), "error matrix-key-conflict…mergeKeys: [name].", ""},
		"merge":                   {named(mergeOn("name", prod, sizes), "{{.name}}-{{.size}}"), "", "eu-s us-m"},

		"nested merge key": {named(mergeOn("values.stage", staged, elements("{values: {stage: dev}}, {values: {stage: b}}")), ""), "error duplicate-merge-key…goTemplate: false…{size: '{{.values.size}}', stage: '{{.values.stage}}'}…", ""},
		"lifted merge key": {named(mergeOn("stage", matrixOf(staged, lift), large), "{{.name}}-{{.size}}"), "", "dev-large"},
		"dotted key":       {named(mergeOn("name", staged, elements("{name: dev, values.size: large}")), "{{.values.size}}"), "warning dotted-element-key…Call the key size…", "small"},
		"top-level key":    {named(mergeOn("name", staged, elements("{name: dev, size: large}")), `{{index . "size" | default .values.size}}`), "", "large"},
		"dotted key alone": {named(elements("{values.size: large}"), "{{.values.size}}"), "warning needs-index… safe", ""},

		"file for some":  {named(matrixOf(prod, files), ""), "note row-without-file…for us…with this matrix, on name.", "eu"},
		"optional file":  {named(mergeOn("name", prod, matrixOf(prod, files)), `{{.name}}-{{.size | default "small"}}`), "", "eu-large us-small"},
		"file too early": {named(matrixOf(files, prod), ""), "warning pattern-matches-nothing…gives them first.", ""},

		"matrix second": {named(matrixOf(prod, matrixOf(apps, elements("{id: '{{.app}}'}"))), "{{.name}}-{{.id}}"), "warning no-value…Make the nested matrix the first child.", ""},
		"matrix first":  {named(matrixOf(matrixOf(apps, elements("{id: '{{.app}}'}")), prod), "{{.name}}-{{.id}}"), "", "eu-a us-a eu-b us-b"},
		"values first":  {named(matrixOf(`{clusters: {values: {v: '{{.app}}'}}}`, apps), "{{.name}}-{{.values.v}}"), "warning no-value…Swap the two…", ""},
		"values second": {named(matrixOf(apps, `{clusters: {selector: {matchLabels: {env: dev}}, values: {v: '{{.app}}'}}}`), "{{.name}}-{{.values.v}}"), "", "dev-a dev-b"},
		"values merged": {named(mergeOn("name", `{clusters: {values: {v: '{{.size}}'}}}`, sizes), "{{.name}}-{{.values.v}}"), "warning no-value…cannot read another child…", ""},

		"brackets":            {tag(`{{metadata.labels["env"]}}`), "warning unresolved-tag…{{metadata.labels.env}}. safe", ""},
		"bare brackets":       {tag(`{{ metadata.labels[env] }}`), "warning unresolved-tag…{{metadata.labels.env}}. safe", ""},
		"escaped dots":        {tag(`{{metadata.labels.argocd\.argoproj\.io/secret-type}}`), "warning unresolved-tag…argocd.argoproj.io/secret-type}}. safe", ""},
		"index":               {tag(`{{index .metadata.labels "env"}}`), "warning unresolved-tag…{{metadata.labels.env}}. safe", ""},
		"plain tag":           {tag(`{{metadata.labels.env}}`), "", ""},
		"brackets in Go":      {goTag(`{{.metadata.labels["env"]}}`), "error needs-index… safe", ""},
		"escaped dots in Go":  {goTag(`{{.metadata.labels.argocd\.argoproj\.io/secret-type}}`), "error needs-index… safe", ""},
		"local labels":        {named("{clusters: {}}", "{{.name}}-{{.metadata.labels.env}}"), "warning no-value…has no Secret…", ""},
		"local labels, index": {named("{clusters: {}}", `{{.name}}-{{index .metadata.labels "env"}}`), "error template-failed…has no Secret…", ""},
	} {
		t.Run(name, func(t *testing.T) {
			given := []api.File{{Name: "appset.yaml", Text: c.text}}
			edittest.Mends(t, given, func(files []api.File) []api.Diagnostic { _, diagnostics := expandText(files); return diagnostics })
			result, diagnostics := expandText(given)
			var lines, names []string
			for i, d := range diagnostics {
				if lines = append(lines, Describe(diagnostics[i:i+1])); d.Fix != nil {
					lines[i] += map[bool]string{false: " fix", true: " safe"}[d.Fix.Safe]
				}
			}
			for _, application := range result.Applications {
				names = append(names, application.Name)
			}
			want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(c.want), "…", ".*") + "$")
			if got := strings.Join(lines, "\n"); !want.MatchString(got) || c.names != "" && strings.Join(names, " ") != c.names {
				t.Errorf("got %v and:\n%s\nwant %s and:\n%s", names, got, c.names, c.want)
			}
		})
	}
}
