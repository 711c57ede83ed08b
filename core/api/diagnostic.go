package api

import (
	"fmt"
	"slices"
)

// Severity says how much a diagnostic matters.
type Severity string

const (
	// Error means that there is no good answer: the real tool would refuse the input, or it is past a limit.
	Error Severity = "error"
	// Warning means that the real tool accepts the input and probably does not do what was meant.
	Warning Severity = "warning"
	// Note is something assumed or worth knowing. It never fails a run.
	Note Severity = "note"
)

// Code names a kind of diagnostic. Each is stable, and has a section in docs/diagnostics.md.
type Code string

// The codes that any operation can give.
const (
	CodeBadRequest    Code = "bad-request"
	CodeInternalError Code = "internal-error"
	CodeLimitExceeded Code = "limit-exceeded"
)

// Position is a place in a file as the user gave it. Lines and columns count from 1, columns in Unicode code points;
// 0 means unknown.
type Position struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"` // just past the last character, on the same line
	Before    bool   `json:"before,omitempty"`    // the file is on the earlier side of a comparison
}

// String returns file:line:column, without the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Edit replaces the text from Line and Column up to, not including, EndLine and EndColumn. With Line 0 it appends to
// the file, and creates it if need be.
type Edit struct {
	File      string `json:"file"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
	Text      string `json:"text" conceal:"never"`
}

// Fix is a change that mends a diagnostic.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
	// Safe says that only one thing can have been meant, so the fix may be applied unseen. Any other is a guess.
	Safe bool `json:"safe,omitempty"`
}

// Related points at a second place that explains a diagnostic.
type Related struct {
	Message string `json:"message"`
	Position
}

// Diagnostic is one problem or remark. Where the real tool fails too, Message holds its words.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint,omitempty"` // what to change
	Position
	Excerpt string    `json:"excerpt,omitempty"` // the line at Position, without credentials
	Snippet string    `json:"snippet,omitempty"` // text to copy, such as a fixture to fill in
	Related []Related `json:"related,omitempty"`
	Affects []string  `json:"affects,omitempty"` // the Applications and overlays that have the problem
	Fix     *Fix      `json:"fix,omitempty"`
}

// HasErrors reports whether any diagnostic is an [Error].
func HasErrors(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Severity == Error })
}

// Guess returns a fix that is only offered, or nil if there are no edits.
func Guess(title string, edits []Edit) *Fix {
	if len(edits) == 0 {
		return nil
	}
	return &Fix{Title: title, Edits: edits}
}

// SafeIf marks a fix, if there is one, as safe when the condition holds.
func (f *Fix) SafeIf(condition bool) *Fix {
	if f != nil {
		f.Safe = condition
	}
	return f
}
