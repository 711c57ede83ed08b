// Package shell is what every command shares: reading files, running an operation, and printing to a terminal.
//
// A command returns [ErrReported] for exit status 1. Any other error is wrong usage, and gives status 2.
package shell

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/genscope/genscope/cmd/genscope/internal/worker"
	"github.com/genscope/genscope/core/api"
)

// ErrReported says that there is no good answer, and that the reason has been printed.
var ErrReported = errors.New("the reason has been reported")

// Shell is one run of the program.
type Shell struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Relay, if set, answers each operation with a JSON response, in place of this process. Tests use it to run the
	// commands on the WebAssembly modules.
	Relay func(op string, w *api.Workspace, options any) []byte

	// Workers, if set, runs the builds. Without it they run in this process.
	Workers *worker.Pool

	contents  map[string]string
	git       *git
	base      *revision
	strict    bool
	ignored   []string
	format    string
	collected []api.Diagnostic
	zips      []string
}

// Workspace returns a workspace that holds files and follows references on the disk.
func (sh *Shell) Workspace(files ...api.File) *api.Workspace {
	w := api.NewWorkspace(api.Limits{}, files...)
	w.Mount(sh.newDisk())
	w.Before().Mount(sh.earlierDisk())
	if sh.Workers != nil {
		w.Delegate(sh.Workers.Delegate)
	}
	return w
}

// Run runs an operation. Commands call this and never op.Run.
func Run[O, R any](sh *Shell, op api.Op[O, R], w *api.Workspace, options O) (*R, []api.Diagnostic) {
	if sh.Relay == nil {
		return op.Run(w, options)
	}
	var response struct {
		Result      *R
		Diagnostics []api.Diagnostic
	}
	if err := json.Unmarshal(sh.Relay(op.Name(), w, options), &response); err != nil {
		return nil, []api.Diagnostic{{Severity: api.Error, Code: api.CodeInternalError, Message: err.Error()}}
	}
	return response.Result, response.Diagnostics
}

func (sh *Shell) earlierDisk() *disk {
	d := sh.newDisk()
	d.base = sh.base
	return d
}

// Forget makes later workspaces read the disk again, after the command has written to it.
func (sh *Shell) Forget() { clear(sh.contents) }

// Close ends the processes that the run has started.
func (sh *Shell) Close() {
	if sh.Workers != nil {
		sh.Workers.Close()
	}
	for _, reader := range cmp.Or(sh.git, &git{}).readers {
		reader.close()
	}
}

// IsFolder asks the shell's tree, in which a zip is a folder too.
func (sh *Shell) IsFolder(name string) bool {
	entry, err := sh.newDisk().Locate(filepath.ToSlash(name))
	return err == nil && entry.IsFolder
}

// IsOnDisk says whether a name is a file or folder that can be read again, and not a pipe or standard input.
func (sh *Shell) IsOnDisk(name string) bool {
	info, err := os.Stat(name)
	return err == nil && (info.IsDir() || info.Mode().IsRegular())
}
