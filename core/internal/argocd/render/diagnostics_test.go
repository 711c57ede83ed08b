package render_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The settings of a case.
const (
	flat   = "goTemplate: false"
	lax    = "goTemplate: true"
	strict = "goTemplate: true\n  goTemplateOptions: [missingkey=error]"
)

// set puts one line into an otherwise sound ApplicationSet. The line's first word says where.
func set(mode, line string) string {
	at := map[string]string{}
	where, text, _ := strings.Cut(line, " ")
	at[where] = text
	at["path:"], at["clusters"] = cmp.Or(at["path:"], "p"), cmp.Or(at["clusters"], "{}")
	return fmt.Sprintf(`kind: ApplicationSet
spec:
  %s
  %s
  generators:
    - clusters:
        %s
  template:
    metadata: {name: a}
    spec:
      project: default
      destination: {}
      %s
      source:
        repoURL: r
        path: %s
        helm:
          skipCrds: true
          valuesObject: {%s}
`, mode, at["spec"], at["clusters"], at["application"], at["path:"], at["helm"])
}

func linted(t *testing.T, text string) *templatelint.Set {
	secrets, _ := manifest.ReadAll(workspace("kind: Secret\nstringData: {zone: a}"))
	w := workspace(text)
	return templatelint.New(w, rendererIn(t, w), &cluster.Fleet{Clusters: []*cluster.Cluster{{Object: secrets[0], ExtraKeys: []string{"zone"}}}}, nil)
}

// diagnose renders three clusters, the way that the generators would.
func diagnose(t *testing.T, text string) (diagnostics []api.Diagnostic) {
	r := linted(t, text)
	template := r.Template(firstGenerator)
	for i := range 3 {
		params := map[string]any{"name": "n", "nameNormalized": "n", "server": "s", "metadata.labels.region": "eu", "account": "1.23456789012e+11", "replicas": 2.0}
		if r.GoTemplate() {
			params = goCluster(i)
			params["account"], params["replicas"], params["path"] = 123456789012.0, 2.0, map[string]any{"path": "apps/web"}
		}
		var err error
		if written, given := manifest.Get(r.Spec(), "generators", 0, "clusters", "values", "v").(string); given {
			params["v"], err = r.Text(written, params, append(firstGenerator[:4:4], "values", "v"))
		}
		if err == nil {
			_, err = template.Render(params)
		}
		if failure, failed := r.Diagnose(err); failed && i == 0 {
			diagnostics = append(diagnostics, failure)
		}
	}
	return append(diagnostics, r.Check()...)
}

