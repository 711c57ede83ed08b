package templatelint

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

// CodeUnstableFunction marks a function whose answer differs each time the controller renders the template.
const CodeUnstableFunction api.Code = "unstable-function"

// CheckProgram returns the problems that show in a Go template without running it.
func (s *Set) CheckProgram(site Site, program *gotemplate.Program) []api.Diagnostic {
	// Without a loop or a join, the order of keys is unlikely to show.
	showsOrder := !slices.ContainsFunc(program.Calls, func(call gotemplate.Call) bool { return call.Name == "sortAlpha" }) &&
		(strings.Contains(site.Text, "range") || strings.Contains(site.Text, "join") || strings.Contains(site.Text, "first"))
	for _, call := range program.Calls {
		diagnostic := api.Diagnostic{Severity: api.Warning, Code: CodeUnstableFunction}
		switch {
		case funcs.Unstable(call.Name):
			diagnostic.Message = call.Name + " gives a new value at each reconciliation, so the Application never stops changing"
			diagnostic.Hint = "Derive the value from a parameter, such as {{.name | sha256sum | trunc 8}}."
			if slices.Equal(site.Path[max(len(site.Path)-2, 0):], []any{"metadata", "name"}) {
				diagnostic.Message = call.Name + " gives a new name at each reconciliation, so the Application is deleted and created again"
			}
		case (call.Name == "keys" || call.Name == "values") && showsOrder:
			diagnostic.Message = call.Name + " gives a new order at each reconciliation, so the Application keeps changing"
			diagnostic.Hint = "Pass the list through sortAlpha, or range over the map itself, which is sorted."
		default:
			continue
		}
		diagnostic.Position = s.position(site, call.Span)
		return []api.Diagnostic{diagnostic}
	}
	return nil
}
