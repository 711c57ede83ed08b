package manifest

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Path leads from a value to one below it, by map keys (string) and list indexes (int).
type Path []any

// Then returns the path with more steps. It shares no memory with p.
func (p Path) Then(steps ...any) Path { return slices.Concat(p, Path(steps)) }

// String writes the path as jq would read it, less the first dot: metadata.labels["app.kubernetes.io/name"].
func (p Path) String() string {
	return p.join(func(key string) bool { return key == "" || strings.ContainsAny(key, `./[]" `) })
}

// Dotted writes the path as the API server and a flat template do, with no key in quotes.
func (p Path) Dotted() string { return p.join(func(string) bool { return false }) }

func (p Path) join(needsQuotes func(string) bool) string {
	var text strings.Builder
	for _, step := range p {
		switch key, isKey := step.(string); {
		case !isKey:
			fmt.Fprintf(&text, "[%v]", step)
		case needsQuotes(key):
			fmt.Fprintf(&text, "[%q]", key)
		default:
			text.WriteString("." + key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Keys returns the path without its indexes.
func (p Path) Keys() (keys []string) {
	for _, step := range p {
		if key, isKey := step.(string); isKey {
			keys = append(keys, key)
		}
	}
	return keys
}

// Leaves yields all that is no map or list at and below a value, in order of key. Clone a path to keep it.
func Leaves(value any) iter.Seq2[Path, any] {
	return func(yield func(Path, any) bool) { visitLeaves(value, nil, yield) }
}

func visitLeaves(value any, path Path, yield func(Path, any) bool) bool {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if !visitLeaves(item, append(path, i), yield) {
				return false
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !visitLeaves(value[key], append(path, key), yield) {
				return false
			}
		}
	default:
		return yield(path, value)
	}
	return true
}
