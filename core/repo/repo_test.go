package repo_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/core/api"
)

func filesOf(archive string) (files []api.File) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files = append(files, api.File{Name: file.Name, Text: string(file.Data), Role: api.RoleFound})
	}
	return files
}

const finalizer = "finalizers: [resources-finalizer.argocd.argoproj.io]"

// application takes more of its metadata, source and spec, in flow style.
func application(name, path string, more ...string) string {
	more = append(more, "", "", "")
	return fmt.Sprintf(`---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, namespace: argocd, %s}
spec: {project: default, destination: {name: in-cluster, namespace: shop},
  source: {repoURL: 'https://git.example.com/platform.git', path: %s, %s},
  %s}
`, name, more[0], path, more[1], more[2])
}

func object(kind, name, metadata string) string {
	version := map[string]string{"Job": "batch/v1", "CustomResourceDefinition": "apiextensions.k8s.io/v1"}[kind]
	if version == "" {
		version = "v1"
	}
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s, %s}\n", version, kind, name, metadata)
}

func deployment(name, label, image string) string {
	return fmt.Sprintf(`---
apiVersion: apps/v1
kind: Deployment
metadata: {name: %s}
spec:
  selector: {matchLabels: {app: %s}}
  template:
    metadata: {labels: {app: %[2]s}}
    spec:
      containers:
        - name: main
          image: %s
          envFrom: [{configMapRef: {name: tuning}}]
`, name, label, image)
}

func project(rules string) string {
	return `---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default, namespace: argocd}
spec: {sourceRepos: ['*'], destinations: [{server: '*', namespace: '*'}], ` + rules + "}\n"
}

func chart(folder, values, template string) string {
	return fmt.Sprintf("-- %s/Chart.yaml --\n{apiVersion: v2, name: shop, version: 1.0.0}\n-- %[1]s/values.yaml --\n%s\n-- %[1]s/templates/all.yaml --\n%[3]s\n", folder, values, template)
}

func describe(diagnostics []api.Diagnostic) (text string) {
	for _, d := range diagnostics {
		if d.Code != "assumed-repository" {
			text += fmt.Sprintf("%s %s %s:%d %s %s\n", d.Severity, d.Code, d.File, d.Line, d.Message, d.Hint)
		}
	}
	return text
}

// expect looks for the parts of want, which … separates, in their order. An empty want asks for no text at all.
func expect(t *testing.T, got, want string) {
	t.Helper()
	rest, holds := got, want != "" || got == ""
	for part := range strings.SplitSeq(want, "…") {
		if holds {
			_, rest, holds = strings.Cut(rest, part)
		}
	}
	if !holds {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
