package kustomize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// filesOf reads a txtar archive whose opening text, if any, is kustomization.yaml.
func filesOf(archive string) (files []api.File) {
	parsed := txtar.Parse([]byte(strings.TrimPrefix(archive, "\n")))
	if len(parsed.Comment) > 0 {
		files = append(files, api.NewFile("kustomization.yaml", parsed.Comment))
	}
	for _, file := range parsed.Files {
		files = append(files, api.NewFile(file.Name, file.Data))
	}
	return files
}

func treeOf(archive string) *api.Workspace {
	return api.NewWorkspace(api.Limits{}, filesOf(archive)...)
}

func explained(t *testing.T, archive string, options kustomize.Options) *kustomize.Explanation {
	t.Helper()
	explanation, diagnostics := kustomize.Explain.Run(treeOf(archive), options)
	if api.HasErrors(diagnostics) {
		t.Fatalf("it does not build: %#v", diagnostics)
	}
	return explanation
}

// summaries writes each diagnostic as "file:line code".
func summaries(diagnostics []api.Diagnostic) (lines []string) {
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s", line(d.Position), d.Code))
	}
	return lines
}

func line(at api.Position) string {
	at.Column = 0
	return at.String()
}

func repeated(count int, text func(int) string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(text(i))
	}
	return all.String()
}

// deployment reads a ConfigMap into its environment, at its sixth line.
func deployment(name, configMap string) string {
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {name: %s}
spec:
  selector: {matchLabels: {app: %[1]s}}
  template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: app, envFrom: [{configMapRef: {name: %s}}]}]}}
`, name, configMap)
}
