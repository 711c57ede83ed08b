package patch

import (
	"cmp"
	"slices"
)

func areScalars(lists ...[]any) bool {
	return !slices.ContainsFunc(slices.Concat(lists...), func(item any) bool {
		_, isMap := item.(map[string]any)
		_, isList := item.([]any)
		return isMap || isList
	})
}

func setOf(items []any) map[any]bool {
	set := make(map[any]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func distinct(items []any) []any {
	unseen := setOf(items)
	return slices.DeleteFunc(items, func(item any) bool {
		defer delete(unseen, item)
		return !unseen[item]
	})
}

// places gives each item's first place, from 1.
func places(items []any) map[any]int {
	found := make(map[any]int, len(items))
	for i, item := range slices.Backward(items) {
		found[item] = i + 1
	}
	return found
}

// arrange puts the items that order names in that order. Another item goes before one of those only if it did before.
func arrange(items, order, before []any) []any {
	wanted, was := places(order), places(before)
	var named, others []any
	for _, item := range items {
		if wanted[item] > 0 {
			named = append(named, item)
		} else {
			others = append(others, item)
		}
	}
	slices.SortStableFunc(named, func(a, b any) int { return cmp.Compare(wanted[a], wanted[b]) })
	arranged := make([]any, 0, len(items))
	for _, item := range named {
		for len(others) > 0 && was[others[0]] > 0 && was[others[0]] < was[item] {
			arranged, others = append(arranged, others[0]), others[1:]
		}
		arranged = append(arranged, item)
	}
	return append(arranged, others...)
}
