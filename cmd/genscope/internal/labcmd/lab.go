package labcmd

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

func labCommand(sh *shell.Shell) *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "lab SCRIPT",
		Short: "Run kubectl commands on a small simulated cluster, and see what its controllers do",
		Long: `Run kubectl commands on a small simulated cluster, and see what its controllers do and why.

SCRIPT has one command a line: apply, get, describe, run, create, expose, set image, label, taint, cordon, delete, scale
or rollout. Its paths are relative to it, and @pod(SELECTOR) stands for the name of one Pod that matches.
It goes on after a failed step, and then exits with 1.
With -o json, each step has the cluster's state, which holds the values that Pods took from Secrets.`,
		Example: `  genscope lab quarantine.sh
  genscope lab -o json quarantine.sh | jq '.[-1].state.endpoints'
  echo 'kubectl apply -k overlays/prod' | genscope lab -`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := sh.Read(args...)
			if err != nil {
				return err
			}
			if len(files) != 1 || files[0].Role != api.RoleInput {
				return errors.New("SCRIPT must be a file, not a folder")
			}
			asJSON := output == "json"
			result, diagnostics := shell.Run(sh, lab.Play, sh.Workspace(files...), lab.Options{File: files[0].Name, States: asJSON, RevealSecrets: asJSON})
			switch {
			case result == nil:
			case asJSON:
				err = sh.PrintJSON(append([]lab.Step{}, result.Steps...))
			default:
				err = sh.Print(transcript(result.Steps))
			}
			return errors.Join(err, sh.Report(diagnostics))
		},
	}
	shell.Choice(command, &output, "output", "o", "how to print the steps", "text", "json")
	return command
}

func transcript(steps []lab.Step) string {
	blocks := make([]string, len(steps))
	for i, step := range steps {
		block := []string{lines("$ ", step.Command), lines("", step.Output), lines("", step.Error)}
		for _, event := range step.Events {
			block = append(block, lines("  # ", event.Actor+" "+event.Action), lines("  #   ", event.Reason))
		}
		blocks[i] = strings.Join(block, "")
	}
	return strings.Join(blocks, "\n")
}

func lines(margin, text string) string {
	var printed strings.Builder
	for line := range strings.Lines(text) {
		printed.WriteString(strings.TrimRight(margin+shell.Printable(strings.TrimSuffix(line, "\n")), " ") + "\n")
	}
	return printed.String()
}
