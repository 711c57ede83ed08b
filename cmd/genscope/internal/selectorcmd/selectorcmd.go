// Package selectorcmd is the command line of select and validate.
package selectorcmd

import (
	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
)

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	return []*cobra.Command{selectCommand(sh), validateCommand(sh)}
}
