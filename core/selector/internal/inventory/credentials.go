package inventory

import (
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// WithoutCredentials returns a copy of the object in which every Secret, however deep, has lost its values.
func (i Item) WithoutCredentials() map[string]any {
	fields, _ := scrub(i.Object.Fields, i.Ref.Kind == "").(map[string]any)
	return fields
}

// scrub recurses no deeper than the manifest reader allows.
func scrub(value any, couldBeSecret bool) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = scrub(item, false)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = scrub(field, false)
		}
		// A reference to a Secret, such as {kind: Secret, name: x}, has nothing to lose.
		if kind, _ := value["kind"].(string); couldBeSecret || strings.EqualFold(kind, "Secret") {
			maps.DeleteFunc(fields, func(key string, _ any) bool { return holdsValues(key) })
			annotations := manifest.Map(fields, "metadata", "annotations")
			maps.DeleteFunc(annotations, repeatsObject)
		}
		return fields
	}
	return value
}

func holdsValues(key string) bool {
	return slices.Contains([]string{"data", "stringdata", "binarydata", "spec", "config"}, strings.ToLower(key))
}

// repeatsObject knows kubectl's annotation by name, and those of other tools by their content.
func repeatsObject(key string, value any) bool {
	text, isText := value.(string)
	return strings.Contains(key, "last-applied") || strings.HasSuffix(key, "/applied") || !isText && value != nil ||
		strings.Contains(text, `"data"`) || strings.Contains(text, `"stringData"`)
}
