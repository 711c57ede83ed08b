package complete

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/internal/spelling"
)

// shape is the union of the values that some parameter sets have at one place.
type shape struct {
	count   int
	example any
	keys    map[string]*shape // a list has the one key gotemplate.Each
}

func (s *shape) child(key string) *shape {
	if s.keys == nil {
		s.keys = map[string]*shape{}
	}
	if s.keys[key] == nil {
		s.keys[key] = new(shape)
	}
	return s.keys[key]
}

// add takes in a value until the allowance of values is used up.
func (s *shape) add(value any, allowance *int) {
	if *allowance--; *allowance < 0 {
		return
	}
	s.count++
	switch value := value.(type) {
	case map[string]any:
		addEntries(s, value, allowance)
	case map[string]string:
		addEntries(s, value, allowance)
	case []any:
		addItems(s, value, allowance)
	case []string:
		addItems(s, value, allowance)
	case []map[string]any:
		addItems(s, value, allowance)
	default:
		if s.example == nil || s.example == "" {
			s.example = value
		}
	}
}

func addEntries[T any](s *shape, entries map[string]T, allowance *int) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		s.child(key).add(entries[key], allowance)
	}
}

func addItems[T any](s *shape, items []T, allowance *int) {
	each := s.child(gotemplate.Each)
	for _, item := range items {
		each.add(item, allowance)
	}
}

func (s *shape) at(keys []string) *shape {
	for _, key := range keys {
		if s = s.keys[key]; s == nil {
			return new(shape)
		}
	}
	return s
}

// describe gives an example, and says so if only some of the sets have the parameter.
func (s *shape) describe(sets int) string {
	text := "map"
	if s.keys[gotemplate.Each] != nil {
		text = "list"
	} else if s.keys == nil && s.example != nil {
		text = brief(fmt.Sprint(s.example))
	}
	if s.count < sets {
		text += fmt.Sprintf(" (in %d of %s)", s.count, spelling.Count(sets, "set"))
	}
	return strings.TrimSpace(text)
}

func shapeOf(sets []map[string]any) *shape {
	union, allowance := new(shape), 500_000
	for _, params := range sets {
		union.add(params, &allowance)
	}
	return union
}
