package credential

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// linesPerMark keeps the index of a text small, however many lines it has.
const linesPerMark = 64

// Text is a file's lines, from which one can be quoted safely.
type Text struct {
	name, text string
	marks      []int // where lines 1, 1+linesPerMark and so on start, as far as they have been needed
	scanned    []scannedPart
}

type scannedPart struct {
	span
	findings []Finding
}

// NewText takes a text whose lines end in "\n". It scans only the documents that are quoted from.
func NewText(name, text string) *Text { return &Text{name: name, text: text, marks: []int{0}} }

// Line returns a line, counted from 1, as it is written.
func (t *Text) Line(number int) string {
	line := t.find(number)
	return t.text[line.start:line.end]
}

// SafeLine returns a line with its credentials masked, and what follows them in the same columns. It returns "" if
// nothing else is on the line.
func (t *Text) SafeLine(number int) string {
	line := t.find(number)
	if line.start == line.end {
		return ""
	}
	part := t.partAt(line.start)
	first := sort.Search(len(part.findings), func(i int) bool { return part.start+part.findings[i].End > line.start })
	var safe strings.Builder
	at := line.start
	for _, f := range part.findings[first:] {
		start, end := max(part.start+f.Start, at), min(part.start+f.End, line.end)
		if start >= line.end {
			break
		}
		width := len(Placeholder) // at the end of a line, not even the length need show
		if end < line.end {
			width = utf8.RuneCountInString(t.text[start:end])
		}
		safe.WriteString(t.text[at:start] + strings.Repeat("*", width))
		at = end
	}
	safe.WriteString(t.text[at:line.end])
	if at > line.start && strings.Trim(safe.String(), "* \t") == "" {
		return ""
	}
	return safe.String()
}

func (t *Text) find(number int) span {
	if number < 1 {
		return span{}
	}
	mark := min((number-1)/linesPerMark, len(t.marks)-1)
	start := t.marks[mark]
	for index := mark*linesPerMark + 1; index < number; index++ {
		if start = lineEnd(t.text, start) + 1; start > len(t.text) {
			return span{}
		}
		if index == len(t.marks)*linesPerMark {
			t.marks = append(t.marks, start)
		}
	}
	return span{start, lineEnd(t.text, start)}
}

func (t *Text) partAt(at int) scannedPart {
	for _, part := range t.scanned {
		if part.start <= at && at < part.end {
			return part
		}
	}
	const separator = "\n---\n"
	part := scannedPart{span: span{strings.LastIndex(t.text[:at], separator) + 1, len(t.text)}}
	if length := strings.Index(t.text[at:], separator); length >= 0 {
		part.end = at + length
	}
	part.findings = Scan(t.text[part.start:part.end], t.use()).Findings
	t.scanned = append(t.scanned, part)
	return part
}

// use is stricter than [UseByName]: a secretGenerator's input can have any name, and an excerpt is no great loss.
func (t *Text) use() Use {
	if use := UseByName(t.name); use != Unknown || slices.Contains([]string{".yaml", ".yml", ".json", ".md"}, path.Ext(t.name)) {
		return use
	}
	if strings.Contains(path.Base(t.name), ".env") {
		return SecretEnv
	}
	for line := range strings.Lines(t.text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if _, _, assigns := cutAssignment(line); assigns {
				return SecretEnv
			}
			if !strings.ContainsAny(line, " :{[`") && line != "---" { // no manifest or script starts with a lone word
				return SecretContent
			}
			break
		}
	}
	return Unknown
}
