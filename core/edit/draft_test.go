package edit_test

import (
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
)

func TestADraftTakesOnlySafeFixesThatDoNotOverlap(t *testing.T) {
	tree := api.NewWorkspace(api.Limits{}, api.File{Name: "a.yaml", Text: "a: one\r\nb: two\r\n"}, api.File{Name: "theirs.yaml", Text: "c: 1"}).Tree()
	fix := func(file string, line, column, end int, text string, safe bool) api.Diagnostic {
		edits := []api.Edit{{File: file, Line: line, Column: column, EndLine: line, EndColumn: end, Text: text}}
		return api.Diagnostic{Fix: api.Guess("", edits).SafeIf(safe)}
	}
	draft := edit.Draft{Tree: tree}.WithSafeFixes([]api.Diagnostic{
		fix("a.yaml", 1, 4, 7, "1", true),
		fix("a.yaml", 1, 5, 6, "overlaps", true),
		fix("a.yaml", 2, 4, 7, "a guess", false),
		fix("a.yaml", 2, 1, 1, "x", true),
		fix("a.yaml", 2, 1, 1, "x", true),
		fix("theirs.yaml", 1, 4, 5, "2", true),
	}, func(absolute string) bool { return absolute == "/a.yaml" })
	if got, _ := draft.Read("a.yaml"); got != "a: 1\r\nxb: two\r\n" || draft.Fixes != 2 || len(draft.Changes) != 1 {
		t.Errorf("%d fixes give %q, in %d files", draft.Fixes, got, len(draft.Changes))
	}
	if want := "--- a/a.yaml\n+++ b/a.yaml\n@@ -1,2 +1,2 @@\n-a: one\n-b: two\n+a: 1\n+xb: two\n"; draft.Diff() != want {
		t.Errorf("got %q, want %q", draft.Diff(), want)
	}
}
