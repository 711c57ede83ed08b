// Package kustomizecmd is the command line of kustomize.
package kustomizecmd

import (
	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/kustomize"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	return []*cobra.Command{{
		Use:   "kustomize [DIR]",
		Short: "Build a kustomization, or explain its ConfigMaps and Secrets",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options := kustomize.Options{ShowSecrets: true}
			if len(args) > 0 {
				options.Dir = args[0]
			}
			result, diagnostics := shell.Run(sh, kustomize.Build, sh.Workspace(), options)
			if result != nil {
				if err := sh.Print(result.YAML); err != nil {
					return err
				}
			}
			return sh.Report(diagnostics)
		},
	}}
}
