// Package repo answers for a whole GitOps repository. It finds what is applied by hand, follows every Application to
// the objects that it deploys, and compares two versions of that.
//
// Nothing is fetched and no plugin is run: an Application that needs either is not rendered, and says so. In a Go
// program Kustomize, Helm and Jsonnet run in the caller's process, where they cannot be interrupted. For input that you
// do not trust, give the workspace an [api.Delegate] that runs them elsewhere.
package repo

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

var (
	// Render gives the objects that Argo CD would apply, for each Application.
	Render = api.Define("render", render)
	// Diff says what replacing the workspace's earlier side by its own does to the clusters, and why. It renders only the
	// Applications whose inputs differ.
	Diff = api.Define("diff", diff)
	// Check finds the silent mistakes of a repository, with or without Argo CD.
	// It gives each once, at the line that causes it.
	Check = api.Define("check", check)
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Render, Diff, Check} }

// MayConcernArgoCD says whether a text may hold an Application, a cluster, a project or Argo CD's settings.
func MayConcernArgoCD(text string) bool {
	return slices.ContainsFunc(expand.Words(), func(word string) bool { return strings.Contains(text, word) })
}
