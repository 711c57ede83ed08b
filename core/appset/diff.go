package appset

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/change"
)

// Diff says what Argo CD creates, changes and deletes when the files of the workspace's earlier side are replaced by
// its own. The earlier side may hold live Applications.
var Diff = api.Define("appset.diff", diff)

// DiffOptions are those of [Diff].
type DiffOptions struct {
	Settings
	Before *EarlierInputs `json:"before,omitempty"` // by default the earlier side has folders of the same names
	Range  Range          `json:"range,omitzero"`   // of the changes
}

// EarlierInputs take the place of the same fields of [Settings] on the earlier side.
type EarlierInputs struct {
	Repositories []Repository `json:"repositories,omitempty"`
	Kustomize    []string     `json:"kustomize,omitempty"`
}

// The result of [Diff], and its parts.
type (
	Comparison  = change.Comparison
	Change      = change.Change
	FieldChange = change.FieldChange
	Action      = change.Action
	Resources   = change.Resources
)

// The values of [Action] and of [Resources].
const (
	ActionCreate     = change.Create
	ActionUpdate     = change.Update
	ActionDelete     = change.Delete
	ActionRename     = change.Rename
	ActionRecreate   = change.Recreate
	ResourcesDeleted = change.ResourcesDeleted
	ResourcesKept    = change.ResourcesKept
)

func diff(w *api.Workspace, o DiffOptions) (*Comparison, []api.Diagnostic) {
	earlier := o.Settings
	if o.Before != nil {
		earlier.Repositories, earlier.Kustomize = o.Before.Repositories, o.Before.Kustomize
	}
	return change.Compare(w, earlier.options(), o.options(), o.Dir, o.Range.Offset, o.Range.Limit)
}
