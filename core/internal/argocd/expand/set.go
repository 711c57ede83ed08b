package expand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/generatorlint"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Set is one ApplicationSet and what it generates.
type Set struct {
	Object          *manifest.Object
	ID              string // its name, made unique in the request
	Name, Namespace string
	Policy          string // in force
	GoTemplate      bool
	Failed          bool // there was an error, so Argo CD would create, change and delete nothing
	Incomplete      bool // it failed only by lacking a repository or a fixture, which Argo CD would have
	CannotUpdate    bool // its jq does not compile
	Generators      []*generator.Node
	Applications    []*Application // all that could be rendered, even if it failed
	Fragment        *Fragment      // nil if it is written in full
	Steps           []Step

	fleet       *cluster.Fleet
	renderer    *render.Renderer
	evaluation  *generator.Evaluation
	used        float64 // of the budget
	credentials []string
}

// Application is one generated Application.
type Application struct {
	Name        string
	Manifest    map[string]any // shares maps with others, so never change it
	Set         *Set
	Row         *generator.Row   // Row.Node is its generator
	Destination *cluster.Cluster // nil if it is no cluster of the fleet
	Fault       admission.Fault  // why Argo CD would not apply this one, if it would not
	Step        int              // of a RollingSync, from 1; -1 if none takes it, and 0 without one
	Paths       []Path

	template *render.Template
}

// Fleet returns the clusters of the set's own Argo CD.
func (s *Set) Fleet() *cluster.Fleet { return s.fleet }

func (x *Expansion) newSet(object *manifest.Object, session *render.Session) *Set {
	s := &Set{
		Object: object, Name: object.Name(), Namespace: cmp.Or(object.Namespace(), x.Fleet.Namespace), fleet: x.Fleet,
		Fragment: x.fragments[object],
	}
	s.renderer = session.Renderer(object, s.Namespace)
	s.renderer.Problems = slices.DeleteFunc(s.renderer.Problems, s.Fragment.excuses)
	s.GoTemplate = s.renderer.GoTemplate()
	return s
}

func (s *Set) generate(world *generator.World) {
	before := world.Used()
	s.evaluation = world.Evaluate(s.Object, s.renderer)
	s.Generators = s.evaluation.Generators
	s.credentials = append(credential.In(s.Object.Fields), s.evaluation.Credentials()...)
	for _, n := range s.Generators {
		if world.Exhausted() || !s.Fragment.makesApplications() {
			break
		}
		template := s.renderer.Template(n.Path)
		for _, row := range n.Runs[0].Kept() {
			fields, err := template.Render(row.Params)
			if err != nil {
				if s.evaluation.Reject(row, err); world.Exhausted() {
					break
				}
				continue
			}
			name := manifest.Text(fields, "metadata", "name")
			s.Applications = append(s.Applications, &Application{Name: name, Manifest: fields, Set: s, Row: row, template: template})
		}
	}
	if s.used = world.Used() - before; world.Exhausted() {
		s.Applications = nil // an arbitrary part of a refused answer is of no use, and costly to send
	}
}

// diagnostics returns those of generating and rendering, and settles whether the set has failed.
func (s *Set) diagnostics(w *api.Workspace) []api.Diagnostic {
	linter := templatelint.New(w, s.renderer, s.fleet, s.Generators)
	written := linter.Check()
	s.Failed = s.evaluation.Failed() || api.HasErrors(written)
	s.Incomplete = s.evaluation.Incomplete() && !api.HasErrors(written)
	return slices.Concat(s.evaluation.Diagnostics(linter.Diagnose), written)
}

func (s *Set) lint() []api.Diagnostic {
	return generatorlint.Generators(s.Generators, s.fleet, s.GoTemplate)
}

func (s *Set) check(checker *admission.Checker) []api.Diagnostic {
	if !s.isAdmissible() {
		return nil
	}
	checked := admission.Set{Name: s.Name, Namespace: s.Namespace, Applications: make([]admission.Application, len(s.Applications))}
	checked.At = func(i int, path ...any) api.Position { return s.Applications[i].At(path...) }
	for i, a := range s.Applications {
		checked.Applications[i] = admission.Application{Fields: a.Manifest, Origin: a.Row.Label()}
	}
	faults, diagnostics := checker.Set(checked)
	for i, a := range s.Applications {
		a.Fault = faults[i]
	}
	return diagnostics
}

// At returns where the set's name is written, or else its spec.
func (s *Set) At() api.Position {
	if s.Name == "" {
		return s.Object.KeyAt("spec")
	}
	return s.Object.At("metadata", "name")
}

// Text returns the string at a path of the manifest, or "".
func (a *Application) Text(path ...any) string { return manifest.Text(a.Manifest, path...) }

// Fields says where each value of the manifest came from. It renders the Application again, so call it on demand.
func (a *Application) Fields() []render.Field { return a.template.Explain(a.Row.Params) }

// At returns where a field of the manifest is written: in the template, the generator's own or the patch.
func (a *Application) At(path ...any) api.Position {
	name := manifest.Path(path).String()
	for _, field := range a.Fields() {
		if len(field.Source) > 0 && (field.Path == name || strings.HasPrefix(field.Path, name+".")) {
			return a.Set.FieldAt(field)
		}
	}
	return a.Set.Object.At(slices.Concat([]any{"spec", "template"}, path)...)
}

// FieldAt returns where a field of one of the set's Applications is written, if it is.
func (s *Set) FieldAt(field render.Field) api.Position {
	switch {
	case field.Source == nil:
		return api.Position{}
	case field.Patched && field.Length > 0:
		return s.Object.Within(field.Offset, field.Length, field.Source...)
	}
	return s.Object.At(field.Source...)
}
