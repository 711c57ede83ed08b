package repo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/repo"
)

func TestRender(t *testing.T) {
	web := "-- web/map.yaml --\n" + object("ConfigMap", "web", "")
	helm := func(block string) string { return "-- root.yaml --\n" + application("a", "c", "", "helm: {"+block+"}") }
	const replicas = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {n: '{{ .Values.replicas }}'}"
	for name, c := range map[string]struct{ files, want, diagnostics string }{
		"a child is no root": {
			files: "-- root.yaml --\n" + application("root", "apps") + "-- apps/web.yaml --\n" + application("web", "web") + web,
			want:  "root.yaml: root rendered Application/web; web rendered ConfigMap/web",
		},
		"a name that the API server refuses": {
			files: "-- root.yaml --\n" + application("My_Web", "web") + web,
			want:  "root.yaml: My_Web rendered ConfigMap/web", diagnostics: "error invalid-application-name root.yaml:",
		},
		"a root that manages itself": {
			files: "-- apps/all.yaml --\n" + application("root", "apps") + application("web", "web") + web,
			want:  "apps/all.yaml: root rendered Application/root Application/web; web rendered ConfigMap/web",
		},
		"a kustomization that manages itself": {
			files: "-- apps/kustomization.yaml --\nresources: [all.yaml]\n-- apps/all.yaml --\n" + application("root", "apps") + application("web", "web") + web,
			want:  "apps: root rendered Application/root Application/web; web rendered ConfigMap/web",
		},
		"roots of one name, of which one fails": {
			files: "-- east/root.yaml --\n" + application("root", "east") + application("web", "web") + "-- west/root.yaml --\n" + application("root", "gone") + web,
			want:  "east/root rendered…west/root failed", diagnostics: "error source-failed…warning competing-roots",
		},
		"two that produce each other": {
			files: "-- a/b.yaml --\n" + application("b", "b") + "-- b/a.yaml --\n" + application("a", "a"),
			want:  "b/a.yaml: a rendered Application/b; b rendered Application/a",
		},
		"the overlay and not its base": {
			files: "-- base/kustomization.yaml --\nresources: [a.yaml]\n-- base/a.yaml --\n" + application("web", "web") +
				"-- prod/kustomization.yaml --\n{resources: [../base], namePrefix: prod-}\n" + web,
			want: "prod: prod-web rendered ConfigMap/web",
		},
		"a file that is not listed": {
			files: "-- argo/kustomization.yaml --\nresources: [a.yaml]\n-- argo/a.yaml --\n" + application("web", "web") +
				"-- argo/old.yaml --\n" + application("old", "web") + web,
			want: "argo: web rendered ConfigMap/web", diagnostics: "note not-listed argo/old.yaml:4",
		},
		"overlays that compete": {
			files: "-- base/kustomization.yaml --\nresources: [a.yaml]\n-- base/a.yaml --\n" + application("web", "web") +
				"-- east/kustomization.yaml --\nresources: [../base]\n-- west/kustomization.yaml --\nresources: [../base]\n" + web,
			want: "east west: east/web rendered ConfigMap/web; west/web rendered ConfigMap/web", diagnostics: "warning competing-roots :0 east and west",
		},
		"a root within the one that it competes with": {
			files: "-- argo/kustomization.yaml --\nresources: [a.yaml]\n-- argo/a.yaml --\n" + application("web", "web") + "-- argo/old/a.yaml --\n" + application("web", "web") + web,
			want:  "argo/web rendered…argo/old/a.yaml/web rendered", diagnostics: "warning competing-roots :0 argo and argo/old/a.yaml make",
		},
		"a root beside a remote base": {
			files: "-- argo/kustomization.yaml --\nresources: [a.yaml, 'https://example.com/install.yaml']\n-- argo/a.yaml --\n" + application("web", "web") + web,
			want:  "argo: web rendered ConfigMap/web", diagnostics: "warning incomplete-root argo/kustomization.yaml:1",
		},
		"a chart that makes itself anew for ever": {
			files: helm("") + chart("c", "", strings.Replace(application("NAME", "c"), "NAME", "{{ sha1sum .Release.Name | trunc 8 | print `a` }}", 1)),
			want:  "root.yaml: a rendered…", diagnostics: "error application-cycle",
		},
		"one failure does not stop the others": {
			files: "-- root.yaml --\n" + application("gone", "gone") + application("pinned", "web", "", "targetRevision: v1.2.3") +
				application("plugin", "web", "", "plugin: {name: sops}") + application("web", "web") + web,
			want:        "root.yaml: gone failed; pinned not-rendered; plugin not-rendered; web rendered ConfigMap/web",
			diagnostics: "error source-failed…does not exist…not-rendered…at v1.2.3…genscope fetch…plugin sops…--rendered plugin=FILE",
		},
		"a plugin's output is supplied": {
			files: "-- .genscope.yaml --\nrendered: {a: web/map.yaml}\n-- root.yaml --\n" + application("a", "web", "", "plugin: {}") + web,
			want:  "root.yaml: a rendered ConfigMap/web",
		},
		"two own one object": {
			files: "-- root.yaml --\n" + application("a", "web") + application("b", "web") + web,
			want:  "a rendered…b rendered", diagnostics: "warning shared-object web/map.yaml:4 a and b both deploy ConfigMap/web",
		},
		"a repeated object": {
			files: "-- root.yaml --\n" + application("a", "web") + web + object("ConfigMap", "web", "namespace: shop"),
			want:  "root.yaml: a rendered ConfigMap/web", diagnostics: "warning repeated-object web/map.yaml:8",
		},
		"the project refuses a kind": {
			files: "-- root.yaml --\n" + application("a", "web") + project("") + web + object("Namespace", "shop", ""),
			want:  "a rendered", diagnostics: "warning project-refuses web/map.yaml:7 resource :Namespace is not permitted",
		},
		"the project permits it": {
			files: "-- root.yaml --\n" + application("a", "web") + project("clusterResourceWhitelist: [{group: '*', kind: Name*}]") + web + object("Namespace", "shop", ""),
			want:  "a rendered",
		},
		"a misspelt parameter": {
			files: helm("parameters: [{name: replica, value: '2'}]") + chart("c", "replicas: 1", replicas),
			want:  "a rendered", diagnostics: "warning override-has-no-effect root.yaml:6 the parameter replica changes nothing…Did you mean replicas?",
		},
		"a values file for another chart": {
			files: helm("valueFiles: [other.yaml]") + chart("c", "replicas: 1", replicas) + "-- c/other.yaml --\ncolour: red\n",
			want:  "a rendered", diagnostics: "warning override-has-no-effect…other.yaml",
		},
		"a value that the chart reads and does not declare": {
			files: helm("parameters: [{name: replicas, value: '2'}]") + chart("c", "size: 1", replicas), want: "a rendered",
		},
		"a random value": {
			files: helm("") + chart("c", "", object("Secret", "s", "")+"stringData: {pass: '{{ randAlphaNum 9 }}', user: fixed}"),
			want:  "a rendered", diagnostics: "note random-value c/templates/all.yaml:4 Secret/s of a differs on each render, at stringData.pass The",
		},
		"a chart reads no environment": {
			files: helm("") + chart("c", "", `{{ env "HOME" }}`), want: "a failed", diagnostics: `error helm-failed c/templates/all.yaml:1…function "env" not defined`,
		},
		"a schema reads no disk": {
			files: helm("") + chart("c", "", replicas) + "-- c/values.schema.json --\n{\"$ref\": \"file:///etc/passwd\"}\n",
			want:  "a failed", diagnostics: "error helm-failed…outside the repository",
		},
		"a schema reads no network": {
			files: helm("") + chart("c", "", replicas) + "-- c/values.schema.json --\n{\"$ref\": \"https://schemas.example.invalid/a.json#/definitions/b\"}\n",
			want:  "a rendered",
		},
		"build options in the values of Argo CD's chart": {
			files: "-- argo/values.yaml --\nconfigs:\n  cm:\n    kustomize.buildOptions: \"--enable-helm\"\n-- root.yaml --\n" + application("a", "k") +
				"-- k/kustomization.yaml --\nhelmCharts: [{name: shop, releaseName: r}]\n" + chart("k/charts/shop", "replicas: 1", replicas),
			want: "a rendered ConfigMap/c",
		},
		"an excluded kind": {
			files: "-- root.yaml --\n" + application("a", "web") + object("ConfigMap", "argocd-cm", "") + "data: {resource.exclusions: '[{kinds: [Endpoints]}]'}\n" +
				web + object("Endpoints", "e", ""),
			want: "root.yaml: a rendered ConfigMap/web", diagnostics: "warning excluded-object",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, diagnostics := repo.Render.Run(api.NewWorkspace(api.Limits{}, filesOf(c.files)...), repo.RenderOptions{})
			if expect(t, describe(diagnostics), c.diagnostics); result == nil {
				t.Fatal("no result")
			}
			var roots, applications []string
			for _, root := range result.Roots {
				roots = append(roots, root.Name)
			}
			for _, a := range result.Applications {
				text := strings.TrimPrefix(fmt.Sprintf("%s/%s %s", a.Instance, a.Name, a.Status), "/")
				for _, o := range a.Origins {
					text += " " + o.Kind + "/" + o.Name
				}
				applications = append(applications, text)
			}
			got := strings.Join(roots, " ") + ": " + strings.Join(applications, "; ")
			if expect(t, got, c.want); strings.Contains(c.want, ":") && !strings.Contains(c.want, "…") && got != c.want {
				t.Errorf("got %s", got)
			}
			w := api.NewWorkspace(api.Limits{}, filesOf(c.files)...)
			w.Before().SetFiles(filesOf(c.files))
			if same, _ := repo.Diff.Run(w, repo.DiffOptions{}); same != nil && len(same.Changes) > 0 {
				t.Errorf("compared with itself, it changes: %+v", same.Changes[0])
			}
		})
	}
}

