package kustomize

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/lint"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// Options says what to build.
type Options struct {
	// Dir is the folder that holds the kustomization. The default is the top of the tree.
	Dir string `json:"dir,omitempty"`
	// ShowSecrets puts the values of Secrets in the result. Without it they are masked, and YAML cannot be applied.
	ShowSecrets bool `json:"showSecrets,omitempty"`
	// SkipExternal builds without the remote files, Helm charts and plugins that Rendered does not stand in for.
	SkipExternal bool `json:"skipExternal,omitempty"`
	// Rendered maps the ID of an [External] to the file that holds its output.
	Rendered map[string]string `json:"rendered,omitempty"`
	// LoadRestrictor is LoadRestrictionsNone to let a kustomization read files outside its own folder.
	LoadRestrictor string `json:"loadRestrictor,omitempty"`
	// EnableHelm renders the helmCharts that are available: in their chartHome, or in one of Charts.
	EnableHelm bool `json:"enableHelm,omitempty"`
	// Charts are folders of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz.
	Charts []string `json:"charts,omitempty"`
	// Cache is the folder in which genscope fetch has stored remote charts, bases and files.
	Cache string `json:"cache,omitempty"`
}

// ShowsSecrets tells the engine to mask nothing in the result.
func (o Options) ShowsSecrets() bool { return o.ShowSecrets }

// Result is a built tree.
type Result struct {
	YAML       string     `json:"yaml" conceal:"never"` // with ShowSecrets, the bytes of kustomize build
	Incomplete bool       `json:"incomplete"`           // an External was left out
	Externals  []External `json:"externals"`
}

// ExternalKind says what an [External] would need.
type ExternalKind string

// The kinds of [External].
const (
	ExternalRemote ExternalKind = "remote"
	ExternalHelm   ExternalKind = "helm"
	ExternalPlugin ExternalKind = "plugin"
)

// External is a part of a tree that would have to be fetched or executed, which genscope never does.
type External struct {
	ID         string       `json:"id"` // the address, the chart's release or name, or the plugin's Kind/name
	Kind       ExternalKind `json:"kind"`
	Suppliable bool         `json:"suppliable"` // a file can stand in for it; not so for what transforms other objects
	Supplied   bool         `json:"supplied"`
	At         api.Position `json:"at"`
}

func build(w *api.Workspace, options Options) (*Result, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	result, diagnostics := finish(t)
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	return &result, diagnostics
}

// review warns where Kustomize is silent. It hides Secrets even if the result shows them.
func review(t *trace.Trace) []api.Diagnostic {
	if t.Err != nil {
		return nil
	}
	masker := mask.New(t.Build).Hiding()
	return append(lint.Check(t, masker), explainer{t, masker}.brokenReferences()...)
}

// finish reviews a build, and then prints it.
func finish(t *trace.Trace) (Result, []api.Diagnostic) {
	warnings := review(t)
	result, diagnostics := resultOf(t.Build), failure.Report(t)
	if t.Err != nil {
		return result, diagnostics
	}
	return result, append(diagnostics, warnings...)
}

// resultOf prints the objects, which is the last thing that can fail. It masks them in place.
func resultOf(b *library.Build) Result {
	result := Result{Incomplete: b.Plan.Incomplete()}
	for _, e := range b.Plan.Externals {
		result.Externals = append(result.Externals, External{e.ID, ExternalKind(e.Kind), e.Suppliable, e.Supplied, e.At})
	}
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
	plan, err := survey.New(w, survey.Options(options))
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	return trace.Run(plan), nil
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
