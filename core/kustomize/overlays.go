package kustomize

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// OverlayOptions says where to look for kustomizations.
type OverlayOptions struct {
	Dir string `json:"dir,omitempty"` // the default is the top of the tree
}

// Overlays is the kustomizations of a tree, sorted by folder.
type Overlays struct {
	Overlays []Overlay `json:"overlays"`
}

// OverlayRole says how a kustomization is used in its tree.
type OverlayRole string

// The roles of an [Overlay].
const (
	RoleOverlay   OverlayRole = "overlay" // no other lists it
	RoleBase      OverlayRole = "base"
	RoleComponent OverlayRole = "component"
)

// Overlay is one kustomization.
type Overlay struct {
	Dir  string      `json:"dir"`
	File string      `json:"file"`
	Role OverlayRole `json:"role"`
}

func listOverlays(w *api.Workspace, options OverlayOptions) (*Overlays, []api.Diagnostic) {
	plan, err := survey.Empty(w, survey.Options{Dir: options.Dir})
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	limit := 2 * w.Limits().Files // folders count too
	layers, whole := plan.Discover(plan.Dir, limit)
	if !whole {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Name the folder that holds the manifests.",
			Message: fmt.Sprintf("the tree has more than %d files and folders", limit),
		}}
	}
	listed := map[string]bool{}
	for _, layer := range layers {
		for _, name := range plan.Listed(layer) {
			listed[name] = true
		}
	}
	result := &Overlays{}
	for _, layer := range layers {
		overlay := Overlay{Dir: plan.Name(layer.Dir), File: plan.Name(layer.File.Path), Role: RoleOverlay}
		if layer.IsComponent() {
			overlay.Role = RoleComponent
		} else if listed[layer.Dir] {
			overlay.Role = RoleBase
		}
		result.Overlays = append(result.Overlays, overlay)
	}
	return result, nil
}