func TestSettingsThatCannotBeUsed(t *testing.T) {
	for text, want := range map[string]string{
		"root: [a]":                               `.genscope.yaml:1 there is no setting "root" Did you mean "roots"?`,
		"kubeVersion: 1.30":                       "kubeVersion must be of type string…in quotes",
		"instances:\n  - roots: [a]":              ".genscope.yaml:2 instances[0] has no name",
		"instances: [{name: a}, {name: b}]":       "the instance a has no roots",
		"approvals: [{application: a}]":           "approvals[0] has no reason",
		"fleet: [../../etc/passwd]":               "is outside the repository",
		"roots: [a]\nroots: [b]":                  "error repeated-key",
		"roots: [absent]":                         "error missing-root absent",
		"\ufeffroots: [absent]\r\ncharts: []\r\n": "error missing-root absent",
	} {
		w := api.NewWorkspace(api.Limits{}, api.File{Name: ".genscope.yaml", Text: text, Role: api.RoleFound})
		_, diagnostics := repo.Render.Run(w, repo.RenderOptions{})
		expect(t, describe(diagnostics), want)
	}
}

func TestAFileAddedToAChartOrAnOverlayIsNoManifest(t *testing.T) {
	w := api.NewWorkspace(api.Limits{},
		api.File{Name: "app.yaml", Text: `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web}, spec: {project: default,
  source: {repoURL: 'https://git.example.com/a.git', path: web}, destination: {name: in-cluster}}}`},
		api.File{Name: "web/kustomization.yaml", Text: "configMapGenerator: [{name: web, envs: [web.env]}]"},
		api.File{Name: "web/web.env", Text: "LEVEL=info"},
		api.File{Name: "chart/Chart.yaml", Text: "{apiVersion: v2, name: chart, version: 1.0.0}"},
		api.File{Name: "chart/templates/a.yaml", Text: "{{ if .Values.a }}\nkind: ConfigMap\n{{ end }}"})
	result, diagnostics := repo.Render.Run(w, repo.RenderOptions{})
	if len(diagnostics) != 1 || diagnostics[0].Severity != api.Note || len(result.Applications[0].Objects) != 1 {
		t.Errorf("got %v and %v", result, diagnostics)
	}
}
