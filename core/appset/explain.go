package appset

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/render"
)

// ExplainOptions are those of [Explain]. They pick Applications as [Options] do.
type ExplainOptions struct {
	Settings
	Filter
	Range Range `json:"range,omitzero"`
	Brief bool  `json:"brief,omitempty"` // leave out Application.YAML
}

// Explanations holds one explanation for each Application in the range.
type Explanations struct {
	Total        int           `json:"total"`
	Applications []Explanation `json:"applications"`
}

// Explanation says how an Application came to be.
type Explanation struct {
	Application  Application  `json:"application" conceal:"always"` // with its YAML
	ParameterSet ParameterSet `json:"parameterSet"`
	Skipped      []Skip       `json:"skipped,omitempty"` // the children of a merge that left its parameter set as it was
	Fields       []Field      `json:"fields"`
}

// Skip is a child of a merge that has no row for an Application.
type Skip struct {
	Generator string `json:"generator"` // an ID
	Reason    string `json:"reason"`
}

// Field is one value in an Application.
type Field struct {
	Path     string       `json:"path"` // spec.source.helm.valueFiles[0]
	Value    string       `json:"value" conceal:"Path"`
	Source   string       `json:"source"`                             // template, generator (its own template), templatePatch or controller
	Template string       `json:"template,omitempty" conceal:"value"` // the text that was rendered, if it holds an expression
	Position api.Position `json:"position"`
}

func explain(w *api.Workspace, o ExplainOptions) (*Explanations, []api.Diagnostic) {
	x := o.expansion(w)
	picked, refusal := pickApplications(x, o.Filter)
	if refusal != nil {
		return nil, refusal
	}
	result, size := &Explanations{Total: len(picked)}, newAllowance(w)
	for _, a := range within(picked, o.Range) {
		e := Explanation{Application: describeApplication(a), ParameterSet: describeRow(a.Set, a.Row, size)}
		if !o.Brief {
			e.Application.YAML = asYAML(a.Manifest)
		}
		for _, skip := range a.Row.Skips() {
			e.Skipped = append(e.Skipped, Skip{Generator: skip.Node.ID, Reason: skip.Reason})
			size.spend(cellBytes + len(skip.Reason))
		}
		fields := a.Fields()
		e.Fields = slices.Grow(e.Fields, len(fields))
		for _, field := range fields {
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

func describeField(s *expand.Set, field render.Field) Field {
	described := Field{Path: field.Path, Value: field.Value, Template: field.Expression, Position: s.FieldAt(field)}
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
