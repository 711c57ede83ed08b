package gotemplate

import (
	"fmt"
	"iter"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/budget"
)

const (
	maxTextBytes = 1 << 20 // etcd stores little more for the whole ApplicationSet
	maxVariables = 1000    // each use searches them all
)

// Action is one {{…}} of a text, found without parsing.
type Action struct {
	Span
	Body   string // without the braces, trim markers and outer spaces
	Closed bool
	parens int // the deepest nesting
}

// Keyword returns the action's first word, and what follows it.
func (a Action) Keyword() (word, rest string) {
	end := strings.IndexFunc(a.Body, func(r rune) bool { return !isWordRune(r) })
	if end < 0 {
		return a.Body, ""
	}
	return a.Body[:end], strings.TrimSpace(a.Body[end:])
}

// Actions yields the actions of a text, whether or not it parses.
func Actions(text string) iter.Seq[Action] {
	return func(yield func(Action) bool) {
		for from := 0; ; {
			skipped := strings.Index(text[from:], "{{")
			if skipped < 0 {
				return
			}
			action := scanAction(text, from+skipped)
			if !yield(action) {
				return
			}
			from = action.Offset + action.Length
		}
	}
}

func scanAction(text string, start int) (action Action) {
	at, open := start+len("{{"), 0
	if inside := strings.TrimLeft(text[at:], "- \t\r\n"); strings.HasPrefix(inside, "/*") {
		_, after, _ := strings.Cut(inside[len("/*"):], "*/")
		at = len(text) - len(after)
	}
	for ; at < len(text) && !strings.HasPrefix(text[at:], "}}"); at++ {
		switch quote := text[at]; quote {
		case '(':
			open++
			action.parens = max(action.parens, open)
		case ')':
			open--
		case '"', '\'', '`':
			for at++; at < len(text) && text[at] != quote; at++ {
				if text[at] == '\\' && quote != '`' {
					at++
				}
			}
		}
	}
	at = min(at, len(text))
	action.Closed = at < len(text)
	action.Span = Span{start, min(at+len("}}"), len(text)) - start}
	action.Body = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text[start+len("{{"):at], "-"), "-"))
	return action
}

// checkShape refuses a text that would overflow the parser's stack, or make it quadratic.
func checkShape(text string) error {
	if len(text) > maxTextBytes {
		return &budget.Refusal{Reason: fmt.Sprintf("the template has %d bytes, and the limit is %d", len(text), maxTextBytes)}
	}
	var blocks []int // the depth outside each open block; an else if is a block within the one before
	depth, variables := 0, 0
	for action := range Actions(text) {
		switch word, rest := action.Keyword(); {
		case word == "if" || word == "range" || word == "with" || word == "block" || word == "define":
			blocks, depth = append(blocks, depth), depth+1
		case word == "else" && rest != "":
			depth++
		case word == "end" && len(blocks) > 0:
			blocks, depth = blocks[:len(blocks)-1], blocks[len(blocks)-1]
		}
		if depth+action.parens > budget.MaxDepth {
			return &budget.Refusal{Reason: fmt.Sprintf("the template is nested more than %d deep", budget.MaxDepth)}
		}
		if strings.Contains(action.Body, "$") {
			variables += strings.Count(action.Body, "=")
		}
	}
	if variables > maxVariables {
		return &budget.Refusal{Reason: fmt.Sprintf("the template sets variables more than %d times", maxVariables)}
	}
	return nil
}
