// Package kustomize builds Kustomize trees with the real library, and explains what their generators made.
//
// The library has global state, so the builds of one process take turns.
package kustomize

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

type (
	// Options says what to build.
	Options = model.Options
	// Result is a built tree.
	Result = model.Result
	// External is a part of a tree that would have to be fetched or executed.
	External = model.External
)

// Build gives what kustomize build gives, or no result. Set ShowSecrets if the YAML is to be used and not just read.
var Build = api.Define("kustomize", build)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Build} }

func build(w *api.Workspace, options Options) (*Result, []api.Diagnostic) {
	plan, err := survey.New(w, options)
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	b := library.Run(plan, nil)
	text := printed(b)
	diagnostics := failure.Report(b)
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	return &Result{YAML: text, Incomplete: plan.Incomplete(), Externals: plan.Externals}, diagnostics
}

// printed is the last step that can fail. It masks the objects in place.
func printed(b *library.Build) string {
	if b.Err != nil {
		return ""
	}
	if !b.Plan.Options.ShowSecrets {
		mask.Objects(b)
	}
	var text []byte
	text, b.Err = b.Objects.AsYaml()
	return string(text)
}
