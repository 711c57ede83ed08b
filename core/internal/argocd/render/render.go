// Package render turns an ApplicationSet's templates and parameter sets into Applications, as Argo CD does, in both
// of its template languages. Each text is parsed once, and whatever holds no template is shared between Applications.
package render

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Session is the template work of one request, under one budget.
type Session struct {
	workspace *api.Workspace
	meter     *budget.Meter
	cache     *cache
	number    int
}

// cache is what a workspace keeps between requests.
type cache struct {
	engine   gotemplate.Engine
	texts    map[textKey]*parsed
	sessions int
}

// NewSession starts a request with a full budget.
func NewSession(w *api.Workspace) *Session {
	const keptFor = 4 // requests, so that other operations in between do not empty the cache
	kept := api.State[cache](w)
	if kept.texts == nil {
		kept.texts = map[textKey]*parsed{}
	}
	kept.sessions++
	maps.DeleteFunc(kept.texts, func(_ textKey, p *parsed) bool { return p.session < kept.sessions-keptFor })
	return &Session{workspace: w, meter: budget.New(w.Limits()), cache: kept, number: kept.sessions}
}

// Exhausted reports whether the budget is spent. Every later attempt to render fails for the same reason.
func (s *Session) Exhausted() bool { return s.meter.Err() != nil }

// Renderer renders the templates of one ApplicationSet, and notes what looks wrong in their output.
type Renderer struct {
	Object   *manifest.Object
	Problems []schema.Problem // where it does not fit its definition
	// ResolvesTags is set once a {{tag}} has been replaced, which shows that goTemplate: false is meant.
	ResolvesTags bool

	session    *Session
	spec       map[string]any
	namespace  string
	missingKey gotemplate.MissingKey

	sites      map[siteKey]*site
	generators map[string]compiledGenerator
	patches    map[string]parsedPatch
	notices    notices
}

// Renderer returns the renderer for an ApplicationSet, whose namespace is also that of every Application.
func (s *Session) Renderer(object *manifest.Object, namespace string) *Renderer {
	typed, problems := schema.ApplicationSet.Read(object.Fields)
	r := &Renderer{
		session:    s,
		Object:     object,
		spec:       typed["spec"].(map[string]any),
		namespace:  namespace,
		missingKey: gotemplate.MissingKeyDefault,
		Problems:   problems,
		sites:      map[siteKey]*site{},
		generators: map[string]compiledGenerator{},
		patches:    map[string]parsedPatch{},
	}
	given, _ := r.Spec()["goTemplateOptions"].([]any)
	for _, option := range given {
		if slices.Contains(gotemplate.Options, option.(string)) {
			r.missingKey = gotemplate.MissingKey(option.(string))
		}
	}
	return r
}

// GoTemplate reports whether the templates are Go's.
func (r *Renderer) GoTemplate() bool { return r.spec["goTemplate"] == true }

// Spec returns the ApplicationSet's spec as Argo CD holds it: only known fields, each of its own type, with list
// indexes unchanged. It is shared, so never change it.
func (r *Renderer) Spec() map[string]any { return r.spec }

// Used says how much of the budget is spent. While it is below 1, no limit has been reached.
func (s *Session) Used() float64 { return s.meter.Used() }

type compiledGenerator struct {
	tree
	spec map[string]any
}

// Generator renders a matrix's second child, the entry at path, with one parameter set of the first. It changes
// neither, and what holds no template is shared with other answers.
func (r *Renderer) Generator(spec, params map[string]any, path []any) (map[string]any, error) {
	if len(params) == 0 {
		return spec, nil
	}
	key := manifest.Path(path).String()
	compiled := r.generators[key]
	// A child of a nested matrix arrives anew for each row of the outer one.
	if reflect.ValueOf(compiled.spec).Pointer() != reflect.ValueOf(spec).Pointer() {
		path := slices.Clone(path)
		compiled = compiledGenerator{r.compile(schema.Generator, spec, func(below []any) []any { return slices.Concat(path, below) }), spec}
		compiled.steps += compiled.bytes / 64
		r.generators[key] = compiled
		_ = r.session.meter.Count(compiled.bytes) // a refusal is seen below
	}
	if r.session.meter.Count(compiled.steps) != nil {
		return nil, r.failure(Site{Path: path}, params, nil)
	}
	if compiled.root == nil {
		return compiled.value.(map[string]any), nil
	}
	r.notices.inGenerator = len(path)
	defer func() { r.notices.inGenerator = 0 }()
	rendered, err := r.build(compiled.root, r.newInput(params, compiled.mutates))
	if err != nil {
		return nil, fmt.Errorf("failed to replace parameters in generator: %w", err)
	}
	return rendered.(map[string]any), nil
}
