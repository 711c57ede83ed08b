package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/paste"
)

const (
	secret  = "kind: Secret\nmetadata:\n  labels: {argocd.argoproj.io/secret-type: cluster}\n"
	service = "kind: Service\nmetadata: {name: web}\n"
	set     = "kind: ApplicationSet\nspec: {generators: [{clusters: {}}]}\n"
)

func read(text string) paste.Pasted { return paste.Read(api.NewWorkspace(api.Limits{}), text) }

var kinds = map[string]string{
	secret + "---\n" + secret:                     "appset: 2 clusters: clusters.yaml",
	secret + "---\n" + set:                        "appset: 1 cluster and 1 ApplicationSet: appset.yaml",
	strings.Replace(set, "Set", "set", 1):         "appset: 1 ApplicationSet: appset.yaml",
	"  - clusters:\n      flatList: true\n":       "appset: 1 ApplicationSet: appset.yaml",
	"generators:\n- matrix: {}\n":                 "appset: 1 ApplicationSet: appset.yaml",
	"template:\n  spec: {project: default}\n":     "appset: 1 ApplicationSet: appset.yaml",
	"kind: ApplicationSet\nspec:\n\tgenerators:":  "appset: 1 ApplicationSet: appset.yaml",
	"kind: Application\nmetadata: {name: a}\n":    "appset: 1 Application: application.yaml",
	"- {name: a, server: b, config: {}}\n":        "appset: 1 cluster: clusters.yaml",
	"Try this:\n```yaml\n" + service + "```\n":    "selector: 1 object: objects.yaml",
	"kind: Kustomization\nspec: {path: ./a}\n":    "selector: 1 object: objects.yaml",
	"configMapGenerator:\n- name: a\n":            "kustomize: 1 kustomization: kustomization.yaml",
	"resources: [web.yaml]\n---\n" + service:      "kustomize: 1 kustomization and 1 object: kustomization.yaml web.yaml",
	"title: Mine\nsteps: []\n":                    "learn: 1 lesson: lesson.yaml",
	"# a.env\nA=1\n":                              ": a.env: a.env",
	"Dear all,\nthe deploy failed again today.\n": ": : pasted.yaml",
	"resources:\n  limits: {cpu: 1}\n":            ": : pasted.yaml",
	"password=hunter2":                            ": : pasted.yaml",
	"LOG_LEVEL=info":                              ": : pasted.yaml",
	"kubectl get pods":                            ": : pasted.yaml",
}

func TestTextIsRecognisedByKind(t *testing.T) {
	for text, want := range kinds {
		pasted := read(text)
		var names []string
		for _, part := range pasted.Parts {
			names = append(names, part.File.Name)
		}
		if got := fmt.Sprintf("%s: %s: %s", pasted.View, pasted.What, strings.Join(names, " ")); got != want {
			t.Errorf("%q is %q, and should be %q", text, got, want)
		}
	}
}

