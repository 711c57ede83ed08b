// Package compare says what applying one built tree over another would do.
package compare

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

type side struct {
	*trace.Trace
	masker *mask.Masker
}

// pair is one object on both sides, with what differs.
type pair struct {
	before, after *trace.Object
	model.Change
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

// Trees compares two builds that succeeded.
func Trees(before, after *trace.Trace) (*model.Difference, []api.Diagnostic) {
	c := &comparison{before: side{before, mask.New(before.Build)}, after: side{after, mask.New(after.Build)}}
	difference := &model.Difference{Incomplete: before.Plan.Incomplete() || after.Plan.Incomplete()}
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
			difference.Changes = append(difference.Changes, model.Change{Object: o.Identity(), Change: model.Deleted, At: before.At(o)})
		}
	}
	return difference, c.diagnostics
}

func (c *comparison) compare(before, after *trace.Object) *pair {
	p := &pair{before, after, model.Change{Object: after.Identity()}}
	if before == nil {
		p.Change.Change = model.Created
		return p
	}
	p.Keys, p.Fields = c.keys(p), c.fields(p)
	switch {
	case before.GetName() != after.GetName():
		p.Change.Change, p.OldName = model.Renamed, before.GetName()
	case len(p.Keys)+len(p.Fields) > 0:
		p.Change.Change = model.Changed
		c.checkImmutable(p)
		c.checkSelector(p)
	}
	return p
}

func (c *comparison) keys(p *pair) (changes []model.KeyChange) {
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
		var change model.KeyChange
		if had {
			change.Key, change.Before, change.At = c.before.masker.Key(p.Kind, key), c.before.masker.Value(p.Kind, key, earlier), c.before.LastSetAt(p.before, key)
		}
		if has {
			change.Key, change.After, change.At = c.after.masker.Key(p.Kind, key), c.after.masker.Value(p.Kind, key, later), c.after.LastSetAt(p.after, key)
		}
		changes = append(changes, change)
	}
	return changes
}
