package manifest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// CodePastedText marks what a web page or a chat left in a file. [Read] passes over it, and the real tools do not.
const CodePastedText api.Code = "pasted-text"

// An odd space between two words is a part of some text.
var strayOddSpace = regexp.MustCompile(`(?:^|[\s:,\[{-])[` + oddSpaces + `]|[` + oddSpaces + `](?:$|[\s:,\]}])`)

// Pasted finds a Markdown fence, or else odd spaces, in a file that a real tool reads as it is.
func Pasted(name, text string) (d api.Diagnostic, found bool) {
	if !strings.ContainsAny(text, "`~"+oddSpaces) {
		return d, false
	}
	lines := splitLines(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
	var fences, spaces []api.Edit
	for _, l := range lines {
		if _, _, isFence := fence(l); isFence && l.indent == 0 {
			fences = append(fences, api.Edit{File: name, Line: l.number, Column: 1, EndLine: l.number + 1, EndColumn: 1})
		}
		plain := plainPart(l)
		if !strings.ContainsAny(plain, oddSpaces) || !strayOddSpace.MatchString(plain) {
			continue
		}
		for i, r := range []rune(plain) {
			if strings.ContainsRune(oddSpaces, r) {
				spaces = append(spaces, api.Edit{File: name, Line: l.number, Column: i + 1, EndLine: l.number, EndColumn: i + 2, Text: " "})
			}
		}
	}
	switch {
	case fences != nil:
		d = warning(CodePastedText, api.Position{File: name, Line: fences[0].Line, Column: 1, EndColumn: 4},
			"this line is a Markdown fence, which is not YAML", "Remove the fences, and any text outside them.")
		isOutside := func(l line) bool {
			return l.isYAML() && (l.number < fences[0].Line && len(fences) > 1 || l.number > fences[len(fences)-1].Line && len(fences) > 1)
		}
		if len(fences) <= 2 && !slices.ContainsFunc(lines, isOutside) {
			d.Fix = &api.Fix{Title: "Remove the fences", Edits: fences, Safe: len(fences) == 2}
		}
	case spaces != nil:
		d = warning(CodePastedText, api.Position{File: name, Line: spaces[0].Line, Column: spaces[0].Column, EndColumn: spaces[0].EndColumn},
			"this is a no-break or other odd space, which YAML reads as a letter", "Type an ordinary space in its place.")
		d.Fix = &api.Fix{Title: "Replace " + spelling.Count(len(spaces), "odd space"), Edits: spaces, Safe: true}
	}
	return d, d.Code != ""
}

// plainPart returns a line up to its first quote or comment, and nothing of a block scalar.
func plainPart(l line) string {
	if l.inScalar {
		return ""
	}
	if end := strings.IndexAny(l.text, `"'#`); end >= 0 {
		return l.text[:end]
	}
	return l.text
}
