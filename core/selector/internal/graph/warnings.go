package graph

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector/internal/inventory"
)

// checks each look at one object that selects Pods, and return a warning's code, message and hint, or nil.
var checks = []func(*builder, *scope, *chooser) *api.Diagnostic{
	selectsNothing,
	spansWorkloads,
	overlapsController,
	adoptsBarePod,
	overlapsBudget,
}

// placed is how many warnings get a position, which costs a second parse. A response lists no more than that.
const placed = 1000

func (b *builder) warn(s *scope, c *chooser) (warnings []Warning) {
	for _, check := range checks {
		if d := check(b, s, c); d != nil {
			d.Severity, d.Position = api.Warning, b.at(c.Item, SelectorPath(c.Item))
			b.diagnostics, warnings = append(b.diagnostics, *d), append(warnings, Warning{d.Code, d.Hint})
		}
	}
	return warnings
}

func (b *builder) at(item inventory.Item, path []any) api.Position {
	if len(b.diagnostics) > placed {
		return api.Position{File: item.Object.File()}
	}
	return item.Object.KeyAt(path...)
}

func (b *builder) labelsOf(t *target) api.Related {
	message := "the Pod template of " + t.Ref.String()
	if t.kind == "Pod" {
		message = "the labels of " + t.Ref.String()
	}
	return api.Related{Message: message, Position: b.at(t.Item, t.PodLabels())}
}
