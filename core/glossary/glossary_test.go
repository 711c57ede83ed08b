package glossary_test

import (
	"fmt"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/glossary"
)

func TestWordsAreExplainedWhereTheyApply(t *testing.T) {
	for _, c := range []struct {
		file, text string
		column     int
		want       string
	}{
		{"a.yaml", "- {key: é, operator: NotIn}", 23, "22-27 NotIn: The label has"},
		{"a.yaml", `{"matchLabels": {}}`, 4, "3-14 matchLabels: Each of these"},
		{"a.yaml", "name: matchLabels", 9, ""},
		{"a.yaml", "files: []", 2, ""},
		{"base/kustomization.yaml", "files: []", 2, "1-6 files: Each file is "},
		{"kustomization.yaml", "  behavior: merge", 4, "3-11 behavior: What to do wi"},
		{"a.yaml", "- clusters: {}", 1, ""},
		{"a.yaml", "- clusters: {}", 3, "3-11 clusters: Gives a param"},
	} {
		w := api.NewWorkspace(api.Limits{}, api.File{Name: c.file, Text: c.text})
		got := ""
		if m, _ := glossary.Look.Run(w, glossary.Options{File: c.file, Line: 1, Column: c.column}); m != nil {
			got = fmt.Sprintf("%d-%d %s: %.13s", m.Column, m.EndColumn, m.Title, m.Text)
		}
		if got != c.want {
			t.Errorf("%q at %d: got %q, want %q", c.text, c.column, got, c.want)
		}
	}
}
