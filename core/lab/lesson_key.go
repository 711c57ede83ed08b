package lab

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeLessonMisjudged is given when the engine disagrees with a lesson about one of the lesson's own answers.
const CodeLessonMisjudged api.Code = "lesson-misjudged"

// Score is how many of a lesson's right answers, or of its wrong ones, the engine takes to be so.
type Score struct {
	Played int `json:"played"`
	Agreed int `json:"agreed"`
}

// checkKey plays a lesson's right answers or its wrong ones.
func checkKey(w *api.Workspace, lesson *Lesson, right bool) (score Score, faults []api.Diagnostic) {
	for _, step := range lesson.Steps {
		answers, complaint := step.Right, "the right answer %s is refused"
		if !right {
			answers, complaint = step.Wrong, "the wrong answer %s is accepted"
		}
		for i, answer := range answers {
			score.Played++
			judgement := judgeAnswer(w, step, answer)
			if judgement.Correct == right {
				score.Agreed++
				continue
			}
			name := strconv.Quote(strings.Join(answer, ", "))
			if step.Fix != "" {
				name = fmt.Sprint("number ", i+1) // it is a whole file
			}
			fault := api.Diagnostic{
				Severity: api.Error, Code: CodeLessonMisjudged, Position: step.Position,
				Message: fmt.Sprintf(complaint, name), Hint: judgement.Feedback,
			}
			for _, problem := range judgement.Problems {
				fault.Hint += "\n" + problem.Message
			}
			faults = append(faults, fault)
		}
	}
	return score, faults
}
