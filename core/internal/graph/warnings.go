package graph

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
)

// checks each look at one selector, and return a diagnostic or nil. Unless it says otherwise, that is a warning at the
// selector.
var checks = []func(*builder, *Link) *api.Diagnostic{
	peersAreAlternatives,
	selectsNoNamespace,
	affinityWithoutSelector,
	spreadCountsNothing,
	selectsNothing, // only if none of the above has named the cause
	spansWorkloads,
	overlapsController,
	adoptsBarePod,
	overlapsBudget,
	budgetNeedsScale,
	selectsOnRelease,
	rulesWithoutEffect,
	portNotServed,
	webhookBlocksItself,
}

// placed is how many warnings get a position, which costs a second parse. A response lists no more than that.
const placed = 1000

func (b *builder) warn(link *Link) {
	for _, check := range checks {
		d := check(b, link)
		if d == nil {
			continue
		}
		if d.Severity = cmp.Or(d.Severity, api.Warning); d.Position == (api.Position{}) {
			d.Position = b.at(link.Item, link.Field)
		}
		b.diagnostics, link.Warnings = append(b.diagnostics, *d), append(link.Warnings, *d)
	}
}

func (b *builder) at(item inventory.Item, path []any) api.Position {
	if len(b.diagnostics) > placed {
		return api.Position{File: item.Object.File()}
	}
	return item.Object.KeyAt(path...)
}

func (b *builder) labelsOf(s *Subject) api.Related {
	if s.IsTemplate() {
		return api.Related{Message: "the Pod template of " + s.Ref.String(), Position: b.at(s.Item, s.PodLabels())}
	}
	return api.Related{Message: "the labels of " + s.Ref.String(), Position: b.at(s.Item, inventory.OwnLabels())}
}
