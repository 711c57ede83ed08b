package patch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/schema"
)

const (
	patchDirective  = "$patch"
	retainDirective = "$retainKeys"
	deletePrefix    = "$deleteFromPrimitiveList/"
	orderPrefix     = "$setElementOrder/"
)

var errRetainKeys = errors.New("invalid patch format of retainKeys")

// merger keeps the path, which after a failure is that of the field to blame.
type merger struct {
	path []any
}

func (m *merger) mergeMap(t *schema.Type, original, patch map[string]any) (map[string]any, error) {
	if directive, given := patch[patchDirective]; given {
		return applyDirective(directive, patch)
	}
	merged, err := retain(original, patch)
	if err != nil {
		return nil, err
	}
	keys := slices.Sorted(maps.Keys(patch))
	for _, key := range keys {
		if key == retainDirective || strings.HasPrefix(key, orderPrefix) {
			continue
		}
		m.path = append(m.path, key)
		if err := m.mergeField(t, merged, key, patch[key]); err != nil {
			return nil, err
		}
		m.path = m.path[:len(m.path)-1]
	}
	for _, key := range keys {
		if name, isOrder := strings.CutPrefix(key, orderPrefix); isOrder {
			order, _ := patch[key].([]any)
			before, _ := original[name].([]any)
			if items, isList := merged[name].([]any); isList && areScalars(items, order, before) {
				merged[name] = arrange(items, order, before)
			}
		}
	}
	return merged, nil
}

func applyDirective(directive any, patch map[string]any) (map[string]any, error) {
	switch directive {
	case "replace":
		replacement := maps.Clone(patch)
		delete(replacement, patchDirective)
		return replacement, nil
	case "delete":
		return map[string]any{}, nil
	}
	return nil, fmt.Errorf("unknown patch type: %s in map: %v", directive, patch)
}

// retain returns a copy of original with only the keys that $retainKeys lists, if the patch has it.
func retain(original, patch map[string]any) (map[string]any, error) {
	directive, given := patch[retainDirective]
	if !given {
		return maps.Clone(original), nil
	}
	names, isList := directive.([]any)
	if !isList || !areScalars(names) {
		return nil, errRetainKeys
	}
	listed, kept := setOf(names), maps.Clone(original)
	for key, value := range patch {
		if value != nil && !listed[key] && key != retainDirective && !strings.HasPrefix(key, deletePrefix) && !strings.HasPrefix(key, orderPrefix) {
			return nil, errRetainKeys
		}
	}
	maps.DeleteFunc(kept, func(key string, _ any) bool { return !listed[key] })
	return kept, nil
}

func (m *merger) mergeField(t *schema.Type, merged map[string]any, key string, value any) (err error) {
	key, deletes := strings.CutPrefix(key, deletePrefix)
	current := merged[key]
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	switch {
	case value == nil:
		delete(merged, key)
	case reflect.TypeOf(current) != reflect.TypeOf(value) || !isMap && !isList:
		if cleaned, kept := clean(value); kept && !deletes {
			merged[key] = cleaned
		} else if !deletes {
			delete(merged, key)
		}
	case t.Kind == schema.Any:
		return fmt.Errorf("unable to find api field in struct RawExtension for the json field %q", key)
	case isMap:
		merged[key], err = m.mergeMap(t.At(key), current.(map[string]any), fields)
	case deletes && !areScalars(current.([]any), items):
		return errors.New("cannot merge lists without merge key for struct")
	case deletes:
		doomed := setOf(items)
		merged[key] = slices.DeleteFunc(slices.Clone(current.([]any)), func(item any) bool { return doomed[item] })
	case key == "finalizers":
		merged[key] = arrange(distinct(slices.Concat(current.([]any), items)), items, current.([]any))
	default:
		merged[key] = items
	}
	return err
}

// clean readies a part of the patch that has nothing to merge with: nulls go, and so does a map with a directive.
func clean(value any) (cleaned any, kept bool) {
	switch value := value.(type) {
	case map[string]any:
		if value[patchDirective] != nil {
			return nil, false
		}
		fields := make(map[string]any, len(value))
		for key, item := range value {
			if item, kept := clean(item); kept && item != nil {
				fields[key] = item
			}
		}
		return fields, true
	case []any:
		items := make([]any, 0, len(value))
		for _, item := range value {
			if item, kept := clean(item); kept {
				items = append(items, item)
			}
		}
		return items, true
	}
	return value, true
}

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
