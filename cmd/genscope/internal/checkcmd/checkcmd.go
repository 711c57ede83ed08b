// Package checkcmd is the command line of check.
package checkcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/internal/spelling"
)

type request struct {
	sh        *shell.Shell
	flags     *repocmd.Flags
	base      string
	fix, diff bool
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	r := &request{sh: sh}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find the silent mistakes in a repository, and mend the safe ones",
		Long: `Render every Application, build the overlays that none uses, and judge the objects: ApplicationSets, Kustomize,
selectors and what the API server would refuse. Each problem is reported once, at the line that causes it.

Each folder is checked as a repository, and the files together. The exit status is 1 after an error, and with --strict
after a warning too. With --format json or sarif, the problems go to stdout.`,
		Example: `  genscope check .
  genscope check --base origin/main --strict .
  genscope check --diff .
  genscope check --fix .
  genscope check --format sarif . > genscope.sarif`,
		RunE: func(_ *cobra.Command, arguments []string) error { return r.run(arguments) },
	}
	r.flags = repocmd.AddFlags(command, true)
	command.Flags().StringVar(&r.base, "base", "", "report only the problems that this git `REVISION` does not have")
	command.Flags().BoolVar(&r.fix, "fix", false, "apply the safe fixes, and report what is left")
	command.Flags().BoolVar(&r.diff, "diff", false, "print what --fix would change, and change nothing")
	return []*cobra.Command{command}
}

// target is a folder, or the files that were named.
type target struct {
	paths []string
	dir   string
}

func (r *request) targets(arguments []string) (targets []target) {
	var files []string
	for _, argument := range arguments {
		if r.sh.IsFolder(argument) {
			targets = append(targets, target{[]string{argument}, argument})
		} else {
			files = append(files, argument)
		}
	}
	switch {
	case len(arguments) == 0:
		return []target{{[]string{"."}, "."}}
	case len(targets) == 1 && slices.Contains(files, "-"): // such as a fleet, piped in
		return []target{{arguments, targets[0].dir}}
	case files != nil:
		targets = append(targets, target{files, "."})
	}
	return targets
}

func (r *request) run(arguments []string) error {
	if r.diff && r.sh.WritesDocument() {
		return errors.New("--diff goes with --format text or github")
	}
	r.sh.ShowProgress()
	var failure error
	var summaries strings.Builder
	for _, t := range r.targets(arguments) {
		summary, err := r.check(t)
		summaries.WriteString(summary)
		if failure = cmp.Or(failure, err); err != nil && !errors.Is(err, shell.ErrReported) {
			return err
		}
	}
	if r.sh.WritesDocument() {
		_, _ = io.WriteString(r.sh.Stderr, summaries.String()) // there is nowhere left to report a failure
		return cmp.Or(r.sh.WriteDocument(r.sh.Stdout), failure)
	}
	return cmp.Or(r.sh.Print(summaries.String()), failure)
}

// outcome is what checking one draft of a target gives.
type outcome struct {
	edit.Draft
	coverage    *repo.Coverage
	diagnostics []api.Diagnostic
}

func (r *request) check(t target) (summary string, err error) {
	files, err := r.sh.Read(t.paths...)
	if err != nil {
		return "", err
	}
	options := repo.CheckOptions{Options: r.flags.Options(t.dir), OnlyNew: r.base != ""}
	var earlier []api.File
	if options.OnlyNew {
		if earlier, err = r.useBase(t, options.Options, files); err != nil {
			return "", err
		}
	}
	w := r.sh.Workspace(files...)
	w.Before().SetFiles(earlier)
	checkDraft := func(draft edit.Draft) outcome {
		w.Mount(draft)
		for _, file := range files {
			if text, err := draft.Read(file.Name); err == nil && draft.Fixes > 0 {
				w.Put(api.File{Name: file.Name, Text: text, Role: file.Role})
			}
		}
		coverage, diagnostics := shell.Run(r.sh, repo.Check, w, options)
		return outcome{draft, coverage, slices.DeleteFunc(diagnostics, r.sh.Ignores)}
	}
	found := checkDraft(edit.Draft{Tree: r.sh.Workspace().Tree()})
	if !r.fix && !r.diff {
		return describe(found), r.report(found.diagnostics)
	}
	fixed := mend(found, t, checkDraft)
	if r.diff {
		var page shell.Page
		page.Block("", fixed.Diff())
		return page.String() + describe(found), r.report(found.diagnostics)
	}
	if err := write(fixed.Draft); err != nil {
		return "", r.sh.Fail(edit.CodeFixRefused, err.Error(), "Check the files again.")
	}
	summary = fmt.Sprintf("Fixed %s in %s.\n", spelling.Count(fixed.Fixes, "problem"), spelling.Count(len(fixed.Changes), "file"))
	return summary + describe(fixed), r.report(fixed.diagnostics)
}

