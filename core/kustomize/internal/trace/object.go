package trace

import (
	"cmp"
	"hash/maphash"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

// Object is one object of a build, followed through merges and renames.
type Object struct {
	*resource.Resource
	Source      *manifest.Object // where it is written, if it is
	Names       []string         // each name that it has had, without a suffix
	NamespaceBy *library.Step    // nil if its namespace is as Source has it
	History     []Event          // of a ConfigMap or Secret
	Hashed      *yaml.RNode      // a copy from the moment of hashing, if it got a suffix

	namespace string
	final     *yaml.Node
	patchedBy []*library.Step
	print     uint64 // changes when a patch changes the object
}

// State is the content of a ConfigMap or Secret at one moment.
type State struct {
	Values    map[string]field.Value
	Type      string
	Immutable bool
}

// Event is a step that made or changed a ConfigMap or Secret, and the State after it.
type Event struct {
	State
	Step     *library.Step          // nil at the start for an object written as YAML, and at the end for vars
	Own      map[string]field.Value // what a generator brought
	Behavior types.GenerationBehavior
}

func stateOf(r *resource.Resource) State {
	return State{field.Values(&r.RNode), field.Text(r.YNode(), "type"), field.Text(r.YNode(), "immutable") == "true"}
}

func fingerprint(node *yaml.Node) (sum uint64) {
	const prime = 1099511628211
	sum = maphash.String(fingerprintSeed, node.Value)
	for _, child := range node.Content {
		sum = sum*prime + fingerprint(child)
	}
	return sum
}

var fingerprintSeed = maphash.MakeSeed()

// IsGenerator reports whether a generator made the event.
func (e Event) IsGenerator() bool { return e.Own != nil }

// Inherits reports whether a generator built on an earlier object.
func (e Event) Inherits() bool {
	return e.Behavior == types.BehaviorMerge || e.Behavior == types.BehaviorReplace
}

// IsConfig reports whether the object is a ConfigMap or Secret.
func (o *Object) IsConfig() bool { return len(o.History) > 0 }

// IsGenerated reports whether a generator had a part in the object.
func (o *Object) IsGenerated() bool { return slices.ContainsFunc(o.History, Event.IsGenerator) }

// Now returns the latest content of a ConfigMap or Secret.
func (o *Object) Now() State { return o.History[len(o.History)-1].State }

// Stem returns the object's name without a suffix.
func (o *Object) Stem() string { return o.Names[len(o.Names)-1] }

// EffectiveNamespace returns the namespace as Kustomize compares it: none counts as default.
func (o *Object) EffectiveNamespace() string { return o.CurId().EffectiveNamespace() }

// Sees reports whether a name in the object can mean the other, as far as namespaces go.
func (o *Object) Sees(other *Object) bool {
	return o.CurId().IsClusterScoped() || o.EffectiveNamespace() == other.EffectiveNamespace()
}

// LastGenerator returns the last generator that had a part in the object, or nil.
func (o *Object) LastGenerator() *library.Step {
	for _, event := range slices.Backward(o.History) {
		if event.IsGenerator() {
			return event.Step
		}
	}
	return nil
}

// SecretType returns a Secret's type as the API server has it.
func (s State) SecretType() string { return cmp.Or(s.Type, "Opaque") }
