package edit

import (
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
)

// Draft is a tree as it would be with some fixes made. It writes nothing.
type Draft struct {
	api.Tree
	Changes map[string]Change // by absolute path
	Fixes   int
}

// Change is one file of a [Draft].
type Change struct {
	Before, After string
	shown         []int // the lines that a fix has spelt out whole, and that so hold no credential
}

// Read implements [api.Tree].
func (d Draft) Read(name string) (string, error) {
	if found, err := d.Locate(name); err == nil {
		if change, changed := d.Changes[found.Name]; changed {
			return change.After, nil
		}
	}
	return d.Tree.Read(name)
}

// WithSafeFixes returns the draft after those fixes of some diagnostics that are safe, and that mayChange allows for
// each absolute path. One that overlaps an earlier fix is left for the next round.
func (d Draft) WithSafeFixes(diagnostics []api.Diagnostic, mayChange func(absolute string) bool) Draft {
	next := Draft{d.Tree, map[string]Change{}, d.Fixes}
	maps.Copy(next.Changes, d.Changes)
	taken := map[string][]api.Edit{}
	for _, diagnostic := range diagnostics {
		fix := diagnostic.Fix
		if fix == nil || !fix.Safe || slices.ContainsFunc(fix.Edits, func(e api.Edit) bool { return e.File != fix.Edits[0].File }) {
			continue
		}
		file, err := d.Locate(fix.Edits[0].File)
		if err != nil || !mayChange(file.Name) || slices.ContainsFunc(fix.Edits, func(e api.Edit) bool { return startsWithAny(e, taken[file.Name]) }) {
			continue
		}
		text, unreadable := d.Read(file.Name)
		edits := slices.Concat(taken[file.Name], fix.Edits)
		after, refused := Apply(text, text, edits)
		if unreadable != nil || refused != nil || after == text {
			continue
		}
		if earlier, changed := d.Changes[file.Name]; changed {
			text = earlier.Before
		}
		shown := slices.Clip(next.Changes[file.Name].shown)
		if e := fix.Edits[0]; e.Column == 1 && e.EndLine == e.Line && strings.Contains(e.Text, "=") {
			shown = append(shown, e.Line)
		}
		taken[file.Name], next.Changes[file.Name] = edits, Change{text, after, shown}
		next.Fixes++
	}
	return next
}

// startsWithAny finds two insertions at one place, which Apply would both make.
func startsWithAny(e api.Edit, others []api.Edit) bool {
	return slices.ContainsFunc(others, func(other api.Edit) bool { return other.Line == e.Line && other.Column == e.Column })
}

// Diff shows the changes as a unified diff, with credentials masked.
func (d Draft) Diff() string {
	var all strings.Builder
	for _, absolute := range slices.Sorted(maps.Keys(d.Changes)) {
		name, change := d.Name(absolute), d.Changes[absolute]
		diff := udiff.Unified("a/"+name, "b/"+name, change.masked(name, change.Before), change.masked(name, change.After))
		if all.WriteString(diff); diff == "" {
			all.WriteString("--- a/" + name + "\n+++ b/" + name + "\nOnly a masked value changes.\n")
		}
	}
	return all.String()
}

func (c Change) masked(name, text string) string {
	text = charset.Decode(text)
	source := credential.NewText(name, text)
	var lines strings.Builder
	for number := range strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 {
		line := source.SafeLine(number + 1)
		if slices.Contains(c.shown, number+1) {
			line = credential.MaskValue("", source.Line(number+1))
		}
		lines.WriteString(line + "\n")
	}
	return lines.String()
}
