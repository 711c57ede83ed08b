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

// CompleteOptions is a cursor, and the settings that the generators run under.
type CompleteOptions struct {
	Settings
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"` // of the character after the cursor
}

// Completions is what can be typed at a place.
type Completions struct {
	// From is the column where the replaced text starts. It ends at the cursor.
	From  int          `json:"from"`
	Items []Completion `json:"items"`
}

// Completion is one thing to type.
type Completion struct {
	Label  string `json:"label"`  // to show, and to match against what is typed
	Insert string `json:"insert"` // to put in its place
	Detail string `json:"detail"` // a type, a signature or an example
	Kind   string `json:"kind"`   // field, value, parameter, function, keyword or label
}

func completeAt(w *api.Workspace, o CompleteOptions) (*Completions, []api.Diagnostic) {
	file, known := w.File(o.File)
	if !known && o.File != "" {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no file %q", o.File), Hint: "Name one of the request's files.",
		}}
	}
	expansion := func() *expand.Expansion { return o.expansion(w) }
	from, items := complete.At(charset.Decode(file.Content()), o.Line, o.Column, w.Limits(), expansion)
	return &Completions{from, convert(items, func(item complete.Item) Completion { return Completion(item) })}, nil
}
