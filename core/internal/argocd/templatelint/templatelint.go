// Package templatelint says what is wrong with an ApplicationSet's fields and templates, and what to change. It renders
// nothing: the renderer tells it what failed or came out oddly.
package templatelint

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Set is the ApplicationSet under review.
type Set struct {
	*render.Renderer
	workspace  *api.Workspace
	fleet      *cluster.Fleet
	generators []*generator.Node
	lines      map[string][]string // by file, once needed
}

// New reviews what a renderer has done so far. The result is good until the workspace changes.
func New(w *api.Workspace, r *render.Renderer, fleet *cluster.Fleet, generators []*generator.Node) *Set {
	return &Set{Renderer: r, workspace: w, fleet: fleet, generators: generators, lines: map[string][]string{}}
}

// checks look at the ApplicationSet as written.
var checks = []func(*Set) []api.Diagnostic{unknownOptions, ineffectiveOverrides, helmLeftovers}

// Check returns what is wrong with the fields, and a warning for each odd output. Errors from rendering are not among them.
func (s *Set) Check() []api.Diagnostic {
	diagnostics, empty := s.emptyGenerators(manifest.Path{"spec", "generators"})
	diagnostics = append(diagnostics, s.fields(slices.DeleteFunc(slices.Clone(s.Problems), func(p schema.Problem) bool {
		return slices.ContainsFunc(empty, func(entry manifest.Path) bool {
			return len(p.Path) > len(entry) && slices.Equal(entry, p.Path[:len(entry)])
		})
	}))...)
	for _, check := range checks {
		diagnostics = append(diagnostics, check(s)...)
	}
	s.EachProgram(func(site render.Site, program *gotemplate.Program) {
		diagnostics = append(diagnostics, s.checkProgram(site, program)...)
	})
	return append(diagnostics, s.describe(s.Findings())...)
}

// passingOn lists the fields that often hold another tool's braces: Helm's, Prometheus', a notification's.
var passingOn = []any{"values", "valuesObject", "parameters", "annotations", "commonAnnotations", "patches", "env", "templatePatch", "elements", "info"}

func mayPassBracesOn(s render.Site) bool {
	return slices.ContainsFunc(s.Path, func(step any) bool { return slices.Contains(passingOn, step) })
}

func (s *Set) position(site render.Site, span gotemplate.Span) api.Position {
	if site.IsKey {
		return s.Object.KeyAt(site.Path...)
	}
	if written := s.Object.Text(site.Path...); written != site.Text {
		span.Offset = strings.Index(written, site.Expression(span))
	}
	if span.Length == 0 {
		return s.Object.At(site.Path...)
	}
	return s.Object.Within(span.Offset, span.Length, site.Path...)
}

// around returns the line of a position in three parts. All are empty if the object is from no file of the workspace.
func (s *Set) around(at api.Position) (before, marked, after string) {
	if s.lines[at.File] == nil {
		file, _ := s.workspace.File(at.File)
		s.lines[at.File] = strings.Split(charset.Decode(file.Content()), "\n")
	}
	lines := s.lines[at.File]
	if at.Line < 1 || at.Line > len(lines) {
		return "", "", ""
	}
	line := []rune(lines[at.Line-1])
	if at.Column < 1 || at.EndColumn < at.Column || at.EndColumn > len(line)+1 {
		return "", "", ""
	}
	return string(line[:at.Column-1]), string(line[at.Column-1 : at.EndColumn-1]), string(line[at.EndColumn-1:])
}

// replace offers to swap old for replacement, if old is written at that position letter for letter.
func (s *Set) replace(at api.Position, old, replacement string) *api.Fix {
	_, marked, _ := s.around(at)
	if old == "" || !strings.Contains(marked, old) {
		return nil
	}
	edit := api.Edit{File: at.File, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.EndColumn}
	cut := strings.LastIndex(marked, old)
	edit.Text = marked[:cut] + replacement + marked[cut+len(old):]
	return &api.Fix{Title: "Change to " + edit.Text, Edits: []api.Edit{edit}}
}

// rewrite offers to swap an expression of a template. Within YAML's double quotes it writes Go's raw strings.
func (s *Set) rewrite(site render.Site, span gotemplate.Span, replacement string) *api.Fix {
	scalar := s.position(site, gotemplate.Span{})
	if _, written, _ := s.around(scalar); strings.HasPrefix(written, `"`) {
		replacement = strings.ReplaceAll(replacement, `"`, "`")
	}
	return s.replace(s.position(site, span), site.Expression(span), replacement)
}
