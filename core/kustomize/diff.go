package kustomize

import (
	"cmp"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// DiffOptions says what to compare. Options apply to both sides.
type DiffOptions struct {
	Options
	// BeforeDir is the kustomization's folder on the earlier side. The default is Dir.
	BeforeDir string `json:"beforeDir,omitempty"`
	// FailOn lists the gates that give an error: delete or prune if an object is no longer built, and refused.
	FailOn []string `json:"failOn,omitempty"`
}

// Difference is what applying the later tree over the earlier one would do.
type Difference struct {
	Changes    []Change         `json:"changes"`
	Objects    []changes.Object `json:"objects"`   // the same, each with its cause and the lines that differ
	Workloads  []Workload       `json:"workloads"` // those that the edit affects
	Unchanged  int              `json:"unchanged"`
	Incomplete bool             `json:"incomplete"`
}

// ChangeKind says what happens to an object.
type ChangeKind string

// The kinds of [Change].
const (
	Created ChangeKind = "created"
	Changed ChangeKind = "changed"
	Renamed ChangeKind = "renamed" // a generated object gets a new name, and the old one is left behind
	Deleted ChangeKind = "deleted" // no longer built; it too is left behind unless the apply prunes
)

// Change is one object that differs.
type Change struct {
	Object
	Change  ChangeKind    `json:"change"`
	OldName string        `json:"oldName,omitempty"`
	Keys    []KeyChange   `json:"keys"`
	Fields  []FieldChange `json:"fields"`
	Refused string        `json:"refused,omitempty"` // why the API server would not take it
	At      api.Position  `json:"at"`
}

// KeyChange is a key of a ConfigMap or Secret that was added (no Before), removed (no After) or changed.
type KeyChange struct {
	Key    string       `json:"key"`
	Before *Value       `json:"before,omitempty"`
	After  *Value       `json:"after,omitempty"`
	At     api.Position `json:"at"`
}

// FieldChange is any other value that was added, removed or changed.
type FieldChange struct {
	Path   string  `json:"path"`
	Before *string `json:"before,omitempty" conceal:"Path"`
	After  *string `json:"after,omitempty" conceal:"Path"`
}

// Rollout says what happens to a workload's Pods.
type Rollout string

// The values of [Rollout].
const (
	RollsOut  Rollout = "rolls-out"
	NoRestart Rollout = "no-restart" // its configuration changes and its Pods stay
	NextRun   Rollout = "next-run"   // a CronJob
	Refused   Rollout = "refused"
)

// Workload is the fate of one object that runs Pods.
type Workload struct {
	Object
	Rollout Rollout      `json:"rollout"`
	Reasons []string     `json:"reasons"`
	At      api.Position `json:"at"`
}

func diff(w *api.Workspace, options DiffOptions) (*Difference, []api.Diagnostic) {
	earlier := options.Options
	earlier.Dir = cmp.Or(options.BeforeDir, options.Dir)
	before, problems := remembered(buildSide)(w.Before(), earlier)
	after, diagnostics := buildSide(w, options.Options)
	for _, d := range problems {
		if d.Severity == api.Error {
			d.Before = true
			diagnostics = append(diagnostics, d)
		}
	}
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	w.Conceal(slices.Concat(before.Credentials(), after.Credentials())...)
	earlierObjects, unprintable := objectsOf(before)
	laterObjects, err := objectsOf(after)
	if err := cmp.Or(unprintable, err); err != nil {
		return nil, []api.Diagnostic{{Severity: api.Error, Code: failure.CodeBuildFailed, Message: err.Error()}}
	}
	difference, warnings := compareTrees(newSide(before, earlierObjects), newSide(after, laterObjects))
	return difference, slices.Concat(diagnostics, warnings, difference.gates(options.FailOn))
}

// buildSide builds one side of a comparison, and leaves its objects unmasked.
func buildSide(w *api.Workspace, options Options) (*trace.Trace, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	if t.Err == nil {
		_, t.Err = t.Objects.AsYaml()
	}
	return t, failure.Report(t)
}

// CodeObjectDeleted is the gate for an object that is no longer built. One that only gets a new suffix does not count.
const CodeObjectDeleted api.Code = "object-deleted"

func (d *Difference) gates(failOn []string) (diagnostics []api.Diagnostic) {
	for _, change := range d.Changes {
		failed := api.Diagnostic{Severity: api.Error, Position: change.At}
		switch {
		case change.Change == Deleted && (slices.Contains(failOn, "delete") || slices.Contains(failOn, "prune")):
			failed.Code, failed.Message, failed.Hint = CodeObjectDeleted, change.String()+" is no longer built", "If that is meant, run without --fail-on."
		case change.Refused != "" && slices.Contains(failOn, "refused"):
			failed.Code, failed.Message = CodeImmutableChange, change.String()+" cannot be applied: "+change.Refused
		default:
			continue
		}
		diagnostics = append(diagnostics, failed)
	}
	return diagnostics
}
