// Package appsetcmd is the command line of appset and clusters.
package appsetcmd

import (
	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command { return clusterCommands(sh) }
