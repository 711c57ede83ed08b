package manifest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v2"
	nodes "go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
)

func (d *document) tree() *nodes.Node {
	if d.root == nil {
		d.root, d.lines = &nodes.Node{Line: 1}, strings.Split(d.text, "\n")
		var parsed nodes.Node
		if nodes.Unmarshal([]byte(d.text), &parsed) == nil && len(parsed.Content) > 0 {
			d.root = parsed.Content[0]
		}
	}
	return d.root
}

// find follows a path as far as it exists. key is nil for a list's item and for the root.
func (d *document) find(path []any) (key, value *nodes.Node, whole bool) {
	value = d.tree()
	for _, step := range path {
		nextKey, next := child(value, step)
		if next == nil {
			return key, value, false
		}
		key, value = nextKey, next
	}
	return key, value, true
}

func child(parent *nodes.Node, step any) (key, value *nodes.Node) {
	if parent.Kind == nodes.AliasNode {
		parent = parent.Alias
	}
	if index, isIndex := step.(int); isIndex {
		if parent.Kind != nodes.SequenceNode || index < 0 || index >= len(parent.Content) {
			return nil, nil
		}
		return nil, parent.Content[index]
	}
	if parent.Kind != nodes.MappingNode {
		return nil, nil
	}
	var merged []*nodes.Node
	for i := len(parent.Content) - 2; i >= 0; i -= 2 { // of a repeated key, the last one counts
		key, value := parent.Content[i], parent.Content[i+1]
		switch {
		case key.Value == step || keyMeans(key) == step:
			return key, value
		case key.Value == "<<" && value.Kind == nodes.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Value == "<<":
			merged = append(merged, value)
		}
	}
	for _, source := range merged {
		if key, value := child(source, step); value != nil {
			return key, value
		}
	}
	return nil, nil
}

// keyMeans gives the key that YAML 1.1 makes of a short plain word or a number: on becomes true.
func keyMeans(key *nodes.Node) string {
	var meaning any
	if key.Style != 0 || len(key.Value) > len("yes") && key.Tag == "!!str" || yaml.Unmarshal([]byte(key.Value), &meaning) != nil {
		return key.Value
	}
	return fmt.Sprint(meaning)
}

func (d *document) valueAt(path []any) api.Position {
	key, value, whole := d.find(path)
	if isWritten := value.Kind == nodes.ScalarNode && (value.Value != "" || value.Style != 0); key != nil && (!whole || !isWritten) {
		value = key
	}
	return d.place(d.span(value))
}

func (d *document) keyAt(path []any) api.Position {
	key, value, _ := d.find(path)
	if key == nil {
		key = value
	}
	return d.place(d.span(key))
}

// span covers a node as far as its first line goes.
func (d *document) span(node *nodes.Node) api.Position {
	if node.Kind == nodes.MappingNode && node.Style != nodes.FlowStyle && len(node.Content) > 0 {
		node = node.Content[0]
	}
	at := api.Position{Line: node.Line, Column: node.Column}
	if node.Line > len(d.lines) || node.Column < 1 {
		return at
	}
	rest := d.fromColumn(node.Line, node.Column)
	written := strings.TrimRight(rest, " \t")
	switch {
	case node.Style == 0 && node.Kind == nodes.ScalarNode && strings.HasPrefix(rest, node.Value):
		written = node.Value
	case node.Style == nodes.DoubleQuotedStyle || node.Style == nodes.SingleQuotedStyle:
		written = written[:quotedLength(written)]
	}
	if at.EndColumn = at.Column; len(written) > columnsPerMark && len(written) == len(rest) {
		at.EndColumn = d.marksOf(node.Line).endColumn
	} else {
		at.EndColumn += utf8.RuneCountInString(written)
	}
	return at
}

const columnsPerMark = 256

// columnMarks indexes a long line, such as a whole List in JSON, which may have thousands of diagnostics.
type columnMarks struct {
	offsets   []int // where columns 1, 1+columnsPerMark and so on start
	endColumn int
}

func (d *document) marksOf(line int) *columnMarks {
	if d.marks == nil {
		d.marks = map[int]*columnMarks{}
	}
	if d.marks[line] == nil {
		marks := &columnMarks{endColumn: 1}
		for offset := range d.lines[line-1] {
			if marks.endColumn%columnsPerMark == 1 {
				marks.offsets = append(marks.offsets, offset)
			}
			marks.endColumn++
		}
		d.marks[line] = marks
	}
	return d.marks[line]
}

// fromColumn returns the rest of a line.
func (d *document) fromColumn(line, column int) string {
	text := d.lines[line-1]
	if column > columnsPerMark && text != "" {
		offsets := d.marksOf(line).offsets
		mark := min((column-1)/columnsPerMark, len(offsets)-1)
		text, column = text[offsets[mark]:], column-mark*columnsPerMark
	}
	for offset := range text {
		if column--; column == 0 {
			return text[offset:]
		}
	}
	return ""
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0] && (text[0] == '"' || text[0] == '\''):
			return i + 1
		}
	}
	return len(text)
}

// within counts the visible characters before offset, since folding and indentation change only white space.
func (d *document) within(path []any, offset, length int) api.Position {
	_, node, whole := d.find(path)
	if node.Kind == nodes.AliasNode {
		node = node.Alias
	}
	if !whole || node.Kind != nodes.ScalarNode || offset < 0 || offset >= len(node.Value) {
		return d.valueAt(path)
	}
	skipped := countVisible(node.Value[:offset])
	last := skipped + max(1, countVisible(node.Value[offset:min(offset+max(length, 0), len(node.Value))]))
	var at api.Position
	seen := 0
	for character := range d.visibleCharacters(node) {
		if seen == skipped {
			at = character
		}
		if seen++; seen > skipped && character.Line == at.Line {
			at.EndColumn = character.EndColumn
		}
		if seen == last {
			break
		}
	}
	if at.Line == 0 {
		return d.valueAt(path)
	}
	return d.place(at)
}

func countVisible(text string) (count int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			count++
		}
	}
	return count
}

var escapeWidths = map[rune]int{'x': 4, 'u': 6, 'U': 10}

// visibleCharacters yields where each character of a scalar is written, but for white space. It does not stop at the
// scalar's end.
func (d *document) visibleCharacters(node *nodes.Node) func(func(api.Position) bool) {
	return func(yield func(api.Position) bool) {
		number, column := node.Line, node.Column
		if node.Anchor != "" {
			column += len(node.Anchor) + len("& ")
		}
		switch {
		case node.Style&(nodes.LiteralStyle|nodes.FoldedStyle) != 0:
			number, column = number+1, 1
		case node.Style&(nodes.DoubleQuotedStyle|nodes.SingleQuotedStyle) != 0:
			column++
		}
		for ; number <= len(d.lines); number, column = number+1, 1 {
			text := append([]rune(d.lines[number-1]), '\n')
			var width int
			for ; column < len(text); column += width {
				r, next := text[column-1], text[column]
				visible := !unicode.IsSpace(r)
				switch width = 1; {
				case r == '\\' && node.Style == nodes.DoubleQuotedStyle:
					width, visible = max(2, escapeWidths[next]), !strings.ContainsRune("ntr \n", next)
				case r == '\'' && next == '\'' && node.Style == nodes.SingleQuotedStyle:
					width = 2
				}
				if visible && !yield(api.Position{Line: number, Column: column, EndColumn: column + width}) {
					return
				}
			}
		}
	}
}
