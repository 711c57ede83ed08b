package kustomizecmd

import (
	"path"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/paste"
)

// openTree returns the disk or, for the DIR -, the files that standard input holds, and then picks their overlay.
func (c *command) openTree() (*api.Workspace, error) {
	if c.options.Dir != "-" {
		return c.Workspace(), nil
	}
	input, err := c.Read("-")
	if err != nil {
		return nil, err
	}
	pasted, diagnostics := shell.Run(c.Shell, paste.Recognise, api.NewWorkspace(api.Limits{}, input...), paste.Options{})
	if pasted == nil {
		return nil, c.Report(diagnostics)
	}
	w := api.NewWorkspace(api.Limits{})
	for _, part := range pasted.Parts {
		w.Put(part.File)
	}
	c.options.Dir = "."
	if held, _ := shell.Run(c.Shell, paste.Look, w, paste.Options{}); held != nil && !c.overlays {
		c.options.Dir = path.Dir(held.Open)
	}
	return w, nil
}
