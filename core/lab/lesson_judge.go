package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// What a tool is seen to give when it gives no values.
const (
	nothing = "nothing"
	failed  = "error"
)

const maxAnswer = 20_000

// Judgement says whether an answer is right, and shows what the engine did.
type Judgement struct {
	Correct  bool             `json:"correct"`
	Feedback string           `json:"feedback"`
	Findings []Finding        `json:"findings"`
	YAML     string           `json:"yaml,omitempty"` // what was generated
	Lab      *Result          `json:"lab,omitempty"`
	Problems []api.Diagnostic `json:"problems"` // the engine's errors and warnings, on the step's own files
}

// Finding is the engine's verdict on one object.
type Finding struct {
	Name   string `json:"name"`
	Yes    bool   `json:"yes"`
	Reason string `json:"reason"`
}

// trial is one run of a step's tool.
type trial struct {
	Exercise                // with the answer in its place
	inputs   *api.Workspace // holds its files
	observe  observer
	selector match.Written // what a tool that is about one selector found it to be
	*Judgement
}

// observer returns what can be seen of a run. A nil one means that the run failed, or is not over.
type observer func(look string) []string

func try(w *api.Workspace, e Exercise) *trial {
	t := &trial{Exercise: e, inputs: w.Over(e.Files...), Judgement: &Judgement{}}
	t.observe = tools[e.Tool].run(t)
	return t
}

// see returns the values of a look, sorted.
func (t *trial) see(look string) []string {
	if t.observe == nil {
		return []string{failed}
	}
	if values := t.observe(look); len(values) > 0 {
		return slices.Sorted(slices.Values(values))
	}
	return []string{nothing}
}

// judgeAnswer runs a step, with a task's answer in its place or against a prediction's choices.
func judgeAnswer(w *api.Workspace, e Exercise, answer []string) *Judgement {
	if !e.isTask() {
		t := try(w, e)
		seen := distinct(t.see(e.look))
		t.Correct, t.Feedback = slices.Equal(seen, distinct(answer)), t.wording(e.look).states(seen)
		return t.Judgement
	}
	text := strings.Join(answer, "\n")
	if len(text) > maxAnswer {
		return &Judgement{Feedback: fmt.Sprintf("An answer has at most %d bytes.", maxAnswer)}
	}
	judgement := judgeTask(w, e, text)
	for i := 0; judgement.Correct && i < len(e.variants); i++ {
		// What is shown is then the run that went wrong.
		if other := judgeTask(w, e.variants[i], text); !other.Correct {
			other.Feedback = fmt.Sprintf("That works here, but not when %s. %s", e.variants[i].Text, other.Feedback)
			return other
		}
	}
	return judgement
}

func judgeTask(w *api.Workspace, e Exercise, answer string) *Judgement {
	t := try(w, e.filled(answer))
	switch {
	case t.observe == nil && !slices.ContainsFunc(e.goals, func(g goal) bool { return slices.Contains(g.values, failed) }):
		t.Feedback = "That does not run. The error is below."
	case e.Fix != "" && !slices.Equal(objectsIn(t.inputs, e.file(e.Fix)), objectsIn(t.inputs, t.file(e.Fix))):
		t.Feedback = fmt.Sprintf("Mend what `%s` has. Do not add, remove or rename an object.", e.Fix)
	case len(e.goals) == 0:
		t.compareWith(try(w, e.filled(e.Right[0][0])))
	default:
		t.checkGoals()
	}
	return t.Judgement
}

func objectsIn(w *api.Workspace, file api.File) (names []string) {
	for _, object := range manifest.Read(w, file).Objects {
		if object.Name() != "" {
			names = append(names, object.Kind()+"/"+object.Name())
		}
	}
	slices.Sort(names)
	return names
}

// filled returns the task with an answer in its blank, or in place of the file to fix.
func (e Exercise) filled(answer string) Exercise {
	e.Input, e.Files = fillIn(e.Input, answer), slices.Clone(e.Files)
	for i, file := range e.Files {
		if e.Files[i].Text = fillIn(file.Text, answer); file.Name == e.Fix {
			e.Files[i].Text = answer
		}
	}
	return e
}

// fillIn puts each line of an answer at the blank's column, so that YAML keeps its shape.
func fillIn(text, answer string) string {
	before, after, found := strings.Cut(text, Blank)
	if !found {
		return text
	}
	const widest = 200
	margin := strings.Repeat(" ", min(len(before)-strings.LastIndex(before, "\n")-1, widest))
	lines := strings.Split(strings.Trim(strings.ReplaceAll(answer, "\r", ""), "\n"), "\n")
	own := lines[0][:len(lines[0])-len(strings.TrimLeft(lines[0], " "))]
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, own)
	}
	return before + strings.Join(lines, "\n"+margin) + after
}

// checkGoals tells of the first that is missed, since the others often follow from it.
func (t *trial) checkGoals() {
	for _, g := range t.goals {
		if seen, wanted := t.see(g.look), slices.Sorted(slices.Values(g.values)); !slices.Equal(seen, wanted) {
			if t.Feedback = t.wording(g.look).objects(seen, wanted); t.Lab != nil && refusedSteps(t.Lab) > 0 {
				t.Feedback += " A command failed; its error is below."
			}
			return
		}
	}
	t.see(t.goals[0].look) // so that the findings are about the main one
	t.Correct, t.Feedback = true, "That does it."
}

// compareWith goes by every label set there could be, so that listing the given Pods is not enough.
func (t *trial) compareWith(model *trial) {
	switch comparison := match.Compare(t.selector.Selector, model.selector.Selector); {
	case model.observe == nil || model.selector.Absent:
		t.Feedback = "The lesson's own answer is not a selector."
	case t.selector.Absent:
		t.Feedback = "It selects no Pod at all."
	case comparison.Relation == match.Equal:
		t.Correct, t.Feedback = true, "That selects exactly the right objects, whatever labels they may have."
	case comparison.OnlySecond != nil:
		t.Feedback = "It misses an object with " + described(comparison.OnlySecond) + "."
	default:
		t.Feedback = "It also selects an object with " + described(comparison.OnlyFirst) + "."
	}
}

func described(labels map[string]string) string {
	if len(labels) == 0 {
		return "no labels"
	}
	return "just `" + match.FormatLabels(labels) + "`"
}

// report keeps the engine's errors and warnings, and says whether it is free of errors.
func (t *trial) report(diagnostics []api.Diagnostic) bool {
	for _, d := range diagnostics {
		if d.Severity != api.Note {
			t.Problems = append(t.Problems, d)
		}
	}
	return !api.HasErrors(diagnostics)
}

// fail reports one error, and returns the observer of a run that failed.
func (t *trial) fail(code api.Code, message, hint string) observer {
	t.report([]api.Diagnostic{{Severity: api.Error, Code: code, Message: message, Hint: hint}})
	return nil
}
