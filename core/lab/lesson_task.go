package lab

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

const maxVariants = 5

func (r *reader) task(e *Exercise, node *yaml.Node, f map[string]field) {
	blanks := strings.Count(e.Input, Blank)
	for _, file := range e.Files {
		blanks += strings.Count(file.Text, Blank)
	}
	switch e.Fix = r.text(f["fix"]); {
	case e.Fix != "" && blanks > 0:
		r.fault(f["fix"].key, "Remove the "+Blank+", or fix.", "a task with a file to fix has no blank")
	case e.Fix == "" && blanks != 1:
		r.fault(node, "Write "+Blank+" where the answer goes: after "+e.Tool+", or in a file.", "a task has one blank, and this has %d", blanks)
	}
	e.Right, e.Wrong = r.answers(e, f["right"]), r.answers(e, f["wrong"])
	if e.Fix != "" {
		e.Wrong = append(e.Wrong, []string{e.file(e.Fix).Text}) // it must need fixing
	}
	r.goals(e, node, f["goal"])
	also := f["also"].value
	if also == nil || !r.is(also, yaml.SequenceNode, "also") {
		return
	}
	if len(also.Content) > maxVariants {
		r.fault(also, "Put several Pods in one.", "also has at most %d cases", maxVariants)
		return
	}
	task := *e
	for _, item := range also.Content {
		e.variants = append(e.variants, r.variant(item, task))
	}
}

// answers reads texts. For a file to fix, a map from parts of it to their replacements stands for the mended file.
func (r *reader) answers(e *Exercise, f field) (answers [][]string) {
	for _, item := range r.items(f) {
		if e.Fix == "" || item.value.Kind != yaml.MappingNode {
			answers = append(answers, []string{r.text(item)})
			continue
		}
		text := e.file(e.Fix).Text
		for _, edit := range r.entries(item.value, f.key.Value) {
			if edit.key.Value == "" || !strings.Contains(text, edit.key.Value) {
				r.fault(edit.key, "Copy it from the file, with its spaces.", "%s does not have %q", e.Fix, edit.key.Value)
			}
			text = strings.Replace(text, edit.key.Value, r.text(edit), 1)
		}
		answers = append(answers, []string{text})
	}
	return answers
}

func (r *reader) goals(e *Exercise, node *yaml.Node, g field) {
	switch {
	case g.exists() && g.value.Kind == yaml.MappingNode && len(g.value.Content) > 0:
		e.goals = nil
		for _, entry := range r.entries(g.value, "goal") {
			r.checkLook(e.Tool, entry.key.Value, entry.key)
			e.goals = append(e.goals, goal{entry.key.Value, r.texts(entry)})
		}
	case g.exists():
		r.checkLook(e.Tool, "", g.key)
		e.goals = []goal{{"", r.texts(g)}}
	case len(e.goals) == 0 && !tools[e.Tool].compares:
		r.fault(node, "Say what a right answer brings about. Only a selector can be judged without one.", `this task needs the field "goal"`)
	}
}

// variant reads a case under also: the task again, with whatever the case changes.
func (r *reader) variant(node *yaml.Node, task Exercise) Exercise {
	f := r.fields(node, "a case under also", []string{"when"}, append(sceneFields(), "goal"))
	v := task
	v.Text = r.text(f["when"])
	if r.scene(&v, node, f) {
		if v.Tool != task.Tool {
			v.goals = nil
		}
		r.goals(&v, node, f["goal"])
	}
	return v
}
