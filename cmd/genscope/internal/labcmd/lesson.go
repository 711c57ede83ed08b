package labcmd

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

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
			read, diagnostics := shell.Run(sh, lab.CheckLessons, w, lab.LessonsOptions{})
			if read == nil || len(read.Lessons) == 0 && len(diagnostics) > 0 {
				return sh.Report(diagnostics)
			}
			if len(read.Lessons) == 0 {
				return sh.Fail(shell.CodeUnreadableFile, "there is no YAML file to read as a lesson", "Give a lesson, or a folder of them.")
			}
			rows := [][]string{{"LESSON", "STEPS", "RIGHT ACCEPTED", "WRONG REFUSED"}}
			for _, lesson := range read.Lessons {
				rows = append(rows, []string{lesson.ID, strconv.Itoa(lesson.Steps), score(lesson.Right), score(lesson.Wrong)})
			}
			return errors.Join(sh.Print(shell.Table("", rows)), sh.Report(diagnostics))
		},
	}
}

func score(s lab.Score) string { return fmt.Sprintf("%d of %d", s.Agreed, s.Played) }
