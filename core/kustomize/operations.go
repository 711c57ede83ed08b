package kustomize

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/compare"
	"github.com/genscope/genscope/core/kustomize/internal/explain"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/lint"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

func build(w *api.Workspace, options Options) (*Result, []api.Diagnostic) {
	plan, err := survey.New(w, options)
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	b := library.Run(plan, nil)
	result := resultOf(b)
	diagnostics := failure.Report(b)
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	return &result, diagnostics
}

// resultOf prints the objects, which is the last thing that can fail. It masks them in place.
func resultOf(b *library.Build) Result {
	result := Result{Incomplete: b.Plan.Incomplete(), Externals: b.Plan.Externals}
	if b.Err != nil {
		return result
	}
	if !b.Plan.Options.ShowSecrets {
		masker := mask.New(b)
		for _, object := range b.Objects.Resources() {
			masker.Object(&object.RNode)
		}
	}
	var text []byte
	text, b.Err = b.Objects.AsYaml()
	result.YAML = string(text)
	return result
}

// traced builds a tree under watch. It has no trace only if the folder does not exist.
func traced(w *api.Workspace, options Options) (*trace.Trace, []api.Diagnostic) {
	plan, err := survey.New(w, options)
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	return trace.Run(plan), nil
}

func explainTree(w *api.Workspace, options Options) (*Explanation, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	masker := mask.New(t.Build)
	generated := explain.Generated(t, masker)
	warnings := lint.Check(t, masker, generated)
	result := resultOf(t.Build)
	diagnostics = failure.Report(t.Build)
	switch {
	case t.Err == nil:
		return &Explanation{Result: result, Objects: len(t.Built), Generated: generated}, append(diagnostics, warnings...)
	case result.Incomplete && t.Plan.Refusal == nil:
		return &Explanation{Result: result}, diagnostics // its Externals say what could be supplied
	}
	return nil, diagnostics
}

func listNames(w *api.Workspace, options Options) (*Names, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	names := &Names{Names: explain.Names(t), Incomplete: t.Plan.Incomplete()}
	if resultOf(t.Build); t.Err != nil {
		names = nil
	}
	return names, failure.Report(t.Build)
}

func diff(w *api.Workspace, options DiffOptions) (*Difference, []api.Diagnostic) {
	earlier := options.Options
	earlier.Dir = cmp.Or(options.BeforeDir, options.Dir)
	before, problems := remembered(buildSide)(w.Before(), earlier)
	after, diagnostics := buildSide(w, options.Options)
	for _, d := range problems {
		if d.Severity == api.Error {
			d.Before = true
			diagnostics = append(diagnostics, d)
		}
	}
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	w.Conceal(slices.Concat(before.Credentials(), after.Credentials())...)
	difference, warnings := compare.Trees(before, after)
	return difference, append(diagnostics, warnings...)
}

// buildSide builds one side of a comparison, and leaves its objects unmasked.
func buildSide(w *api.Workspace, options Options) (*trace.Trace, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	if t.Err == nil {
		_, t.Err = t.Objects.AsYaml()
	}
	return t, failure.Report(t.Build)
}

func listOverlays(w *api.Workspace, options OverlayOptions) (*Overlays, []api.Diagnostic) {
	plan, err := survey.Empty(w, Options{Dir: options.Dir})
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	limit := 2 * w.Limits().Files // folders count too
	layers, whole := plan.Discover(plan.Dir, limit)
	if !whole {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Name the folder that holds the manifests.",
			Message: fmt.Sprintf("the tree has more than %d files and folders", limit),
		}}
	}
	listed := map[string]bool{}
	for _, layer := range layers {
		for _, name := range plan.Listed(layer) {
			listed[name] = true
		}
	}
	result := &Overlays{}
	for _, layer := range layers {
		overlay := Overlay{Dir: plan.Name(layer.Dir), File: plan.Name(layer.File.Path), Role: model.RoleOverlay}
		if layer.IsComponent() {
			overlay.Role = model.RoleComponent
		} else if listed[layer.Dir] {
			overlay.Role = model.RoleBase
		}
		result.Overlays = append(result.Overlays, overlay)
	}
	return result, nil
}

// remembered answers again without building while all that a build read is unchanged.
func remembered[R any](run func(*api.Workspace, Options) (*R, []api.Diagnostic)) func(*api.Workspace, Options) (*R, []api.Diagnostic) {
	return func(w *api.Workspace, options Options) (*R, []api.Diagnostic) {
		reply := api.Remember(w, fmt.Sprintf("%#v", options), func() (reply api.Reply[R]) {
			reply.Result, reply.Diagnostics = run(w, options)
			return reply
		})
		return reply.Result, slices.Clip(reply.Diagnostics)
	}
}
