package change

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
)

// maxPositions bounds the documents that are parsed again for one response.
const maxPositions = 200

// describe counts every step, and explains those in the range.
func (p *plan) describe(offset, limit int) *changes.Comparison {
	c := &changes.Comparison{Total: len(p.steps), Unchanged: p.unchanged}
	for _, s := range p.after.sets {
		if p.isUnknown(s) {
			c.Unknown = append(c.Unknown, s.expanded.ID)
		} else if s.failed {
			c.Failed = append(c.Failed, s.expanded.ID)
		}
	}
	for _, s := range p.steps {
		c.Count(&s.Change)
	}
	shown := p.steps[min(max(offset, 0), len(p.steps)):]
	if limit > 0 {
		shown = shown[:min(limit, len(shown))]
	}
	explainer := newExplainer(p)
	c.Changes = make([]changes.Change, len(shown))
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
