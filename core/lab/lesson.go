package lab

import "github.com/genscope/genscope/core/api"

// CodeInvalidLesson is given for a lesson file that cannot be played.
const CodeInvalidLesson api.Code = "invalid-lesson"

// Blank marks the place, in a task's command or in one of its files, where the learner's answer goes.
const Blank = "___"

// Lesson is a few steps on one topic. All its text is plain, but for `code` between backticks.
type Lesson struct {
	ID      string     `json:"id"` // the file's name, without folder, leading number and extension
	File    string     `json:"file"`
	Title   string     `json:"title"`
	Summary string     `json:"summary"`
	Minutes int        `json:"minutes,omitempty"` // its author's estimate
	Steps   []Exercise `json:"steps"`
}

// Exercise is one step of a lesson: a prediction, which has choices, or a task, which has a blank or a file to fix.
type Exercise struct {
	Position api.Position `json:"position"`
	Text     string       `json:"text,omitempty"`
	Question string       `json:"question"`
	Reason   string       `json:"reason"`
	Hint     string       `json:"hint,omitempty"`

	Tool  string     `json:"tool"`  // as docs/lessons.md lists them
	Input string     `json:"input"` // what the tool is given: a selector, a script, or the name of something
	Pods  []Labelled `json:"pods"`
	Nodes []Labelled `json:"nodes"`
	Files []api.File `json:"files"` // the step's own, then the lesson's

	Fix     string   `json:"fix,omitempty"` // the file of which a task's answer is a mended version
	Choices []string `json:"choices"`
	Several bool     `json:"several,omitempty"` // more than one choice may be right
	// Right and Wrong are the teacher's own answers, for checking the lesson. A task shows the first right one on request.
	Right [][]string `json:"right"`
	Wrong [][]string `json:"wrong"`

	previous string     // for validate, the file that has the earlier version
	look     string     // what a prediction is about
	goals    []goal     // what a task must bring about
	variants []Exercise // other inputs that a task's answer must suit; the Text of each says how it differs
}

// Labelled is a Pod or a Node of which only the labels matter. A Pod's name may be NAMESPACE/NAME.
type Labelled struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels"`
	Taints []string          `json:"taints,omitempty"` // as kubectl taint takes them
}

type goal struct {
	look   string
	values []string
}

func (e Exercise) isTask() bool { return len(e.Choices) == 0 }
