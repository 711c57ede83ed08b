// Package repo answers for a whole GitOps repository. It finds what is applied by hand, follows every Application to
// the objects that it deploys, and compares two versions of that.
//
// Nothing is fetched and no plugin is run: an Application that needs either is not rendered, and says so. In a Go
// program Kustomize, Helm and Jsonnet run in the caller's process, where they cannot be interrupted. For input that you
// do not trust, give the workspace an [api.Delegate] that runs them elsewhere.
package repo

import "github.com/genscope/genscope/core/api"

// Render gives the objects that Argo CD would apply, for each Application.
var Render = api.Define("render", render)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Render} }
