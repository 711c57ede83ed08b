package credential

import "strings"

// style is how a value is written.
type style uint8

const (
	absent  style = iota // there is only a key or a dash, and perhaps children
	plain                // also whatever could not be read as anything else
	quoted               // the span includes the quotes
	block                // the span is the text below | or >
	flow                 // in brackets; what is in them are children
	alias                // stands for target
	command              // a line for a shell, between manifests
)

type span struct{ start, end int }

// node is a key with its value, a list item, or a line that is neither. In broken text it can have both a value and
// children.
type node struct {
	key      string
	begin    int // where the key or the dash is
	span         // of the value
	indent   int
	style    style
	isItem   bool
	isJudged bool // a rule has dealt with it
	parent   *node
	target   *node
	children []*node
}

func (n *node) isScalar() bool { return n.style == plain || n.style == quoted || n.style == block }

// maxFields is more than any object has. Looking no further keeps a rule that asks about a node's siblings linear.
const maxFields = 100

// child returns the first child with a key, or nil. A nil node has no children.
func (n *node) child(key string) *node {
	if n != nil {
		for _, child := range n.children[:min(len(n.children), maxFields)] {
			if child.key == key {
				return child
			}
		}
	}
	return nil
}

// extent returns where the node ends, with all that is below it.
func (n *node) extent() int {
	end := n.end
	for len(n.children) > 0 {
		n = n.children[len(n.children)-1]
		end = max(end, n.end)
	}
	return end
}

// isBelow reports whether the key of some ancestor starts with a prefix, in any case.
func (n *node) isBelow(prefix string) bool {
	for above := n.parent; above != nil; above = above.parent {
		if hasPrefixFold(above.key, prefix) {
			return true
		}
	}
	return false
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func containsAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
