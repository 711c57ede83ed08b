package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Labels reads a map of labels as YAML gave it. A null is the empty value, as to the API server; what the server would
// refuse, such as a number, is written out as text.
func Labels(value any) map[string]string {
	fields, _ := value.(map[string]any)
	labels := make(map[string]string, len(fields))
	for key, value := range fields {
		switch value := value.(type) {
		case string:
			labels[key] = value
		case nil:
			labels[key] = ""
		default:
			labels[key] = fmt.Sprint(value)
		}
	}
	return labels
}

// FormatLabels writes labels as "k=v,k=v", ordered by key.
func FormatLabels(labels map[string]string) string {
	pairs := slices.Sorted(maps.Keys(labels))
	for i, key := range pairs {
		pairs[i] = key + "=" + labels[key]
	}
	return strings.Join(pairs, ",")
}