func TestSelectorsAreTakenOutOfCommands(t *testing.T) {
	for text, want := range map[string][2]string{
		"env=prod,tier in (web, api)\n":                           {"env=prod,tier in (web, api)"},
		"$ kubectl get pods -l 'env in (a,b),!x' --token=hunter2": {"env in (a,b),!x"},
		"kubectl get po -A \\\n  --selector=app=web | wc -l":      {"app=web"},
		"k get po -lapp=web --field-selector metadata.name=a":     {"app=web", "metadata.name=a"},
		`kubectl delete pod -l a=1 -l \!b`:                        {"!b"},
		"  matchLabels:\n    app: web\n":                          {"matchLabels:\n  app: web"},
	} {
		if got := read(text); [2]string{got.Selector, got.FieldSelector} != want || got.View != paste.Selectors || got.Parts != nil {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestATableOfLabelsBecomesObjects(t *testing.T) {
	got := read(`$ kubectl get all -A --show-labels -l app
NAMESPACE   NAME        READY   STATUS    RESTARTS      AGE   LABELS
shop        pod/web-1   1/1     Running   2 (3h ago)    5d    app=web,canary=yes,pod-template-hash=75675

NAMESPACE   NAME          TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE   LABELS
shop        service/web   ClusterIP   10.0.0.1     <none>        80/TCP    5d    <none>
`)
	want := `# From a table of kubectl get --show-labels, which has only names and labels.
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: shop
  labels:
    app: web
    canary: "yes"
    pod-template-hash: "75675"
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
`
	if diff := cmp.Diff(want, got.Parts[0].File.Text); diff != "" || got.Selector != "app" || got.View != paste.Selectors {
		t.Errorf("selector %q, view %q\n%s", got.Selector, got.View, diff)
	}
}

func TestSectionsBecomeFiles(t *testing.T) {
	want := map[string]string{"kustomization.yaml": "configMapGenerator:\n- {name: a, envs: [conf/a.env]}\n", "conf/a.env": "# the level\nA=1\n"}
	first, second := want["kustomization.yaml"], want["conf/a.env"]
	for name, text := range map[string]string{
		"comments":       first + "\n# conf/a.env\n" + second + "\n",
		"CRLF":           strings.ReplaceAll("# kustomization.yaml\n"+first+"---\n# file: ./conf/a.env\n"+second, "\n", "\r\n"),
		"fences":         "With\n```yaml\n" + first + "```\nand\n```ini title=\"conf/a.env\"\n" + second + "```\n",
		"here-documents": "```sh\ncat <<EOF >./kustomization.yaml\n" + first + "EOF\ncat > $HOME/conf/a.env <<'END'\n" + second + "END\n```",
	} {
		got := map[string]string{}
		for _, part := range read(text).Parts {
			got[part.File.Name] = part.File.Text
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestSurvey(t *testing.T) {
	found := func(name, text string) api.File {
		return api.File{Name: name, Text: "apiVersion: argoproj.io/v1alpha1\n" + text, Role: api.RoleFound}
	}
	w := api.NewWorkspace(api.Limits{}, found("a/web.yaml", service), found("a/kustomization.yaml", "# a.env"), found("sets/shop.yaml", set),
		api.File{Name: "a.env", Text: "A=1\n"}, api.File{Name: "empty.yaml", Text: "# soon\n"}, api.File{Name: "letter.yaml", Text: "to: you\n"})
	survey, diagnostics := paste.Look.Run(w, paste.Options{})
	want := paste.Survey{Counts: paste.Counts{ApplicationSets: 1, Kustomizations: 1, Objects: 1}, View: paste.ApplicationSets, Open: "sets/shop.yaml"}
	if diff := cmp.Diff(want, *survey); diff != "" || len(diagnostics) != 1 || diagnostics[0].File != "letter.yaml" {
		t.Errorf("%+v\n%s", diagnostics, diff)
	}
	w.Put(found("deep/down/root.yaml", "kind: Application\n"))
	if survey, _ = paste.Look.Run(w, paste.Options{}); survey.Open != "deep/down/root.yaml" {
		t.Errorf("it opens on %s", survey.Open)
	}
}

func TestAPatchIsNotCountedAsASet(t *testing.T) {
	const patch = "kind: ApplicationSet\nspec:\n  generators: []\n"
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "kustomization.yaml", Text: "resources: [set.yaml]\npatches: [{path: patch.yaml}]\n"},
		api.File{Name: "set.yaml", Text: patch + "  template: {}\n"}, api.File{Name: "patch.yaml", Text: patch})
	if survey, _ := paste.Look.Run(w, paste.Options{}); survey.ApplicationSets != 1 {
		t.Errorf("it counts %d", survey.ApplicationSets)
	}
}

func FuzzRead(f *testing.F) {
	for text := range kinds {
		f.Add(text)
	}
	f.Add("├── a\n│   └── ../b.yaml\nNAME LABELS\nx a=b\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, part := range read(text).Parts {
			if name := part.File.Name; name == "" || strings.HasPrefix(name, "/") || strings.Contains("/"+name+"/", "/../") {
				t.Errorf("a part is named %q", name)
			}
		}
	})
}
