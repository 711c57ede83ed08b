// Package diffcmd is the command line of diff.
package diffcmd

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/appsetcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/repo"
)

// request is one run of the diff command.
type request struct {
	sh            *shell.Shell
	options       repo.DiffOptions
	before, after string
	base, output  string
	fleet         []string
	earlier       appset.Settings // of --repo-before
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	r := &request{sh: sh}
	command := &cobra.Command{
		Use:   "diff BEFORE AFTER | --base REV [DIR]",
		Short: "Show what a change does to the clusters, and why",
		Long: `Show which Applications and objects a change creates, changes and deletes, which workloads roll out, what the
sync then does, and the edit that began it. What cannot be compared is named.

Each side is a file, a folder, a zip, or - for standard input. BEFORE may also be the live Applications. With --base,
BEFORE is DIR at a git revision. Two Kustomize trees with nothing for Argo CD are compared object by object.`,
		Example: `  genscope diff --base origin/main .
  genscope diff --base origin/main . -o markdown --fail-on delete,prune,refused,unknown
  genscope diff old/appset.yaml appset.yaml --fleet clusters.yaml
  kubectl get applications -n argocd -o yaml | genscope diff - appsets/ --fleet clusters.yaml
  genscope diff ../base/overlays/prod overlays/prod`,
		Args: func(command *cobra.Command, arguments []string) error {
			if r.base != "" {
				return cobra.MaximumNArgs(1)(command, arguments)
			}
			return cobra.ExactArgs(2)(command, arguments)
		},
	}
	shared, flags := repocmd.AddFlags(command, false), command.Flags()
	flags.StringVar(&r.base, "base", "", "take BEFORE from this git `revision` of DIR")
	shell.Choice(command, &r.output, "output", "o", "what to print; markdown fits a pull request comment", "text", "json", "markdown")
	flags.StringSliceVar(&r.options.FailOn, "fail-on", nil, "exit 1 on any of these `gates`: "+strings.Join(repo.Gates(), ", "))
	shell.Choice(command, &r.options.Tool, "tool", "", "compare Applications, or the objects that Kustomize builds (default: by the input)", "", repo.ToolApplications, repo.ToolKustomize)
	flags.StringArrayVar(&r.fleet, "fleet", nil, "a `FILE` or folder for both sides, such as the clusters (repeatable)")
	flags.BoolVarP(&r.options.Build, "kustomize", "k", false, "build each side that is a folder, and read only the output")
	flags.Func("repo-before", "a checkout for BEFORE, as `DIR` or URL=DIR (default: as --repo, or the same place in BEFORE's tree)", func(value string) error {
		return appsetcmd.AddRepository(&r.earlier, value)
	})
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		r.before = append(arguments, ".")[0]
		if r.after = r.before; r.base == "" {
			r.after = arguments[1]
		}
		if all := slices.Concat(arguments, r.fleet); len(all)-len(slices.DeleteFunc(all, isStdin)) > 1 {
			return errors.New("only one argument can be -, since standard input is read once")
		}
		for _, gate := range r.options.FailOn {
			if !slices.Contains(repo.Gates(), gate) {
				return fmt.Errorf("--fail-on has no gate %q: use %s", gate, strings.Join(repo.Gates(), ", "))
			}
		}
		r.options.Options = shared.Options(r.after)
		return r.run()
	}
	return []*cobra.Command{command}
}

func isStdin(argument string) bool { return argument == "-" }

func (r *request) run() error {
	w, err := r.workspace()
	if err != nil {
		return err
	}
	r.sh.ShowProgress()
	comparison, diagnostics := shell.Run(r.sh, repo.Diff, w, r.options)
	switch {
	case comparison == nil:
	case comparison.Tool == repo.ToolKustomize:
		return r.compareTrees()
	case r.output == "json":
		api.FillEmpty(comparison)
		err = r.sh.PrintJSON(comparison)
	case r.output == "markdown":
		err = r.sh.Print(asMarkdown(comparison))
	default:
		err = r.sh.PrintDiff(asText(comparison))
	}
	return cmp.Or(r.sh.Report(diagnostics), err)
}

func (r *request) workspace() (*api.Workspace, error) {
	o := &r.options
	o.NoDir = !r.sh.IsFolder(r.after)
	o.Before = &repo.Earlier{
		Dir: filepath.ToSlash(r.before), NoDir: !r.sh.IsFolder(r.before), Live: isStdin(r.before), Repositories: repocmd.Repositories(r.earlier),
	}
	readBefore := r.sh.Read
	if r.base != "" {
		if err := repocmd.UseBase(r.sh, r.base, r.after, o.Options, r.fleet...); err != nil {
			return nil, err
		}
		readBefore, o.Before.UnreadSubmodules = r.sh.ReadBase, r.sh.UnreadSubmodules()
	}
	var sides [2][]api.File
	for i, read := range []func(...string) ([]api.File, error){readBefore, r.sh.Read} {
		own, other := []string{r.before, r.after}[i], []string{r.after, r.before}[i]
		files, err := read(own)
		if err != nil {
			return nil, err
		}
		sides[i] = withoutOtherSide(files, own, other)
	}
	fleet, err := r.sh.Read(r.fleet...)
	earlierFleet := fleet
	if err == nil && r.base != "" && !slices.ContainsFunc(r.fleet, func(name string) bool { return !r.sh.IsOnDisk(name) }) {
		earlierFleet, err = r.sh.ReadBase(r.fleet...)
	}
	w := r.sh.Workspace(slices.Concat(sides[1], asFleet(fleet))...)
	w.Before().SetFiles(slices.Concat(sides[0], asFleet(earlierFleet)))
	return w, err
}

// asFleet marks the files that were found in a --fleet folder as given, if they are for Argo CD, so that named roots
// do not leave them out.
func asFleet(files []api.File) []api.File {
	files = slices.Clone(files)
	for i, file := range files {
		if repo.MayConcernArgoCD(file.Text) {
			files[i].Role = api.RoleInput
		}
	}
	return files
}

// withoutOtherSide passes over the other side if that lies within this one, as a worktree may.
func withoutOtherSide(files []api.File, own, other string) []api.File {
	within := func(folder, name string) bool {
		above, unknown := filepath.Abs(folder)
		below, err := filepath.Abs(name)
		rest, unrelated := filepath.Rel(above, below)
		return cmp.Or(unknown, err, unrelated) == nil && filepath.IsLocal(rest) && rest != "."
	}
	if !within(own, other) {
		return files
	}
	return slices.DeleteFunc(files, func(file api.File) bool {
		return within(other, file.Name) || file.Name == filepath.ToSlash(filepath.Clean(other))
	})
}
