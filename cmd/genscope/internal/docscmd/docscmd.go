// Package docscmd is the command line of docs.
package docscmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/docs"
	"github.com/genscope/genscope/internal/spelling"
)

type command struct {
	*shell.Shell
	options                     docs.Options
	fleet, repository, template string
	output                      string
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	c := &command{Shell: sh}
	check := &cobra.Command{
		Use:   "docs PATH...",
		Short: "Run the examples in Markdown pages, and check the results that they print",
		Long: `Run every ApplicationSet, kustomization and Kubernetes object in the fences of Markdown pages, and report at the
Markdown's own lines. A PATH is a page, a folder of .md and .mdx files, or - for standard input.

A comment above a fence, such as <!-- genscope: expect -->, marks it:
  expect [part]   it is the result of the example above, or a part of that
  fails[=CODE]    it is wrong on purpose
  skip            it is not run`,
		Example: `  genscope docs README.md docs
  genscope docs --update docs/kustomize.md
  genscope docs --fleet docs/fleet.yaml --repo docs/listing.txt docs`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	flags := check.Flags()
	flags.BoolVar(&c.options.Update, "update", false, "rewrite the expected results that differ")
	flags.StringVar(&c.fleet, "fleet", "", "the `FILE` of clusters and fixtures for all pages")
	flags.StringVar(&c.repository, "repo", "", "the `FILE` that lists the repository for all pages: paths, or the output of tree")
	flags.StringVar(&c.template, "template", "", "the `FILE` with a template for generators that are shown without one")
	shell.Choice(check, &c.output, "output", "o", "what to print; table lists every example", "summary", "table", "json")
	return []*cobra.Command{check}
}

func (c *command) run(paths []string) error {
	pages, err := c.ReadKinds([]string{".md", ".mdx", ".markdown"}, paths...)
	if err != nil {
		return err
	}
	if len(pages) == 0 {
		return c.Fail(shell.CodeUnreadableFile, "there is no Markdown page in "+spelling.List(paths), "Give .md or .mdx files, or a folder that holds some.")
	}
	if c.options.Update && slices.Contains(paths, "-") {
		return errors.New("--update rewrites files, so it does not go with -")
	}
	if err := cmp.Or(c.declare(&c.options.Fleet, c.fleet), c.declare(&c.options.Repository, c.repository), c.declare(&c.options.Template, c.template)); err != nil {
		return err
	}
	result, diagnostics := shell.Run(c.Shell, docs.Check, api.NewWorkspace(api.Limits{}, pages...), c.options)
	if result == nil {
		return c.Report(diagnostics)
	}
	for _, page := range result.Updated {
		if err := rewrite(page); err != nil {
			return c.Fail(shell.CodeUnwritableOutput, err.Error(), "")
		}
	}
	reported := c.Report(diagnostics)
	return cmp.Or(c.print(result), reported)
}

func (c *command) declare(file *api.File, name string) error {
	if name == "" {
		return nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; give one file, as the site does (for --repo, the output of git ls-files)", name)
	}
	files, err := c.Read(name)
	if len(files) > 0 {
		*file = files[0]
	}
	return err
}

// rewrite changes a page that exists, and so keeps its mode and any link to it.
func rewrite(page api.File) error {
	file, err := os.OpenFile(page.Name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(page.Text); err == nil {
		err = file.Truncate(int64(len(page.Text)))
	}
	return errors.Join(err, file.Close())
}

func (c *command) print(result *docs.Result) error {
	if c.output == "json" {
		return c.PrintJSON(append([]docs.Outcome{}, result.Examples...))
	}
	rows, counts := [][]string{{"EXAMPLE", "STATUS", "RESULT"}}, map[docs.Status]int{}
	for _, e := range result.Examples {
		rows = append(rows, []string{e.String(), string(e.Status), e.Summary})
		counts[e.Status]++
	}
	var out shell.Page
	if c.output == "table" {
		out.WriteString(shell.Table("", rows) + "\n")
	}
	for _, page := range result.Updated {
		out.Line("Updated %s.", page.Name)
	}
	parts := []string{fmt.Sprintf("%d passed", counts[docs.Passed])}
	for _, each := range []struct {
		count int
		words string
	}{
		{counts[docs.Warned], "with warnings"}, {counts[docs.Failed], "failed"}, {counts[docs.Intended], "wrong on purpose"}, {counts[docs.NotRun], "not run"},
	} {
		if each.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", each.count, each.words))
		}
	}
	text := fmt.Sprintf("%s in %s: %s.", spelling.Count(len(result.Examples), "example"), spelling.Count(result.Pages, "page"), strings.Join(parts, ", "))
	if result.Compared > 0 {
		text += fmt.Sprintf(" %d of %s differed.", result.Differ, spelling.Count(result.Compared, "expected result"))
	}
	if result.Skipped > 0 {
		text += " " + spelling.Count(result.Skipped, "block") + " skipped."
	}
	out.Line("%s", text)
	return c.Print(out.String())
}
