// Package cli joins the commands into one program, and turns their errors into exit statuses.
package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/appsetcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/checkcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/diffcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/docscmd"
	"github.com/genscope/genscope/cmd/genscope/internal/kustomizecmd"
	"github.com/genscope/genscope/cmd/genscope/internal/labcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/cmd/genscope/internal/selectorcmd"
	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
)

// Run runs one command line and returns its exit status: 0 fine, 1 no good answer, 2 wrong usage.
func Run(sh *shell.Shell, args []string) int {
	root := &cobra.Command{
		Use:   "genscope",
		Short: "See what Kubernetes generators and selectors will do, and why, before a cluster does it",
		Version: fmt.Sprintf("%s (follows Argo CD %s, Kustomize %s, Kubernetes %s)",
			api.Version, api.ArgoCDVersion, api.KustomizeVersion, api.KubernetesVersion),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("genscope {{.Version}}\n")
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(sh.Stdin)
	root.SetOut(sh.Stdout)
	root.SetErr(sh.Stderr)
	defer sh.Close()
	sh.AddReportFlags(root)
	sh.AddWorkerFlags(root)
	sh.OpenZips(args)
	root.AddCommand(slices.Concat(
		appsetcmd.Commands(sh),
		repocmd.Commands(sh),
		kustomizecmd.Commands(sh),
		selectorcmd.Commands(sh),
		labcmd.Commands(sh),
		checkcmd.Commands(sh),
		diffcmd.Commands(sh),
		docscmd.Commands(sh),
		servecmd.Commands(sh),
	)...)

	command, err := root.ExecuteC()
	if err == nil || errors.Is(err, shell.ErrReported) {
		err = errors.Join(err, sh.WriteDocument(sh.Stderr))
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, shell.ErrReported):
		return 1
	}
	_, _ = fmt.Fprintf(sh.Stderr, "genscope: %s\nRun '%s --help' for usage.\n", shell.Printable(strings.Join(strings.Fields(err.Error()), " ")), command.CommandPath())
	return 2
}
