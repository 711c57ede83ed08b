package credential

import (
	"slices"
	"strings"
)

// Past these a document is not outlined, and all of it counts as a credential.
const (
	maxDepth = 200
	maxNodes = 1_000_000
)

// outliner reads YAML and JSON by indentation and brackets alone. Unlike a parser it never fails: what it cannot make
// out becomes a plain value in the nearest place, and the next line starts afresh.
type outliner struct {
	text    string
	at      int
	heredoc string // the word that ends the open here-document

	// These are of the current document.
	stack    []*node
	margin   int // the least indentation so far
	comments []span
	anchors  map[string]*node
	size     int
	tooMuch  bool
	spare    []node
}

// document returns the root of the next document. It also ends at a fence, a command or a second object's first key.
func (o *outliner) document() *node {
	root := &node{indent: -1, begin: o.at, span: span{o.at, o.at}}
	o.stack, o.margin, o.comments, o.anchors, o.size = append(o.stack[:0], root), len(o.text)*8, nil, nil, 0
	for o.at < len(o.text) && !o.tooMuch {
		start, indent := o.at, 0
		o.at, indent = margin(o.text, start)
		line := o.restOfLine()
		if line != "" && line[0] != '#' {
			o.margin = min(o.margin, indent)
		}
		switch atMargin := indent <= o.margin; {
		case line == "":
			o.at++
		case line[0] == '#':
			o.endLine()
		case atMargin && isMarker(line):
			o.at += len("---")
			return root
		case atMargin && startsAnother(root, line):
			o.at = start
			return root
		case o.endsHeredoc(line), atMargin && (isFence(line) || isCommand(line)):
			n := o.add(root)
			n.style, n.end = command, o.at+len(line)
			o.at = n.end
			o.noteHeredoc(line)
			return root
		default:
			o.entry(indent)
			o.endLine()
		}
	}
	return root
}

func startsAnother(root *node, line string) bool {
	return strings.HasPrefix(line, "apiVersion:") && root.child("apiVersion") != nil || strings.HasPrefix(line, "kind:") && root.child("kind") != nil
}

func (o *outliner) noteHeredoc(line string) {
	if strings.Contains(line, "<<") {
		if opened := heredoc.FindStringSubmatch(line); opened != nil {
			o.heredoc = opened[1]
		}
	}
}

func (o *outliner) endsHeredoc(line string) bool {
	line = line[:trimEnd(line, 0, len(line))]
	return line == "EOF" || line == o.heredoc
}

func (o *outliner) restOfLine() string { return o.text[o.at:lineEnd(o.text, o.at)] }

// endLine moves to the next line, and notes a comment on the way.
func (o *outliner) endLine() {
	o.at = skipSpaces(o.text, o.at)
	end := lineEnd(o.text, o.at)
	if o.at < end && o.text[o.at] == '#' {
		o.comments = append(o.comments, span{o.at, end})
		o.count()
	}
	o.at = min(end+1, len(o.text))
}

func (o *outliner) count() {
	if o.size++; o.size > maxNodes || len(o.stack) > maxDepth {
		o.tooMuch = true
	}
}

func (o *outliner) add(parent *node) *node {
	if len(o.spare) == 0 {
		o.spare = make([]node, min(8+len(o.text)/32, 128)) // one allocation for many
	}
	n := &o.spare[0]
	o.spare = o.spare[1:]
	n.parent, n.begin, n.span = parent, o.at, span{o.at, o.at}
	parent.children = append(parent.children, n)
	o.count()
	return n
}

func (o *outliner) top() *node { return o.stack[len(o.stack)-1] }

// open adds a node below the nearest one that is indented less, and can have children.
func (o *outliner) open(indent int, isItem bool) *node {
	for {
		top := o.top()
		holdsList := isItem && top.indent == indent && !top.isItem && top.style == absent
		// A line that is indented too far below "key: value" was meant to stand beside it.
		isFull := top.isScalar() && !isDataKey(top.key) && !strings.Contains(o.text[top.begin:top.start], "\n")
		if holdsList || top.indent < indent && !isFull {
			break
		}
		o.stack = o.stack[:len(o.stack)-1]
	}
	n := o.add(o.top())
	n.indent, n.isItem = indent, isItem
	o.stack = append(o.stack, n)
	return n
}

// entry reads the content of one line.
func (o *outliner) entry(indent int) {
	line := o.restOfLine()
	for (startsWord(line, "-") || startsWord(line, ":")) && !o.tooMuch { // the colon is that of "? key"
		o.open(indent, true)
		width := skipSpaces(line, 1)
		indent += width - strings.Count(line[:width], filler)
		o.at, line = o.at+width, line[width:]
	}
	top := o.top()
	switch key, length := keyOf(line); {
	case line == "" || line[0] == '#':
	case startsWord(line, "?"):
		o.open(indent, false).key = trimKey(line[1:])
	case length > 0:
		n := o.open(indent, false)
		n.key, o.at = key, o.at+length
		o.value(n)
	case top.parent != nil && indent > top.indent && top.style == absent && len(top.children) == 0:
		o.value(top)
	case top.style == plain && indent > top.indent && (top.key != "" || top.isItem):
		o.at = plainEnd(o.text, o.at)
		top.end = o.at
	case opensFlow(line):
		o.value(o.open(indent, false))
	default:
		// A half-typed key or a template's action may stand at any indentation, so the lines below do not belong to it.
		open := o.stack
		o.stack = slices.Clone(open)
		o.noteHeredoc(line)
		o.value(o.open(indent, false))
		o.stack = open
	}
}
