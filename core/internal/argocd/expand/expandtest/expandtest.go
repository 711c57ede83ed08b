// Package expandtest writes small inputs for the tests of ApplicationSet expansion.
package expandtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

// Secret returns a cluster Secret, with labels in flow style such as "env: prod".
func Secret(name, labels string) string {
	return fmt.Sprintf(`---
apiVersion: v1
kind: Secret
metadata:
  name: cluster-%[2]s
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, %[3]s}
stringData: {name: %[1]s, server: "https://%[2]s.example.com", config: '{"bearerToken":"hunter2"}'}
`, name, strings.ToLower(strings.ReplaceAll(name, "_", "-")), labels)
}

// Fleet returns the clusters dev, eu and us.
func Fleet() string {
	return Secret("dev", "env: dev") + Secret("eu", "env: prod, enable_keda: 'true'") + Secret("us", "env: prod, tier: edge")
}

// Set is an ApplicationSet. Its fields hold YAML in flow style, and each has a default.
type Set struct {
	Name        string
	Generators  string // the items of the list
	Template    string // the Application's name
	Labels      string
	Source      string // the field source or sources, with its key
	Destination string
	Flat        bool   // without goTemplate
	More        string // lines below spec
}

// String returns the document. Its generators are on line 7.
func (s Set) String() string {
	return fmt.Sprintf(`---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: %s, namespace: argocd}
spec:
  goTemplate: %t
  generators: [%s]
  template:
    metadata:
      name: '%s'
      labels: {%s}
    spec:
      project: default
      %s
      destination: {%s}
%s
`, cmp.Or(s.Name, "web"), !s.Flat, s.Generators, cmp.Or(s.Template, map[bool]string{false: "{{.name}}", true: "{{name}}"}[s.Flat]), s.Labels,
		cmp.Or(s.Source, "source: {repoURL: 'https://charts.example.com', chart: web}"), cmp.Or(s.Destination, "name: in-cluster"), s.More)
}

// Workspace holds a set as appset.yaml, [Fleet] as clusters.yaml, and other files. Those below repo/ are assets.
func Workspace(set Set, others map[string]string) *api.Workspace {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "appset.yaml", Text: set.String()}, api.File{Name: "clusters.yaml", Text: Fleet()})
	for _, name := range slices.Sorted(maps.Keys(others)) {
		file := api.File{Name: name, Text: others[name]}
		if strings.HasPrefix(name, "repo/") {
			file.Role = api.RoleAsset
		}
		w.Put(file)
	}
	return w
}

// Settings names the folder repo as the repository, if the workspace has it.
func Settings(w *api.Workspace) (settings expand.Settings) {
	if _, err := w.Tree().Locate("repo"); err == nil {
		settings.Repositories = []expand.Repository{{Folder: "repo"}}
	}
	return settings
}

// Expand expands a [Workspace].
func Expand(set Set, others map[string]string) *expand.Expansion {
	w := Workspace(set, others)
	return Of(w, Settings(w))
}

// Names returns the names of an expansion's Applications, joined by spaces.
func Names(x *expand.Expansion) string {
	var names []string
	for _, s := range x.Sets {
		for _, a := range s.Applications {
			names = append(names, a.Name)
		}
	}
	return strings.Join(names, " ")
}

// Describe writes the diagnostics that have one of some codes, or any code if none is given, one a line.
func Describe(diagnostics []api.Diagnostic, codes ...api.Code) string {
	var lines []string
	for _, d := range diagnostics {
		if len(codes) == 0 || slices.Contains(codes, d.Code) {
			lines = append(lines, fmt.Sprintf("%s %s %s:%d: %s | %s", d.Severity, d.Code, d.File, d.Line, d.Message, d.Hint))
		}
	}
	return strings.Join(lines, "\n")
}

// Holds says whether text has each part of a pattern, in order, where "…" separates the parts. Only "" holds "".
func Holds(text, pattern string) bool {
	if pattern == "" {
		return text == ""
	}
	for part := range strings.SplitSeq(pattern, "…") {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

// Of expands a workspace's own files, with no builds.
func Of(w *api.Workspace, settings expand.Settings) *expand.Expansion {
	return expand.Of(w, settings, expand.Read(w, w.Files(), nil))
}
