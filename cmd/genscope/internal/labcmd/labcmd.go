// Package labcmd is the command line of the lab and of lessons.
package labcmd

import (
	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	return []*cobra.Command{labCommand(sh), lessonCommand(sh)}
}
