package kubectl

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	plainText = regexp.MustCompile(`^[A-Za-z/][\w./-]*(:[\w./-]+)?$`)
	yamlWords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
)

// yamlLines writes JSON values as block YAML. The library's writer would add 55 kB to the browser's download.
func yamlLines(value any) (lines []string) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			name, inner := yamlLines(key)[0], yamlLines(value[key])
			switch _, isMap := value[key].(map[string]any); {
			case length(value[key]) == 0:
				lines = append(lines, name+": "+inner[0])
			case isMap:
				lines = append(append(lines, name+":"), prefixed("  ", inner)...)
			default:
				lines = append(append(lines, name+":"), inner...)
			}
		}
	case []any:
		for _, item := range value {
			inner := yamlLines(item)
			lines = append(append(lines, "- "+inner[0]), prefixed("  ", inner[1:])...)
		}
	case string:
		if plainText.MatchString(value) && !slices.Contains(yamlWords, strings.ToLower(value)) {
			return []string{value}
		}
	}
	if lines == nil {
		return []string{jsonText(value, "")}
	}
	return lines
}

func jsonText(value any, indent string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // it came from JSON values
	return strings.TrimSuffix(text.String(), "\n")
}
