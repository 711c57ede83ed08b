// Package reposerver renders an Application's sources as Argo CD's repo-server does. It reads directories itself, and
// asks for Kustomize, Helm and Jsonnet, which may be in another module or process.
package reposerver

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// CodeSourceFailed is given for a source that Argo CD cannot render, when no tool has a code of its own for it.
const CodeSourceFailed api.Code = "source-failed"

// The tools that render a source.
const (
	Directory = "directory"
	Kustomize = "kustomize"
	Helm      = "helm"
	Plugin    = "plugin"
)

// Server is the repo-server of one Argo CD.
type Server struct {
	Workspace    *api.Workspace
	Setup        source.Setup
	BuildOptions string
	Setting      func(key string) string // of argocd-cm
	// Checkout returns the folder that is a repository as it stands, or "".
	Checkout func(url string) string
	// Rendered holds the files of plugins' output, by an Application's name or a Kustomize plugin's Kind/name.
	Rendered map[string]string
	Folders  *Folders
}

// Request is an Application as the repo-server is told of it.
type Request struct {
	Name      string
	Qualified string // with its namespace in front, if that is not Argo CD's own
	Manifest  map[string]any
	At        func(path ...any) api.Position
}

// Source is one source of an Application, and what became of it.
type Source struct {
	Field                      manifest.Path
	Tool                       string // "" until its files are available, and for one that is only a ref
	URL, Revision, Path, Chart string
	Root, Folder               string // of its repository, and of itself

	Needs       []source.Need
	Unavailable string // the tool that it needs and that this program does not have
	Diagnostics []api.Diagnostic
	Outputs     []*source.Output

	request Request
	spec    map[string]any
	files   []string // that it reads outside its folder, or of a directory within it
	jsonnet []string
	calls   []api.Call
	isDone  bool
	inputs  *Inputs
}

// Kustomization returns the build that renders the source, or nil if Kustomize does not.
func (s *Source) Kustomization() (build *source.Kustomize) {
	if s.Tool == Kustomize && len(s.calls) > 0 {
		_ = json.Unmarshal(s.calls[0].Options, &build) // it was made from one
	}
	return build
}

// Failed says whether Argo CD could not render the source either.
func (s *Source) Failed() bool { return api.HasErrors(s.Diagnostics) }

// Unmet returns the first thing that the source needs and that is not available, or nil.
func (s *Source) Unmet() *source.Need { return (&source.Output{Needs: s.Needs}).Unmet() }

// At returns where a field of the source is written.
func (s *Source) At(path ...any) api.Position { return s.request.At(s.Field.Then(path...)...) }

func (s *Source) fail(message, hint string, path ...any) {
	s.Diagnostics = append(s.Diagnostics, api.Diagnostic{
		Severity: api.Error, Code: CodeSourceFailed, Message: message, Hint: hint, Position: s.At(path...),
	})
}

func (s *Source) canRun() bool { return !s.Failed() && s.Unmet() == nil && s.Unavailable == "" }

// Render renders sources side by side. One that is pending in another module stays without output.
func (server *Server) Render(sources []*Source) { RenderBoth(server, server, nil, sources) }

// RenderBoth is [Server.Render] for the sources of both sides of a comparison.
func RenderBoth(before, after *Server, earlier, later []*Source) {
	var calls []api.Call
	var askers []*Source
	for i, s := range slices.Concat(earlier, later) {
		if s.isDone || !s.canRun() {
			continue
		}
		server := after
		if i < len(earlier) {
			server = before
		}
		if s.isDone = true; s.Tool == Directory || s.Tool == Plugin {
			server.readFiles(s)
		}
		for _, call := range s.calls {
			call.Before = i < len(earlier)
			calls, askers = append(calls, call), append(askers, s)
		}
	}
	for i, reply := range api.AskAll[source.Output](after.Workspace, calls) {
		if d := reply.Diagnostics; len(d) == 1 && d[0].Code == api.CodeBadRequest && strings.Contains(d[0].Message, calls[i].Op) {
			askers[i].Unavailable, _, _ = strings.Cut(calls[i].Op, ".") // no module has it
		} else {
			askers[i].take(reply.Result, reply.Diagnostics)
		}
	}
}

func (s *Source) take(output *source.Output, diagnostics []api.Diagnostic) {
	for _, d := range diagnostics {
		if d.File == "" {
			d.Position = s.At()
		}
		s.Diagnostics = append(s.Diagnostics, d)
	}
	if output != nil {
		s.Outputs, s.Needs = append(s.Outputs, output), append(s.Needs, output.Needs...)
	}
}
