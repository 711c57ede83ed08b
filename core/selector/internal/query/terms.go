package query

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/scheduling"
)

// findTerms returns the path of nodeSelectorTerms in whatever was copied around it, or nil.
func findTerms(fields map[string]any) manifest.Path {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key == "nodeSelectorTerms" {
			return manifest.Path{key}
		}
		if below := findTerms(manifest.Map(fields[key])); below != nil {
			return manifest.Path{key}.Then(below...)
		}
	}
	return nil
}

// readTerms reads nodeSelectorTerms, or only its items. It returns nil and no diagnostic for any other YAML.
func readTerms(source Source, objects []*manifest.Object) (*Query, []api.Diagnostic) {
	var items []any
	at := func(item int, field []any) api.Position { return objects[item].KeyAt(field...) }
	isTerm := func(o *manifest.Object) bool { return o.Get("matchExpressions") != nil || o.Get("matchFields") != nil }
	if len(objects) == 0 {
		return nil, nil
	}
	switch path := findTerms(objects[0].Fields); {
	case path != nil && len(objects) == 1:
		items = objects[0].List(path...)
		at = func(item int, field []any) api.Position { return objects[0].KeyAt(path.Then(item).Then(field...)...) }
	case isTerm(objects[0]) && (strings.HasPrefix(strings.TrimSpace(source.Text), "- ") || objects[0].Get("matchFields") != nil):
		for _, object := range objects {
			items = append(items, object.Fields)
		}
	default:
		return nil, nil
	}
	if len(items) == 0 {
		return nil, []api.Diagnostic{source.failure(CodeBadSelector, "nodeSelectorTerms must be a list of one term or more",
			"Start each term with a dash: - matchExpressions:", at(0, nil))}
	}
	q := &Query{Source: source, Form: NodeTerms, Terms: scheduling.ReadNodeTerms(items)}
	for i, term := range q.Terms {
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(items[i]))) {
			if key != "matchExpressions" && key != "matchFields" {
				hint := "A term has matchExpressions and matchFields, and no matchLabels."
				return nil, []api.Diagnostic{source.failure(CodeBadSelector, fmt.Sprintf("unknown field %q", key), hint, at(i, []any{key}))}
			}
		}
		if term.Fault != nil {
			return nil, []api.Diagnostic{source.failure(CodeBadSelector, term.Fault.Message, term.Fault.Hint, at(i, term.Fault.Field))}
		}
	}
	// One term on labels is a selector like any other.
	if only := q.Terms[0]; len(q.Terms) == 1 && len(only.Fields) == 0 && len(only.Labels) > 0 {
		q.Selector, q.Terms = only.Labels, nil
		q.fieldAt = func(field []any) api.Position { return at(0, field) }
	}
	return q, nil
}

func (q *Query) requirements() int {
	count := len(q.Selector)
	for _, term := range q.Terms {
		count += 1 + len(term.Labels) + len(term.Fields)
	}
	return count
}
