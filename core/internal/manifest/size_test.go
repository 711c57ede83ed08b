package manifest_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

func TestDenseTextIsRefusedByItsValues(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		refusal string
	}{
		"many flow lists":  {strings.Repeat("---\nitems: ["+strings.Repeat("a,", 450_000)+"]\n", 9), "the input has more than 4000000 YAML values"},
		"a list of maps":   {strings.Repeat("- a: b\n", 600_000), "the YAML document holds more than 1000000 values"},
		"commas in a text": {"kind: Table\ncsv: |\n  " + strings.Repeat("a,", 4_100_000), ""},
	} {
		_, diagnostics := manifest.ReadAll(api.NewWorkspace(api.Limits{}, api.File{Name: "a.yaml", Text: c.text}))
		if got := append(diagnostics, api.Diagnostic{})[0].Message; got != c.refusal {
			t.Errorf("%s: got %q, want %q", name, got, c.refusal)
		}
	}
}
