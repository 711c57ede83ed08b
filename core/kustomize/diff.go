package kustomize

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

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
	difference, warnings := compareTrees(before, after)
	return difference, append(diagnostics, warnings...)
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

// The warnings of [Diff].
const (
	CodeNoRestart       api.Code = "no-restart"
	CodeImmutableChange api.Code = "immutable-object-changed"
	CodeSelectorChange  api.Code = "kustomize-selector-changed"
)

type side struct {
	*trace.Trace
	masker *mask.Masker
}

// pair is one object on both sides, with what differs.
type pair struct {
	before, after *trace.Object
	Change
}

type comparison struct {
	before, after side
	pairs         []*pair // those of the later side, changed or not
	diagnostics   []api.Diagnostic
}

// identity is what stays the same when a suffix changes. The cluster ignores an object's API version.
type identity struct{ group, kind, namespace, stem string }

func identityOf(o *trace.Object) identity {
	return identity{o.GetGvk().Group, o.GetKind(), o.EffectiveNamespace(), o.Stem()}
}

// compareTrees compares two builds that succeeded.
func compareTrees(before, after *trace.Trace) (*Difference, []api.Diagnostic) {
	c := &comparison{before: side{before, mask.New(before.Build)}, after: side{after, mask.New(after.Build)}}
	difference := &Difference{Incomplete: before.Plan.Incomplete() || after.Plan.Incomplete()}
	unmatched := map[identity]*trace.Object{}
	for _, o := range before.Built {
		unmatched[identityOf(o)] = o
	}
	for _, o := range after.Built {
		c.pairs = append(c.pairs, c.compare(unmatched[identityOf(o)], o))
		delete(unmatched, identityOf(o))
	}
	difference.Workloads = c.workloads()
	for _, p := range c.pairs {
		if p.Change.Change == "" {
			difference.Unchanged++
			continue
		}
		p.At = after.At(p.after)
		difference.Changes = append(difference.Changes, p.Change)
	}
	for _, o := range before.Built {
		if unmatched[identityOf(o)] == o {
			difference.Changes = append(difference.Changes, Change{Object: builtAs(o), Change: Deleted, At: before.At(o)})
		}
	}
	return difference, c.diagnostics
}

func (c *comparison) compare(before, after *trace.Object) *pair {
	p := &pair{before, after, Change{Object: builtAs(after)}}
	if before == nil {
		p.Change.Change = Created
		return p
	}
	p.Keys, p.Fields = c.keys(p), c.fields(p)
	switch {
	case before.GetName() != after.GetName():
		p.Change.Change, p.OldName = Renamed, before.GetName()
	case len(p.Keys)+len(p.Fields) > 0:
		p.Change.Change = Changed
		c.checkImmutable(p)
		c.checkSelector(p)
	}
	return p
}

func (c *comparison) keys(p *pair) (changes []KeyChange) {
	if !p.before.IsConfig() || !p.after.IsConfig() {
		return nil
	}
	before, after := p.before.Now().Values, p.after.Now().Values
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		earlier, had := before[key]
		later, has := after[key]
		if had && has && earlier.Equal(later) {
			continue
		}
		var change KeyChange
		if had {
			change.Key, change.Before, change.At = c.before.masker.Key(p.Kind, key), shownValue(c.before.masker, p.Kind, key, earlier), c.before.LastSetAt(p.before, key)
		}
		if has {
			change.Key, change.After, change.At = c.after.masker.Key(p.Kind, key), shownValue(c.after.masker, p.Kind, key, later), c.after.LastSetAt(p.after, key)
		}
		changes = append(changes, change)
	}
	return changes
}

// leaf is one value of an object, as it is and as it may be shown.
type leaf struct{ path, value, shown string }

func (s side) leaves(o *trace.Object) (leaves []leaf) {
	kind, seen := o.GetKind(), map[string]int{}
	field.Walk(o.YNode(), nil, func(path field.Path, node *yaml.Node) {
		name := path.String()
		if name == "metadata.name" || o.IsConfig() && slices.Contains(field.DataFields, path[0].Key) || node.Tag == yaml.NodeTagNull {
			return
		}
		if seen[name]++; seen[name] > 1 {
			name += " #" + strconv.Itoa(seen[name]) // two items of one name
		}
		value := node.Value
		switch node.Kind {
		case yaml.MappingNode:
			value = "{}"
		case yaml.SequenceNode:
			value = "[]"
		}
		leaves = append(leaves, leaf{name, value, s.masker.Field(kind, path, value)})
	})
	return leaves
}

func (c *comparison) fields(p *pair) (changes []FieldChange) {
	before := c.before.leaves(p.before)
	unmatched := make(map[string]*leaf, len(before))
	for i := range before {
		unmatched[before[i].path] = &before[i]
	}
	for _, later := range c.after.leaves(p.after) {
		change := FieldChange{Path: later.path, After: &later.shown}
		earlier := unmatched[later.path]
		if delete(unmatched, later.path); earlier != nil {
			change.Before = &earlier.shown
		}
		if earlier == nil || earlier.value != later.value {
			changes = append(changes, change)
		}
	}
	for _, earlier := range before {
		if unmatched[earlier.path] != nil {
			changes = append(changes, FieldChange{Path: earlier.path, Before: &earlier.shown})
		}
	}
	return append(changes, reordered(p.before.YNode(), p.after.YNode(), "")...)
}

// reordered finds the lists whose named items only changed places, which the paths of their values do not show.
func reordered(before, after *yaml.Node, path string) (changes []FieldChange) {
	if before == nil || before.Kind != after.Kind {
		return nil
	}
	if after.Kind == yaml.MappingNode {
		for i := 1; i < len(after.Content); i += 2 {
			if key, value := after.Content[i-1].Value, after.Content[i]; len(value.Content) > 0 {
				changes = append(changes, reordered(field.Get(before, key), value, strings.TrimPrefix(path+"."+key, "."))...)
			}
		}
		return changes
	}
	earlier, later := itemNames(before), itemNames(after)
	if slices.Equal(earlier, later) {
		for i, item := range after.Content {
			changes = append(changes, reordered(before.Content[i], item, path+"["+cmp.Or(later[i], strconv.Itoa(i))+"]")...)
		}
	} else if slices.Equal(slices.Sorted(slices.Values(earlier)), slices.Sorted(slices.Values(later))) {
		changes = append(changes, FieldChange{Path: path, Before: new(strings.Join(earlier, ", ")), After: new(strings.Join(later, ", "))})
	}
	return changes
}

func itemNames(list *yaml.Node) (names []string) {
	for _, item := range list.Content {
		names = append(names, field.Text(item, "name"))
	}
	return names
}
