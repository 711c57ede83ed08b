// Package render turns an ApplicationSet's templates and parameter sets into Applications, as Argo CD does, in both
// of its template languages. Each text is parsed once, and whatever holds no template is shared between Applications.
package render

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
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

// Options is what a [Renderer] cannot read from the ApplicationSet itself.
type Options struct {
	// Namespace is the ApplicationSet's, and so every Application's.
	Namespace string
	// SecretKey says where a cluster Secret has an extra data key of that name. It may be nil.
	SecretKey func(key string) (api.Position, bool)
}

// Renderer renders the templates of one ApplicationSet, and notes what looks wrong in their output.
type Renderer struct {
	session    *Session
	set        *templatelint.Set
	namespace  string
	missingKey gotemplate.MissingKey
	problems   []schema.Problem

	sites      map[siteKey]*site
	generators map[string]compiledGenerator
	patches    map[string]parsedPatch
	notices    notices
}

// Renderer returns the renderer for an ApplicationSet.
func (s *Session) Renderer(object *manifest.Object, options Options) *Renderer {
	typed, problems := schema.ApplicationSet.Read(object.Fields)
	r := &Renderer{
		session:    s,
		set:        &templatelint.Set{Workspace: s.workspace, Object: object, Spec: typed["spec"].(map[string]any), SecretKey: options.SecretKey},
		namespace:  options.Namespace,
		missingKey: gotemplate.MissingKeyDefault,
		problems:   problems,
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

// GoTemplate reports whether the templates are Go's, and not the older {{name}} form.
func (r *Renderer) GoTemplate() bool { return r.set.GoTemplate() }

// Spec returns the ApplicationSet's spec as Argo CD holds it: only known fields, each of its own type, with list
// indexes unchanged. It is shared, so never change it.
func (r *Renderer) Spec() map[string]any { return r.set.Spec }

// Diagnostics returns what is wrong with the ApplicationSet's fields, and the warnings about all that has been
// rendered, each once. Errors from rendering are not among them.
func (r *Renderer) Diagnostics() []api.Diagnostic {
	diagnostics := slices.Concat(r.set.Fields(r.problems), r.set.Check())
	r.eachSite(func(s *site) {
		if s.program != nil {
			diagnostics = append(diagnostics, r.set.CheckProgram(s.Site, s.program)...)
		}
	})
	return append(diagnostics, r.noticed()...)
}
