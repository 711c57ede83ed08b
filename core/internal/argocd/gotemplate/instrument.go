package gotemplate

import (
	"regexp"
	"slices"
	"strconv"
	"text/template"
	"text/template/parse"
)

// Probes are functions put into the parsed tree, where a user cannot name them, to charge for what no function sees.
const (
	stepProbe  = "_step"  // heads a loop or a named template: charges for one pass, and tracks the depth of calls
	weighProbe = "_weigh" // follows a method call, or a map that is sorted for a loop that may break
	printProbe = "_print" // ends an action that prints
)

var probeInError = regexp.MustCompile(` \| (?:` + weighProbe + `|` + printProbe + ` \d+)`)

const (
	actionSteps  = 14
	operandSteps = 4
)

// instrumenter adds the probes to one program.
type instrumenter struct {
	*Program
	variables, depth, deepest int
	breaks                    bool
}

func (p *Program) instrument() *template.Template {
	running := &p.engine.running
	functions := template.FuncMap{stepProbe: running.step, weighProbe: running.weigh, printProbe: running.print}
	for _, call := range p.Calls {
		if function := p.engine.functions.Get(call.Name); function != nil {
			functions[call.Name] = function
		}
	}
	root := template.New(rootName).Funcs(functions)
	hasCalls := slices.ContainsFunc(slices.Collect(Actions(p.Text)), callsTemplate)
	for name, tree := range p.trees {
		in := instrumenter{Program: p}
		steps := in.list(tree.Root)
		if name == rootName {
			p.steps = steps
		}
		if hasCalls {
			enter, leave := step(tree.Root.Pos, steps+actionSteps, in.deepest+1), step(tree.Root.Pos, 0, -in.deepest-1)
			tree.Root.Nodes = slices.Concat([]parse.Node{enter}, tree.Root.Nodes, []parse.Node{leave})
		}
		template.Must(root.AddParseTree(name, tree))
	}
	return root
}

func callsTemplate(action Action) bool {
	word, _ := action.Keyword()
	return word == "template" || word == "block"
}

func probe(name string, at parse.Pos, numbers ...int) *parse.CommandNode {
	command := &parse.CommandNode{NodeType: parse.NodeCommand, Pos: at, Args: []parse.Node{parse.NewIdentifier(name).SetPos(at)}}
	for _, n := range numbers {
		command.Args = append(command.Args, &parse.NumberNode{NodeType: parse.NodeNumber, Pos: at, IsInt: true, Int64: int64(n), Text: strconv.Itoa(n)})
	}
	return command
}

func step(at parse.Pos, steps, deeper int) parse.Node {
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Pos: at, Cmds: []*parse.CommandNode{probe(stepProbe, at, steps+actionSteps, deeper)}}
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: at, Pipe: pipe}
}

func (in *instrumenter) nest() (leave func()) {
	in.depth++
	in.deepest = max(in.deepest, in.depth)
	return func() { in.depth-- }
}

// list returns the steps of one pass over both sides of every branch. Loops charge for themselves.
func (in *instrumenter) list(list *parse.ListNode) (steps int) {
	if list == nil {
		return 0
	}
	defer in.nest()()
	for _, node := range list.Nodes {
		steps++
		switch node := node.(type) {
		case *parse.ActionNode:
			if len(node.Pipe.Decl) > 0 {
				steps += in.operand(node.Pipe)
				continue
			}
			in.prints = append(in.prints, in.describePrint(node))
			steps += in.operand(node.Pipe) + 2*actionSteps
			node.Pipe.Cmds = append(node.Pipe.Cmds, probe(printProbe, node.Pos, len(in.prints)-1))
		case *parse.TemplateNode:
			steps += in.operand(node.Pipe) + len(node.Name)/64
		case *parse.BreakNode:
			in.breaks, steps = true, steps+2*actionSteps // a panic
		case *parse.ContinueNode:
			steps += 2 * actionSteps
		default:
			if branch := branchOf(node); branch != nil {
				steps += in.branch(branch)
			}
		}
	}
	return steps
}

func (in *instrumenter) branch(branch *parse.BranchNode) int {
	steps := in.operand(branch.Pipe) + in.list(branch.ElseList)
	if branch.NodeType != parse.NodeRange {
		return steps + in.list(branch.List)
	}
	outerBreaks := in.breaks
	in.breaks = false
	pass := in.list(branch.List) + actionSteps + in.variables/8
	branch.List.Nodes = slices.Insert(branch.List.Nodes, 0, step(branch.Pos, pass, 0))
	if in.breaks {
		branch.Pipe.Cmds = append(branch.Pipe.Cmds, probe(weighProbe, branch.Pos))
	}
	in.breaks = outerBreaks
	return steps + actionSteps
}

func (in *instrumenter) operand(node parse.Node) (steps int) {
	switch node := node.(type) {
	case *parse.FieldNode:
		return fieldSteps(node.Ident)
	case *parse.VariableNode:
		return fieldSteps(node.Ident) + in.variables*(1+len(node.Ident[0])/64)/8
	case *parse.ChainNode:
		return fieldSteps(node.Field) + in.operand(node.Node)
	case *parse.IdentifierNode:
		return actionSteps
	case *parse.PipeNode:
		if node != nil {
			return in.pipe(node)
		}
	}
	return operandSteps
}

func fieldSteps(names []string) (steps int) {
	for _, name := range names {
		steps += 2*operandSteps + len(name)/64
	}
	return steps
}

func (in *instrumenter) pipe(pipe *parse.PipeNode) int {
	defer in.nest()()
	in.variables += len(pipe.Decl)
	steps := operandSteps + len(pipe.Decl)*in.variables/8
	commands := make([]*parse.CommandNode, 0, len(pipe.Cmds)+1)
	for i, command := range pipe.Cmds {
		for _, arg := range command.Args {
			steps += in.operand(arg)
		}
		commands = append(commands, command)
		if functionOf(command) == "" && (i > 0 || len(command.Args) > 1) { // such as a time's Format
			commands = append(commands, probe(weighProbe, command.Pos))
		}
	}
	pipe.Cmds = commands
	return steps
}
