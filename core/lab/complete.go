package lab

import (
	"github.com/genscope/genscope/core/api"
)

// CompleteOptions is a line being typed after a script.
type CompleteOptions struct {
	Script string `json:"script,omitempty"`
	Line   string `json:"line,omitempty"` // up to the cursor
}

// Completion is what the Tab key does.
type Completion struct {
	Line       string   `json:"line"` // taken as far as the candidates agree
	Candidates []string `json:"candidates"`
}

// Complete finishes the last word of a line: a verb, flag, kind, name, label or path.
var Complete = api.Define("lab.complete", func(w *api.Workspace, o CompleteOptions) (*Completion, []api.Diagnostic) {
	_, session, _ := playScript(w, Options{Script: o.Script}) // Play reports the script's own faults
	line, candidates := session.Complete(o.Line)
	return &Completion{line, candidates}, nil
})
