package example

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/paste"
)

const missingFile api.Code = "missing-file"

// supplied are the diagnostics whose fix adds what an example lacks: a sample fleet, a fixture, or a tree's files.
var supplied = []api.Code{"no-clusters", "missing-fixture", missingFile}

// AddStandIns makes up what the example needs and the page does not show.
func (e *Example) AddStandIns(w *api.Workspace) {
	const rounds = 4 // what one stand-in brings may need another, as in a matrix
	for range rounds {
		call, runs := e.call()
		if !runs {
			return
		}
		_, diagnostics, _ := api.Ask[struct{}](w, call)
		var added []api.Edit
		for _, d := range diagnostics {
			if d.Fix != nil && slices.Contains(supplied, d.Code) {
				added = append(added, d.Fix.Edits...)
			}
		}
		if !e.append(added) {
			return
		}
	}
}

func (e *Example) call() (call api.Call, runs bool) {
	switch {
	case e.Tool == paste.Kustomize && !e.mayLackFiles:
		call = api.NewCall("kustomize", map[string]any{"dir": e.Dir, "skipExternal": true})
	case e.Tool == paste.ApplicationSets && e.Repository != "":
		call = api.NewCall("appset", map[string]any{"repositories": []any{map[string]any{"folder": e.Repository}}})
	case e.Tool == paste.ApplicationSets:
		call = api.NewCall("appset", map[string]any{})
	default:
		return call, false
	}
	call.Files = e.Inputs()
	return call, true
}

// append adds each text that is not there yet, and never to a file of the page's own.
func (e *Example) append(edits []api.Edit) (changed bool) {
	for _, edit := range edits {
		name := edit.File
		if own := e.find(name); own != nil && own.Block != StandIn {
			name = "sample-" + name
		}
		text := strings.TrimPrefix(edit.Text, "---\n")
		switch file := e.find(name); {
		case file == nil:
			e.Files = append(e.Files, File{File: api.File{Name: name, Text: text}, Block: StandIn})
		case !strings.Contains(file.File.Text, text):
			file.File.Text += "---\n" + text
		default:
			continue
		}
		changed = true
	}
	return changed
}
