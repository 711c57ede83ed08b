package manifest

import (
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
)

const positioned = `$ cat in.yaml
spec: &base
  shared: 1
map:
  <<: *base
  on: "ünï" # a comment
  list: [a, {b: c}]
plain: a {{x}}
single: 'it''s {{x}}'
double: "\"\n\u00e9 {{x}}"
folded: >-
  one
    two {{x}}
`

func covered(at api.Position) string {
	return string([]rune(strings.Split(positioned, "\n")[at.Line-1])[at.Column-1 : at.EndColumn-1])
}

func TestPositionsCoverWhatIsWritten(t *testing.T) {
	object := read(positioned).Objects[0]
	for _, c := range []struct {
		at   api.Position
		line int
		want string
	}{
		{object.At("map", "true"), 6, `"ünï"`},
		{object.KeyAt("map", "true"), 6, "on"},
		{object.At("map", "list", 1, "b"), 7, "c"},
		{object.At("map", "shared"), 3, "1"},
		{object.At("map"), 4, "map"},
		{object.At("map", "absent", "deeper"), 4, "map"},
		{object.At(), 2, "spec"},
	} {
		if c.at.Line != c.line || covered(c.at) != c.want {
			t.Errorf("%v covers %q, want %q on line %d", c.at, covered(c.at), c.want, c.line)
		}
	}
	for _, key := range []string{"plain", "single", "double", "folded"} {
		if at := object.Within(strings.Index(object.Text(key), "{{"), len("{{x}}"), key); covered(at) != "{{x}}" {
			t.Errorf("within %s: %v covers %q", key, at, covered(at))
		}
	}
}

func TestDecodeMeansWhatKubectlReads(t *testing.T) {
	for _, text := range []string{
		positioned[strings.Index(positioned, "\n"):],
		"[y, No, off, ~, 010, 0x1F, 1_000, 1.0, 1.10, 12e3, 2024-01-01, 1:20, '1', 9007199254740993, 1e30, !!binary aGk=]",
		"{1: a, 1.5: b, yes: c}",
		`{"a": [1, 1.5, 1e3, null, "\u00e9"]}`,
	} {
		value, err := Decode(text, api.NewWorkspace(api.Limits{}).Limits())
		got, _ := json.Marshal(value)
		want, _ := yaml.YAMLToJSON([]byte(text))
		if err != nil || string(got) != string(want) {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}
