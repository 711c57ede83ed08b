// Package edit makes the edits of a fix. It is the only code that does, for the page and the command line alike.
package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
)

// The reasons for which [Apply] refuses.
var (
	ErrChanged = errors.New("the text has changed since the fix was offered")
	ErrNotUTF8 = errors.New("the file is not saved as UTF-8")
	ErrOverlap = errors.New("two edits change the same text")
	ErrOutside = errors.New("an edit lies outside the text")
)

const byteOrderMark = "\ufeff"

// Apply returns text with the edits made, in any order and whatever their File. They count lines and columns in basedOn,
// so it refuses if text is no longer that. Every line keeps its own ending, and a new line takes that of the line edited.
func Apply(text, basedOn string, edits []api.Edit) (string, error) {
	if text != basedOn {
		return "", ErrChanged
	}
	if !charset.IsText(text) {
		return "", ErrNotUTF8
	}
	lines := splitLines(text)
	changes := make([]change, len(edits))
	for i, e := range edits {
		var err error
		if changes[i], err = lines.place(e); err != nil {
			return "", err
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var edited strings.Builder
	done := 0
	for _, c := range changes {
		if c.from < done {
			return "", ErrOverlap
		}
		edited.WriteString(text[done:c.from])
		if written := strings.TrimPrefix(edited.String(), byteOrderMark); c.appends && written != "" && !strings.ContainsAny(written[len(written)-1:], "\r\n") {
			edited.WriteString(c.ending)
		}
		edited.WriteString(strings.ReplaceAll(c.text, "\n", c.ending))
		done = c.to
	}
	return edited.String() + text[done:], nil
}

// change is an edit in bytes.
type change struct {
	from, to     int
	text, ending string
	appends      bool
}

type line struct {
	start        int
	text, ending string
}

// lines has at least one line. The last is given the ending of the one before it.
type lines []line

func splitLines(text string) (all lines) {
	start, ending := len(text)-len(strings.TrimPrefix(text, byteOrderMark)), "\n"
	for _, end := range charset.LineEnd.FindAllStringIndex(text, -1) {
		ending = text[end[0]:end[1]]
		all, start = append(all, line{start, text[start:end[0]], ending}), end[1]
	}
	return append(all, line{start, text[start:], ending})
}

func (all lines) place(e api.Edit) (change, error) {
	endLine, endColumn := cmp.Or(e.EndLine, e.Line), cmp.Or(e.EndColumn, e.Column)
	if e.Line == 0 || e.Line == len(all)+1 { // the reader of manifests ends the last line, if the file does not
		end := all.offset(len(all)+1, 1)
		return change{end, end, e.Text, all[len(all)-1].ending, true}, nil
	}
	if e.Line < 0 || endLine < e.Line || endLine > len(all)+1 || endLine == e.Line && endColumn < e.Column {
		return change{}, fmt.Errorf("%w, at line %d", ErrOutside, e.Line)
	}
	return change{from: all.offset(e.Line, e.Column), to: all.offset(endLine, endColumn), text: e.Text, ending: all[e.Line-1].ending}, nil
}

// offset takes a column past the end of a line, or a line past the last, for that end.
func (all lines) offset(number, column int) int {
	l := all[min(number, len(all))-1]
	for at := range l.text {
		if column--; column <= 0 && number <= len(all) {
			return l.start + at
		}
	}
	return l.start + len(l.text)
}
