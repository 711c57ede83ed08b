package manifest

import (
	"regexp"
	"strings"
)

// line is one line of a file.
type line struct {
	number   int
	text     string
	indent   int  // leading spaces and tabs
	inScalar bool // inside a block scalar, where a fence, a prompt or --- is only text
}

func (l line) content() string { return l.text[l.indent:] }
func (l line) isBlank() bool   { return l.indent == len(l.text) }
func (l line) isYAML() bool    { return !l.isBlank() && l.text[l.indent] != '#' }

var scalarHeader = regexp.MustCompile(`(^|[:-][ \t]+)([&!]\S*[ \t]+)*[|>][-+0-9]*[ \t]*(#.*)?$`)

func splitLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	for each := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line{number: len(lines) + 1, text: each})
	}
	measure(lines)
	return lines
}

func measure(lines []line) {
	owner := -1 // the column of the key or dash whose block scalar is open
	for i := range lines {
		l := &lines[i]
		for l.indent = 0; l.indent < len(l.text) && (l.text[l.indent] == ' ' || l.text[l.indent] == '\t'); {
			l.indent++
		}
		if l.inScalar = owner >= 0 && (l.isBlank() || l.indent > owner); l.inScalar {
			continue
		}
		owner = -1
		if l.isYAML() && (strings.Contains(l.text, "|") || strings.Contains(l.text, ">")) && scalarHeader.MatchString(l.content()) {
			owner = l.indent
			if key := strings.TrimLeft(l.content(), "- "); strings.Contains(key, ":") {
				owner = len(l.text) - len(key)
			}
		}
	}
}

// blankMargin turns what every line starts with, such as a tab or the > of a quoted reply, into as many spaces.
func blankMargin(lines []line) {
	margin, first := "", true
	for _, l := range lines {
		if strings.Trim(l.text, " \t>") == "" {
			continue
		}
		if first {
			margin, first = l.text[:len(l.text)-len(strings.TrimLeft(l.text, " \t>"))], false
		}
		for !strings.HasPrefix(l.text, margin) {
			margin = margin[:len(margin)-1]
		}
		if strings.Trim(margin, " ") == "" {
			return
		}
	}
	for i := range lines {
		width := min(len(margin), len(lines[i].text))
		lines[i].text = strings.Repeat(" ", width) + lines[i].text[width:]
	}
	measure(lines)
}

const oddSpaces = "\u00a0\u2007\u202f\u2002\u2003\u2009\u3000"

var structuralOddSpace = regexp.MustCompile(`(?m)^[ \t]*(-|(- )*[\w./"'-]+:)?[` + oddSpaces + `]`)

// plainSpaces undoes what a web page or a chat did to the spaces. When none stands where YAML needs a real space, they
// are part of some value and stay.
func plainSpaces(text string) string {
	if !strings.Contains(text, "\xc2\xa0") && !strings.Contains(text, "\xe2\x80") && !strings.Contains(text, "\u3000") {
		return text
	}
	for _, l := range splitLines(text) {
		if !l.inScalar && strings.ContainsAny(l.text, oddSpaces) && structuralOddSpace.MatchString(l.text) {
			return strings.Map(func(r rune) rune {
				if strings.ContainsRune(oddSpaces, r) {
					return ' '
				}
				return r
			}, text)
		}
	}
	return text
}