func TestDiagnostics(t *testing.T) {
	for _, c := range []struct {
		mode, line string
		code       api.Code
		marks      string // the text that it points at
		says       string // in its message or hint
		fixed      string // part of the text after its fix, which must leave nothing to report
	}{
		{flat, `path: '{{metadata.labels.regoin}}'`, "unresolved-tag", "{{metadata.labels.regoin}}", "for 3 parameter sets", "{{metadata.labels.region}}"},
		{flat, `path: '{{ region }}'`, "unresolved-tag", "{{ region }}", "Did you mean metadata.labels.region?", "{{ metadata.labels.region }}"},
		{flat, `path: '{{replicas}}'`, "unresolved-tag", "{{replicas}}", "only a string", ""},
		{flat, `helm tier: 'x-{{metadata.labels.tier}}'`, "unresolved-tag", "{{metadata.labels.tier}}", "has the labels region", ""},
		{flat, `path: '{{zone}}'`, "secret-data-key", "{{zone}}", "Secret's data", ""},
		{flat, `path: '{{.name}}/{{.server}}'`, "wrong-template-syntax", "{{.name}}", "goTemplate is off", "goTemplate: true"},
		{flat, `path: '{{name}}/{{.server}}'`, "wrong-template-syntax", "{{.server}}", "no leading dot", "{{server}}"},
		{flat, `helm host: '{{name | lower}}'`, "wrong-template-syntax", "{{name | lower}}", "goTemplate", ""},
		{flat, `path: '{{account}}'`, "exponent-number", "{{account}}", "1.23456789012e+11", ""},
		{flat, `path: '{{name}}-{{server'`, "template-syntax", "{{", "invalid template", ""},
		{flat, `path: '{{ .Values.path }}'`, "helm-template", "{{ .Values.path }}", "helm template", ""},
		{lax, "path: '{{`{{.name}}`}}'", "helm-template", "{{`{{", "helm template", ""},
		{lax, `path: '{{ .Values.path }}'`, "helm-template", ".Values.path", "is Helm's", ""},
		{lax, `path: '{{include "x" .}}'`, "helm-template", "include", "is Helm's", ""},
		{lax, `path: '{{.metadata.labels.regoin}}'`, "no-value", ".metadata.labels.regoin", `Did you mean "region"?`, ".labels.region}}"},
		{lax, `path: '{{printf "%s" .gone}}'`, "no-value", `printf "%s" .gone`, "%!s(<nil>)", ""},
		{lax, `path: '{{.zone}}'`, "secret-data-key", ".zone", "a label or an annotation", ""},
		{lax, `path: '{{.path}}'`, "printed-map", ".path", ".path.path", "{{.path.path}}"},
		{lax, `path: '{{.account}}'`, "exponent-number", ".account", "1.23456789012e+11", "{{.account | int64}}"},
		{lax, `path: '{{.account | quote}}'`, "exponent-number", ".account | quote", "int64", ""},
		{lax, `path: '{{randAlpha 5}}'`, "unstable-function", "randAlpha", "each reconciliation", ""},
		{lax, `path: '{{keys .path | join ","}}'`, "unstable-function", "keys", "sortAlpha", ""},
		{strict, `path: '{{name}}'`, "wrong-template-syntax", "name", `function "name" not defined`, "{{.name}}"},
		{strict, `path: '{{ metadata.labels.team-name }}'`, "wrong-template-syntax", "metadata", "for goTemplate: false", `{{ index .metadata.labels "team-name" }}`},
		{strict, `path: '{{.metadata.labels.team-name}}'`, "needs-index", ".metadata.labels.team-name", "bad character", `{{index .metadata.labels "team-name"}}`},
		{strict, `path: "{{lower .metadata.annotations.example.com/revision}}"`, "needs-index", ".metadata.annotations.example.com/revision", `"example.com/revision"`, "lower (index .metadata.annotations `example.com/revision`)"},
		{strict, `path: '{{.metadata.labels.app.tier}}'`, "needs-index", ".metadata.labels.app.tier", `no entry for key "app"`, `index .metadata.labels "app.tier"`},
		{strict, `path: '{{.metadata.labels.regoin}}'`, "missing-key", ".metadata.labels.regoin", "Cluster prod-0 has the labels app.tier, env, region and team-name", ".region}}"},
		{strict, `path: '{{.env}}'`, "missing-key", ".env", "Did you mean .metadata.labels.env?", "{{.metadata.labels.env}}"},
		{strict, `path: '{{.metadata.labels.size | default "s"}}'`, "missing-key", ".metadata.labels.size", `index .metadata.labels "size" | default`, ""},
		{strict, `path: '{{index .metadata.labels "teamname"}}'`, "index-missing-key", `index .metadata.labels "teamname"`, "for 3 parameter sets", `"team-name"`},
		{strict, `path: '{{.name | lowr}}'`, "template-syntax", "lowr", `Did you mean "lower"?`, "| lower}}"},
		{strict, `path: 'a{{if .name}}b'`, "template-syntax", "{{if .name}}", "templatePatch", ""},
		{strict, `path: '{{env "HOME"}}'`, "template-syntax", "env", "Argo CD removes", ""},
		{strict, `path: '{{hasKey .metadata.labels "env"}}'`, "template-failed", ".metadata.labels", "maps of strings", ""},
		{strict, `path: '{{eq .replicas 2}}'`, "template-failed", "eq .replicas 2", "float", ""},
		{strict, `path: '{{repeat 999999999 "ab"}}'`, "limit-exceeded", `repeat 999999999 "ab"`, "extra steps", ""},
		{strict, `clusters values: {v: '{{.values.other}}'}`, "values-in-values", ".values.other", "cannot use another", ""},
		{lax + "\n  goTemplateOptions: [missingKey=error]", "path: p", "unknown-template-option", "missingKey=error", "crash", "[missingkey=error]"},
		{lax, `clusters template: {metadata: {}, spec: {project: "", destination: {}, source: {repoURL: "", helm: {skipCrds: false}}}}`, "ineffective-override", "false", "counts as empty", ""},
		{lax, `clusters template: {metadata: {}, spec: {destination: {}}}`, "missing-appset-field", "spec", `Write project: ""`, ""},
		{lax, `clusters flatlist: true`, "unknown-appset-field", "flatlist", `Did you mean "flatList"?`, "flatList: true"},
		{lax, `clusters matchLabels: {a: b}`, "unknown-appset-field", "matchLabels", "belongs at spec.generators[0].clusters.selector.matchLabels", ""},
		{lax, "clusters flatList: true\n      values: {a: b}", "unknown-appset-field", "values", "belongs at spec.generators[0].clusters.values", ""},
		{lax, `application goTemplate: true`, "unknown-appset-field", "goTemplate", "belongs at spec.goTemplate", ""},
		{lax, `spec syncPolicy: {automated: {}}`, "unknown-appset-field", "automated", "belongs at spec.template.spec.syncPolicy.automated", ""},
		{lax, `application syncPolicy: {automated: {prune: '{{.on}}'}}`, "invalid-appset-field", "'{{.on}}'", "templatePatch", ""},
		{lax, `clusters values: {version: 1.10}`, "invalid-appset-field", "1.10", "must be of type string", `version: "1.10"`},
		{lax, "spec templatePatch: 'spec: {syncPolcy: {}}'", "unknown-appset-field", "syncPolcy", "in templatePatch", "syncPolicy"},
		{lax, "spec templatePatch: 'spec: {project: other}'", "project-in-patch", "project", "cannot change", ""},
		{lax, "spec templatePatch: 'metadata: {labels: {wave: {{.replicas}} }}'", "template-patch-failed", "wave", "quote", ""},
	} {
		t.Run(c.line, func(t *testing.T) {
			text := set(c.mode, c.line)
			diagnostics := diagnose(t, text)
			if len(diagnostics) != 1 {
				t.Fatalf("got %+v, want one %s", diagnostics, c.code)
			}
			d, lines := diagnostics[0], strings.Split(text, "\n")
			if marks := lines[d.Line-1][d.Column-1 : d.EndColumn-1]; d.Code != c.code || marks != c.marks || !strings.Contains(d.Message+d.Hint, c.says) {
				t.Errorf("got %s at %q: %s\n%s", d.Code, marks, d.Message, d.Hint)
			}
			if c.fixed == "" {
				return
			}
			if d.Fix == nil {
				t.Fatal("there is no fix")
			}
			edit := d.Fix.Edits[0]
			lines[edit.Line-1] = lines[edit.Line-1][:edit.Column-1] + edit.Text + lines[edit.Line-1][edit.EndColumn-1:]
			fixed := strings.Join(lines, "\n")
			if left := diagnose(t, fixed); left != nil || !strings.Contains(fixed, c.fixed) {
				t.Errorf("the fix gives %s, and leaves %+v", lines[edit.Line-1], left)
			}
		})
	}
}

