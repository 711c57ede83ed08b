package spelling

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"regoin": "region", "ENV": "env", "teir": "tier", "owner": "", "env": ""} {
		if got, _ := Nearest(word, []string{"env", "region", "tier"}); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestList(t *testing.T) {
	for words, want := range map[string]string{
		"": "", "a": "a", "a b": "a and b", "a b c": "a, b and c", "a b c d e f g h i j": "a, b, c, d, e, f, g, h and 2 more",
	} {
		if got := List(strings.Fields(words)); got != want {
			t.Errorf("List(%q) = %q, want %q", words, got, want)
		}
	}
}
