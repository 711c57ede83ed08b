// Package templatelint says what is wrong with an ApplicationSet's fields and templates, and what to change. It renders
// nothing: the renderer tells it what failed or came out oddly.
package templatelint

import (
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Set is the ApplicationSet under review.
type Set struct {
	Workspace *api.Workspace
	Object    *manifest.Object
	Spec      map[string]any // typed
	SecretKey func(key string) (api.Position, bool)
	// ResolvesTags is set once a {{tag}} has been replaced, which shows that the older language is meant.
	ResolvesTags bool

	content string // of its file, which can change around an object that is kept
	lines   []string
}

// GoTemplate reports whether the templates are Go's.
func (s *Set) GoTemplate() bool { return s.Spec["goTemplate"] == true }

// checks look at the ApplicationSet as written.
var checks = []func(*Set) []api.Diagnostic{unknownOptions, ineffectiveOverrides, helmLeftovers}

// Check returns the problems that show without rendering.
func (s *Set) Check() (diagnostics []api.Diagnostic) {
	for _, check := range checks {
		diagnostics = append(diagnostics, check(s)...)
	}
	return diagnostics
}

// Site is a string in the ApplicationSet: the value at Path, or its last key.
type Site struct {
	Path  []any
	IsKey bool
	Text  string // as it is rendered, which a matrix may have changed from what is written
}

// EachText visits the strings and keys below a value, in a fixed order. The visitor must copy a path to keep it.
func EachText(value any, path []any, visit func(Site)) {
	switch value := value.(type) {
	case string:
		visit(Site{Path: path, Text: value})
	case []any:
		for i, item := range value {
			EachText(item, append(path, i), visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			below := append(path, key)
			visit(Site{Path: below, IsKey: true, Text: key})
			EachText(value[key], below, visit)
		}
	}
}

// generatorDepth returns the length of the path of the innermost generator entry that holds the site, or 0.
func (s Site) generatorDepth() (depth int) {
	for i := 1; i+1 < len(s.Path) && s.Path[i] == "generators"; i += 3 {
		depth = i + 2
	}
	return depth
}

// IsGeneratorValue reports whether the site is one of a generator's values.
func (s Site) IsGeneratorValue() bool {
	depth := s.generatorDepth()
	return depth > 0 && len(s.Path) == depth+3 && s.Path[depth+1] == "values" && !s.IsKey
}

// IsRendered reports whether Argo CD treats the site as a template.
func (s Site) IsRendered() bool {
	if s.generatorDepth() == 0 {
		return len(s.Path) > 1 && (s.Path[1] == "template" || s.Path[1] == "templatePatch")
	}
	return s.inSecondChild() || s.IsGeneratorValue() || len(s.Path) > 4 && s.Path[4] == "template"
}

// inSecondChild reports whether the site is within the second child of a matrix, at any level.
func (s Site) inSecondChild() bool {
	for i := 3; i+2 < len(s.Path) && s.Path[i+1] == "generators"; i += 3 {
		if s.Path[i] == "matrix" && s.Path[i+2] == 1 {
			return true
		}
	}
	return false
}

// passingOn lists the fields that often hold another tool's braces: Helm's, Prometheus', a notification's.
var passingOn = []any{"values", "valuesObject", "parameters", "annotations", "commonAnnotations", "patches", "env", "templatePatch", "elements", "info"}

func (s Site) mayPassBracesOn() bool {
	return slices.ContainsFunc(s.Path, func(step any) bool { return slices.Contains(passingOn, step) })
}

func (s Site) expression(span gotemplate.Span) string {
	return s.Text[min(span.Offset, len(s.Text)):min(span.Offset+span.Length, len(s.Text))]
}

func (s *Set) position(site Site, span gotemplate.Span) api.Position {
	if site.IsKey {
		return s.Object.KeyAt(site.Path...)
	}
	if written := s.Object.Text(site.Path...); written != site.Text {
		span.Offset = strings.Index(written, site.expression(span))
	}
	if span.Length == 0 {
		return s.Object.At(site.Path...)
	}
	return s.Object.Within(span.Offset, span.Length, site.Path...)
}

// around returns the line of a position in three parts. All are empty if the object is from no file of the workspace.
func (s *Set) around(at api.Position) (before, marked, after string) {
	if file, _ := s.Workspace.File(at.File); file.Content() != s.content {
		s.content = file.Content()
		s.lines = strings.Split(charset.Decode(s.content), "\n")
	}
	if at.Line < 1 || at.Line > len(s.lines) {
		return "", "", ""
	}
	line := []rune(s.lines[at.Line-1])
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
func (s *Set) rewrite(site Site, span gotemplate.Span, replacement string) *api.Fix {
	scalar := s.position(site, gotemplate.Span{})
	if _, written, _ := s.around(scalar); strings.HasPrefix(written, `"`) {
		replacement = strings.ReplaceAll(replacement, `"`, "`")
	}
	return s.replace(s.position(site, span), site.expression(span), replacement)
}
