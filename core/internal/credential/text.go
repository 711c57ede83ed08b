// Package credential knows where credentials stand in a file, even in one that does not parse.
package credential

import (
	"path"
	"strings"
)

// Text is a file's lines, from which one can be quoted safely.
type Text struct {
	name  string
	lines []string
}

// NewText splits text, whose lines end in "\n".
func NewText(name, text string) *Text { return &Text{name, strings.Split(text, "\n")} }

// Line returns a line, counted from 1, as it is written.
func (t *Text) Line(number int) string {
	if number < 1 || number > len(t.lines) {
		return ""
	}
	return t.lines[number-1]
}

// SafeLine returns a line that may be shown, or "" if it could hold a credential.
func (t *Text) SafeLine(number int) string {
	if strings.HasSuffix(path.Base(t.name), ".env") {
		return ""
	}
	for at := number; at > 0 && !strings.HasPrefix(t.Line(at), "---"); at-- {
		for _, marker := range []string{"data:", "Data:", `"data"`, "config", "secretGenerator"} {
			if strings.Contains(t.Line(at), marker) {
				return ""
			}
		}
	}
	return t.Line(number)
}
