// Package objectdiff compares two versions of some objects: the fields and lines that differ, the workloads that roll
// out, what the API server refuses, and which edit of the files began it.
package objectdiff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/internal/workload"
)

// Object is one version of an object.
type Object struct {
	*source.Object
	Namespace string   // that it is applied to
	Aliases   []string // the names that it had on its way through a build
	Copied    []string // what its build took out of Secrets
	Unmasked  bool
	At        func(path ...any) api.Position
}

// Kind returns the object's kind.
func (o *Object) Kind() string { return manifest.Text(o.Fields["kind"]) }

// Name returns the object's name, or what the API server makes one from.
func (o *Object) Name() string {
	return cmp.Or(manifest.Text(o.Fields["metadata"], "name"), manifest.Text(o.Fields["metadata"], "generateName"))
}

// String returns Kind/name.
func (o *Object) String() string { return o.Kind() + "/" + o.Name() }

func (o *Object) isConfig() bool {
	return o.Fields["apiVersion"] == "v1" && (o.Kind() == "ConfigMap" || o.Kind() == "Secret")
}

func (o *Object) shown() map[string]any {
	if o.Unmasked {
		return o.Fields
	}
	return source.Masked(o.Fields, o.Copied)
}

// identity is what stays the same when a suffix changes. The cluster ignores an object's API version.
type identity struct {
	group, kind, namespace, stem string
	repeat                       int // of those that only have a generateName
}

func identities(objects []*Object) []identity {
	all, counts := make([]identity, len(objects)), map[identity]int{}
	for i, o := range objects {
		id := identity{kinds.Group(manifest.Text(o.Fields["apiVersion"])), o.Kind(), o.Namespace, cmp.Or(o.Stem, o.Name()), 0}
		all[i], all[i].repeat = id, counts[id]
		counts[id]++
	}
	return all
}

// Pair is one object on both sides. It lacks a side if the object is created or removed.
type Pair struct {
	Before, After *Object
	Keys          []Field // of a ConfigMap or Secret, decoded
	Fields        []Field // all others

	Refusal   string        // why the API server does not take the update
	RefusedAt manifest.Path // the first place in the immutable field that differs

	Rollout changes.Rollout
	Reasons []string
	// Configs are the ConfigMaps and Secrets that a workload reads and that change, under a new name or the same.
	Configs []*Pair
	// Stays says why a workload does not restart.
	Stays string
}

// Either returns the later version, or the only one.
func (p *Pair) Either() *Object { return cmp.Or(p.After, p.Before) }

// IsRenamed says whether a generated object gets a new suffix.
func (p *Pair) IsRenamed() bool {
	return p.Before != nil && p.After != nil && p.Before.Name() != p.After.Name()
}

// Differs says whether the two versions are not the same.
func (p *Pair) Differs() bool {
	return p.Before == nil || p.After == nil || p.IsRenamed() || len(p.Keys)+len(p.Fields) > 0
}

// Compare pairs every object: those of the later side in their order, and then those that are removed.
func Compare(before, after []*Object) (pairs []*Pair) {
	earlier, unmatched := identities(before), map[identity]*Object{}
	for i, id := range earlier {
		unmatched[id] = before[i]
	}
	for i, id := range identities(after) {
		p := &Pair{Before: unmatched[id], After: after[i]}
		if delete(unmatched, id); p.Before != nil && !reflect.DeepEqual(p.Before.Fields, p.After.Fields) {
			p.compare()
		}
		pairs = append(pairs, p)
	}
	findRollouts(pairs)
	for _, id := range earlier {
		if o := unmatched[id]; o != nil {
			pairs = append(pairs, &Pair{Before: o})
		}
	}
	return pairs
}

func (p *Pair) compare() {
	before, after := version{map[string]any(p.Before.Fields), p.Before.shown()}, version{map[string]any(p.After.Fields), p.After.shown()}
	if p.After.isConfig() {
		p.Keys = p.compareKeys(before, after)
	}
	var c comparer
	c.isSkipped = func(at manifest.Path) bool {
		return p.After.isConfig() && len(at) == 1 && slices.Contains(dataFields, at[0].(string)) ||
			len(at) == 2 && at[0] == "metadata" && at[1] == "name"
	}
	c.compare(nil, "", before, after)
	if p.Fields = c.found; p.IsRenamed() || !p.Differs() || kinds.Of(p.After.Fields) == nil || kinds.Of(p.Before.Fields) == nil {
		return
	}
	stored := kinds.Stored(p.Before.Fields)
	for _, change := range kinds.ImmutableChanges(stored, kinds.Apply(p.Before.Fields, p.After.Fields, stored)) {
		p.Refusal, p.RefusedAt = change.ShownAs+": "+strings.TrimPrefix(change.Complaint, "Invalid value: VALUE: "), change.At
		break
	}
}

var dataKinds = []string{"PersistentVolumeClaim", "PersistentVolume", "Namespace", "StatefulSet", "CustomResourceDefinition"}

// Describe returns the pair as a result shows it. What becomes of it is for the caller to say.
func (p *Pair) Describe() changes.Object {
	o := p.Either()
	described := changes.Object{
		Kind: o.Kind(), Namespace: o.Namespace, Name: cmp.Or(o.Stem, o.Name()), Action: changes.Update,
		HoldsData: slices.Contains(dataKinds, o.Kind()), Rollout: p.Rollout, Reasons: p.Reasons,
	}
	isGenerated := o.Stem != "" || p.IsRenamed()
	if p.Before == nil {
		described.Action = changes.Create
	} else if isGenerated {
		described.BeforeName = p.Before.Name()
	}
	if p.After == nil {
		described.Action = changes.Delete
	} else if isGenerated {
		described.AfterName = p.After.Name()
	}
	for _, field := range slices.Concat(p.Keys, p.Fields) {
		described.Fields = append(described.Fields, field.Describe())
	}
	described.IsNoise = p.Rollout == "" && len(described.Fields) > 0 && !slices.ContainsFunc(described.Fields, func(f changes.FieldChange) bool { return !f.IsNoise })
	if p.Refusal != "" {
		described.Fate, described.FateReason = changes.Refused, fmt.Sprint("the API server refuses it: ", p.Refusal)
	}
	return described
}

// Updates returns the pairs as the selectors among them are judged.
func Updates(pairs []*Pair) []workload.Update {
	updates := make([]workload.Update, len(pairs))
	for i, p := range pairs {
		updates[i].Namespace, updates[i].At = p.Either().Namespace, p.Either().At
		if p.Before != nil {
			updates[i].Before = p.Before.Fields
		}
		if p.After != nil {
			updates[i].After = p.After.Fields
		}
	}
	return updates
}
