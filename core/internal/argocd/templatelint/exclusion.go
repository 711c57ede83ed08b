package templatelint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// exclusion reads an unknown field such as excludeSelector, in or beside a cluster generator's selector, and returns
// the selectors that do what it was meant to.
func (s *Set) exclusion(path []any) match.Union {
	at := slices.Index(path, "clusters")
	name := strings.ToLower(lastKey(path))
	negates := func(word string) bool { return strings.Contains(name, word) }
	if at < 0 || !slices.ContainsFunc([]string{"exclu", "except", "not", "ignore", "skip", "without", "deny", "anti"}, negates) {
		return nil
	}
	value := s.Object.Get(path...)
	excluded := match.ReadWritten(value)
	if excluded.Invalid {
		excluded = match.ReadWritten(map[string]any{"matchLabels": value})
	}
	if excluded.Invalid && len(manifest.List(value)) > 0 {
		excluded = match.ReadWritten(map[string]any{"matchExpressions": value})
	}
	kept, err := match.FromLabelSelector(s.Object.Get(manifest.Path(path[:at+1]).Then("selector")...))
	if err != nil || len(excluded.Selector) == 0 {
		return nil
	}
	// In the order written, and not by key.
	slices.SortStableFunc(excluded.Selector, func(a, b match.Requirement) int {
		first, second := s.writtenAt(path, a), s.writtenAt(path, b)
		return cmp.Or(first.Line-second.Line, first.Column-second.Column)
	})
	return kept.Without(excluded.Selector)
}

func (s *Set) writtenAt(selector manifest.Path, r match.Requirement) api.Position {
	return s.Object.KeyAt(selector.Then(r.Field...)...)
}

func exclusionHint(generators match.Union) string {
	if len(generators) == 1 {
		return "A cluster generator has no field that excludes. Say it in the selector:"
	}
	return fmt.Sprintf("A cluster generator has no field that excludes, and one selector cannot negate several labels together. "+
		"It takes %d generators, which never match the same cluster (%s):", len(generators), generators.Flags())
}
