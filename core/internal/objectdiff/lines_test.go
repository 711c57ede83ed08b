package objectdiff_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/internal/objectdiff"
)

func TestHunks(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"two swapped lines", "a\nb\n", "b\na\n", "+b| a|-b"},
		{"distant edits", "a\n1\n2\n3\n4\n5\n6\nz\n", "A\n1\n2\n3\n4\n5\n6\nZ\n", "-a|+A| 1| 2 @@  5| 6|-z|+Z"},
		{"a lost line break", "a\nb\n", "a\nb", " a|-b|+b (no line break)"},
		{"only a credential", "user: a\npassword: hunter-22\n", "user: a\npassword: hunter-23\n", "-••••••|+••••••"},
		{"one line", "a", "b", ""},
	} {
		var hunks []string
		for _, hunk := range objectdiff.Hunks("app.yaml", c.before, c.after, false) {
			hunks = append(hunks, strings.Join(hunk.Lines, "|"))
		}
		if got := strings.Join(hunks, " @@ "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
