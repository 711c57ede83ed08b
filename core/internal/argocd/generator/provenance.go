package generator

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Value is one parameter of a row. Maps are opened, and a list is one value.
type Value struct {
	Keys      []string
	Value     any
	From      *Row // the innermost row that supplied it; nil if it leaked in from another row's override
	Overrides []Override
}

// Override is a different value that lost.
type Override struct {
	Row   *Row
	Value any
}

// Name joins the keys with dots.
func (v Value) Name() string { return strings.Join(v.Keys, ".") }

// Values returns the row's parameters in order of name, each with the child that supplied it.
func (r *Row) Values() []Value {
	values := appendValues(nil, nil, r.Params)
	leaves := slices.Collect(r.Leaves())
	leaks := map[string]bool{}
	r.collectLeaks(leaks)
	for i := range values {
		v := &values[i]
		leaked := leaks[v.Name()]
		for _, leaf := range leaves {
			given, gives := valueAt(leaf.Params, v.Keys)
			switch {
			case !gives:
			case v.From == nil && !leaked:
				v.From = leaf
			case !reflect.DeepEqual(given, v.Value) && printed(given) != v.Value:
				v.Overrides = append(v.Overrides, Override{leaf, given})
			case len(v.Overrides) == 0 && !leaked && r.Node.Kind == Merge:
				v.From = leaf // an override that repeats a value did not supply it
			}
		}
	}
	return values
}

func (r *Row) collectLeaks(names map[string]bool) {
	for _, name := range r.Leaks {
		names[name] = true
	}
	for _, part := range r.Parts {
		part.collectLeaks(names)
	}
}

func appendValues(values []Value, keys []string, value any) []Value {
	fields, opens := value.(map[string]any)
	if texts, isTexts := value.(map[string]string); isTexts {
		fields, opens = untyped(texts), true
	}
	if keys != nil && (!opens || len(fields) == 0) {
		return append(values, Value{Keys: keys, Value: value})
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		values = appendValues(values, slices.Concat(keys, []string{key}), fields[key])
	}
	return values
}

func valueAt(value any, keys []string) (_ any, present bool) {
	for _, key := range keys {
		if value, present = member(value, key); !present {
			break
		}
	}
	return value, present
}
