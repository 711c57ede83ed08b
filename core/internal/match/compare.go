package match

import (
	"maps"
	"slices"
)

// Relation says how the label sets that one selector matches lie to those of another.
type Relation string

// The relations. A selector that can never match is equal to another such, and disjoint from the rest.
const (
	Equal       Relation = "equal"
	Disjoint    Relation = "disjoint"
	Overlapping Relation = "overlapping"
	Inside      Relation = "inside"   // the second matches all that the first does, and more
	Contains    Relation = "contains" // the first matches all that the second does, and more
)

// Comparison is a relation with its proof: an example of valid labels for each region. A nil example means that the
// region is empty, and an empty one is an object with no labels.
type Comparison struct {
	Relation                    Relation
	Both, OnlyFirst, OnlySecond map[string]string
}

// Compare compares two selectors by what they match, whatever their spelling.
func Compare(first, second Selector) Comparison {
	both := slices.Concat(first, second)
	c := Comparison{OnlyFirst: difference(first, second), OnlySecond: difference(second, first)}
	c.Both, _ = both.Example()
	switch {
	case c.OnlyFirst == nil && c.OnlySecond == nil:
		c.Relation = Equal
	case c.Both == nil:
		c.Relation = Disjoint
	case c.OnlyFirst == nil:
		c.Relation = Inside
	case c.OnlySecond == nil:
		c.Relation = Contains
	default:
		c.Relation = Overlapping
	}
	return c
}

// Example returns the fewest labels that the selector matches. If it can never match, Example returns nil and a key on
// which its requirements contradict each other.
func (s Selector) Example() (labels map[string]string, contradicted string) {
	labels = map[string]string{}
	byKey := s.ByKey()
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		states := statesOf(byKey[key])
		at := slices.IndexFunc(states, byKey[key].allow)
		if at < 0 {
			return nil, key
		}
		states[at].put(labels, key)
	}
	return labels, ""
}

// difference returns labels that s matches and other does not, or nil. Keys are independent, so it is enough to find
// one key on which other is the stricter.
func difference(s, other Selector) map[string]string {
	labels, _ := s.Example()
	if labels == nil || !other.Matches(labels) {
		return labels
	}
	mine, theirs := s.ByKey(), other.ByKey()
	for _, key := range slices.Sorted(maps.Keys(theirs)) {
		for _, candidate := range statesOf(slices.Concat(mine[key], theirs[key])) {
			if mine[key].allow(candidate) && !theirs[key].allow(candidate) {
				candidate.put(labels, key)
				return labels
			}
		}
	}
	return nil
}

// Redundant returns the indexes of requirements that can all be removed without changing what the selector matches.
// Of two that say the same, it is the later one. A selector that can never match has none.
func (s Selector) Redundant() (indexes []int) {
	if labels, _ := s.Example(); labels == nil {
		return nil
	}
	// For each state of a key, count the requirements that refuse it. One that is never alone in refusing adds nothing.
	states, refusals := map[string][]state{}, map[string][]int{}
	for key, requirements := range s.ByKey() {
		states[key] = statesOf(requirements)
		refusals[key] = make([]int, len(states[key]))
	}
	count := func(r *Requirement, change int) (unrefused bool) {
		counts := refusals[r.Key]
		for i, candidate := range states[r.Key] {
			if !r.accepts(candidate.value, candidate.present) {
				counts[i] += change
				unrefused = unrefused || counts[i] == 0
			}
		}
		return unrefused
	}
	for i := range s {
		count(&s[i], 1)
	}
	for i := range slices.Backward(s) {
		if needed := count(&s[i], -1); needed {
			count(&s[i], 1)
		} else {
			indexes = append(indexes, i)
		}
	}
	slices.Reverse(indexes)
	return indexes
}

// ByKey groups the requirements by their key.
func (s Selector) ByKey() map[string]Selector {
	byKey := map[string]Selector{}
	for _, r := range s {
		byKey[r.Key] = append(byKey[r.Key], r)
	}
	return byKey
}
