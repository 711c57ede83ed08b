package model

import (
	"maps"
	"slices"
)

// EachString visits the strings in a JSON value in a fixed order. It reuses path, so clone it to keep it.
func EachString(value any, path []any, visit func(path []any, text string)) {
	switch value := value.(type) {
	case string:
		visit(path, value)
	case []any:
		for i, item := range value {
			EachString(item, append(path, i), visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			EachString(value[key], append(path, key), visit)
		}
	}
}
