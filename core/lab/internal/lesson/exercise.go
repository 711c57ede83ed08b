package lesson

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
)

// exercise reads a step. shared holds the lesson's own Pods and files.
func (r *reader) exercise(node *yaml.Node, shared Exercise) Exercise {
	e := Exercise{Position: r.at(node)}
	if !r.is(node, yaml.MappingNode, "a step") {
		return e
	}
	isTask := false
	for pair := range slices.Chunk(node.Content, 2) {
		isTask = isTask || pair[0].Value == "task"
	}
	toolNames := slices.Sorted(maps.Keys(tools))
	optional := slices.Concat(toolNames, []string{"text", "pods", "files", "previous"})
	var f map[string]field
	if isTask {
		f = r.fields(node, "a task", []string{"task", "right", "wrong", "reason"}, append(optional, "goal", "hint"))
	} else {
		f = r.fields(node, "a prediction", []string{"predict", "choices", "right", "reason"}, append(optional, "look"))
	}
	e.Text, e.Question, e.Reason, e.Hint = r.text(f["text"]), r.text(f["task"])+r.text(f["predict"]), r.text(f["reason"]), r.text(f["hint"])
	e.Pods, e.Files = slices.Concat(shared.Pods, r.pods(f["pods"])), r.files(f["files"])
	for _, file := range shared.Files {
		if !e.hasFile(file.Name) {
			e.Files = append(e.Files, file)
		}
	}
	named := slices.DeleteFunc(slices.Clone(toolNames), func(name string) bool { return !f[name].exists() })
	if len(named) != 1 {
		r.fault(node, "Give exactly one of "+strings.Join(toolNames, ", ")+".", "a step runs one tool, and this names %d", len(named))
		return e
	}
	e.Tool, e.Input, e.previous = named[0], r.text(f[named[0]]), r.text(f["previous"])
	r.checkFileNames(&e, f)
	if isTask {
		r.task(&e, node, f)
	} else {
		r.prediction(&e, f)
	}
	return e
}

func (e *Exercise) hasFile(name string) bool {
	return slices.ContainsFunc(e.Files, func(file api.File) bool { return file.Name == name })
}

func (r *reader) checkFileNames(e *Exercise, f map[string]field) {
	if previous := f["previous"]; previous.exists() && e.Tool != "validate" {
		r.fault(previous.key, "Remove it.", "only validate takes previous")
	}
	for _, name := range []string{"validate", "previous", "appset"} {
		if f[name].exists() && !e.hasFile(r.text(f[name])) {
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

func (r *reader) task(e *Exercise, node *yaml.Node, f map[string]field) {
	for _, answer := range r.texts(f["right"]) {
		e.Right = append(e.Right, []string{answer})
	}
	for _, answer := range r.texts(f["wrong"]) {
		e.Wrong = append(e.Wrong, []string{answer})
	}
	blanks := strings.Count(e.Input, Blank)
	for _, file := range e.Files {
		blanks += strings.Count(file.Text, Blank)
	}
	if blanks != 1 {
		r.fault(node, "Write "+Blank+" where the answer goes: after "+e.Tool+", or in a file.", "a task has one blank, and this has %d", blanks)
	}
	switch g := f["goal"]; {
	case g.exists() && g.value.Kind == yaml.MappingNode && len(g.value.Content) > 0:
		for _, entry := range r.entries(g.value, "goal") {
			r.checkLook(e.Tool, entry.key.Value, entry.key)
			e.goals = append(e.goals, goal{entry.key.Value, r.texts(entry)})
		}
	case g.exists():
		r.checkLook(e.Tool, "", g.key)
		e.goals = []goal{{"", r.texts(g)}}
	case e.Tool != "select" || !strings.Contains(e.Input, Blank):
		r.fault(node, "Say what a right answer brings about. Only a selector can be judged without one.", `this task needs the field "goal"`)
	}
}

func (r *reader) checkLook(tool, look string, at *yaml.Node) {
	if t := tools[tool]; !t.knows(look) {
		r.fault(at, t.looks, "%s cannot look at %q", tool, look)
	}
}

func distinct(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
