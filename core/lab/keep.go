package lab

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab/internal/script"
)

// KeepOptions is a script that was played on the workspace's earlier side.
type KeepOptions struct {
	Script string `json:"script,omitempty"`
}

// Kept is a script whose steps still do what they did, once the files in Copies have been copied.
type Kept struct {
	Script string   `json:"script" conceal:"never"`
	Folder string   `json:"folder"`
	Copies []string `json:"copies" conceal:"never"` // files of the earlier side, each to go under Folder by the same name
}

// Keep stops an edit of the files from changing the steps already taken, so that applying them again is a new step.
var Keep = api.Define("lab.keep", func(w *api.Workspace, o KeepOptions) (*Kept, []api.Diagnostic) {
	kept, folder, copies := script.KeepSteps(w, o.Script)
	return &Kept{kept, folder, copies}, nil
})
