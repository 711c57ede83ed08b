package labcmd

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

// CodeLessonMisjudged is given when the engine disagrees with a lesson about one of the lesson's own answers.
const CodeLessonMisjudged api.Code = "lesson-misjudged"

func lessonCommand(sh *shell.Shell) *cobra.Command {
	return &cobra.Command{
		Use:   "lesson FILE...",
		Short: "Check lessons by playing their right and wrong answers",
		Long: `Check lessons before learners meet them: read each file, then play every step on the real engines.
Each right answer must be accepted and each wrong one refused. docs/lessons.md describes the format.`,
		Example: `  genscope lesson my-lesson.yaml
  genscope lesson lessons/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := sh.Read(args...)
			if err != nil {
				return err
			}
			w := api.NewWorkspace(api.Limits{}, files...)
			read, diagnostics := shell.Run(sh, lab.ReadLessons, w, lab.LessonsOptions{})
			if read == nil || len(read.Lessons) == 0 && len(diagnostics) > 0 {
				return sh.Report(diagnostics)
			}
			if len(read.Lessons) == 0 {
				return sh.Fail(shell.CodeUnreadableFile, "there is no YAML file to read as a lesson", "Give a lesson, or a folder of them.")
			}
			rows := [][]string{{"LESSON", "STEPS", "RIGHT ACCEPTED", "WRONG REFUSED"}}
			for _, lesson := range read.Lessons {
				right, missed := rehearse(sh, w, lesson, true)
				wrong, passed := rehearse(sh, w, lesson, false)
				rows = append(rows, []string{lesson.ID, strconv.Itoa(len(lesson.Steps)), right, wrong})
				diagnostics = append(append(diagnostics, missed...), passed...)
			}
			return errors.Join(sh.Print(shell.Table("", rows)), sh.Report(diagnostics))
		},
	}
}

// rehearse plays a lesson's right answers or its wrong ones, and counts those that are judged to be so.
func rehearse(sh *shell.Shell, w *api.Workspace, lesson lab.Lesson, right bool) (score string, faults []api.Diagnostic) {
	played, agreed := 0, 0
	for i, step := range lesson.Steps {
		answers, complaint := step.Right, "the right answer %q is refused"
		if !right {
			answers, complaint = step.Wrong, "the wrong answer %q is accepted"
		}
		for _, answer := range answers {
			played++
			judgement, diagnostics := shell.Run(sh, lab.Judge, w, lab.JudgeOptions{File: lesson.File, Step: i, Answer: answer})
			switch {
			case judgement == nil:
				faults = append(faults, diagnostics...)
			case judgement.Correct == right:
				agreed++
			default:
				fault := api.Diagnostic{Severity: api.Error, Code: CodeLessonMisjudged, Position: step.Position, Hint: judgement.Feedback}
				fault.Message = fmt.Sprintf(complaint, strings.Join(answer, ", "))
				for _, problem := range judgement.Problems {
					fault.Hint += "\n" + problem.Message
				}
				faults = append(faults, fault)
			}
		}
	}
	return fmt.Sprintf("%d of %d", agreed, played), faults
}
