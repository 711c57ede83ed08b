package appset

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/change"
	"github.com/genscope/genscope/core/internal/argocd/expand"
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

func diff(w *api.Workspace, o DiffOptions) (*changes.Comparison, []api.Diagnostic) {
	earlier := o.Settings
	if o.Before != nil {
		earlier.Repositories, earlier.Kustomize = o.Before.Repositories, o.Before.Kustomize
	}
	return change.CompareSets(w, func(side *api.Workspace, namespace string) *expand.Expansion {
		settings := o.Settings
		if side != w {
			settings = earlier
		}
		settings.Namespace = cmp.Or(settings.Namespace, namespace)
		return settings.expansion(side)
	}, o.Range.Offset, o.Range.Limit)
}
