package repo

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/change"
	"github.com/genscope/genscope/core/settings"
)

// The tools that a comparison can be for.
const (
	ToolApplications = "appset"
	ToolKustomize    = "kustomize"
)

// DiffOptions are those of [Diff]. Options describe the later side, and the earlier one as far as Before is silent.
type DiffOptions struct {
	Options
	Before *Earlier `json:"before,omitempty"`
	// NoDir says that the later side is no folder, but only the workspace's own files.
	NoDir bool `json:"noDir,omitempty"`
	// Build takes each side's folder for its one root, and builds it.
	Build bool `json:"build,omitempty"`
	// Tool is [ToolApplications] or [ToolKustomize]. By default the input decides.
	Tool string `json:"tool,omitempty"`
	// FailOn lists the gates that give an error: delete, prune, refused and unknown.
	FailOn []string `json:"failOn,omitempty"`
}

// Earlier describes the earlier side.
type Earlier struct {
	Dir   string `json:"dir,omitempty"`
	NoDir bool   `json:"noDir,omitempty"`
	// Live says that its Applications are those in the cluster, even if they have no uid or status.
	Live bool `json:"live,omitempty"`
	// Repositories take the place of the later side's. By default each is the same place in this side's tree.
	Repositories []settings.Repository `json:"repositories,omitempty"`
	// UnreadSubmodules are the folders that differ, and whose earlier files are not in the tree.
	UnreadSubmodules []string `json:"unreadSubmodules,omitempty"`
}

// Comparison is the result of [Diff].
type Comparison struct {
	// Tool is [ToolKustomize] for two Kustomize trees with nothing for Argo CD. The rest is then empty, and the
	// operation kustomize.diff compares them.
	Tool string `json:"tool"`
	changes.Comparison
	Objects []changes.Object `json:"objects"` // all that differ; in each Application, the losses first
	// Gaps are the ApplicationSets, roots and submodules whose Applications cannot be told, though the change affects them.
	Gaps []Gap `json:"gaps"`
	// SettingsChanges are the edits to the settings file, which can loosen the gate that judges them.
	SettingsChanges []changes.FieldChange `json:"settingsChanges"`
	NewApprovals    []settings.Approval   `json:"newApprovals"`
}

// Gap is something whose Applications are not known.
type Gap struct {
	Name      string       `json:"name"` // such as "ApplicationSet web"
	Instance  string       `json:"instance,omitempty"`
	IsRemoved bool         `json:"isRemoved,omitempty"` // so its Applications are deleted
	Reason    string       `json:"reason"`
	Advice    string       `json:"advice,omitempty"`
	Position  api.Position `json:"position,omitzero"`
	Approved  string       `json:"approved,omitempty"`
}

func diff(w *api.Workspace, o DiffOptions) (*Comparison, []api.Diagnostic) {
	for _, gate := range o.FailOn {
		if !slices.Contains(Gates(), gate) {
			return nil, []api.Diagnostic{{
				Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no gate %q", gate), Hint: "Use delete, prune, refused or unknown.",
			}}
		}
	}
	if o.Tool == ToolKustomize {
		return &Comparison{Tool: ToolKustomize}, nil
	}
	sides, diagnostics := followBoth(w, o)
	if sides == nil {
		return nil, diagnostics
	}
	if sides.arePlainTrees() && o.Tool == "" {
		return &Comparison{Tool: ToolKustomize}, nil
	}
	if fault := sides.unreadable(); fault != nil {
		return nil, fault
	}
	c := &comparer{sides: sides, result: &Comparison{Tool: ToolApplications}, gone: map[applicationID]*entry{}, scanned: map[string]bool{}}
	for _, pair := range sides.pairs {
		c.compareInstances(pair)
	}
	if w.Waiting() {
		return nil, nil
	}
	for _, folder := range cmp.Or(o.Before, &Earlier{}).UnreadSubmodules {
		c.result.Gaps = append(c.result.Gaps, Gap{
			Name: "submodule " + folder, Reason: "its earlier commit is not checked out here",
			Advice: "Get it, with its history: git submodule update --init --recursive --no-recommend-shallow",
		})
	}
	c.findMoves()
	c.entries = append(c.entries, c.byHand...)
	c.compareSettings()
	c.approve()
	c.finish()
	return c.result, slices.Concat(c.gates(o.FailOn), c.diagnostics, change.Brought(c.earlierProblems, c.laterProblems), diagnostics)
}

// finish puts the losses first, and counts.
func (c *comparer) finish() {
	slices.SortStableFunc(c.entries, func(a, b *entry) int { return cmp.Compare(a.rank(), b.rank()) })
	first := map[string]int{}
	for i, e := range c.entries {
		slices.SortStableFunc(e.objects, func(a, b *objectEntry) int { return cmp.Compare(a.rank(), b.rank()) })
		for _, o := range e.objects {
			if o.pair.Differs() {
				e.Objects, c.result.Objects = append(e.Objects, len(c.result.Objects)), append(c.result.Objects, o.Object)
			} else {
				e.Notes = append(e.Notes, fmt.Sprintf("%s does not restart%s", o.pair.After, o.pair.Stays))
			}
		}
		e.Advice = cmp.Or(e.Advice, e.safeWay())
		signature := e.signature()
		if earlier, isRepeated := first[signature]; isRepeated {
			e.Like = &earlier
		} else {
			first[signature] = i
		}
		if c.result.Changes = append(c.result.Changes, e.Change); e.isOwnChange || len(e.Objects) > 0 && !e.IsByHand {
			c.result.Count(&e.Change)
		}
		if e.NotCompared != "" {
			c.result.NotCompared++
		}
	}
	c.result.Total = len(c.result.Changes)
}
