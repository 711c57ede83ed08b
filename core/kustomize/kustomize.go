// Package kustomize builds Kustomize trees with the real library, and explains what their generators made.
//
// Nothing is ever fetched or executed. The library has global state, so the builds of one process take turns.
package kustomize

import (
	"errors"
	"net/http"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

var (
	// Build gives what kustomize build gives, or no result, and warns where Kustomize is silent.
	// Set ShowSecrets if the YAML is to be used and not just read.
	Build = api.DefineApart("kustomize", build)
	// Explain builds a tree, says where each generated key, suffix and reference came from, and gives the warnings of
	// [Build]. Beside the errors for external parts it gives what could be built without them.
	Explain = api.DefineApart("kustomize.explain", remembered(explainTree))
	// ListNames gives only the generated names of a tree.
	ListNames = api.DefineApart("kustomize.names", remembered(listNames))
	// ListOverlays finds the kustomizations in a tree, without building them.
	ListOverlays = api.Define("kustomize.overlays", listOverlays)
	// Diff says what applying a workspace's tree over that of its Before side would do.
	Diff = api.DefineApart("kustomize.diff", diff)
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return []api.Operation{Build, Explain, ListNames, ListOverlays, Diff}
}

// WarmUp parses Kubernetes' schema, which the first build with a patch would otherwise wait 60 ms for.
func WarmUp() { library.ParseSchema() }

// RefuseNetwork makes every request through [http.DefaultTransport] fail. A build refuses remote entries by itself;
// this is a second fence, for a program that has no other use for the network to call from main.
func RefuseNetwork() { http.DefaultTransport = refusingTransport{} }

type refusingTransport struct{}

func (refusingTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("genscope never uses the network")
}
