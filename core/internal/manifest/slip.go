package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// entry is a line that starts with a key or a dash.
type entry struct {
	line
	inner int  // the column of what follows its dashes
	opens bool // its value is on the lines below
}

var entryStart = regexp.MustCompile(`^((?:-(?: +|$))*)(?:(?:"[^"]*"|'[^']*'|[\w./-]+):(?: +|$))?`)

// blameSlip moves a diagnostic to the line whose indentation slipped. The parser notices only where the text stops
// making sense, which may be lines later. Of the single lines whose moving mends the nesting, it takes the one that leaves
// the most even indentation.
func blameSlip(d *api.Diagnostic, text string) {
	const mostLines, reach, widest = 2000, 40, 4
	if strings.Count(text, "\n") > mostLines {
		return
	}
	entries := entriesOf(splitLines(text))
	last := slices.IndexFunc(entries, func(e entry) bool { return e.number == d.Line })
	if _, fits := unevenness(entries); fits || last < 0 {
		return
	}
	best, wanted, least := -1, 0, 0
	for i := last; i >= max(0, last-reach); i-- {
		was := entries[i]
		for indent := max(0, was.indent-widest); indent <= was.indent+widest; indent++ {
			entries[i].indent, entries[i].inner = indent, was.inner+indent-was.indent
			odd, fits := unevenness(entries)
			if cost := odd*2*widest + max(indent-was.indent, was.indent-indent); fits && (best < 0 || cost < least) {
				best, wanted, least = i, indent, cost
			}
		}
		entries[i] = was
	}
	if best >= 0 {
		e := entries[best]
		d.Position = api.Position{Line: e.number, Column: e.indent + 1, EndColumn: utf8.RuneCountInString(e.text) + 1}
		d.Hint = fmt.Sprintf("This line seems to have slipped. Indent it by %s, not %d.", spelling.Count(wanted, "space"), e.indent)
	}
}

func entriesOf(lines []line) (entries []entry) {
	for _, l := range lines {
		if start := entryStart.FindStringSubmatch(l.content()); start[0] != "" && !l.inScalar {
			value := l.content()[len(start[0]):]
			entries = append(entries, entry{l, l.indent + len(start[1]), value == "" || strings.ContainsAny(value[:1], "#&!")})
		}
	}
	return entries
}

// unevenness says whether entries nest, and counts the steps inwards that differ from the commonest, and the keys that
// are left without a value.
func unevenness(entries []entry) (odd int, fits bool) {
	type level struct {
		column     int
		keys, list bool
	}
	var open []level
	steps, commonest := map[int]int{}, 0
	for i, e := range entries {
		isItem, isAwaited := e.inner > e.indent, i > 0 && entries[i-1].opens
		if i > 0 && e.indent > open[len(open)-1].column {
			if !isAwaited {
				return 0, false
			}
			step := e.indent - open[len(open)-1].column
			steps[step]++
			odd, commonest = odd+1, max(commonest, steps[step])
			open = append(open, level{e.indent, !isItem, isItem})
		} else if i == 0 {
			open = append(open, level{e.indent, !isItem, isItem})
		} else {
			at := slices.IndexFunc(open, func(l level) bool { return l.column == e.indent })
			startsList := isItem && isAwaited && at == len(open)-1 // a list may stand at its key's own indentation
			if at < 0 || isItem && !open[at].list && !startsList || !isItem && !open[at].keys {
				return 0, false
			}
			if isAwaited && !startsList {
				odd++
			}
			open, open[at].list = open[:at+1], isItem
		}
		if isItem {
			open = append(open, level{column: e.inner, keys: true})
		}
	}
	return odd - commonest, true
}
