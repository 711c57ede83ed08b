package appset

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/complete"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/charset"
)

// Complete says what can be typed at a place: fields, parameters, template functions, and the fleet's labels. The text
// there need not parse.
var Complete = api.Define("appset.complete", completeAt)

func completeOperations() []api.Operation { return []api.Operation{Complete} }

// CompleteOptions is a cursor, and the settings that the generators run under.
type CompleteOptions struct {
	expand.Settings
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"` // of the character after the cursor
}

// The result of [Complete].
type (
	Completions = complete.Completions
	Completion  = complete.Completion
)

func completeAt(w *api.Workspace, o CompleteOptions) (*Completions, []api.Diagnostic) {
	file, known := w.File(o.File)
	if !known && o.File != "" {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no file %q", o.File), Hint: "Name one of the request's files.",
		}}
	}
	expansion := func() *expand.Expansion { return expand.Of(w, o.Settings) }
	result := complete.At(charset.Decode(file.Content()), o.Line, o.Column, w.Limits(), expansion)
	return &result, nil
}
