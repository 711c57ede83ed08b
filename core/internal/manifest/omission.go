package manifest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeOmission is given for a line of dots, by which a manual or a chat shows that something is left out.
const CodeOmission api.Code = "omission"

var (
	omittedLine     = regexp.MustCompile(`^(?:- +)?[(\[<]?(?:\.{3,}|…)[)\]>]?[ \t]*(?:#.*)?$`)
	omissionComment = regexp.MustCompile(`(?:(?:^|\s)#[ \t]*|: +)(?:[(\[<]?(?:\.{3,}|…)[)\]>]?|\((?:\.{3}|…).*\))[ \t]*$`)
)

// withoutOmissions blanks the lines of dots, and returns where the first was. Those at the margin have ended a document.
func withoutOmissions(text string) (string, api.Position) {
	var first api.Position
	if !hasDots(text) {
		return text, first
	}
	lines := splitLines(text)
	for i, l := range lines {
		if l.inScalar || !omittedLine.MatchString(l.content()) {
			continue
		}
		if first.Line == 0 {
			first = api.Position{Line: l.number, Column: l.indent + 1}
		}
		lines[i].text, lines[i].indent = "", 0
	}
	if first.Line == 0 {
		return text, first
	}
	return join(lines), first
}

func hasDots(text string) bool { return strings.Contains(text, "...") || strings.Contains(text, "…") }

func omissionNote(at api.Position) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Note, Code: CodeOmission, Position: at,
		Message: "these dots are taken to mean that something is left out", Hint: "Remove them before you apply this.",
	}
}

// IsAbridged says whether the object's document shows that it leaves something out, by dots or by a comment of dots.
func (o *Object) IsAbridged() bool {
	text := o.document.text
	return o.document.omits || hasDots(text) &&
		slices.ContainsFunc(splitLines(text), func(l line) bool { return !l.inScalar && omissionComment.MatchString(l.text) })
}
