package manifest

import (
	"slices"
	"strings"
)

// part is the text of one document, and the line of the file where it starts.
type part struct {
	text         string
	line         int
	shellExpands bool
}

func split(text string) []part {
	// Files joined with cat keep their byte order marks, and web pages add zero-width spaces.
	for _, invisible := range []string{"\ufeff", "\u200b"} {
		text = strings.ReplaceAll(strings.TrimPrefix(text, invisible), "\n"+invisible, "\n")
	}
	lines := splitLines(plainSpaces(text))
	blankMargin(lines)
	var parts []part
	for _, r := range unwrap(lines) {
		restoreFirstIndent(r.lines)
		for _, document := range documents(r.lines) {
			if slices.ContainsFunc(document, line.isYAML) {
				parts = append(parts, part{join(document), document[0].number, r.shellExpands})
			}
		}
	}
	return parts
}

// restoreFirstIndent mends a selection that began at the first letter of an indented block.
func restoreFirstIndent(lines []line) {
	first := slices.IndexFunc(lines, line.isYAML)
	if first < 0 {
		return
	}
	l := &lines[first]
	if !strings.HasPrefix(l.content(), "apiVersion: ") && !strings.HasPrefix(l.content(), "kind: ") {
		return
	}
	if rest := leastIndent(lines[first+1:]); rest > l.indent {
		l.text, l.indent = strings.Repeat(" ", rest)+l.content(), rest
	}
}

func documents(lines []line) [][]line {
	var found [][]line
	start, margin, previous := 0, leastIndent(lines), ""
	for i, l := range lines {
		if !l.isYAML() {
			continue
		}
		if content := l.content(); l.indent <= margin {
			switch {
			case isMarker(content, "---"), isMarker(content, "..."):
				lines[i].text = strings.Repeat(" ", l.indent+3) + content[3:]
				measure(lines[i : i+1])
				found, start = append(found, lines[start:i]), i
			case isMarker(content, "%YAML"):
				lines[i].text, lines[i].indent = "", 0
			case content[0] == '{' && !strings.HasPrefix(content, "{{") && strings.HasSuffix(previous, "}"):
				found, start = append(found, lines[start:i]), i // a stream of JSON objects, as jq prints
			}
		}
		previous = l.text
	}
	return append(found, lines[start:])
}

func isMarker(content, marker string) bool {
	rest, found := strings.CutPrefix(content, marker)
	return found && (rest == "" || rest[0] == ' ' || rest[0] == '\t')
}

// join ends every line with a line feed, the last too, as kubectl's reader does.
func join(lines []line) string {
	if last := len(lines) - 1; lines[last].text == "" {
		lines = lines[:last]
	}
	size := len(lines)
	for _, l := range lines {
		size += len(l.text)
	}
	var text strings.Builder
	text.Grow(size)
	for _, l := range lines {
		if l.inScalar || !l.isBlank() { // YAML refuses a tab even on an empty line
			text.WriteString(l.text)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
