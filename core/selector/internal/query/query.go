// Package query reads a selector that the user typed, which is in no file, and points into its text.
package query

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeBadSelector is given for a label selector that cannot be read.
const CodeBadSelector api.Code = "bad-selector"

// Comparing selectors takes time in proportion to the product of these.
const (
	maxBytes        = 64 << 10
	maxRequirements = 200
)

// Form is a way to write a selector.
type Form string

// The forms.
const (
	String        Form = "string"        // env=prod,tier in (web,api)
	LabelSelector Form = "labelSelector" // matchLabels and matchExpressions
	Map           Form = "map"           // a Service's
	NodeTerms     Form = "nodeSelectorTerms"
)

// Source is text from an option. Name stands for it in positions.
type Source struct{ Name, Text string }

// Query is a selector and the text that it came from.
type Query struct {
	Source
	Selector match.Selector
	Terms    scheduling.NodeTerms // in place of Selector, for nodeSelectorTerms that no one selector can express
	Form     Form

	fieldAt func(field []any) api.Position // for the YAML forms
}

// Read reads a -l string or, if allowYAML is set and the text looks like it, either YAML form. On failure it returns nil.
func Read(w *api.Workspace, source Source, allowYAML bool) (q *Query, diagnostics []api.Diagnostic) {
	switch {
	case len(source.Text) > maxBytes:
		return nil, source.tooLarge(len(source.Text), "bytes", maxBytes)
	case allowYAML && looksLikeYAML(source.Text):
		q, diagnostics = readYAML(w, source)
	default:
		q, diagnostics = readString(source)
	}
	if q != nil && q.requirements() > maxRequirements {
		return nil, source.tooLarge(q.requirements(), "requirements", maxRequirements)
	}
	return q, diagnostics
}

func readString(source Source) (*Query, []api.Diagnostic) {
	selector, err := match.Parse(source.Text)
	if err == nil {
		return &Query{Source: source, Selector: selector, Form: String}, nil
	}
	d := source.failure(CodeBadSelector, err.Message, err.Hint, source.span(err.Start, err.End))
	if len(err.Alternatives) > 0 {
		if d.Snippet = err.Alternatives.Generators(); d.Snippet != "" {
			d.Hint += " In an ApplicationSet, each is a cluster generator:"
		}
	}
	return nil, []api.Diagnostic{source.suggest(d, err.Suggestion)}
}

// Matches reports whether an object with that name and those labels is selected.
func (q *Query) Matches(name string, labels map[string]string) bool {
	if q.Terms == nil {
		return q.Selector.Matches(labels)
	}
	matched, _ := q.Terms.Explain(name, labels)
	return matched
}

// At returns where a requirement is written.
func (q *Query) At(requirement int) api.Position {
	r := q.Selector[requirement]
	if q.Form == String {
		return q.span(r.Start, r.End)
	}
	return q.fieldAt(r.Field)
}

// Remark completes a diagnostic about a requirement, and offers a better selector if there is one.
func (q *Query) Remark(d api.Diagnostic, requirement int, better match.Selector) api.Diagnostic {
	d.Position = q.At(requirement)
	if q.Form == String {
		d = q.suggest(d, better.String())
	}
	return q.quote(d)
}

func (s Source) span(start, end int) api.Position {
	lineStart := strings.LastIndexByte(s.Text[:start], '\n') + 1
	covered, _, _ := strings.Cut(s.Text[start:end], "\n")
	at := api.Position{File: s.Name, Line: 1 + strings.Count(s.Text[:start], "\n"), Column: 1 + utf8.RuneCountInString(s.Text[lineStart:start])}
	at.EndColumn = at.Column + utf8.RuneCountInString(covered)
	return at
}

func (s Source) failure(code api.Code, message, hint string, at api.Position) api.Diagnostic {
	const longest = 2000 // apimachinery repeats its whole rule for each bad value
	message = spelling.Shorten(message, longest)
	return s.quote(api.Diagnostic{Severity: api.Error, Code: code, Message: message, Hint: hint, Position: at})
}

func (s Source) quote(d api.Diagnostic) api.Diagnostic {
	const longest = 400
	if lines := strings.Split(s.Text, "\n"); d.Line > 0 && d.Line <= len(lines) && len(lines[d.Line-1]) <= longest {
		d.Excerpt = lines[d.Line-1]
	}
	return d
}

// suggest offers to replace the whole text.
func (s Source) suggest(d api.Diagnostic, text string) api.Diagnostic {
	if text == "" {
		return d
	}
	end := s.span(len(s.Text), len(s.Text))
	d.Snippet = text
	d.Fix = &api.Fix{Title: "Use " + text, Edits: []api.Edit{{File: s.Name, Line: 1, Column: 1, EndLine: end.Line, EndColumn: end.Column, Text: text}}}
	return d
}

func (s Source) tooLarge(amount int, unit string, limit int) []api.Diagnostic {
	message := fmt.Sprintf("the selector has %d %s, and the limit is %d", amount, unit, limit)
	return []api.Diagnostic{s.failure(api.CodeLimitExceeded, message, "Give the objects one label that sums it up.", api.Position{File: s.Name})}
}
