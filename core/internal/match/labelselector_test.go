package match

import (
	"encoding/json"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/genscope/genscope/core/internal/manifest"
)

func fromJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestLabelSelectorFailsAsMetaV1Does(t *testing.T) {
	for text, field := range map[string]string{
		`{"matchLabels": {"a": "1", "b": "x y"}}`:                                         "matchLabels.b",
		`{"matchLabels": {"-": "1"}}`:                                                     "matchLabels.- (key)",
		`{"matchExpressions": [{"key": "a", "operator": "Equals"}]}`:                      "matchExpressions[0].operator",
		`{"matchExpressions": [{"key": "a", "operator": "In", "values": []}]}`:            "matchExpressions[0].values",
		`{"matchExpressions": [{"key": "a", "operator": "Exists", "values": ["x"]}]}`:     "matchExpressions[0].values",
		`{"matchExpressions": [{"key": "a", "operator": "In", "values": ["x", "y*"]}]}`:   "matchExpressions[0].values[1]",
		`{"matchExpressions": [{"key": "a/b/c", "operator": "In", "values": ["*", ""]}]}`: "matchExpressions[0].key",
	} {
		_, want := metav1.LabelSelectorAsSelector(fromJSON[*metav1.LabelSelector](t, text))
		_, err := FromLabelSelector(fromJSON[any](t, text))
		if err == nil || err.Message != fmt.Sprint(want) {
			t.Fatalf("%s: got %v, want %v", text, err, want)
		}
		got := manifest.Path(err.Field).Dotted()
		if err.InKey {
			got += " (key)"
		}
		if got != field || err.Hint == "" {
			t.Errorf("%s: the fault is at %s, with the hint %q", text, got, err.Hint)
		}
	}
}

func TestDecodeReportsAWrongType(t *testing.T) {
	_, err := Decode(fromJSON[any](t, `{"matchExpressions": [{"key": "a", "operator": "In", "values": ["x", true]}]}`))
	if want := `selector.matchExpressions[0].values[1]: Invalid value: "boolean": must be of type string`; err == nil || err.Message != want {
		t.Errorf("got %v", err)
	}
}

func TestParameterSelectorTakesAnyValue(t *testing.T) {
	selector, err := LabelSelector{MatchLabels: map[string]string{"server": "https://a"}}.ParameterSelector()
	if err != nil || !selector.Matches(map[string]string{"server": "https://a"}) {
		t.Errorf("got %v, %v", selector, err)
	}
}
