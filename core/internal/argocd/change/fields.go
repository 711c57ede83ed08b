package change

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// difference is a place where two values differ.
type difference struct {
	path          []any
	before, after any
}

// differences compares two values leaf by leaf, in order of key. As in a Go struct, an empty value equals a missing
// one, except where an Application gives it a meaning.
func differences(before, after any) []difference {
	var c comparer
	c.compare(before, after, false)
	return c.found
}

func same(a, b any) bool { return len(differences(a, b)) == 0 }

type comparer struct {
	path  []any
	found []difference
}

var (
	freeForm         = map[any]bool{"labels": true, "annotations": true, "valuesObject": true, "commonLabels": true, "commonAnnotations": true}
	meaningfulIfBare = map[any]bool{"automated": true, "retry": true, "plugin": true, "managedNamespaceMetadata": true}
)

func (c *comparer) compare(before, after any, exact bool) {
	beforeMap, wasMap := before.(map[string]any)
	afterMap, isMap := after.(map[string]any)
	beforeList, wasList := before.([]any)
	afterList, isList := after.([]any)
	count := len(c.found)
	switch {
	case (wasMap || before == nil) && (isMap || after == nil):
		c.compareMaps(beforeMap, afterMap, exact)
		if wasMap != isMap && len(c.found) == count && (exact || meaningfulIfBare[c.last()]) {
			c.differ(before, after)
		}
	case (wasList || before == nil) && (isList || after == nil):
		c.compareLists(beforeList, afterList, exact)
		if wasList != isList && len(c.found) == count && exact {
			c.differ(before, after)
		}
	case wasMap || wasList || isMap || isList:
		c.differ(before, after)
	case before == after, !exact && isBlank(before) && isBlank(after):
	case asFloat(before) != asFloat(after):
		c.differ(before, after)
	}
}

func isBlank(value any) bool { return value == nil || value == "" }

func asFloat(value any) any {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole)
	}
	return value
}

func (c *comparer) last() any {
	if len(c.path) == 0 {
		return nil
	}
	return c.path[len(c.path)-1]
}

func (c *comparer) differ(before, after any) {
	c.found = append(c.found, difference{slices.Clone(c.path), before, after})
}

func (c *comparer) below(step, before, after any, exact bool) {
	c.path = append(c.path, step)
	c.compare(before, after, exact)
	c.path = c.path[:len(c.path)-1]
}

func (c *comparer) compareMaps(before, after map[string]any, exact bool) {
	exact = exact || freeForm[c.last()]
	depth, first := len(c.path), len(c.found)
	for key, value := range before {
		c.below(key, value, after[key], exact)
	}
	for key, value := range after {
		if _, compared := before[key]; !compared {
			c.below(key, nil, value, exact)
		}
	}
	// Sorting what differs is far cheaper than sorting every map's keys.
	slices.SortStableFunc(c.found[first:], func(a, b difference) int {
		return strings.Compare(a.path[depth].(string), b.path[depth].(string))
	})
}

// compareLists sets aside the items that both end with, so that one inserted item is one difference.
func (c *comparer) compareLists(before, after []any, exact bool) {
	if len(before) != len(after) {
		for len(before) > 0 && len(after) > 0 && reflect.DeepEqual(before[len(before)-1], after[len(after)-1]) {
			before, after = before[:len(before)-1], after[:len(after)-1]
		}
	}
	for i := range max(len(before), len(after)) {
		c.path = append(c.path, i)
		switch {
		case i >= len(before):
			c.differ(nil, after[i])
		case i >= len(after):
			c.differ(before[i], nil)
		default:
			c.compare(before[i], after[i], exact)
		}
		c.path = c.path[:len(c.path)-1]
	}
}

// with returns value with a new one at a path of map keys, or without the last key if that is nil. It copies only the
// maps on the way, and so changes nothing that is shared.
func with(value map[string]any, replacement any, path ...string) map[string]any {
	copied := make(map[string]any, len(value)+1)
	maps.Copy(copied, value)
	switch inner, _ := value[path[0]].(map[string]any); {
	case len(path) > 1:
		copied[path[0]] = with(inner, replacement, path[1:]...)
	case replacement == nil:
		delete(copied, path[0])
	default:
		copied[path[0]] = replacement
	}
	return copied
}
