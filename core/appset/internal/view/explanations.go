package view

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

// ParametersOptions are those of the appset.parameters operation.
type ParametersOptions struct {
	expand.Settings
	Set       string `json:"set,omitempty"`       // an ID; by default every ApplicationSet
	Generator string `json:"generator,omitempty"` // an ID; by default those at the top, whose rows make Applications
	Dropped   bool   `json:"dropped,omitempty"`   // only the dropped rows, and by default those at any depth
	Range     Range  `json:"range,omitzero"`      // of the rows
	YAML      bool   `json:"yaml,omitempty"`      // fill in ParameterSet.YAML
}

// ParameterTable lists the rows of generators, dropped ones too.
type ParameterTable struct {
	Total int            `json:"total"`
	Rows  []ParameterSet `json:"rows"` // those in the range
}

// ParameterSet is one row of a generator.
type ParameterSet struct {
	Origin
	Set        string      `json:"set"`
	Dropped    string      `json:"dropped,omitempty"` // why it makes no Application
	Parts      []Origin    `json:"parts,omitempty"`   // for a matrix or merge: the rows of the innermost children in it
	Parameters []Parameter `json:"parameters"`        // by name
	YAML       string      `json:"yaml,omitempty" conceal:"value"`
}

// Origin names a row of a generator.
type Origin struct {
	Generator string       `json:"generator"` // an ID
	Label     string       `json:"label"`     // prod-eu, apps/web, prod-eu × apps/web
	Position  api.Position `json:"position"`  // of the Secret, list element or file, or else of the generator
}

// Parameter is one value in a parameter set. Maps are opened, and a list is one value.
type Parameter struct {
	Name       string `json:"name"`                 // metadata.labels.env
	Expression string `json:"expression,omitempty"` // what a template writes to get it; empty if it cannot
	Value      string `json:"value" conceal:"Name"` // a string as it is, and anything else as JSON, cut if very long
	Type       string `json:"type"`                 // string, number, boolean, null, list or map

	// For a matrix or merge:
	From      string     `json:"from,omitempty"`                     // the ID of the child that supplied the value
	Leaked    bool       `json:"leaked,omitempty"`                   // a merge meant it for another row, which shares this map
	Overrides []Override `json:"overrides,omitempty" conceal:"Name"` // other values that it won over
}

// Override is a value that lost to another child's.
type Override struct {
	Generator string `json:"generator"`
	Value     string `json:"value" conceal:"value"`
}

// ExplainOptions are those of the appset.explain operation. They pick Applications as [Options] do.
type ExplainOptions struct {
	expand.Settings
	Filter
	Range Range `json:"range,omitzero"`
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
