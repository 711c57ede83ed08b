// Package changes holds the results that every comparison shares: what a change does to Applications, to the objects
// that they deploy, and to the lines of a value.
package changes

import "github.com/genscope/genscope/core/api"

// Comparison says what Argo CD does to the Applications when the manifests change.
type Comparison struct {
	// These count what really happens. Both halves of a rename count, as created and as deleted.
	Created     int `json:"created"`
	Changed     int `json:"changed"`
	Deleted     int `json:"deleted"`
	Destroyed   int `json:"destroyed"`             // of the deleted, those whose deployed resources go too
	Held        int `json:"held"`                  // changes that Argo CD does not make
	NotCompared int `json:"notCompared,omitempty"` // Applications whose objects may differ, and are not known
	Unchanged   int `json:"unchanged"`

	Failed  []string `json:"failed"`  // ApplicationSets that fail after the change, so that nothing of them is applied
	Unknown []string `json:"unknown"` // ApplicationSets that are not compared, because a repository or a fixture was not given
	Total   int      `json:"total"`
	Changes []Change `json:"changes"` // those in the range: deletions first, and what does not happen last
}

// Action is what becomes of an Application.
type Action string

// The actions. Rename and Recreate delete the Application as Delete does, and then create one.
const (
	Create   Action = "create"
	Update   Action = "update"
	Delete   Action = "delete"
	Rename   Action = "rename"   // the same source and destination, under another name
	Recreate Action = "recreate" // the same name, under another ApplicationSet
)

// Resources is what becomes of the resources that a deleted Application has deployed.
type Resources string

// The fates of deployed resources.
const (
	ResourcesDeleted Resources = "deleted"
	ResourcesKept    Resources = "kept"
)

// Change is what the change of the manifests means for one Application.
type Change struct {
	Action       Action `json:"action"`
	Name         string `json:"name"`
	NewName      string `json:"newName,omitempty"` // of a rename
	NewNamespace string `json:"newNamespace,omitempty"`
	Namespace    string `json:"namespace"`        // the Application's own
	Set          string `json:"set,omitempty"`    // the name of its ApplicationSet
	NewSet       string `json:"newSet,omitempty"` // if another one takes over
	Cluster      string `json:"cluster"`          // the destination cluster's name, or the destination as written

	Cause    string       `json:"cause"`             // prod-eu no longer matches env=prod
	Position api.Position `json:"position,omitzero"` // of the cause; only the first 200 changes of a response have one

	// Happens says whether Argo CD makes the change. Of a rename it says whether the old Application is deleted.
	Happens bool   `json:"happens"`
	AtRisk  bool   `json:"atRisk,omitempty"` // whether it is deleted depends on something that the input does not say
	Reason  string `json:"reason,omitempty"` // why it does not, or what it depends on

	Resources       Resources `json:"resources,omitempty"` // only of a deletion that happens
	ResourcesReason string    `json:"resourcesReason,omitempty"`

	Fields []FieldChange `json:"fields,omitempty"`

	// The rest is given only by the comparison of a whole repository.
	Instance    string   `json:"instance,omitempty"`    // its Argo CD, if there are several
	IsByHand    bool     `json:"isByHand,omitempty"`    // it is no Application, but what a side's own kustomization builds
	Objects     []int    `json:"objects,omitempty"`     // indexes into the comparison's objects
	NotCompared string   `json:"notCompared,omitempty"` // why its objects are not known
	Supply      string   `json:"supply,omitempty"`      // what to run or give, so that they are
	Broken      string   `json:"broken,omitempty"`      // why it can no longer be rendered
	Refused     string   `json:"refused,omitempty"`     // why its sync fails
	Notes       []string `json:"notes,omitempty"`       // on what the sync does
	Advice      string   `json:"advice,omitempty"`      // how to make a deletion safely
	Approved    string   `json:"approved,omitempty"`    // the reason of the approval that covers its deletion
	Like        *int     `json:"like,omitempty"`        // the index of the first change that reads the same
}

// FieldChange is one field that differs. A side that lacks the field has no value.
type FieldChange struct {
	Path    string `json:"path"` // spec.sources[0].targetRevision
	Before  any    `json:"before,omitempty" conceal:"Path"`
	After   any    `json:"after,omitempty" conceal:"Path"`
	Ignored string `json:"ignored,omitempty"` // why Argo CD does not write the new value
	Hunks   []Hunk `json:"hunks,omitempty"`   // of a value of several lines
	IsNoise bool   `json:"isNoise,omitempty"` // it is a version label
}

// Count adds a change to the counts.
func (c *Comparison) Count(change *Change) {
	if change.Action == Rename || change.Happens && (change.Action == Create || change.Action == Recreate) {
		c.Created++
	}
	switch {
	case !change.Happens:
		c.Held++
	case change.Action == Update:
		c.Changed++
	case change.Action != Create:
		c.Deleted++
	}
	if change.Resources == ResourcesDeleted {
		c.Destroyed++
	}
}
