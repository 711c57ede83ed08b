package gotemplate

import (
	"slices"
	"strings"
	"text/template/parse"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
)

// piece is literal text, or a parameter passed through functions from string to string. Most texts have nothing else,
// and run without reflection for as long as every parameter is there and is a string.
type piece struct {
	text    string
	keys    []string
	filters []func(string) string
}

var directFilters = []string{"lower", "upper", "trim", "normalize", "base", "dir"}

func (p *Program) compileDirect() []piece {
	pieces := []piece{}
	for _, node := range p.trees[rootName].Root.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			pieces = append(pieces, piece{text: string(node.Text)})
		case *parse.ActionNode:
			next := piece{keys: directKeys(node.Pipe.Cmds[0])}
			for _, command := range node.Pipe.Cmds[1:] {
				next.filters = append(next.filters, directFilter(command))
			}
			if next.keys == nil || len(node.Pipe.Decl) > 0 || slices.ContainsFunc(next.filters, func(f func(string) string) bool { return f == nil }) {
				return nil
			}
			pieces = append(pieces, next)
		default:
			return nil
		}
	}
	return pieces
}

// directKeys reads .a.b and index .a "b".
func directKeys(command *parse.CommandNode) []string {
	args := command.Args
	if functionOf(command) == "index" && len(args) > 2 {
		args = args[1:]
	} else if len(args) > 1 {
		return nil
	}
	field, isField := args[0].(*parse.FieldNode)
	literals, areLiteral := stringsOf(args[1:])
	if !isField || !areLiteral {
		return nil
	}
	return slices.Concat(field.Ident, literals)
}

func directFilter(command *parse.CommandNode) func(string) string {
	name := functionOf(command)
	switch literals, areLiteral := stringsOf(command.Args[1:]); {
	case areLiteral && len(literals) == 0 && slices.Contains(directFilters, name):
		return funcs.All()[name].(func(string) string)
	case areLiteral && len(literals) == 1 && name == "default":
		return func(text string) string {
			if text == "" {
				return literals[0]
			}
			return text
		}
	}
	return nil
}

// executeDirect gives up on anything unusual, and leaves it to text/template.
func (p *Program) executeDirect(params map[string]any, setting Run) (text string, done bool) {
	const longest = 1024
	if p.direct == nil {
		return "", false
	}
	parts, length, steps := make([]string, 0, 8), 0, 0
	for _, piece := range p.direct {
		part := piece.text
		if piece.keys != nil {
			if part, done = lookupText(params, piece.keys); !done || len(part) > longest || HasExponent(part) {
				return "", false
			}
		}
		for _, filter := range piece.filters {
			part = filter(part)
			steps += 1 + len(part)/4
		}
		if setting.Meter.Count(2+steps) != nil {
			return "", false
		}
		parts, length, steps = append(parts, part), length+len(part), 0
	}
	if setting.Meter.Emit(length) != nil {
		return "", false
	}
	return strings.Join(parts, ""), true
}

func lookupText(params map[string]any, keys []string) (text string, found bool) {
	for i, key := range keys[:len(keys)-1] {
		switch inner := params[key].(type) {
		case map[string]any:
			params = inner
		case map[string]string:
			text, found = inner[keys[i+1]]
			return text, found && i+2 == len(keys)
		default:
			return "", false
		}
	}
	text, found = params[keys[len(keys)-1]].(string)
	return text, found
}
