package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/internal/script"
	"github.com/genscope/genscope/internal/spelling"
)

// What a tool is seen to give when it gives no values.
const (
	nothing = "nothing"
	failed  = "error"
)

const maxAnswer = 4000

// Judgement says whether an answer is right, and shows what the engine did.
type Judgement struct {
	Correct  bool   `json:"correct"`
	Feedback string `json:"feedback"`

	Findings []Finding        `json:"findings"`
	YAML     string           `json:"yaml,omitempty"` // what was generated
	Lab      *script.Result   `json:"lab,omitempty"`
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
	Exercise                // with its blank filled
	inputs   *api.Workspace // holds its files
	*Judgement
}

// observer returns what can be seen of a run. A nil one means that the run failed, or is not over.
type observer func(look string) []string

// Judge runs a step, with a task's answer in its blank or against a prediction's choices.
func Judge(w *api.Workspace, e Exercise, answer []string) *Judgement {
	t := &trial{Exercise: e, Judgement: &Judgement{}}
	if e.isTask() {
		text := strings.Join(answer, "\n")
		if len(text) > maxAnswer {
			return &Judgement{Feedback: fmt.Sprintf("An answer has at most %d bytes.", maxAnswer)}
		}
		t.fill(text)
	}
	t.inputs = w.Over(t.Files...)
	observe := tools[e.Tool].run(t)
	see := func(look string) []string {
		if observe == nil {
			return []string{failed}
		}
		if values := observe(look); len(values) > 0 {
			return values
		}
		return []string{nothing}
	}
	switch {
	case !e.isTask():
		seen := distinct(see(e.look))
		t.Correct, t.Feedback = slices.Equal(seen, distinct(answer)), "The result is "+quoted(seen)+"."
	case observe == nil && !slices.ContainsFunc(e.goals, func(g goal) bool { return slices.Contains(g.values, failed) }):
		t.Feedback = "That does not run. The error is below."
	case len(e.goals) == 0:
		t.compareSelectors(fillIn(e.Input, e.Right[0][0]))
	default:
		t.checkGoals(see)
	}
	return t.Judgement
}

func (t *trial) fill(answer string) {
	t.Input, t.Files = fillIn(t.Input, answer), slices.Clone(t.Files)
	for i := range t.Files {
		t.Files[i].Text = fillIn(t.Files[i].Text, answer)
	}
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

func (t *trial) checkGoals(see observer) {
	var misses []string
	for _, g := range t.goals {
		seen, wanted := slices.Sorted(slices.Values(see(g.look))), slices.Sorted(slices.Values(g.values))
		subject := "The result"
		if g.look != "" {
			subject = "`" + g.look + "`"
		}
		if !slices.Equal(seen, wanted) {
			misses = append(misses, fmt.Sprintf("%s is %s, and should be %s.", subject, quoted(seen), quoted(wanted)))
		}
	}
	t.Correct, t.Feedback = len(misses) == 0, cmp.Or(strings.Join(misses, " "), "That does it.")
}

// compareSelectors goes by every label set there could be, so that listing the Pods at hand is not enough.
func (t *trial) compareSelectors(model string) {
	given, _ := match.Parse(t.Input) // it has just run
	wanted, invalid := match.Parse(model)
	if invalid != nil {
		t.Feedback = "The lesson's own answer is not a selector: " + invalid.Message
		return
	}
	switch comparison := match.Compare(given, wanted); {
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

func quoted(values []string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = "`" + value + "`"
	}
	return spelling.List(words)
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
