package edit

import (
	"github.com/genscope/genscope/core/api"
)

// CodeFixRefused is given when a fix cannot be made as it was offered.
const CodeFixRefused api.Code = "fix-refused"

// Files makes edits in a workspace's files. The earlier side holds those files as they were when the edits were offered.
// It makes all of the edits, or none.
var Files = api.Define("edit", editFiles)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Files} }

// Options are those of [Files].
type Options struct {
	Edits []api.Edit `json:"edits"`
}

// Result is the answer of [Files].
type Result struct {
	Files []api.File `json:"files"` // each replaces the file of its name, or is new
}

func editFiles(w *api.Workspace, o Options) (*Result, []api.Diagnostic) {
	var names []string
	byFile := map[string][]api.Edit{}
	for _, e := range o.Edits {
		if byFile[e.File] == nil {
			names = append(names, e.File)
		}
		byFile[e.File] = append(byFile[e.File], e)
	}
	result := &Result{}
	for _, name := range names {
		present, _ := w.File(name) // one that is missing is empty, and appending creates it
		earlier, _ := w.Before().File(name)
		text, err := Apply(present.Content(), earlier.Content(), byFile[name])
		if err != nil {
			return nil, []api.Diagnostic{{
				Severity: api.Error, Code: CodeFixRefused, Position: w.Start(name), Message: err.Error(),
				Hint: "Nothing was changed. Check the file again, as UTF-8, and use the fix that is offered then.",
			}}
		}
		result.Files = append(result.Files, api.File{Name: name, Text: text, Role: present.Role})
	}
	return result, nil
}
