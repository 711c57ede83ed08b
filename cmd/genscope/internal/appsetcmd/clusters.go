package appsetcmd

import (
	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
)

func clusterCommands(*shell.Shell) []*cobra.Command { return nil }
