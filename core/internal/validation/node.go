package validation

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// node is a value, which may be absent, and its path in the object.
type node struct {
	value any
	path  manifest.Path
}

func (n node) at(steps ...any) node {
	return node{manifest.Get(n.value, steps...), n.path.Then(steps...)}
}

func (n node) text() string {
	text, _ := n.value.(string)
	return text
}

func (n node) number() int64 {
	number, _ := n.value.(int64)
	return number
}

func (n node) items() []node {
	list, _ := n.value.([]any)
	items := make([]node, len(list))
	for i := range list {
		items[i] = n.at(i)
	}
	return items
}

// keys are in order, as kubectl sends them.
func (n node) keys() []string {
	fields, _ := n.value.(map[string]any)
	return slices.Sorted(maps.Keys(fields))
}

// labels is nil when the map is absent, which the API server prints as null.
func (n node) labels() map[string]string {
	if n.value == nil {
		return nil
	}
	return match.Labels(n.value)
}

// labelSelector is nil when the selector is absent.
func (n node) labelSelector() *match.LabelSelector {
	if n.value == nil {
		return nil
	}
	written, _ := match.Decode(n.value) // the types have been checked
	return &written
}

// String returns the path as the API server writes it.
func (n node) String() string { return n.path.Dotted() }
