package complete

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

// Spot is what stands at a place in a text.
type Spot struct {
	Path              []any // of the value there, within its document
	Column, EndColumn int   // of the action there, or else of the line's text

	Action  string // with its braces; "" if there is none
	Earlier string // the part of the value before the action
}

// SpotAt reads the text around a place.
func SpotAt(text string, line, column int) (s Spot, found bool) {
	d, found := documentAt(text, line, column)
	if !found {
		return s, false
	}
	whole := d.lines[d.cursor]
	columnAt := func(offset int) int { return utf8.RuneCountInString(whole[:offset]) + 1 }
	for action := range gotemplate.Actions(whole) {
		if end := action.Offset + action.Length; action.Closed && action.Offset <= len(d.before) && len(d.before) < end {
			d.before = whole[:end]
			p := d.locate()
			if opening := strings.LastIndex(p.scalar, "{{"); opening >= 0 {
				return Spot{p.path, columnAt(action.Offset), columnAt(end), p.scalar[opening:], p.scalar[:opening]}, true
			}
		}
	}
	if rest := whole[len(d.before):]; keyRest.MatchString(rest) {
		d.before += keyRest.FindString(rest)
	}
	start := len(whole) - len(strings.TrimLeft(whole, " -"))
	return Spot{Path: d.locate().path, Column: columnAt(start), EndColumn: columnAt(len(whole))}, start < len(whole)
}

var (
	keyRest     = regexp.MustCompile(`^[\w./-]*:(?: |$)`)
	declaration = regexp.MustCompile(`^\$\w*(?:\s*,\s*\$\w*)?\s*:?=`)
	printed     = regexp.MustCompile("(?s)\ue000(.*?)\ue001")
)

// Probe returns a Go template that prints the action's value, in the ranges and with the variables around it. It is ""
// for an action that has no value.
func (s Spot) Probe() string {
	var pipeline string
	for action := range gotemplate.Actions(s.Action) {
		switch word, rest := action.Keyword(); {
		case word == "if" || word == "range" || word == "with":
			pipeline = rest
		case word == "else" || word == "end" || strings.HasPrefix(action.Body, "/*"):
			return ""
		default:
			pipeline = action.Body
		}
	}
	return closed(s.Earlier + "\ue000{{" + declaration.ReplaceAllString(strings.TrimSpace(pipeline), "") + "}}\ue001")
}

// Probed returns the values in what a [Spot.Probe] printed: one for each time that the action was reached.
func Probed(output string) (values []string) {
	for _, found := range printed.FindAllStringSubmatch(output, -1) {
		values = append(values, found[1])
	}
	return values
}

// closed ends the blocks that are open in the start of a Go template.
func closed(text string) string {
	open := 0
	for action := range gotemplate.Actions(text) {
		switch word, _ := action.Keyword(); word {
		case "if", "range", "with", "define", "block":
			open++
		case "end":
			open--
		}
	}
	return text + strings.Repeat("{{end}}", max(open, 0))
}
