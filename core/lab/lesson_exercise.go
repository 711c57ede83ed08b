package lab

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
)

// exercise reads a step. shared holds the lesson's own Pods, Nodes and files.
func (r *reader) exercise(node *yaml.Node, shared Exercise) Exercise {
	e := shared
	e.Position = r.at(node)
	if !r.is(node, yaml.MappingNode, "a step") {
		return e
	}
	isTask := false
	for pair := range slices.Chunk(node.Content, 2) {
		isTask = isTask || pair[0].Value == "task"
	}
	optional := append(sceneFields(), "text")
	var f map[string]field
	if isTask {
		f = r.fields(node, "a task", []string{"task", "right", "wrong", "reason"}, append(optional, "goal", "hint", "fix", "also"))
	} else {
		f = r.fields(node, "a prediction", []string{"predict", "choices", "right", "reason"}, append(optional, "look"))
	}
	e.Text, e.Question, e.Reason, e.Hint = r.text(f["text"]), r.text(f["task"])+r.text(f["predict"]), r.text(f["reason"]), r.text(f["hint"])
	switch {
	case !r.scene(&e, node, f):
	case isTask:
		r.task(&e, node, f)
	default:
		r.prediction(&e, f)
	}
	return e
}

func toolNames() []string { return slices.Sorted(maps.Keys(tools)) }

func sceneFields() []string { return append(toolNames(), "pods", "nodes", "files", "previous") }

// scene adds to what a step runs on, and reports whether it then has one tool.
func (r *reader) scene(e *Exercise, node *yaml.Node, f map[string]field) bool {
	r.materials(e, f)
	switch named := slices.DeleteFunc(toolNames(), func(name string) bool { return !f[name].exists() }); {
	case len(named) == 1:
		e.Tool, e.Input = named[0], r.text(f[named[0]])
	case len(named) > 1 || e.Tool == "":
		r.fault(node, "Give exactly one of "+strings.Join(toolNames(), ", ")+".", "a step runs one tool, and this names %d", len(named))
		return false
	}
	e.previous = cmp.Or(r.text(f["previous"]), e.previous)
	r.checkFileNames(e, f)
	return true
}

// materials adds Pods, Nodes and files. Each replaces an earlier one of its name.
func (r *reader) materials(e *Exercise, f map[string]field) {
	name := func(o Labelled) string { return o.Name }
	pods, nodes, files := r.labelled(f["pods"]), r.labelled(f["nodes"]), r.files(f["files"])
	e.Pods, e.Nodes = append(without(e.Pods, pods, name), pods...), append(without(e.Nodes, nodes, name), nodes...)
	e.Files = append(files, without(e.Files, files, func(file api.File) string { return file.Name })...)
}

func without[T any](items, others []T, name func(T) string) []T {
	taken := map[string]bool{}
	for _, other := range others {
		taken[name(other)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return taken[name(item)] })
}

// file returns the zero value if there is none.
func (e Exercise) file(name string) api.File {
	if at := slices.IndexFunc(e.Files, func(file api.File) bool { return file.Name == name }); at >= 0 {
		return e.Files[at]
	}
	return api.File{}
}

func (r *reader) checkFileNames(e *Exercise, f map[string]field) {
	if previous := f["previous"]; previous.exists() && e.Tool != "validate" {
		r.fault(previous.key, "Remove it.", "only validate takes previous")
	}
	for _, name := range []string{"validate", "previous", "appset", "fix"} {
		if f[name].exists() && e.file(r.text(f[name])).Name == "" {
			r.fault(f[name].value, "Add it under files, in the step or in the lesson.", "there is no file %q", f[name].value.Value)
		}
	}
}

func (r *reader) prediction(e *Exercise, f map[string]field) {
	e.look, e.Choices = r.text(f["look"]), r.texts(f["choices"])
	r.checkLook(e.Tool, e.look, f[e.Tool].key)
	right := r.texts(f["right"])
	if len(right) == 0 || len(e.Choices) == 0 {
		return // reported as missing
	}
	e.Right, e.Several = [][]string{right}, f["right"].value.Kind == yaml.SequenceNode
	for _, answer := range right {
		if !slices.Contains(e.Choices, answer) {
			r.fault(f["right"].value, "Add it to choices.", "the right answer %q is not among the choices", answer)
		}
	}
	if len(distinct(e.Choices)) < max(2, len(e.Choices)) {
		r.fault(f["choices"].value, "Give at least two, each once.", "the choices are too few, or repeat")
		return
	}
	// Any other choice is wrong. If all of them are right, so is leaving one out.
	if at := slices.IndexFunc(e.Choices, func(choice string) bool { return !slices.Contains(right, choice) }); at >= 0 {
		e.Wrong = [][]string{{e.Choices[at]}}
	} else {
		e.Wrong = [][]string{right[1:]}
	}
}

func (r *reader) checkLook(tool, look string, at *yaml.Node) {
	if t := tools[tool]; !t.knows(look) {
		r.fault(at, t.looks, "%s cannot look at %q", tool, look)
	}
}

func distinct(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
