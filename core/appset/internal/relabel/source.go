package relabel

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
)

// source is a file's text, addressed by byte offsets.
type source struct {
	text  string
	lines []int // where each starts
}

func newSource(text string) source {
	s := source{text: text}
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		s.lines = append(s.lines, start)
		start += len(line) + 1
	}
	return s
}

func (s source) offset(line, column int) int {
	at := s.lines[min(max(line, 1), len(s.lines))-1]
	for ; column > 1 && at < len(s.text) && s.text[at] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s source) position(offset int) api.Position {
	line := sort.SearchInts(s.lines, offset+1)
	return api.Position{Line: line, Column: utf8.RuneCountInString(s.text[s.lines[line-1]:offset]) + 1}
}

func (s source) has(prefix string, at int) bool { return strings.HasPrefix(s.text[at:], prefix) }

// past returns the offset after the next mark.
func (s source) past(mark string, from int) int {
	_, rest, _ := strings.Cut(s.text[from:], mark)
	return len(s.text) - len(rest)
}

func (s source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }
func (s source) lineEnd(at int) int   { return s.until("\n", at) }
func (s source) wordEnd(at int) int   { return s.until(" \t\n,}]", at) }

func (s source) until(stops string, from int) int {
	if length := strings.IndexAny(s.text[from:], stops); length >= 0 {
		return from + length
	}
	return len(s.text)
}

func (s source) skipBlanks(at int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], " \t"))
}
func (s source) skipWhite(at int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], " \t\n"))
}

// skipSpace also passes over comments.
func (s source) skipSpace(at int) int {
	for at = s.skipWhite(at); s.has("#", at); {
		at = s.skipWhite(s.lineEnd(at))
	}
	return at
}

// margin returns what must start a line for its text to stand below at: the same indentation, less a list's dashes.
func (s source) margin(at int) string {
	return strings.ReplaceAll(s.text[s.lineStart(at):at], "-", " ")
}
