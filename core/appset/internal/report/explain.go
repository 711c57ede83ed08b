package report

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/view"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/render"
)

// Explain is the appset.explain operation.
func Explain(w *api.Workspace, o view.ExplainOptions) (*view.Explanations, []api.Diagnostic) {
	x := expand.Of(w, o.Settings)
	picked, refusal := pickApplications(x, o.Filter)
	if refusal != nil {
		return nil, refusal
	}
	result, size := &view.Explanations{Total: len(picked)}, newAllowance(w)
	for _, a := range within(picked, o.Range) {
		e := view.Explanation{Application: describeApplication(a), ParameterSet: describeRow(a.Set, a.Row, size)}
		e.Application.YAML = asYAML(a.Manifest)
		for _, skip := range a.Row.Skips() {
			e.Skipped = append(e.Skipped, view.Skip{Generator: skip.Node.ID, Reason: skip.Reason})
			size.spend(cellBytes + len(skip.Reason))
		}
		for _, field := range a.Fields() {
			e.Fields = append(e.Fields, describeField(a.Set, field))
			size.spend(2*cellBytes + len(field.Path) + len(field.Value) + len(field.Expression))
		}
		if !size.spend(len(e.Application.YAML)) {
			return nil, size.refusal()
		}
		result.Applications = append(result.Applications, e)
	}
	return result, failures(x)
}

func describeField(s *expand.Set, field render.Field) view.Field {
	described := view.Field{Path: field.Path, Value: field.Value, Template: field.Expression, Position: s.FieldAt(field)}
	switch {
	case field.Source == nil:
		described.Source = "controller"
	case field.Patched:
		described.Source = "templatePatch"
	case field.Source[1] == "generators":
		described.Source = "generator"
	default:
		described.Source = "template"
	}
	return described
}
