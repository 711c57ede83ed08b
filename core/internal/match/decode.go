package match

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Decode reads a matchLabels and matchExpressions value as YAML gave it. It reports the first value of a wrong type,
// and passes over unknown fields. A null counts as empty.
func Decode(value any) (LabelSelector, *Error) {
	var d decoder
	var written LabelSelector
	fields := read[map[string]any](&d, value)
	if labels := read[map[string]any](&d, fields["matchLabels"], "matchLabels"); len(labels) > 0 {
		written.MatchLabels = make(map[string]string, len(labels))
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			written.MatchLabels[key] = read[string](&d, labels[key], "matchLabels", key)
		}
	}
	const list = "matchExpressions"
	for i, item := range read[[]any](&d, fields[list], list) {
		fields := read[map[string]any](&d, item, list, i)
		e := Expression{
			Key:      read[string](&d, fields["key"], list, i, "key"),
			Operator: read[string](&d, fields["operator"], list, i, "operator"),
		}
		for j, value := range read[[]any](&d, fields["values"], list, i, "values") {
			e.Values = append(e.Values, read[string](&d, value, list, i, "values", j))
		}
		written.MatchExpressions = append(written.MatchExpressions, e)
	}
	return written, d.err
}

type decoder struct{ err *Error }

func read[T any](d *decoder, value any, field ...any) T {
	typed, ok := value.(T)
	if !ok && value != nil && d.err == nil {
		found, wanted := manifest.SchemaType(value), manifest.SchemaType(typed)
		d.err = &Error{
			Message: fmt.Sprintf("%s: Invalid value: %q: must be of type %s", manifest.Path{"selector"}.Then(field...).Dotted(), found, wanted),
			Hint:    typeHints[wanted],
			Field:   slices.Clone(field),
		}
	}
	return typed
}

var typeHints = map[string]string{
	"string": "Put the value in quotes. Without them YAML reads true, y, no, on and 1.0 as booleans and numbers.",
	"array":  "Write a list here, even for one item: [a], or a line that starts with a dash.",
	"object": "Write a map here: key: value, one to a line, with no dashes.",
}