func TestNoFalseAlarms(t *testing.T) {
	for _, c := range [][2]string{
		{flat, `path: '{{ name }}/{{metadata.labels.region}}'`},
		{flat, `helm summary: '{{ $labels.instance }} is down: {{ $value | humanize }}'`},
		{flat, `helm legendFormat: '{{pod}}', title: 'by {{instance}} in {{namespace}}'`},
		{flat, `helm host: '{{ .Release.Name }}.{{ .Values.domain }}', loop: '{{ range .Alerts }}{{ end }}'`},
		{flat, `helm cluster: '{{name}}', externalSecret: '{{ .password }} {{ .name }}'`},
		{flat, `clusters values: {v: '{{metadata.labels.unused}}'}`},
		{lax, `path: '{{.metadata.labels.gone | default "x"}}{{if .gone}}{{.gone}}{{end}}{{with .gone}}{{.x}}{{end}}'`},
		{lax, "helm summary: '{{`{{ $labels.instance }}`}}'"},
		{lax, `path: '{{.replicas}} {{.account | int64}} {{toJson .path}} {{.path.path}}'`},
		{lax, `path: '{{keys .path | sortAlpha | join ","}} {{.name | sha256sum}} {{date "2006" 0}}'`},
		{lax + "\n  goTemplateOptions: [missingkey=zero]", `path: '{{.metadata.labels.gone}}'`},
		{strict, `path: '{{index .metadata.labels "gone" | default ""}}{{or (index .metadata.labels "gone") "x"}}'`},
		{strict, `path: '{{if index .metadata.labels "gone"}}{{index .metadata.labels "gone"}}{{end}}{{index .metadata.labels "env"}}'`},
		{strict, `clusters template: {metadata: {}, spec: {project: "", destination: {}, source: {repoURL: "", helm: {skipTests: false}}}}`},
		{strict, `helm anyKey: {atAll: 1}`},
		{strict, "spec templatePatch: 'spec: {project: default, source: {$patch: replace, repoURL: r}}'"},
	} {
		if diagnostics := diagnose(t, set(c[0], c[1])); diagnostics != nil {
			t.Errorf("%s draws %+v", c[1], diagnostics)
		}
	}
}

