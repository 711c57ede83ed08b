package funcs

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pattern is what decides the cost of a regular expression.
type pattern struct {
	instructions float64
	unbounded    bool // it can read to the end of the text
	backsOff     bool // and then settle for a shorter match, so that finding all matches is quadratic
}

func (c call) pattern() (p pattern) {
	text := c.text(0)
	c.table.spend(100 + 20*c.length(0) + 2000*occurrences(strings.ToLower(text), `\p`) + folding(text))
	if parsed, err := syntax.Parse(text, syntax.Perl); err == nil {
		p.instructions = p.measure(parsed)
	}
	c.table.spend(20 * p.instructions)
	return p
}

func (p *pattern) measure(node *syntax.Regexp) float64 {
	size := 1.0
	for _, sub := range node.Sub {
		size += p.measure(sub)
	}
	switch node.Op {
	case syntax.OpLiteral:
		return float64(len(node.Rune))
	case syntax.OpAlternate, syntax.OpQuest:
		p.backsOff = true
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		p.unbounded = p.unbounded || node.Op != syntax.OpRepeat || node.Max < 0
		p.backsOff = p.backsOff || len(node.Sub[0].Sub) > 0
		return size * float64(max(node.Min, node.Max, 1))
	}
	return size
}

func matchingOnce(c call) float64 { return c.pattern().instructions * c.length(1) / 2 }

func matchingAll(c call) float64 {
	p, length := c.pattern(), c.length(1)
	if p.unbounded && p.backsOff {
		return (p.instructions/2 + 8) * length * (1 + length/32)
	}
	return (p.instructions/2 + 8) * length
}

func replacingAll(c call) float64 { return matchingAll(c) + made(2*(c.length(1)+1)*c.length(2)) }

// folding prices ignoring case, which visits each character of a range.
func folding(text string) (steps float64) {
	if !strings.Contains(text, "(?") {
		return 0
	}
	steps = 50_000 * occurrences(strings.ToLower(text), `\p`)
	for at := range text {
		// Each dash is judged by the end after it, whatever the parser takes for its start.
		if rest, isRange := strings.CutPrefix(text[at:], "-"); isRange {
			end, _ := utf8.DecodeRuneInString(rest)
			if strings.HasPrefix(rest, `\x{`) {
				end = unicode.MaxRune
			}
			steps += float64(min(end, lastFolded))
		}
	}
	return steps
}

const lastFolded = 0x1e943