// mend applies safe fixes round after round, since one may overlap or hide another. It changes only what was named.
func mend(found outcome, t target, check func(edit.Draft) outcome) outcome {
	const rounds = 20
	isOurs := func(absolute string) bool {
		info, err := os.Stat(absolute) // a file in a zip is not there
		return err == nil && info.Mode().IsRegular() && !strings.Contains(absolute, "/.git/") && slices.ContainsFunc(t.paths, func(name string) bool {
			named, err := found.Locate(name)
			return err == nil && strings.HasPrefix(absolute+"/", strings.TrimSuffix(named.Name, "/")+"/")
		})
	}
	for range rounds {
		next := found.WithSafeFixes(found.diagnostics, isOurs)
		if next.Fixes == found.Fixes {
			break
		}
		found = check(next)
	}
	return found
}

// write changes no file unless all are still as they were read.
func write(draft edit.Draft) error {
	for name, change := range draft.Changes {
		if now, err := os.ReadFile(name); err != nil || string(now) != change.Before {
			return fmt.Errorf("%s: %w", draft.Name(name), cmp.Or(err, edit.ErrChanged))
		}
	}
	var failures []error
	for _, name := range slices.Sorted(maps.Keys(draft.Changes)) {
		failures = append(failures, os.WriteFile(name, []byte(draft.Changes[name].After), 0)) // it exists, and keeps its mode
	}
	return errors.Join(failures...)
}

func (r *request) report(diagnostics []api.Diagnostic) error {
	diagnostics = slices.Clone(diagnostics)
	for i, d := range diagnostics {
		if d.Fix != nil && !r.sh.WritesDocument() {
			lead := map[bool]string{true: "Safe fix: ", false: "Possible fix, not applied by --fix: "}[d.Fix.Safe]
			if d.Snippet == "" {
				diagnostics[i].Hint = strings.TrimSpace(d.Hint + "\n" + lead + d.Fix.Title)
			}
		}
	}
	return r.sh.Report(diagnostics)
}

func describe(o outcome) string {
	c := o.coverage
	if c == nil {
		return ""
	}
	counts, safe := map[api.Severity]int{}, 0
	for _, d := range o.diagnostics {
		if counts[d.Severity]++; d.Fix != nil && d.Fix.Safe && d.File != shell.StdinName {
			safe++
		}
	}
	text := "Checked " + cmp.Or(counted(c.Sets, "ApplicationSet", c.Applications, "Application", c.Overlays, "overlay", c.Files, "file"), "nothing") +
		", with " + spelling.Count(c.Objects, "object") + ": " + cmp.Or(counted(counts[api.Error], "error", counts[api.Warning], "warning"), "no problems") + ".\n"
	if lacking := counted(c.NotRendered, "Application", c.Incomplete, "overlay"); lacking != "" {
		text += "Not fully checked, because something is not available: " + lacking + ".\n"
	}
	if c.Preexisting > 0 {
		text += "Not listed: " + spelling.Count(c.Preexisting, "problem") + " that the base has too.\n"
	}
	if c.Ignored > 0 {
		text += "Not listed: " + spelling.Count(c.Ignored, "problem") + " that the settings ignore.\n"
	}
	if safe > 0 {
		text += fmt.Sprintf("genscope check --fix mends %d.\n", safe)
	}
	return text
}

// counted lists those of some counts, each followed by its noun, that are not zero.
func counted(pairs ...any) string {
	var parts []string
	for pair := range slices.Chunk(pairs, 2) {
		if count := pair[0].(int); count > 0 {
			parts = append(parts, spelling.Count(count, pair[1].(string)))
		}
	}
	return spelling.List(parts)
}

// useBase returns the files of a target at the base. A pipe is on both sides.
func (r *request) useBase(t target, options repo.Options, files []api.File) ([]api.File, error) {
	if err := repocmd.UseBase(r.sh, r.base, t.dir, options); err != nil {
		return nil, err
	}
	earlier, err := r.sh.ReadBase(slices.DeleteFunc(slices.Clone(t.paths), func(name string) bool { return !r.sh.IsOnDisk(name) })...)
	return append(earlier, slices.DeleteFunc(slices.Clone(files), func(file api.File) bool { return r.sh.IsOnDisk(file.Name) })...), err
}
