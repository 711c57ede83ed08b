package funcs

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

var merges = []string{"merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite"}

type caller = func(in []reflect.Value) []reflect.Value

// replacement returns a guard or a short cut around a sprig function, or nil.
func (t *Table) replacement(name string, original caller) caller {
	switch {
	case name == "set":
		return func(in []reflect.Value) []reflect.Value {
			out := original(in)
			t.weigh(in[2].Interface()) // a new cycle would run through it
			return out
		}
	case slices.Contains(merges, name):
		return func(in []reflect.Value) []reflect.Value { return t.merge(original, in) }
	case slices.Contains([]string{"append", "push", "mustAppend", "mustPush"}, name):
		return func(in []reflect.Value) []reflect.Value {
			if list, isPlain := in[0].Interface().([]any); isPlain {
				return results(name, t.append(list, in[1].Interface()))
			}
			t.spend(float64(2 * topLevel(in[0].Interface())))
			return original(in)
		}
	case name == "uniq" || name == "mustUniq":
		return func(in []reflect.Value) []reflect.Value {
			if distinct, areStrings := distinctStrings(in[0].Interface()); areStrings {
				return results(name, distinct)
			}
			t.spend(float64(topLevel(in[0].Interface())) * float64(t.weigh(in[0].Interface()).Steps()) / 4)
			return original(in)
		}
	}
	return nil
}

func results(name string, list []any) []reflect.Value {
	if strings.HasPrefix(name, "must") {
		return []reflect.Value{reflect.ValueOf(list), reflect.Zero(reflect.TypeFor[error]())}
	}
	return []reflect.Value{reflect.ValueOf(list)}
}

// append lets a loop collect a whole fleet, where sprig copies the list each time. The room after a list is given out once.
func (t *Table) append(list []any, item any) []any {
	var roomy []any
	if len(list) > 0 {
		roomy = t.spare[&list[len(list)-1]]
		delete(t.spare, &list[len(list)-1])
	}
	if len(roomy) != len(list) || len(roomy) == cap(roomy) {
		t.spend(float64(2 * topLevel(list)))
		roomy = append(make([]any, 0, 2*len(list)+1), list...)
	}
	if roomy = append(roomy, item); t.spare == nil {
		t.spare = map[*any][]any{}
	}
	t.spare[&roomy[len(list)]] = roomy
	return slices.Clip(roomy)
}

func distinctStrings(list any) (distinct []any, areStrings bool) {
	items, areStrings := list.([]any)
	distinct, seen := []any{}, map[string]bool{}
	for _, item := range items {
		text, isText := item.(string)
		if !isText {
			return nil, false
		}
		if !seen[text] {
			distinct, seen[text] = append(distinct, item), true
		}
	}
	return distinct, areStrings
}

// merge takes one source at a time, and a copy of one that shares a map with the target: mergo would follow for ever a
// cycle that it has just made.
func (t *Table) merge(original caller, in []reflect.Value) []reflect.Value {
	target, out := in[0], original([]reflect.Value{in[0], in[1].Slice(0, 0)})
	for _, source := range in[1].Interface().([]map[string]any) {
		t.weigh(source)
		if holds(source, target.Pointer()) {
			must(t.meter.Refuse("a value holds itself"))
		}
		if seen := map[uintptr]bool{}; repeatsMap(target.Interface(), seen) || repeatsMap(source, seen) {
			source = Clone(source).(map[string]any)
		}
		out = original([]reflect.Value{target, reflect.ValueOf([]map[string]any{source})})
		merged, succeeded := out[0].Interface().(map[string]any)
		if !succeeded {
			break
		}
		t.weigh(merged)
		target = reflect.ValueOf(merged)
	}
	return out
}

func holds(fields map[string]any, address uintptr) bool {
	for _, item := range fields {
		if inner, isMap := item.(map[string]any); isMap && inner != nil && (reflect.ValueOf(inner).Pointer() == address || holds(inner, address)) {
			return true
		}
	}
	return false
}

func repeatsMap(value any, seen map[uintptr]bool) bool {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return false
	}
	address := reflect.ValueOf(fields).Pointer()
	if seen[address] {
		return true
	}
	seen[address] = true
	for _, item := range fields {
		if repeatsMap(item, seen) {
			return true
		}
	}
	return false
}

// Clone copies parameters deeply, and keeps the types that a template can tell apart.
func Clone(value any) any {
	switch value := value.(type) {
	case map[string]string:
		return maps.Clone(value)
	case []string:
		return slices.Clone(value)
	case map[string]any:
		copied := maps.Clone(value)
		for key, item := range copied {
			copied[key] = Clone(item)
		}
		return copied
	case []any:
		return cloneItems(value)
	case []map[string]any:
		return cloneItems(value)
	}
	return value
}

func cloneItems[T any](items []T) []T {
	copied := slices.Clone(items)
	for i, item := range copied {
		copied[i], _ = Clone(item).(T)
	}
	return copied
}
