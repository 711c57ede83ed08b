package kustomize

import (
	"github.com/genscope/genscope/core/api"
)

// Explanation is a built tree, with the story of each ConfigMap and Secret that a generator had a part in.
type Explanation struct {
	Result    `conceal:"always"`
	Objects   int         `json:"objects"` // in the built YAML
	Generated []Generated `json:"generated"`
}

// Names is the generated names of a built tree.
type Names struct {
	Names      []Name `json:"names"`
	Incomplete bool   `json:"incomplete"`
}

// Name is what a generated object is called.
type Name struct {
	Kind      string       `json:"kind"`
	Namespace string       `json:"namespace,omitempty"`
	Declared  string       `json:"declared"` // as it was first written
	Name      string       `json:"name"`     // as it is built
	Suffix    string       `json:"suffix,omitempty"`
	At        api.Position `json:"at"` // the last generator that had a part in it
}

// Generated explains one ConfigMap or Secret.
type Generated struct {
	Name
	Type       string        `json:"type,omitempty"` // of a Secret
	Immutable  bool          `json:"immutable,omitempty"`
	Steps      []Step        `json:"steps"` // in Kustomize's order
	Keys       []Key         `json:"keys"`  // sorted, with those that were dropped
	Hash       *Hash         `json:"hash,omitempty"`
	NoSuffix   []api.Related `json:"noSuffix"` // each setting that turned the suffix off
	References []Reference   `json:"references"`
}

// Action is what a [Step] does.
type Action string

// The actions of a [Step].
const (
	ActionResource    Action = "resource" // the object is written as YAML
	ActionCreate      Action = "create"
	ActionMerge       Action = "merge"
	ActionReplace     Action = "replace"
	ActionPatch       Action = "patch"
	ActionReplacement Action = "replacement"
	ActionVars        Action = "vars"
	ActionTransformer Action = "transformer"
)

// Step is one generator, patch or other change to an object's keys.
type Step struct {
	Layer     string       `json:"layer"` // the kustomization's folder
	Component bool         `json:"component,omitempty"`
	Action    Action       `json:"action"`
	At        api.Position `json:"at"`
}

// Value is what a key holds, decoded.
type Value struct {
	Text   string `json:"text"` // or what stands for it, when it is masked or binary
	Masked bool   `json:"masked,omitempty"`
	Binary bool   `json:"binary,omitempty"`
}

// Key is one key's way through the steps.
type Key struct {
	Name    string  `json:"name"`
	Value   *Value  `json:"value,omitempty"` // as built; nil if it was dropped
	History []Event `json:"history"`
}

// Effect is what a step did to a key.
type Effect string

// The effects of an [Event].
const (
	EffectSet       Effect = "set"
	EffectOverrides Effect = "overrides"
	EffectRepeats   Effect = "repeats" // sets the value that it had
	EffectDrops     Effect = "drops"
)

// Event is one step's effect on one key.
type Event struct {
	Step   int          `json:"step"` // an index into Steps
	Effect Effect       `json:"effect"`
	Value  *Value       `json:"value,omitempty"`
	At     api.Position `json:"at"`
	// Lost holds the lines of a file that an override does not repeat.
	Lost []string `json:"lost,omitempty" conceal:"value"`
}

// Hash shows how a suffix is made.
type Hash struct {
	Input   string `json:"input" conceal:"value"` // the exact bytes, unless Masked
	Masked  bool   `json:"masked,omitempty"`
	SHA256  string `json:"sha256"`            // its first ten digits, with 0, 1, 3, a and e as g, h, k, m and t, are the suffix
	Unknown bool   `json:"unknown,omitempty"` // a value is the placeholder of a credential that was left out, so the real suffix differs
}

// Outcome says what became of a [Reference].
type Outcome string

// A reference works if it is rewritten or unchanged. Each other outcome is a reason why it was not rewritten.
const (
	OutcomeRewritten      Outcome = "rewritten"
	OutcomeUnchanged      Outcome = "unchanged" // it already had the built name
	OutcomeOtherNamespace Outcome = "other-namespace"
	OutcomeTwoCandidates  Outcome = "two-candidates"
	OutcomeUnknownField   Outcome = "unknown-field"
	OutcomeOtherKind      Outcome = "other-kind"
	OutcomeSimilarName    Outcome = "similar-name"
	OutcomePlainText      Outcome = "plain-text" // the name stands in an argument, a value or an annotation
)

// Object names a built object.
type Object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// String returns Kind/name.
func (o Object) String() string { return o.Kind + "/" + o.Name }

// Reference is a field that names a generated object, or seems to.
type Reference struct {
	From    Object        `json:"from"`
	Path    string        `json:"path"`
	Written string        `json:"written"`
	Built   string        `json:"built"`
	Outcome Outcome       `json:"outcome"`
	Cause   string        `json:"cause,omitempty"`
	Fix     string        `json:"fix,omitempty"`
	Snippet string        `json:"snippet,omitempty"` // a nameReference configuration to copy
	Related []api.Related `json:"related,omitempty"`
	At      api.Position  `json:"at"`
}

// Works reports whether the built field names the object.
func (r Reference) Works() bool {
	return r.Outcome == OutcomeRewritten || r.Outcome == OutcomeUnchanged
}
