package kubectl

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

func TestYAMLReadsBackTheSame(t *testing.T) {
	want := map[string]any{
		"plain": "example.com/app:1.0", "on": "No", "number": 1.5, "digits": "1e3", "lines": "a: b\n# c\n", "": nil,
		"empty": map[string]any{"list": []any{}, "map": map[string]any{}, "text": ""},
		"items": []any{map[string]any{"a": true, "b": []any{"x", []any{"y", "z:"}}}, "~"},
	}
	text := strings.Join(yamlLines(want), "\n")
	var got map[string]any
	if err := yaml.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err, text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff, text)
	}
}
