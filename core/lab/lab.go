// Package lab runs kubectl commands on a small simulated cluster, and says what its controllers did and why. It also
// reads and judges lessons.
//
// A run always starts from an empty cluster, so the script is the whole state: a step is undone by leaving it out.
package lab

import "github.com/genscope/genscope/core/api"

// Play runs a script.
var Play = api.Define("lab", func(w *api.Workspace, o Options) (*Result, []api.Diagnostic) {
	result, _, diagnostics := playScript(w, o)
	return result, diagnostics
})

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return []api.Operation{Play, Complete, Keep, ReadLessons, CheckLessons, Judge}
}
