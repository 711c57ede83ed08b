// Package kustomize builds Kustomize trees with the real library, and explains what their generators made.
//
// Nothing is ever fetched or executed. The library has global state, so the builds of one process take turns.
package kustomize

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/model"
)

var (
	// Build gives what kustomize build gives, or no result. Set ShowSecrets if the YAML is to be used and not just read.
	Build = api.Define("kustomize", build)
	// Explain builds a tree, says where each generated key, suffix and reference came from, and warns where Kustomize
	// is silent. Beside the errors for external parts it gives what could be built without them.
	Explain = api.Define("kustomize.explain", remembered(explainTree))
	// ListNames gives only the generated names of a tree.
	ListNames = api.Define("kustomize.names", remembered(listNames))
	// ListOverlays finds the kustomizations in a tree, without building them.
	ListOverlays = api.Define("kustomize.overlays", listOverlays)
	// Diff says what applying a workspace's tree over that of its Before side would do.
	Diff = api.Define("kustomize.diff", diff)
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return []api.Operation{Build, Explain, ListNames, ListOverlays, Diff}
}

// The options and result of [Build]. [Explain] and [ListNames] take the same options.
type (
	Options  = model.Options
	Result   = model.Result
	External = model.External
)

// The results of [Explain] and [ListNames], and their parts.
type (
	Explanation = model.Explanation
	Names       = model.Names
	Name        = model.Name
	Generated   = model.Generated
	Step        = model.Step
	Key         = model.Key
	Event       = model.Event
	Value       = model.Value
	Hash        = model.Hash
	Reference   = model.Reference
	Object      = model.Object
)

// The options and result of [ListOverlays].
type (
	OverlayOptions = model.OverlayOptions
	Overlays       = model.Overlays
	Overlay        = model.Overlay
)

// The options and result of [Diff], and their parts.
type (
	DiffOptions = model.DiffOptions
	Difference  = model.Difference
	Change      = model.Change
	KeyChange   = model.KeyChange
	FieldChange = model.FieldChange
	Workload    = model.Workload
)
