package model

import "github.com/genscope/genscope/core/api"

// DiffOptions says what to compare. Options apply to both sides.
type DiffOptions struct {
	Options
	// BeforeDir is the kustomization's folder on the earlier side. The default is Dir.
	BeforeDir string `json:"beforeDir,omitempty"`
}

// Difference is what applying the later tree over the earlier one would do.
type Difference struct {
	Changes    []Change   `json:"changes"`
	Workloads  []Workload `json:"workloads"` // those that the edit bears on
	Unchanged  int        `json:"unchanged"`
	Incomplete bool       `json:"incomplete"`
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
