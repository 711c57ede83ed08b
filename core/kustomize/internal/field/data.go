package field

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// DataFields hold the keys of a ConfigMap or Secret. A later one wins.
var DataFields = []string{"data", "binaryData", "stringData"}

// Entry is one key of a ConfigMap or Secret.
type Entry struct {
	Field      string
	Key, Value *yaml.Node
}

// IsConfig reports whether an object is a ConfigMap or a Secret.
func IsConfig(object *yaml.RNode) bool {
	kind := object.GetKind()
	return (kind == "ConfigMap" || kind == "Secret") && object.GetApiVersion() == "v1"
}

// Data returns the entries of a ConfigMap or Secret.
func Data(object *yaml.RNode) (entries []Entry) {
	for _, name := range DataFields {
		if node := Get(object.YNode(), name); node != nil && node.Kind == yaml.MappingNode {
			for i := 1; i < len(node.Content); i += 2 {
				entries = append(entries, Entry{name, node.Content[i-1], node.Content[i]})
			}
		}
	}
	return entries
}

// Value is what a key holds, as it is written.
type Value struct {
	text    string
	encoded bool
}

// Values returns what each key of a ConfigMap or Secret holds.
func Values(object *yaml.RNode) map[string]Value {
	entries, isSecret := Data(object), object.GetKind() == "Secret"
	values := make(map[string]Value, len(entries))
	for _, entry := range entries {
		values[entry.Key.Value] = Value{entry.Value.Value, entry.Field == "binaryData" || entry.Field == "data" && isSecret}
	}
	return values
}

// Content returns what a Pod would read.
func (v Value) Content() string {
	if v.encoded {
		if decoded, err := base64.StdEncoding.DecodeString(v.text); err == nil {
			return string(decoded)
		}
	}
	return v.text
}

// Equal reports whether a Pod would read the same from both.
func (v Value) Equal(other Value) bool { return v == other || v.Content() == other.Content() }

// LinesLostTo returns the lines of a text file that another does not have. A value of one line has none.
func (v Value) LinesLostTo(other Value) (lost []string) {
	content := v.Content()
	if !strings.Contains(strings.TrimSpace(content), "\n") || !utf8.ValidString(content) {
		return nil
	}
	kept := map[string]int{}
	for line := range strings.Lines(other.Content()) {
		kept[strings.TrimRight(line, "\r\n")]++
	}
	for line := range strings.Lines(content) {
		line = strings.TrimRight(line, "\r\n")
		if kept[line]--; kept[line] < 0 && strings.TrimSpace(line) != "" {
			lost = append(lost, line)
		}
	}
	return lost
}
