package gotemplate

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	parsePlace   = regexp.MustCompile(`^template: base:(\d+): (?:.* started at base:(\d+))?`)
	parseCulprit = regexp.MustCompile(`(?:function|variable|unexpected|syntax:) "(.+?)"|bad character U\+\w+ '(.+)'|unexpected (\{\{\w+)`)
	execPlace    = regexp.MustCompile(`(?s)^template: base:(\d+):(\d+): executing ".*?" at <(.*?)>: `)
)

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func lineStart(text, number string) (offset int) {
	lines, _ := strconv.Atoi(number)
	for ; lines > 1; lines-- {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	return offset
}

// locateParseError narrows down the line, which is all that the parser gives.
func locateParseError(text, message string) Span {
	place := parsePlace.FindStringSubmatch(message)
	if place == nil {
		return Span{}
	}
	if strings.HasSuffix(message, "unexpected EOF") {
		return unclosedBlock(text)
	}
	if place[2] != "" {
		place[1] = place[2]
	}
	start := lineStart(text, place[1])
	line, _, _ := strings.Cut(text[start:], "\n")
	culprit := regexp.MustCompile(`^`)
	if found := parseCulprit.FindStringSubmatch(message); found != nil {
		culprit = culpritPattern(found[1], found[2], found[3])
	}
	var first Span
	for action := range Actions(text) {
		if action.Offset+action.Length <= start || action.Offset > start+len(line) {
			continue
		}
		if first.Length == 0 || !action.Closed {
			first = action.Span
		}
		if at := culprit.FindStringSubmatchIndex(text[action.Offset:][:action.Length]); len(at) > 2 {
			return Span{action.Offset + at[2], at[3] - at[2]}
		}
	}
	return first
}

func culpritPattern(word, character, keyword string) *regexp.Regexp {
	switch {
	case character != "": // the whole of a name such as .labels.example.com/tier
		return regexp.MustCompile(`([$\w]*(?:\.\w+)*\w` + regexp.QuoteMeta(character) + `[\w./-]*)`)
	case keyword != "":
		return regexp.MustCompile(`^\{\{[-\s]*(` + keyword[len("{{"):] + `)`)
	}
	return regexp.MustCompile(`[^\w.$"](` + regexp.QuoteMeta(strings.ToValidUTF8(word[:min(len(word), 200)], "")) + `)(?:\W|$)`)
}

func unclosedBlock(text string) Span {
	open := []Span{{}}
	for action := range Actions(text) {
		switch word, _ := action.Keyword(); word {
		case "if", "range", "with", "block", "define":
			open = append(open, action.Span)
		case "end":
			open = open[:max(len(open)-1, 1)]
		}
	}
	return open[len(open)-1]
}

func locateExecError(text, message string) Span {
	place := execPlace.FindStringSubmatch(message)
	if place == nil {
		return Span{}
	}
	column, _ := strconv.Atoi(place[2])
	offset := min(lineStart(text, place[1])+column, len(text))
	if span, found := spanOf(text, place[3], offset); found {
		return span
	}
	for action := range Actions(text) {
		if offset < action.Offset+action.Length {
			return action.Span
		}
	}
	return Span{}
}

// spanOf finds an expression at or around offset: the parser places .a.b at its second dot.
func spanOf(text, expression string, offset int) (Span, bool) {
	from := max(offset-len(expression)+1, 0)
	at := strings.LastIndex(text[from:min(offset+len(expression), len(text))], expression)
	return Span{from + at, len(expression)}, at >= 0
}

// IsIdentifier reports whether a key can follow a dot.
func IsIdentifier(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !isWordRune(r) }) && (key[0] < '0' || key[0] > '9')
}
