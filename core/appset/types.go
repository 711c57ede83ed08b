package appset

import (
	"github.com/genscope/genscope/core/appset/internal/view"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

// What every operation is told about Argo CD, and about the part of a list that is wanted.
type (
	Settings   = expand.Settings
	Repository = expand.Repository
	Range      = view.Range
	Filter     = view.Filter
)

// The options and result of [Expand].
type (
	Options     = view.Options
	Result      = view.Result
	Setting     = view.Setting
	Needs       = expand.Needs
	Set         = view.Set
	Generator   = view.Generator
	Step        = view.Step
	Application = view.Application
	Path        = view.Path
)

// The options and result of [Match].
type (
	MatchOptions = view.MatchOptions
	MatchTable   = view.MatchTable
	Requirement  = view.Requirement
	ClusterMatch = view.ClusterMatch
	Cell         = view.Cell
)

// The options and result of [Coverage].
type (
	CoverageOptions = view.CoverageOptions
	CoverageTable   = view.CoverageTable
	ClusterCoverage = view.ClusterCoverage
	Delivery        = view.Delivery
)

// The options and result of [Parameters].
type (
	ParametersOptions = view.ParametersOptions
	ParameterTable    = view.ParameterTable
	ParameterSet      = view.ParameterSet
	Origin            = view.Origin
	Parameter         = view.Parameter
	Override          = view.Override
)

// The options and result of [Explain].
type (
	ExplainOptions = view.ExplainOptions
	Explanations   = view.Explanations
	Explanation    = view.Explanation
	Skip           = view.Skip
	Field          = view.Field
)

// The options and result of [Names].
type (
	NamesOptions = view.NamesOptions
	NameTable    = view.NameTable
	Name         = view.Name
	Piece        = view.Piece
)
