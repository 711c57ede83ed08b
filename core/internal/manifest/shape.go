package manifest

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// MaxDepth is how deeply values may nest. In WebAssembly a stack overflow cannot be recovered from, so text is measured
// before any parser sees it.
const MaxDepth = 200

// LimitError says that YAML is too deep or too large to read.
type LimitError struct {
	Line   int // 0 when no one line is to blame
	Reason string
}

func (e *LimitError) Error() string { return e.Reason }

func tooDeep(line int) error {
	return &LimitError{line, fmt.Sprintf("the YAML nests more than %d levels deep", MaxDepth)}
}

func tooManyValues(line int, limits api.Limits) error {
	return &LimitError{line, fmt.Sprintf("the YAML document holds more than %d values", limits.YAMLNodes)}
}

// CheckShape returns a [*LimitError] if YAML or JSON text is too deep or has too many values to give to a parser. It
// does not expand aliases; [Decode] does.
func CheckShape(text string, limits api.Limits) error {
	_, err := Measure(text, limits)
	return err
}

// Shape is about how much a text holds, in all its documents.
type Shape struct{ Values, Keys int }

// Measure is [CheckShape], and counts too.
func Measure(text string, limits api.Limits) (shape Shape, err error) {
	if strings.Count(text, "\n") > 2*limits.YAMLNodes {
		return shape, tooManyValues(0, limits)
	}
	var open []int // the columns of the enclosing block collections
	var flow flowScanner
	for _, l := range splitLines(text) {
		if l.isBlank() || flow.idle() && (l.inScalar || !l.isYAML()) {
			continue
		}
		rest := l.content()
		if isMarker(l.text, "---") {
			shape = Shape{shape.Values + flow.values, shape.Keys + flow.keys}
			open, flow, rest = nil, flowScanner{}, strings.TrimLeft(rest[3:], " \t")
		}
		if flow.idle() {
			for len(open) > 0 && open[len(open)-1] >= l.indent {
				open = open[:len(open)-1]
			}
			open = append(open, l.indent)
			for len(open) <= MaxDepth && (isMarker(rest, "-") || isMarker(rest, "?") || isMarker(rest, ":")) {
				rest = strings.TrimLeft(rest[1:], " \t")
				open = append(open, len(l.text)-len(rest))
				flow.values++
			}
			if len(rest) == len(l.content()) || strings.Contains(rest, ": ") {
				flow.values++
			}
			flow.atValue = true
		}
		flow.scan(rest)
		if len(open)+flow.deepest > MaxDepth {
			return shape, tooDeep(l.number)
		}
		if flow.values > limits.YAMLNodes {
			return shape, tooManyValues(l.number, limits)
		}
	}
	return Shape{shape.Values + flow.values, shape.Keys + flow.keys}, nil
}

// flowScanner follows brackets and quotes, which count only where a value starts.
type flowScanner struct {
	depth, deepest, values, keys int
	quote                        byte
	atValue                      bool
}

func (s *flowScanner) idle() bool { return s.depth == 0 && s.quote == 0 }

func (s *flowScanner) scan(text string) {
	s.deepest = s.depth
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case s.quote == '"' && c == '\\', s.quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case s.quote != 0:
			if c == s.quote {
				s.quote = 0
			}
		case c == ' ' || c == '\t':
		case c == '#' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t'):
			return
		case s.atValue && (c == '"' || c == '\''):
			s.quote, s.atValue = c, false
		case s.atValue && (c == '&' || c == '!'):
			for i+1 < len(text) && !strings.ContainsRune(" \t[]{},", rune(text[i+1])) {
				i++
			}
		case (c == '[' || c == '{') && (s.atValue || s.depth > 0):
			s.depth, s.values, s.atValue = s.depth+1, s.values+1, true
			s.deepest = max(s.deepest, s.depth)
		case s.depth > 0 && (c == ']' || c == '}'):
			s.depth, s.atValue = s.depth-1, false
		case s.depth > 0 && c == ',':
			s.values, s.atValue = s.values+1, true
		default:
			s.atValue = c == ':' && (isMarker(text[i:], ":") || s.depth > 0 && i > 0 && text[i-1] == '"')
			if s.atValue {
				s.keys++
			}
		}
	}
}
