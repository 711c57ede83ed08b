package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

type textKey struct {
	text string
	isGo bool
}

// parsed is a text in one of the two languages, or the reason why it is in neither.
type parsed struct {
	program *gotemplate.Program
	flat    []flatPiece
	err     error
	session int // the last to use it
}

type siteKey struct {
	path, text string
	isKey      bool
}

// site is a text at one place in the ApplicationSet.
type site struct {
	Site
	*parsed
	key     siteKey
	runs    int
	params  map[string]any // of the current run
	observe func(gotemplate.Event)
}

func isTemplate(text string) bool { return strings.Contains(text, "{{") }

func (s *Session) parse(key textKey) *parsed {
	p := s.cache.texts[key]
	if p != nil && p.session == s.number {
		return p
	}
	// Charged even when kept, so that a kept workspace refuses what a fresh one does.
	if err := s.meter.Count(200 + 6*len(key.text)); err != nil {
		return &parsed{err: err}
	}
	if p == nil {
		if p = new(parsed); key.isGo {
			p.program, p.err = s.cache.engine.Parse(key.text)
		} else {
			p.flat, p.err = parseFlat(key.text)
		}
		s.cache.texts[key] = p
	}
	p.session = s.number
	return p
}

func (r *Renderer) site(text string, path []any, isKey bool) *site {
	key := siteKey{manifest.Path(path).String(), text, isKey}
	if r.sites[key] == nil {
		s := &site{key: key, parsed: r.session.parse(textKey{text, r.GoTemplate()})}
		s.Site = Site{Path: slices.Clone(path), IsKey: isKey, Text: text}
		s.observe = func(event gotemplate.Event) { r.observe(s, event) }
		r.sites[key] = s
	}
	return r.sites[key]
}

func (s *site) mutates() bool { return s.program != nil && s.program.Mutates }

// Text renders the string at a path, such as one of a generator's values. It does not change params.
func (r *Renderer) Text(text string, params map[string]any, path []any) (string, error) {
	if !isTemplate(text) {
		return text, nil
	}
	s := r.site(text, path, false)
	return r.execute(s, r.newInput(params, s.mutates()), r.missingKey)
}

// input is one parameter set on its way through some texts. As in Argo CD, each sees what those before it changed.
type input struct {
	original, current map[string]any
}

func (r *Renderer) newInput(params map[string]any, mutated bool) input {
	if mutated && r.session.meter.Count(4*budget.Measure(params).Values) == nil {
		return input{params, funcs.Clone(params).(map[string]any)}
	}
	return input{params, params}
}

func (r *Renderer) execute(s *site, in input, missingKey gotemplate.MissingKey) (text string, err error) {
	meter := r.session.meter
	meter.Begin(len(s.Text), in.original)
	s.params = in.original
	if !r.notices.muted {
		s.runs++
	}
	switch {
	case meter.Err() != nil:
	case s.err != nil:
		err = r.parseFailure(s)
	case s.program == nil:
		text = r.executeFlat(s, in.current)
	default:
		text, err = s.program.Execute(in.current, gotemplate.Run{Meter: meter, MissingKey: missingKey, Observe: s.observe})
		if err != nil {
			err = fmt.Errorf("failed to execute go template %s: %w", shorten(s.Text), err)
			_ = meter.Count(200 + len(s.Text)/8) // a refusal is seen below
		}
	}
	if err != nil || meter.Err() != nil {
		return "", r.failure(s.Site, in.original, err)
	}
	return text, nil
}

func (r *Renderer) parseFailure(s *site) error {
	var refusal *budget.Refusal
	switch {
	case errors.As(s.err, &refusal):
		return r.session.meter.Refuse("%s", refusal.Reason)
	case r.GoTemplate():
		return fmt.Errorf("failed to parse template %s: %w", shorten(s.Text), s.err)
	}
	return fmt.Errorf("invalid template: %w", s.err)
}

// shorten stands in for a text in an error, where Argo CD quotes all of it. The error's position shows the rest.
func shorten(text string) string {
	const longest = 160
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if line == strings.TrimSpace(text) && len(line) <= longest {
		return strings.TrimRight(text, "\n")
	}
	return strings.TrimSuffix(spelling.Shorten(line, longest), "…") + " …"
}

// Error is a failure to render, in Argo CD's words, with its place in the ApplicationSet.
type Error struct {
	Site
	gotemplate.Span // within the text; of no length if the whole is to blame

	Params   map[string]any
	Rendered string // a templatePatch that could not be applied
	cause    error
}

func (e *Error) Error() string { return e.cause.Error() }

func (e *Error) Unwrap() error { return e.cause }

// failure places an error. If the budget is spent, that is the error.
func (r *Renderer) failure(site Site, params map[string]any, cause error) *Error {
	failure := &Error{Site: site, cause: cause, Params: params}
	if placed := (*gotemplate.Error)(nil); errors.As(cause, &placed) {
		failure.Span = placed.Span
	}
	if refusal := r.session.meter.Err(); refusal != nil {
		failure.cause = refusal
	}
	return failure
}
