// Package diffcmd is the command line of diff.
package diffcmd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/appsetcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/kustomizecmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
)

// CodeApplicationDeleted is the gate of --fail-on delete.
const CodeApplicationDeleted api.Code = "application-deleted"

// request is one run of the diff command.
type request struct {
	sh                   *shell.Shell
	before, after        side
	fleet                []string
	output, failOn, tool string
	build                bool
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	r := &request{sh: sh}
	command := &cobra.Command{
		Use:   "diff BEFORE AFTER",
		Short: "Show what a change creates, changes and deletes, and why",
		Long: `Show which Applications Argo CD creates, changes and deletes, why, and whether their deployed resources go too.

Each side is a file, a folder, a zip, or - for standard input. BEFORE may also be the live Applications.

Two folders that each have a kustomization are built. If neither output holds an ApplicationSet, their objects are compared,
with the workloads that roll out.`,
		Example: `  genscope diff old/appset.yaml appset.yaml --fleet clusters.yaml
  genscope diff ../base . --repo . -o markdown --fail-on delete
  kubectl get applications -n argocd -o yaml | genscope diff - appsets/ --fleet clusters.yaml
  genscope diff ../base/overlays/prod overlays/prod`,
		Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, arguments []string) error {
			r.before.argument, r.after.argument = arguments[0], arguments[1]
			if all := slices.Concat(arguments, r.fleet); len(all)-len(slices.DeleteFunc(all, isStdin)) > 1 {
				return errors.New("only one argument can be -, since standard input is read once")
			}
			return r.run()
		},
	}
	flags := command.Flags()
	shell.Choice(command, &r.output, "output", "o", "what to print; markdown fits a pull request comment", "text", "json", "markdown")
	shell.Choice(command, &r.failOn, "fail-on", "", "exit 1 if anything is deleted", "", "delete")
	shell.Choice(command, &r.tool, "tool", "", "compare Applications, or the objects that Kustomize builds (default: by the input)", "", "appset", "kustomize")
	flags.StringArrayVar(&r.fleet, "fleet", nil, "a `FILE` or folder for both sides, such as the clusters (repeatable)")
	flags.BoolVarP(&r.build, "kustomize", "k", false, "build each side that is a folder, and read only the output")
	flags.Func("repo-before", "a checkout for BEFORE, as `DIR` or URL=DIR (default: as --repo, or the same place in BEFORE's tree)", func(value string) error {
		return appsetcmd.AddRepository(&r.before.settings, value)
	})
	appsetcmd.AddSettingsFlags(command, &r.after.settings)
	return []*cobra.Command{command}
}

func isStdin(argument string) bool { return argument == "-" }

func (r *request) run() error {
	isPlainKustomize, err := r.load()
	if err != nil {
		return err
	}
	if isPlainKustomize {
		return kustomizecmd.Diff(r.sh, r.before.argument, r.after.argument, r.output, r.failOn != "")
	}
	fleet, err := r.sh.Read(r.fleet...)
	if err != nil {
		return err
	}
	diagnostics := r.placeRepositories()
	w := r.sh.Workspace(slices.Concat(r.after.files, fleet)...)
	w.Before().SetFiles(slices.Concat(r.before.files, fleet))
	comparison, found := shell.Run(r.sh, appset.Diff, w, appset.DiffOptions{
		Settings: r.after.settings,
		Before:   &appset.EarlierInputs{Repositories: r.before.settings.Repositories, Kustomize: r.before.settings.Kustomize},
	})
	diagnostics = append(found, diagnostics...)
	if comparison == nil {
		return r.sh.Report(diagnostics)
	}
	if r.failOn != "" && comparison.Deleted > 0 {
		diagnostics = append(diagnostics, gate(comparison))
	}
	err = r.print(comparison)
	return cmp.Or(r.sh.Report(diagnostics), err)
}

func (r *request) print(comparison *appset.Comparison) error {
	switch r.output {
	case "json":
		// As the API gives them: a script can loop over a list without testing it for null.
		comparison.Failed, comparison.Unknown = append([]string{}, comparison.Failed...), append([]string{}, comparison.Unknown...)
		return r.sh.PrintJSON(comparison)
	case "markdown":
		return r.sh.Print(asMarkdown(comparison))
	}
	return r.sh.Print(asText(comparison))
}

// gate points at the cause of the first deletion, so that a pull request is annotated there.
func gate(comparison *appset.Comparison) api.Diagnostic {
	const named = 5
	deletions := comparison.Changes[:comparison.Deleted] // they come first
	var names []string
	for _, change := range deletions[:min(len(deletions), named)] {
		names = append(names, change.Name)
	}
	message := "the change deletes " + strings.Join(names, ", ")
	if len(deletions) > named {
		message += fmt.Sprintf(" and %d more", len(deletions)-named)
	}
	return api.Diagnostic{
		Severity: api.Error, Code: CodeApplicationDeleted, Position: deletions[0].Position, Message: message,
		Hint: deletions[0].Cause + ". If that is meant, run without --fail-on delete.",
	}
}
