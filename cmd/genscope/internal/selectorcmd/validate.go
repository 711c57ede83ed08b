package selectorcmd

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/selector"
)

func validateCommand(sh *shell.Shell) *cobra.Command {
	var previous []string
	command := &cobra.Command{
		Use:   "validate [--previous FILE] FILE...",
		Short: "Check labels and selectors as the API server would",
		Long: `Check names, labels, annotations and selectors as the API server would, and in its words.
It prints nothing when they are valid. A FILE may be a folder, or - for standard input.`,
		Example: `  genscope validate manifests/
  git show main:app.yaml | genscope validate --previous - app.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if slices.Contains(previous, "-") && slices.Contains(args, "-") {
				return errors.New("standard input can be only one of the two versions")
			}
			files, err := sh.Read(args...)
			if err != nil {
				return err
			}
			before, err := sh.Read(previous...)
			if err != nil {
				return err
			}
			w := sh.Workspace(files...)
			w.Before().SetFiles(before)
			_, diagnostics := shell.Run(sh, selector.Validate, w, selector.ValidateOptions{})
			return sh.Report(diagnostics)
		},
	}
	command.Flags().StringArrayVar(&previous, "previous", nil, "the `FILE` or folder that was applied before, to find changes to immutable fields")
	return command
}
