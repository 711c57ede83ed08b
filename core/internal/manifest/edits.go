package manifest

import (
	"slices"
	"strings"

	nodes "go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
)

// These methods give the edits for one change to an object's text, which keep its comments and layout. Each gives none
// where the text is written in a way that it cannot safely change.

// Set writes YAML in place of a scalar that stands on one line, or adds the path's last key to its map.
func (o *Object) Set(text string, path ...any) []api.Edit {
	d, path := o.source(path)
	key, value, whole := d.find(path)
	switch {
	case !whole:
		return d.add(path, text)
	case key != nil && value.Tag == "!!null" && value.Value == "":
		at := d.span(key)
		return d.edit(at.Line, at.EndColumn, at.Line, at.EndColumn+len(":"), ": "+text)
	case !d.isOneLine(value):
		return nil
	}
	at := d.span(value)
	return d.edit(at.Line, at.Column, at.Line, at.EndColumn, text)
}

func (d *document) add(path []any, text string) []api.Edit {
	name, isKey := path[len(path)-1].(string)
	_, parent, whole := d.find(path[:max(len(path)-1, 0)])
	if !isKey || !whole || parent.Kind != nodes.MappingNode || len(parent.Content) == 0 {
		return nil
	}
	first, entry := parent.Content[0], name+": "+text
	margin := "\n" + strings.Repeat(" ", first.Column-1)
	switch {
	case parent.Style == nodes.FlowStyle:
		return d.edit(first.Line, first.Column, first.Line, first.Column, entry+", ")
	case d.isOneLine(parent.Content[1]): // a name reads best at the top
		line := parent.Content[1].Line
		end := len([]rune(d.lines[line-1])) + 1
		return d.edit(line, end, line, end, margin+entry)
	}
	return d.edit(first.Line, first.Column, first.Line, first.Column, entry+margin)
}

// Prepend puts an item at the start of a list, and adds the list if there is none.
func (o *Object) Prepend(text string, path ...any) []api.Edit {
	d, located := o.source(path)
	_, list, whole := d.find(located)
	if !whole || list.Tag == "!!null" {
		return o.Set("["+text+"]", path...)
	}
	if list.Kind != nodes.SequenceNode || len(list.Content) == 0 {
		return nil
	}
	first, separator := list.Content[0], ", "
	if list.Style != nodes.FlowStyle {
		separator = "\n" + strings.Repeat(" ", list.Column-1) + "- "
	}
	return d.edit(first.Line, first.Column, first.Line, first.Column, text+separator)
}

// Remove takes a key, whose value stands on its line, out of a map that has others.
func (o *Object) Remove(path ...any) []api.Edit {
	d, path := o.source(path)
	key, value, whole := d.find(path)
	_, parent, _ := d.find(path[:max(len(path)-1, 0)])
	index := slices.Index(parent.Content, key)
	if !whole || index < 0 || len(parent.Content) < 4 || !d.isOneLine(value) {
		return nil
	}
	if parent.Style != nodes.FlowStyle && d.startsLine(key) {
		return d.edit(key.Line, 1, value.Line+1, 1, "")
	}
	if index+2 < len(parent.Content) {
		next := parent.Content[index+2]
		return d.edit(key.Line, key.Column, next.Line, next.Column, "")
	}
	if before := parent.Content[index-1]; d.isOneLine(before) {
		return d.edit(before.Line, d.span(before).EndColumn, value.Line, d.span(value).EndColumn, "")
	}
	return nil
}

// Indent moves an entry of a map or an item of a list, with all that is below it, to the right.
func (o *Object) Indent(spaces int, path ...any) (edits []api.Edit) {
	d, path := o.source(path)
	key, value, whole := d.find(path)
	_, parent, _ := d.find(path[:max(len(path)-1, 0)])
	if !whole || parent == value || parent.Style == nodes.FlowStyle || key != nil && !d.startsLine(key) {
		return nil
	}
	first, column := value.Line, parent.Column
	if key != nil {
		first, column = key.Line, key.Column
	}
	for _, l := range splitLines(d.text)[first-1:] {
		isItsList := key != nil && l.indent == column-1 && strings.HasPrefix(l.content(), "- ")
		if l.number > first && l.isYAML() && l.indent < column && !isItsList {
			break
		}
		if !l.isBlank() && (l.number == first || l.indent >= column || isItsList) {
			edits = append(edits, d.edit(l.number, 1, l.number, 1, strings.Repeat(" ", spaces))...)
		}
	}
	return edits
}

// Nest moves the items of a list to the right, below some new lines that start where the items did.
func (o *Object) Nest(above string, spaces int, path ...any) []api.Edit {
	d, located := o.source(path)
	_, list, whole := d.find(located)
	if !whole || list.Kind != nodes.SequenceNode || list.Style == nodes.FlowStyle || !d.startsLine(list) {
		return nil
	}
	margin := strings.Repeat(" ", list.Column-1)
	edits := d.edit(list.Line, 1, list.Line, 1, margin+strings.ReplaceAll(above, "\n", "\n"+margin)+"\n")
	for i := range list.Content {
		edits = append(edits, o.Indent(spaces, Path(path).Then(i)...)...)
	}
	return edits
}

func (d *document) startsLine(node *nodes.Node) bool {
	return strings.HasPrefix(d.lines[node.Line-1], strings.Repeat(" ", node.Column-1))
}

func (d *document) isOneLine(node *nodes.Node) bool {
	if node.Kind != nodes.ScalarNode || node.Anchor != "" || node.Line > len(d.lines) {
		return false
	}
	rest := d.fromColumn(node.Line, node.Column)
	if node.Style == nodes.SingleQuotedStyle || node.Style == nodes.DoubleQuotedStyle {
		return quotedLength(rest+" ") <= len(rest)
	}
	return node.Style == 0 && node.Value != "" && strings.HasPrefix(rest, node.Value)
}

func (d *document) edit(line, column, endLine, endColumn int, text string) []api.Edit {
	at := d.place(api.Position{Line: line, Column: column})
	return []api.Edit{{File: at.File, Line: at.Line, Column: at.Column, EndLine: at.Line + endLine - line, EndColumn: endColumn, Text: text}}
}

// source is like locate, and follows a built object to the text that it has a value from.
func (o *Object) source(path Path) (*document, []any) {
	if o.origin != nil {
		if written, at := o.origin.Written(path); written != nil {
			return written.source(at)
		}
	}
	return o.locate(path)
}
