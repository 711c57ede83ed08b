// Package kustomizecmd is the command line of kustomize.
package kustomizecmd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

type command struct {
	*shell.Shell
	options           kustomize.Options
	explain, overlays bool
	output            string
	tree              *api.Workspace
	rendered          []string
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	c := &command{Shell: sh}
	build := &cobra.Command{
		Use:   "kustomize [DIR]",
		Short: "Build a kustomization, or explain its ConfigMaps and Secrets",
		Long: `Build the kustomization in DIR, and print the same bytes as kustomize build.
It warns where Kustomize is silent.
With --explain, say instead where each generated key came from, why each name has
its suffix and what refers to it.

With - for DIR, read the files from standard input, each after a comment that
names it, such as "# app.env".

Remote bases and charts are never fetched, and plugins never run: skip them,
supply their output, or give the charts with --enable-helm --charts DIR.`,
		Example: `  genscope kustomize overlays/prod
  genscope kustomize --explain overlays/prod
  genscope kustomize --overlays .
  genscope kustomize --rendered redis=redis.yaml --skip-external overlays/prod`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              c.run,
	}
	flags := build.Flags()
	flags.BoolVar(&c.explain, "explain", false, "explain keys, suffixes and references")
	flags.BoolVar(&c.overlays, "overlays", false, "build every overlay below DIR, and list their generated names")
	flags.BoolVar(&c.options.ShowSecrets, "show-secrets", false, "do not mask the values of Secrets in an explanation")
	flags.BoolVar(&c.options.SkipExternal, "skip-external", false, "build without remote files, Helm charts and plugins")
	shell.Choice(build, &c.options.LoadRestrictor, "load-restrictor", "", "whether a kustomization may read files outside its folder", "LoadRestrictionsRootOnly", "LoadRestrictionsNone")
	flags.BoolVar(&c.options.EnableHelm, "enable-helm", false, "render the helmCharts that are available")
	flags.StringArrayVar(&c.options.Charts, "charts", nil, "a `DIR` of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz (repeatable)")
	flags.StringVar(&c.options.Cache, "cache", "", "also read what genscope fetch has stored in this `DIR`")
	flags.StringArrayVar(&c.rendered, "rendered", nil, "use a file as the output of an external part, as `ID=FILE` (repeatable)")
	shell.Choice(build, &c.output, "output", "o", "the format of --explain and --overlays", "text", "json")
	build.MarkFlagsMutuallyExclusive("explain", "overlays")
	return []*cobra.Command{build}
}

func (c *command) run(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		c.options.Dir = args[0]
	}
	c.options.Rendered = map[string]string{}
	for _, given := range c.rendered {
		cut := strings.LastIndexByte(given, '=') // an address can hold ?ref=v1
		if cut < 1 || cut == len(given)-1 {
			return fmt.Errorf("--rendered wants ID=FILE, and got %q", given)
		}
		c.options.Rendered[given[:cut]] = given[cut+1:]
	}
	var err error
	if c.tree, err = c.openTree(); err != nil {
		return err
	}
	switch {
	case c.explain:
		return c.printExplanation()
	case c.overlays:
		return c.printOverlays()
	case cmd.Flags().Changed("output"):
		return errors.New("--output is for --explain and --overlays: a build is always YAML")
	}
	c.options.ShowSecrets = true
	result, diagnostics := shell.Run(c.Shell, kustomize.Build, c.tree, c.options)
	if result != nil {
		if err := c.PrintExact(result.YAML); err != nil {
			return err
		}
	}
	return c.Report(diagnostics)
}

func (c *command) printExplanation() error {
	explanation, diagnostics := shell.Run(c.Shell, kustomize.Explain, c.tree, c.options)
	if api.HasErrors(diagnostics) {
		return c.Report(diagnostics)
	}
	return finish(c.Shell, c.output, explanation, func() string { return explanationText(explanation) }, diagnostics)
}

// finish prints a result as JSON or as text, and then its diagnostics.
func finish(sh *shell.Shell, format string, result any, text func() string, diagnostics []api.Diagnostic) (err error) {
	if format == "json" {
		err = sh.PrintJSON(result)
	} else {
		err = sh.Print(text())
	}
	if err != nil {
		return err
	}
	return sh.Report(diagnostics)
}
