package changes

import "github.com/genscope/genscope/core/api"

// Object is one deployed object that differs.
type Object struct {
	Application string `json:"application"` // "" for one that is applied by hand
	Instance    string `json:"instance,omitempty"`
	Kind        string `json:"kind"`
	Namespace   string `json:"namespace,omitempty"`
	Name        string `json:"name"`                 // of a generated object, without its suffix
	BeforeName  string `json:"beforeName,omitempty"` // with the suffix
	AfterName   string `json:"afterName,omitempty"`
	Action      Action `json:"action"` // Create, Update or Delete: what becomes of it in the rendered output
	Hook        string `json:"hook,omitempty"`

	Fate       Fate   `json:"fate,omitempty"` // what the sync then does, if it is not simply applied
	FateReason string `json:"fateReason,omitempty"`
	HoldsData  bool   `json:"holdsData,omitempty"` // it is a claim, a volume, a Namespace, a StatefulSet or a CRD
	Approved   string `json:"approved,omitempty"`  // the reason of the approval that covers its deletion

	Rollout Rollout  `json:"rollout,omitempty"`
	Reasons []string `json:"reasons,omitempty"` // of the rollout

	Cause    string        `json:"cause,omitempty"`   // the edit that began it, unless that is its Application's own cause
	Position api.Position  `json:"position,omitzero"` // of that edit
	Fields   []FieldChange `json:"fields,omitempty"`  // the keys of a ConfigMap or Secret first
	IsNoise  bool          `json:"isNoise,omitempty"` // only its version labels change
}

// Fate is what a sync does about an object.
type Fate string

// The fates.
const (
	Pruned    Fate = "pruned"
	Deleted   Fate = "deleted"   // with its Application, or its Namespace
	Recreated Fate = "recreated" // deleted and created, since a field of it is immutable
	AtRisk    Fate = "at-risk"   // deleted or not, by which of two syncs comes first
	Waits     Fate = "waits"     // for someone to confirm its deletion
	Stays     Fate = "stays"
	Refused   Fate = "refused" // the sync fails on it
)

// IsLoss says whether the object is deleted, or may be.
func (f Fate) IsLoss() bool { return f == Pruned || f == Deleted || f == Recreated || f == AtRisk }

// Rollout says what happens to a workload's Pods.
type Rollout string

// The values of [Rollout].
const (
	RollsOut     Rollout = "rolls-out"
	NoRestart    Rollout = "no-restart" // its configuration changes and its Pods stay
	NextRun      Rollout = "next-run"   // a CronJob
	RolloutFails Rollout = "refused"
)

// Hunk is one run of changed lines in a value of several, with the lines around it.
type Hunk struct {
	BeforeLine int      `json:"beforeLine"`
	AfterLine  int      `json:"afterLine"`
	Lines      []string `json:"lines"` // each starts with a space, - or +
}
