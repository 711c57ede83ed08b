package query

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// No valid -l string has a colon, or is a pair of braces.
func looksLikeYAML(text string) bool {
	text = strings.TrimSpace(text)
	return text == "{}" || strings.Contains(text, ": ") || strings.Contains(text, ":\n") || strings.Contains(text, `":`)
}

func readYAML(w *api.Workspace, source Source) (*Query, []api.Diagnostic) {
	file := manifest.Read(w, api.File{Name: source.Name, Text: source.Text})
	var diagnostics []api.Diagnostic
	for _, d := range file.Diagnostics {
		diagnostics = append(diagnostics, source.quote(d))
	}
	refuse := func(message, hint string, at api.Position) (*Query, []api.Diagnostic) {
		return nil, append(diagnostics, source.failure(CodeBadSelector, message, hint, at))
	}
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	if q, faults := readTerms(source, file.Objects); q != nil || faults != nil {
		return q, append(diagnostics, faults...)
	}
	if len(file.Objects) != 1 {
		return refuse("this is not one selector", "Write matchLabels and matchExpressions, or a map of key: value.", source.span(0, 0))
	}
	object := file.Objects[0]
	root := unwrap(object)
	fields := object.Map(root...)
	q := &Query{Source: source, Form: LabelSelector}
	skipped := 0 // steps of a requirement's field that are not in the text
	if isFlat(fields) {
		q.Form, fields, skipped = Map, map[string]any{"matchLabels": fields}, 1
	}
	q.fieldAt = func(field []any) api.Position { return object.KeyAt(slices.Concat(root, field[skipped:])...) }
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key != "matchLabels" && key != "matchExpressions" {
			return refuse(fmt.Sprintf("unknown field %q", key), "Labels go under matchLabels. Check the indentation.", q.fieldAt([]any{key}))
		}
	}
	var err *match.Error
	switch q.Selector, err = match.FromLabelSelector(fields); {
	case err == nil:
		return q, diagnostics
	case err.InKey:
		return refuse(match.InServerWords(err.Message), err.Hint, q.fieldAt(err.Field))
	}
	return refuse(match.InServerWords(err.Message), err.Hint, object.At(slices.Concat(root, err.Field[skipped:])...))
}

// isFlat tells a Service's map from a label selector. Only text makes matchLabels a key like any other.
func isFlat(fields map[string]any) bool {
	for _, key := range []string{"matchLabels", "matchExpressions"} {
		value, present := fields[key]
		if _, isText := value.(string); present && !isText {
			return false
		}
	}
	return len(fields) > 0
}

// unwrap returns the path past the keys that were copied along with a selector, such as spec and podSelector.
func unwrap(object *manifest.Object) (path []any) {
	for fields := object.Fields; len(fields) == 1; fields = object.Map(path...) {
		key := slices.Collect(maps.Keys(fields))[0]
		if _, isMap := fields[key].(map[string]any); !isMap || key == "matchLabels" {
			break
		}
		path = append(path, key)
	}
	return path
}
