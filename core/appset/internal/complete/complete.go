// Package complete says what can be typed at a place in an ApplicationSet. The text there is usually half written, so
// the place is found from indentation, and the generators run on a copy without the unfinished line.
package complete

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Item is one thing to type.
type Item struct{ Label, Insert, Detail, Kind string }

const maxItems = 300

// request is one cursor in one document.
type request struct {
	place
	expansion func() *expand.Expansion
	object    *manifest.Object // the document without the unfinished line; never nil
}

// At completes at a line and column of a text. The expansion is asked for only if clusters or parameters are needed.
func At(text string, line, column int, limits api.Limits, expansion func() *expand.Expansion) (from int, items []Item) {
	document, found := documentAt(text, line, column)
	if !found {
		return column, nil
	}
	r := request{place: document.locate(), expansion: expansion}
	if r.object = document.repair(r.place, limits); r.object == nil {
		return column, nil
	}
	typed, items := r.complete()
	items = slices.DeleteFunc(items, func(item Item) bool { return !hasInOrder(item.Label, typed) })
	// What starts with the typed text goes first, so that the cut spares it.
	slices.SortStableFunc(items, func(a, b Item) int { return rank(a, typed) - rank(b, typed) })
	return column - utf8.RuneCountInString(typed), items[:min(len(items), maxItems)]
}

// complete returns the text before the cursor that the items would replace.
func (r *request) complete() (typed string, items []Item) {
	kind := r.object.Kind()
	switch isSet := kind == "ApplicationSet" || kind == "" && r.object.Get("metadata", "labels") == nil; {
	case kind == "Secret" && len(r.path) > 1 && r.path[0] == "metadata" && r.path[1] == "labels":
		return r.typed, r.labels(r.fleetLabels(), r.path[2:])
	case !isSet:
		return "", nil
	}
	if opening := strings.LastIndex(r.scalar, "{{"); opening >= 0 && !strings.Contains(r.scalar[opening:], "}}") {
		return r.inAction(r.scalar[:opening], r.scalar[opening+len("{{"):])
	}
	if items, inSelector := r.inSelector(); inSelector {
		return r.typed, items
	}
	return r.typed, r.fromSchema()
}

func rank(item Item, typed string) int {
	if strings.HasPrefix(item.Label, typed) {
		return 0
	}
	return 1
}

// hasInOrder reports whether the characters of typed are in label, in that order and in any case.
func hasInOrder(label, typed string) bool {
	label = strings.ToLower(label)
	for _, r := range strings.ToLower(typed) {
		var found bool
		if _, label, found = strings.Cut(label, string(r)); !found {
			return false
		}
	}
	return true
}

func words(kind string, labels ...string) []Item {
	items := make([]Item, len(labels))
	for i, label := range labels {
		items[i] = Item{Label: label, Insert: label, Kind: kind}
	}
	return items
}
