package lab

import (
	"fmt"
	"path"
	"slices"

	"github.com/genscope/genscope/core/api"
)

// LessonsOptions are the options of [ReadLessons].
type LessonsOptions struct{}

// Lessons are those that could be read, in the order of their files.
type Lessons struct {
	Lessons []Lesson `json:"lessons"`
}

const maxLessonBytes = 2_000_000

// ReadLessons reads each file of the workspace as a lesson; of those found in a folder, only the YAML files.
var ReadLessons = api.Define("lesson", readLessons)

func readLessons(w *api.Workspace, _ LessonsOptions) (*Lessons, []api.Diagnostic) {
	result, size := &Lessons{}, 0
	var diagnostics []api.Diagnostic
	for _, file := range w.Files() {
		if file.Role != api.RoleInput && !slices.Contains([]string{".yaml", ".yml"}, path.Ext(file.Name)) {
			continue
		}
		if size += len(file.Content()); size > maxLessonBytes {
			message := fmt.Sprintf("the lessons have more than %d bytes", maxLessonBytes)
			return nil, []api.Diagnostic{{Severity: api.Error, Code: api.CodeLimitExceeded, Message: message, Hint: "Give fewer at a time."}}
		}
		read, faults := readLesson(file, w.Limits())
		if diagnostics = append(diagnostics, faults...); read != nil {
			result.Lessons = append(result.Lessons, *read)
		}
	}
	return result, diagnostics
}

// Key is how one lesson's own answers fare.
type Key struct {
	ID    string `json:"id"`
	File  string `json:"file"`
	Steps int    `json:"steps"`
	Right Score  `json:"right"`
	Wrong Score  `json:"wrong"`
}

// Keys is the answer of [CheckLessons].
type Keys struct {
	Lessons []Key `json:"lessons"`
}

// CheckLessons reads lessons as [ReadLessons] does, and plays each right and wrong answer that they give.
var CheckLessons = api.Define("lesson.check", func(w *api.Workspace, o LessonsOptions) (*Keys, []api.Diagnostic) {
	read, diagnostics := readLessons(w, o)
	if read == nil {
		return nil, diagnostics
	}
	result := &Keys{}
	for _, each := range read.Lessons {
		right, refused := checkKey(w, &each, true)
		wrong, accepted := checkKey(w, &each, false)
		result.Lessons = append(result.Lessons, Key{each.ID, each.File, len(each.Steps), right, wrong})
		diagnostics = slices.Concat(diagnostics, refused, accepted)
	}
	return result, diagnostics
})

// JudgeOptions is an answer to one step of a lesson.
type JudgeOptions struct {
	File   string   `json:"file,omitempty"`   // the lesson; the default is the workspace's first file
	Step   int      `json:"step,omitempty"`   // counted from 0
	Answer []string `json:"answer,omitempty"` // a prediction's choices, or a task's one text
}

// Judge runs a step with the real engines, and says whether the answer is right.
var Judge = api.Define("lesson.judge", func(w *api.Workspace, o JudgeOptions) (*Judgement, []api.Diagnostic) {
	files := w.Files()
	at := slices.IndexFunc(files, func(file api.File) bool { return o.File == "" || file.Name == o.File })
	if at < 0 {
		return nil, badRequest(fmt.Sprintf("there is no lesson file %q", o.File), "Name one of the request's files.")
	}
	read, faults := readLesson(files[at], w.Limits())
	switch {
	case read == nil:
		return nil, faults
	case o.Step < 0 || o.Step >= len(read.Steps):
		return nil, badRequest(fmt.Sprintf("there is no step %d", o.Step), fmt.Sprintf("They count from 0 to %d.", len(read.Steps)-1))
	}
	return judgeAnswer(w, read.Steps[o.Step], o.Answer), nil
})

func badRequest(message, hint string) []api.Diagnostic {
	return []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: message, Hint: hint}}
}
