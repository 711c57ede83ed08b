// Package edittest checks that fixes work.
package edittest

import (
	"slices"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
)

// Mends applies each fix that run offers for some files, alone. Its diagnostic must then be gone, and no warning or
// error may be new. It returns the number of fixes.
func Mends(t *testing.T, files []api.File, run func([]api.File) []api.Diagnostic) (fixes int) {
	t.Helper()
	before := run(files)
	count := func(among []api.Diagnostic, d api.Diagnostic) int {
		return len(slices.DeleteFunc(slices.Clone(among), func(other api.Diagnostic) bool { return other.Code != d.Code || other.Message != d.Message }))
	}
	for _, d := range before {
		if d.Fix == nil {
			continue
		}
		fixes++
		w := api.NewWorkspace(api.Limits{}, files...)
		w.Before().SetFiles(files)
		edited, refusal := edit.Files.Run(w, edit.Options{Edits: d.Fix.Edits})
		if edited == nil {
			t.Fatalf("%s: %q is refused: %s", d.Code, d.Fix.Title, refusal[0].Message)
		}
		fixed := slices.DeleteFunc(slices.Clone(files), func(file api.File) bool {
			return slices.ContainsFunc(edited.Files, func(other api.File) bool { return other.Name == file.Name })
		})
		after := run(append(fixed, edited.Files...))
		if count(after, d) >= count(before, d) {
			t.Errorf("%s is still there after %q:\n%s", d.Code, d.Fix.Title, edited.Files[0].Text)
		}
		for _, left := range after {
			if left.Severity != api.Note && count(after, left) > count(before, left) {
				t.Errorf("%q brings %s: %s\n%s", d.Fix.Title, left.Code, left.Message, edited.Files[0].Text)
			}
		}
	}
	return fixes
}
