package shell

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/genscope/genscope/cmd/genscope/internal/worker"
	"github.com/genscope/genscope/internal/spelling"
)

// AddWorkerFlags gives a command, and those below it, the caps of a build.
func (sh *Shell) AddWorkerFlags(root *cobra.Command) {
	pool := sh.Workers
	if pool == nil {
		pool = &worker.Pool{}
	}
	flags := root.PersistentFlags()
	flags.IntVar(&pool.Megabytes, "max-memory", worker.DefaultMegabytes, "stop a Kustomize, Helm or Jsonnet build that takes more `megabytes`")
	flags.DurationVar(&pool.Time, "max-time", worker.DefaultTime, "stop such a build that takes longer")
}

// IsTerminal says whether a stream is one.
func IsTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Status shows one line on a terminal, in place of the one before. An empty text takes it away.
func (sh *Shell) Status(text string) {
	const clearLine, longest = "\r\x1b[K", 76
	if IsTerminal(sh.Stderr) {
		_, _ = fmt.Fprint(sh.Stderr, clearLine+Printable(spelling.Shorten(text, longest))) // nothing depends on it
	}
}

// ShowProgress counts the builds of a run on a terminal, once it has taken a moment.
func (sh *Shell) ShowProgress() {
	if sh.Workers == nil || !IsTerminal(sh.Stderr) {
		return
	}
	start := time.Now()
	sh.Workers.Progress = func(done, total int) {
		if done == total {
			sh.Status("")
		} else if time.Since(start) > time.Second/2 {
			sh.Status(fmt.Sprintf("Rendering: %d of %d sources", done, total))
		}
	}
}
