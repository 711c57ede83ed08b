package change

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

func secret(name, labels string) string {
	return fmt.Sprintf(`kind: Secret
metadata:
  name: secret-%s
  labels: {argocd.argoproj.io/secret-type: cluster, %s}
stringData: {name: %[1]s, server: "https://%[1]s"}
---
`, name, labels)
}

var fleet = secret("eu", "env: prod, rev: v1") + secret("us", "env: prod, rev: v1") + secret("qa", "env: test, rev: v1")

const prod = "[{clusters: {selector: {matchLabels: {env: prod}}}}]"

// web is an ApplicationSet whose comments mark where a test may add fields.
const web = `kind: ApplicationSet
metadata:
  name: web
  #meta
spec:
  goTemplate: true
  #spec
  generators: ` + prod + `
  template:
    metadata:
      name: 'web-{{.name}}'
      #template
    spec:
      project: default
      source: {repoURL: "https://git/web", path: deploy, targetRevision: main}
      destination: {server: '{{.server}}', namespace: web}
      #application
---
`

// edited replaces the first of each pair of texts with the second, once.
func edited(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic("no " + pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func live(name, owner, metadata, spec string) string {
	if owner != "" {
		metadata += ", ownerReferences: [{kind: ApplicationSet, controller: true, name: " + owner + "}]"
	}
	_, cluster, _ := strings.Cut(name, "-")
	return fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, namespace: argocd, uid: abc%s}
spec:
  project: default
  source: {repoURL: "https://git/web", path: deploy, targetRevision: main, directory: {recurse: false}}
  destination: {server: "https://%s", namespace: web}
  %s
status: {health: {status: Healthy}}
---
`, name, metadata, cluster, spec)
}

const finalized = ", finalizers: [resources-finalizer.argocd.argoproj.io]"

func workspace(before, after string) *api.Workspace {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "after.yaml", Text: after})
	w.Before().Put(api.File{Name: "before.yaml", Text: before})
	return w
}

type scenario struct {
	name, before, after string
	settings            expand.Settings
	want                []string
}

// run compares each scenario, and checks the lines that describe gives for its changes.
func run(t *testing.T, describe func(changes.Change) []string, scenarios []scenario) {
	t.Helper()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			comparison, diagnostics := CompareSets(workspace(s.before, s.after), under(s.settings), 0, 0)
			if comparison == nil {
				t.Fatalf("%#v", diagnostics)
			}
			var got []string
			for _, change := range comparison.Changes {
				got = append(got, describe(change)...)
			}
			if diff := cmp.Diff(s.want, got); diff != "" {
				t.Errorf("%s\ngot %q", diff, got)
			}
		})
	}
}

func outcome(c changes.Change) []string {
	text := strings.TrimSpace(fmt.Sprintf("%s %s %s", c.Action, c.Name, c.NewName))
	if !c.Happens {
		text = "no " + text
	}
	if c.Reason != "" {
		text += " (" + c.Reason + ")"
	}
	if c.Resources != "" {
		text += fmt.Sprintf("; resources %s: %s", c.Resources, c.ResourcesReason)
	}
	return []string{text}
}

func TestCountsAndRange(t *testing.T) {
	before := fleet + secret("jp", "env: prod") + web
	after := edited(before, "env: prod", "env: old", "env: test", "env: prod", "name: jp", "name: tokyo")
	got, _ := CompareSets(workspace(before, after), under(expand.Settings{}), 1, 1)
	if len(got.Changes) != 1 || got.Changes[0].NewName != "web-tokyo" || got.Changes[0].Cluster != "tokyo" {
		t.Errorf("the second change is %+v", got.Changes)
	}
	got.Changes = nil
	if diff := cmp.Diff(&changes.Comparison{Created: 2, Deleted: 2, Destroyed: 2, Unchanged: 1, Total: 3}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatCannotBeCompared(t *testing.T) {
	failing := edited(web, "{{.name}}", "{{fail .name}}")
	git := edited(web, prod, `[{git: {repoURL: "https://git/web", directories: [{path: "*"}]}}]`)
	jq := func(expression string) string {
		return fleet + edited(web, "#spec", "ignoreApplicationDifferences: [{jqPathExpressions: ['"+expression+"']}]")
	}
	for _, test := range []struct{ name, before, after, want string }{
		{"broken YAML is no deletion", fleet + web, fleet + edited(web, "spec:", "spec: ["), "nothing; error yaml-syntax"},
		{"broken YAML is no creation", fleet + edited(web, "spec:", "spec: ["), fleet + web, "nothing; error yaml-syntax before"},
		{"no ApplicationSet", fleet, fleet, "nothing; error nothing-to-compare"},
		{"an empty export", "", fleet + web, "2 changes, failed [], unknown []; warning earlier-side-empty"},
		{"the sides are swapped", fleet + web, fleet + live("web-eu", "web", finalized, ""), "nothing; error nothing-to-compare"},
		{"a failure afterwards applies nothing", fleet + web, secret("eu", "env: prod") + failing, "0 changes, failed [web], unknown []; error"},
		{"a repair is no error", fleet + failing, fleet + web, "2 changes, failed [], unknown []; warning earlier-side-fails before"},
		{"no repository", fleet + git, fleet + web, "0 changes, failed [], unknown [web]; error missing-repository before"},
		{"another's live Application", live("api-eu", "api", "", ""), fleet + web, "2 changes, failed [], unknown []; note not-compared before"},
		{"its own live Application", live("web-eu", "web", finalized, ""), fleet + web, "1 changes, failed [], unknown [];"},
		{"jq beyond paths", fleet + web, jq(".spec | getpath([\"source\"])"), "0 changes, failed [], unknown [];"},
		{"jq that does not compile", fleet + web, jq(".spec | nosuch"), "0 changes, failed [], unknown []; warning invalid-jq"},
		{"a jq path", fleet + web, jq(".spec.source"), "0 changes, failed [], unknown [];"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, diagnostics := CompareSets(workspace(test.before, test.after), under(expand.Settings{}), 0, 0)
			got := "nothing;"
			if c != nil {
				got = fmt.Sprintf("%d changes, failed %v, unknown %v;", c.Total, c.Failed, c.Unknown)
			}
			for _, d := range diagnostics {
				if got += fmt.Sprintf(" %s %s", d.Severity, d.Code); d.Before {
					got += " before"
				}
			}
			if got != test.want && (!strings.HasSuffix(test.want, "error") || !strings.HasPrefix(got, test.want)) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func FuzzNothingChangesAgainstItself(f *testing.F) {
	f.Add(fleet + web)
	f.Add(fleet + web + web + edited(web, "name: web", "name: other"))
	f.Add(fleet + edited(web, "web-{{.name}}", "Same"))
	f.Fuzz(func(t *testing.T, text string) {
		c, _ := CompareSets(workspace(text, text), under(expand.Settings{}), 0, 0)
		isSteady := !strings.Contains(text, "rand") && !strings.Contains(text, "now") && !strings.Contains(text, "kind: Application\n")
		if c != nil && isSteady && c.Created+c.Changed+c.Deleted > 0 {
			t.Errorf("%+v", c.Changes)
		}
	})
}

func under(settings expand.Settings) func(*api.Workspace, string) *expand.Expansion {
	return func(w *api.Workspace, namespace string) *expand.Expansion {
		own := settings
		if own.Namespace == "" {
			own.Namespace = namespace
		}
		return expand.Of(w, own, expand.Read(w, w.Files(), nil))
	}
}
