package repo

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/objectdiff"
	"github.com/genscope/genscope/core/settings"
)

// The codes of the gates.
const (
	CodeApplicationDeleted api.Code = "application-deleted"
	CodeObjectPruned       api.Code = "object-pruned"
	CodeSyncRefused        api.Code = "sync-refused"
	CodeOutcomeUnknown     api.Code = "outcome-unknown"
)

// Gates returns the names that [DiffOptions] takes in FailOn.
func Gates() []string { return []string{"delete", "prune", "refused", "unknown"} }

// compareSettings lists what the change does to its own gate.
func (c *comparer) compareSettings() {
	fields := func(file *settings.File) map[string]any {
		kept := map[string]any{}
		maps.Copy(kept, file.Written)
		delete(kept, "approvals")
		return kept
	}
	if c.before.hasDir && c.after.hasDir {
		c.result.SettingsChanges = objectdiff.Fields(fields(c.before.file), fields(c.after.file))
	}
	for _, approval := range c.after.file.Approvals {
		if !slices.Contains(c.before.file.Approvals, approval) {
			c.result.NewApprovals = append(c.result.NewApprovals, approval)
		}
	}
}

// approval returns the reason that the settings give for a deletion, or "".
func (c *comparer) approval(instance, application, object string) string {
	for _, a := range c.after.file.Approvals {
		if a.Application == application && a.Object == object && (a.Instance == "" || a.Instance == instance) {
			return a.Reason
		}
	}
	return ""
}

// approve marks what the settings let pass. An Application's approval covers what is deleted with it, its children too.
func (c *comparer) approve() {
	approved := func(e *entry) string {
		for depth := 0; e != nil && e.isDeleted() && depth < len(c.entries); depth++ {
			if reason := cmp.Or(c.approval(e.Instance, e.Name, ""), c.approval(e.Instance, e.Set, "")); reason != "" || e.before == nil || e.before.Parent == nil {
				return reason
			}
			e = c.gone[idOf(e.before.Parent)]
		}
		return ""
	}
	for _, e := range c.entries {
		e.Approved = approved(e)
		for _, o := range e.objects {
			if o.Fate.IsLoss() {
				o.Approved = cmp.Or(e.Approved, c.approval(e.Instance, e.Name, o.Kind+"/"+o.Name))
			}
			if o.Fate.IsLoss() && strings.HasPrefix(o.Kind, "Application") {
				o.Approved = cmp.Or(o.Approved, c.approval(e.Instance, o.Name, ""))
			}
		}
	}
	for i, gap := range c.result.Gaps {
		if gap.IsRemoved {
			c.result.Gaps[i].Approved = c.approval(gap.Instance, strings.TrimPrefix(gap.Name, "ApplicationSet "), "")
		}
	}
}

// failure collects what fails one gate. It is placed at the first cause, so that a pull request is annotated there.
type failure struct {
	names []string
	cause string
	at    api.Position
}

func (f *failure) add(name, cause string, at api.Position) {
	if f.names = append(f.names, name); len(f.names) == 1 {
		f.cause, f.at = cause, at
	}
}

func (c *comparer) failures() map[string]*failure {
	all := map[string]*failure{"delete": {}, "prune": {}, "refused": {}, "unknown": {}}
	for _, e := range c.entries {
		if e.isDeleted() && e.Approved == "" {
			all["delete"].add(e.Name, e.Cause, e.Position)
		}
		if e.Resources == changes.ResourcesDeleted && e.Approved == "" && e.before != nil && e.before.Status() != chain.Rendered {
			all["prune"].add("the objects of "+e.Name, e.Cause, e.Position)
		}
		for _, o := range e.objects {
			name, cause, at := o.Kind+"/"+o.Name, cmp.Or(o.Cause, e.Cause), cmp.Or(o.Position, e.Position)
			if o.Fate.IsLoss() && o.Approved == "" && (o.Hook == "" || o.HoldsData) {
				all["prune"].add(name+" of "+e.Name, cause, at)
			}
			if o.Approved == "" && (e.IsByHand && o.Action == changes.Delete || o.Fate == changes.AtRisk && strings.HasPrefix(o.Kind, "Application")) {
				all["delete"].add(name, cause, at)
			}
		}
		if e.Refused != "" {
			all["refused"].add(e.Name, e.Refused, e.Position)
		}
		if e.NotCompared != "" {
			all["unknown"].add(e.Name, e.NotCompared, e.Position)
		} else if e.later != nil && e.later.IsGuessed {
			all["unknown"].add(e.Name, "only its folder says which Argo CD it belongs to", e.Position)
		}
	}
	for _, gap := range c.result.Gaps {
		if gap.IsRemoved && gap.Approved == "" {
			all["delete"].add("the Applications of the "+gap.Name, "they are not known, since "+gap.Reason, gap.Position)
		}
		if gap.Approved == "" {
			all["unknown"].add("the "+gap.Name, gap.Reason, gap.Position)
		}
	}
	for _, name := range c.result.Unknown {
		all["unknown"].add("the ApplicationSet "+name, "a repository or a fixture was not given", api.Position{})
	}
	return all
}

func (c *comparer) gates(failOn []string) (diagnostics []api.Diagnostic) {
	const named, approve = 5, "If that is meant, approve it in .genscope.yaml."
	failures := c.failures()
	for _, gate := range []struct {
		name            string
		code            api.Code
		message, advice string
	}{
		{"delete", CodeApplicationDeleted, "the change deletes ", approve},
		{"prune", CodeObjectPruned, "the change deletes the deployed ", approve},
		{"refused", CodeSyncRefused, "the sync will fail for ", ""},
		{"unknown", CodeOutcomeUnknown, "not compared: ", ""},
	} {
		f := failures[gate.name]
		if len(f.names) == 0 || !slices.Contains(failOn, gate.name) {
			continue
		}
		message := gate.message + strings.Join(f.names[:min(len(f.names), named)], ", ")
		if len(f.names) > named {
			message += fmt.Sprintf(" and %d more", len(f.names)-named)
		}
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Error, Code: gate.code, Position: f.at, Message: message, Hint: strings.TrimSpace("The first cause: " + f.cause + ". " + gate.advice),
		})
	}
	return diagnostics
}
