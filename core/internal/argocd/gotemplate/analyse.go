package gotemplate

import (
	"maps"
	"slices"
	"text/template/parse"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
)

// Each stands in [Use.Keys] for the item that a range is at.
const Each = "[]"

// Use is a place that reads a parameter.
type Use struct {
	Span
	Keys []string // from the top of the parameters
}

// Call is a place that names a function.
type Call struct {
	Span
	Name string
}

// scope says which parameter the dot and each variable hold; nil is something else, or unknown.
type scope struct {
	dot       []string
	variables map[string][]string
}

func (p *Program) analyse() {
	for _, name := range slices.Sorted(maps.Keys(p.trees)) {
		var root []string
		if name == rootName {
			root = []string{}
		}
		p.walk(p.trees[name].Root, scope{root, map[string][]string{"$": root}})
	}
}

func (p *Program) walk(list *parse.ListNode, s scope) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			p.read(node.Pipe, s)
		case *parse.TemplateNode:
			p.read(node.Pipe, s)
		default:
			if branch := branchOf(node); branch != nil {
				p.walkBranch(branch, s)
			}
		}
	}
}

func branchOf(node parse.Node) *parse.BranchNode {
	switch node := node.(type) {
	case *parse.IfNode:
		return &node.BranchNode
	case *parse.WithNode:
		return &node.BranchNode
	case *parse.RangeNode:
		return &node.BranchNode
	}
	return nil
}

func (p *Program) walkBranch(branch *parse.BranchNode, outer scope) {
	inner, keys := outer, p.read(branch.Pipe, outer)
	switch branch.NodeType {
	case parse.NodeWith:
		inner.dot = keys
	case parse.NodeRange:
		inner.dot = below(keys, Each)
		for i, variable := range branch.Pipe.Decl {
			if inner.variables[variable.Ident[0]] = nil; i == len(branch.Pipe.Decl)-1 {
				inner.variables[variable.Ident[0]] = inner.dot
			}
		}
	}
	p.walk(branch.List, inner)
	p.walk(branch.ElseList, outer)
}

func below(keys []string, more ...string) []string {
	const longest = 32
	if keys == nil || len(keys)+len(more) > longest {
		return nil
	}
	return append(slices.Clip(keys), more...)
}

// read records what an expression reads and calls, and returns the parameter that it stands for, if it is just one.
func (p *Program) read(node parse.Node, s scope) (keys []string) {
	switch node := node.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return p.use(node, below(s.dot, node.Ident...))
	case *parse.VariableNode:
		return p.use(node, below(s.variables[node.Ident[0]], node.Ident[1:]...))
	case *parse.ChainNode:
		return p.use(node, below(p.read(node.Node, s), node.Field...))
	case *parse.IdentifierNode:
		p.Calls = append(p.Calls, Call{Span{int(node.Pos), len(node.Ident)}, node.Ident})
		p.Mutates = p.Mutates || funcs.Mutates(node.Ident)
	case *parse.PipeNode:
		if node == nil {
			return nil
		}
		for _, command := range node.Cmds {
			keys = p.readCommand(command, s)
		}
		if len(node.Cmds) > 1 {
			keys = nil
		}
		for _, variable := range node.Decl {
			s.variables[variable.Ident[0]] = keys
		}
	}
	return keys
}

func (p *Program) readCommand(command *parse.CommandNode, s scope) []string {
	operands, before := make([][]string, len(command.Args)), len(p.Uses)
	for i, arg := range command.Args {
		operands[i] = p.read(arg, s)
	}
	var keys []string
	switch name, last := functionOf(command), len(operands)-1; {
	case last == 0:
		return operands[0]
	case (name == "index" || name == "get" || name == "hasKey") && last > 1:
		if literals, areLiteral := stringsOf(command.Args[2:]); areLiteral {
			keys = below(operands[1], literals...)
		}
	case name == "dig" && last > 2:
		if literals, areLiteral := stringsOf(command.Args[1 : last-1]); areLiteral {
			keys = below(operands[last], literals...)
		}
	}
	if keys != nil { // the map is read only for that key
		p.Uses = append(p.Uses[:before], slices.DeleteFunc(p.Uses[before:], func(use Use) bool {
			return len(use.Keys) < len(keys) && slices.Equal(use.Keys, keys[:len(use.Keys)])
		})...)
	}
	return p.use(command, keys)
}

func (p *Program) use(node parse.Node, keys []string) []string {
	if len(keys) > 0 {
		p.Uses = append(p.Uses, Use{p.spanOf(node), keys})
	}
	return keys
}

func (p *Program) spanOf(node parse.Node) Span {
	if span, found := spanOf(p.Text, node.String(), int(node.Position())); found {
		return span
	}
	return Span{int(node.Position()), 1}
}

func functionOf(command *parse.CommandNode) string {
	if identifier, isCall := command.Args[0].(*parse.IdentifierNode); isCall {
		return identifier.Ident
	}
	return ""
}

func stringsOf(nodes []parse.Node) (literals []string, areLiteral bool) {
	for _, node := range nodes {
		literal, isLiteral := node.(*parse.StringNode)
		if !isLiteral {
			return nil, false
		}
		literals = append(literals, literal.Text)
	}
	return literals, true
}
