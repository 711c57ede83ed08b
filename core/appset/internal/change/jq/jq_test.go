package jq

import (
	"fmt"
	"strings"
	"testing"
)

var application = map[string]any{
	"metadata": map[string]any{"labels": map[string]any{"a.b/c": "d"}},
	"sources": []any{
		map[string]any{"repoURL": "https://git/a", "ref": "values", "count": int64(2)},
		map[string]any{"repoURL": "oci://b"},
	},
}

var found = map[string]string{
	`.metadata.labels`:          "[[metadata labels]]",
	`.metadata.labels."a.b/c"`:  "[[metadata labels a.b/c]]",
	`.metadata.labels["a.b/c"]`: "[[metadata labels a.b/c]]",
	`.metadata | .["labels"][]`: "[[metadata labels a.b/c]]",
	`.sources[-1], .sources[0]`: "[[sources 1] [sources 0]]",
	`.sources[].ref`:            "[[sources 0 ref] [sources 1 ref]]",

	`.sources[] | select(.repoURL == "oci://b").targetRevision`:              "[[sources 1 targetRevision]]",
	`.sources[]? | select(.ref != null and .count == 2) | .ref`:              "[[sources 0 ref]]",
	`.sources[] | select(.ref == "x" or (.repoURL | startswith("oci:")))`:    "[[sources 1]]",
	`.sources[] | select(.repoURL | test("^h.*a$") | not)`:                   "[[sources 1]]",
	`.sources[] | select((.repoURL | contains("git")) and .ref == "values")`: "[[sources 0]]",

	`.missing[]?, .metadata`:                     "[[metadata]]",
	`.missing[], .metadata`:                      "[]", // jq cannot iterate over null
	`.sources[] | select(.ref | endswith("es"))`: "[]", // nor test it as a string
	`.sources == 1`:                              "[]", // not a path
}

func TestFind(t *testing.T) {
	for expression, want := range found {
		path, err := Parse(expression)
		if got := fmt.Sprint(path.Find(application)); err != nil || got != want {
			t.Errorf("%s: got %s and %v, want %s", expression, got, err, want)
		}
	}
}

func TestWhatIsNotKnownIsRefused(t *testing.T) {
	for _, expression := range []string{"", "..", ".a[", ".a-b", ".a | map(.b)", ".a[1:2]", `.a["\(.b)"]`, `select(test("("))`, strings.Repeat("(", 1000)} {
		if _, err := Parse(expression); err == nil {
			t.Errorf("%q is accepted", expression)
		}
	}
}

func FuzzFind(f *testing.F) {
	for expression := range found {
		f.Add(expression)
	}
	f.Add(strings.Repeat("(.,.) | ", 30) + ".")
	f.Fuzz(func(t *testing.T, expression string) {
		if path, err := Parse(expression); err == nil && len(path.Find(application)) > maxSteps+maxTokens {
			t.Error("the work is not bounded")
		}
	})
}
