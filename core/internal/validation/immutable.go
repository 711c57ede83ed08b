package validation

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/match"
)

const putBack = "Put it back, or delete the object and create it again."

func (c *checker) immutableSelector(selector node) {
	if c.isUpdate {
		c.unchangedSelector(selector, selector.labelSelector(), c.before(selector).labelSelector())
	}
}

func (c *checker) unchangedSelector(at node, now, before *match.LabelSelector) {
	if sameSpelling(now, before) {
		return
	}
	const mostCompared = 100 // requirements; comparing by meaning is quadratic
	hint := putBack
	if now != nil && before != nil {
		selector, err := now.Selector()
		switch earlier, earlierErr := before.Selector(); {
		case err != nil || earlierErr != nil || len(earlier) == 0:
		case len(selector)+len(earlier) <= mostCompared && match.Compare(selector, earlier).Relation == match.Equal:
			hint = "The selector means the same as before, but the API server compares its spelling. " + putBack
		default:
			hint = "The selector was " + earlier.String() + ". " + putBack
		}
	}
	c.report(Immutable, at, invalid(now, "field is immutable"), hint)
}

func sameSpelling(a, b *match.LabelSelector) bool {
	if a == nil || b == nil {
		return a == b
	}
	return maps.Equal(a.MatchLabels, b.MatchLabels) && slices.EqualFunc(a.MatchExpressions, b.MatchExpressions, func(x, y match.Expression) bool {
		return x.Key == y.Key && x.Operator == y.Operator && slices.Equal(x.Values, y.Values)
	})
}

// changed reports whether applying the object changes a field. An object read back from a cluster is full of defaults,
// which a file need not repeat.
func (c *checker) changed(field node) bool {
	before := c.before(field).value
	fromCluster := c.previous.at("metadata", "uid").value != nil
	return !within(field.value, before) || !fromCluster && !within(before, field.value)
}

// within reports whether whole says all that part does.
func within(part, whole any) bool {
	switch part := part.(type) {
	case nil:
		return true
	case map[string]any:
		fields, _ := whole.(map[string]any)
		for key, value := range part {
			if !within(value, fields[key]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := whole.([]any)
		return slices.EqualFunc(part, items, within)
	}
	return part == whole || whole == nil && (part == "" || part == false)
}