func TestAValueIsReportedOnceItReachesAnApplication(t *testing.T) {
	text := strings.Replace(set(flat, `clusters values: {v: '{{metadata.labels.tier}}'}`), "path: p", "path: '{{v}}'", 1)
	if diagnostics := diagnose(t, text); len(diagnostics) != 1 || diagnostics[0].Code != "unresolved-tag" || diagnostics[0].Line != 7 {
		t.Errorf("got %+v", diagnostics)
	}
}

func FuzzDiagnostics(f *testing.F) {
	for _, seed := range []string{`{{.metadata.labels.a-b}}`, `{{path[0]}} {{`, "spec:\n  {{.name}}: {{index . \"x\"}}", `{{.name.x}}`} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, isGo bool) {
		for _, where := range []string{"path: ", "spec templatePatch: "} {
			for _, d := range diagnose(t, set(fmt.Sprint("goTemplate: ", isGo), where+fmt.Sprintf("%+q", text))) {
				if d.Code == "" || d.Message == "" || d.Line == 0 {
					t.Errorf("incomplete: %+v", d)
				}
			}
		}
	})
}

func TestHintsKnowTheGenerator(t *testing.T) {
	second := []any{"spec", "generators", 0, "matrix", "generators", 1, "clusters"}
	for _, c := range []struct {
		text   string
		params map[string]any
		path   []any
		says   string
	}{
		{"{{.name}}", map[string]any{"clusters": []map[string]any{}}, nil, "range .clusters"},
		{"{{.metadata.labels.env}}", map[string]any{"name": "in-cluster"}, nil, "has no Secret"},
		{"{{.metadata.annotations.owner}}", map[string]any{"metadata": map[string]any{}}, nil, "no map at all"},
		{"{{.app}}-{{.name}}", goCluster(0), append(second[:7:7], "values", "host"), "cannot mix"},
		{"{{.app}}", goCluster(0), append(second[:7:7], "selector", "matchLabels", "app"), "first child's parameters alone"},
	} {
		r := linted(t, set(strict, "path: p"))
		_, err := r.Text(c.text, c.params, c.path)
		if d, _ := r.Diagnose(err); !strings.Contains(d.Hint, c.says) {
			t.Errorf("%s has the hint %q", c.text, d.Hint)
		}
	}
}
