package change

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
)

// maxPositions bounds the documents that are parsed again for one response.
const maxPositions = 200

// describe counts every step, and explains those in the range.
func (p *plan) describe(offset, limit int) *Comparison {
	c := &Comparison{Total: len(p.steps), Unchanged: p.unchanged}
	for _, s := range p.after.sets {
		if p.isUnknown(s) {
			c.Unknown = append(c.Unknown, s.expanded.ID)
		} else if s.failed {
			c.Failed = append(c.Failed, s.expanded.ID)
		}
	}
	for _, s := range p.steps {
		c.count(&s.Change)
	}
	shown := p.steps[min(max(offset, 0), len(p.steps)):]
	if limit > 0 {
		shown = shown[:min(limit, len(shown))]
	}
	explainer := newExplainer(p)
	c.Changes = make([]Change, len(shown))
	for i, s := range shown {
		found := explainer.explain(s)
		s.Cause, s.Cluster = found.text, p.clusterName(cmp.Or(s.old, s.next))
		if i < maxPositions && found.at != nil {
			s.Position = found.at()
		}
		c.Changes[i] = s.Change
	}
	return c
}

func (c *Comparison) count(change *Change) {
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

func (p *plan) clusterName(a *application) string {
	server, name := a.destination()
	if known := cmp.Or(p.after.fleet.Destination(server, name), p.before.fleet.Destination(server, name)); known != nil && name == "" {
		return known.Title()
	}
	return cmp.Or(name, server)
}

// cause is why something changes. Its position is worked out on demand.
type cause struct {
	text string
	at   func() api.Position
}
