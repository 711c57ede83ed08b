package chain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// The codes of one Application's rendering.
const (
	CodeNotRendered  api.Code = "not-rendered"
	CodeIdleOverride api.Code = "override-has-no-effect"
)

// Status says whether an Application's objects are known.
type Status string

// The statuses.
const (
	Rendered    Status = "rendered"
	Failed      Status = "failed"       // Argo CD cannot render it either
	NotRendered Status = "not-rendered" // something is not available
	Untried     Status = ""
)

// Application is one that Argo CD has: written out, generated, or rendered by another.
type Application struct {
	Name, Namespace string
	Manifest        map[string]any
	Instance        *Instance
	Generated       *expand.Application // or else
	Object          *manifest.Object
	Parent          *Application // which renders it, or its ApplicationSet; nil if that is applied by hand

	root    *Root
	sources []*reposerver.Source
	isTried bool
	objects *objects
}

// listApplications leaves out those of an ApplicationSet that fails, since Argo CD applies none of them.
func (in *Instance) listApplications() {
	x, r := in.Expansion, in.reader
	in.Server.Setting = x.Installation.Setting
	in.Server.BuildOptions = cmp.Or(x.Installation.Setting("kustomize.buildOptions"), in.writtenOptions)
	if given := in.Options.KustomizeOptions; given != nil {
		in.Server.BuildOptions = *given
	}
	sets := map[*manifest.Object]*expand.Set{}
	for _, s := range x.Sets {
		sets[s.Object] = s
	}
	type key struct {
		namespace, name string
		root            *Root
	}
	in.Applications, in.projects = nil, nil
	taken := map[key]bool{}
	add := func(a *Application) {
		a.Instance, a.root = in, in.rootOf[a.Definition()]
		if id := (key{a.Namespace, a.Name, a.root}); !taken[id] {
			taken[id], in.Applications = true, append(in.Applications, a)
		}
	}
	for _, o := range x.Objects {
		if s := sets[o]; s != nil && !s.Failed {
			for _, generated := range s.Applications {
				add(&Application{Name: generated.Name, Namespace: s.Namespace, Manifest: generated.Manifest, Generated: generated})
			}
		} else if isApplication(o) {
			r.Workspace.Conceal(credential.In(o.Fields)...)
			add(&Application{Name: o.Name(), Namespace: cmp.Or(o.Namespace(), x.Fleet.Namespace), Manifest: o.Fields, Object: o})
		}
	}
	for _, a := range in.Applications {
		if r.candidate(in.Options.Repositories) != "" {
			r.Checkouts.learn(a.Manifest, in.Options.Repositories, r)
		}
	}
}

// Definition returns the object in which the Application is written: itself, or its ApplicationSet.
func (a *Application) Definition() *manifest.Object {
	if a.Generated != nil {
		return a.Generated.Set.Object
	}
	return a.Object
}

// At returns where a field of the Application is written.
func (a *Application) At(path ...any) api.Position {
	if a.Generated != nil {
		return a.Generated.At(path...)
	}
	return a.Object.At(path...)
}

// Text returns the string at a path of the manifest, or "".
func (a *Application) Text(path ...any) string { return manifest.Text(a.Manifest, path...) }

// Destination returns the cluster that the Application deploys to, or nil if that is not in the fleet.
func (a *Application) Destination() *cluster.Cluster {
	if a.Generated != nil && a.Generated.Destination != nil {
		return a.Generated.Destination
	}
	return a.Instance.Expansion.Fleet.Destination(a.Text("spec", "destination", "server"), a.Text("spec", "destination", "name"))
}

// Cluster returns the destination's name, or the destination as it is written.
func (a *Application) Cluster() string {
	if known := a.Destination(); known != nil {
		return known.Title()
	}
	return cmp.Or(a.Text("spec", "destination", "name"), a.Text("spec", "destination", "server"))
}

// Server returns the destination's address, or its name if that is all there is.
func (a *Application) Server() string {
	if known := a.Destination(); known != nil {
		return strings.TrimRight(known.Server, "/")
	}
	return strings.TrimRight(a.Cluster(), "/")
}

// Sources returns the Application's sources, rendered or not.
func (a *Application) Sources() []*reposerver.Source {
	if a.sources == nil {
		request := reposerver.Request{Name: a.Name, Qualified: a.Name, Manifest: a.Manifest, At: a.At}
		if a.Namespace != a.Instance.Expansion.Fleet.Namespace {
			request.Qualified = a.Namespace + "_" + a.Name
		}
		a.sources = a.Instance.Server.Resolve(request)
	}
	return a.sources
}

func (a *Application) mayConcernArgoCD() bool {
	in := a.Instance
	if store := in.Options.Store; in.reader.IsLive || !in.HasCheckouts() && store.Cache == "" && len(store.Charts)+len(in.Options.Rendered) == 0 {
		return false
	}
	return slices.ContainsFunc(a.Sources(), func(s *reposerver.Source) bool {
		mentions := func(words ...string) bool { return in.Server.Mentions(s, words...) }
		return mentions(cluster.TypeLabel, "argocd-cm") || mentions("argoproj.io/v1alpha1") && mentions("Application", "AppProject")
	})
}

// Render renders some of the Applications, side by side.
func (in *Instance) Render(applications []*Application) {
	in.Server.Render(try(applications))
}

// Status says what is known of the Application's objects.
func (a *Application) Status() Status {
	switch {
	case !a.isTried:
		return Untried
	case slices.ContainsFunc(a.sources, (*reposerver.Source).Failed):
		return Failed
	case slices.ContainsFunc(a.sources, func(s *reposerver.Source) bool { return s.Unmet() != nil || s.Unavailable != "" }):
		return NotRendered
	case api.HasErrors(a.gather().diagnostics):
		return Failed
	}
	return Rendered
}

// Produced returns the objects that the Application renders for Argo CD itself.
func (a *Application) Produced() (produced []*manifest.Object) {
	r := a.Instance.reader
	if status := a.Status(); status != Rendered && r.StandIn != nil && (status != Untried || a.hasNoFiles()) {
		return r.StandIn(a)
	}
	for _, o := range a.Objects() {
		if expand.Concerns(o.Fields) {
			produced = append(produced, o.Manifest())
		}
	}
	return produced
}

// Why says what keeps the Application from being rendered, what to do about it, and where.
func (a *Application) Why() (reason, advice string, at api.Position) {
	for _, d := range a.errors() {
		return d.Message, d.Hint, d.Position
	}
	for _, s := range a.sources {
		switch need := s.Unmet(); {
		case need != nil && need.Kind == source.Plugin:
			supply := need.Name
			if need.At.File == "" { // it renders the whole source
				supply = a.Name
			}
			return "it needs the " + need.String() + ", and genscope runs no plugins",
				"Supply its output with --rendered " + supply + "=FILE.", cmp.Or(need.At, s.At("plugin"))
		case need != nil:
			return need.String() + " is not available", Supply(*need), cmp.Or(need.At, s.At("repoURL"))
		case s.Unavailable != "":
			return "it needs " + s.Unavailable + ", which this build of genscope does not have", "The command line has it.", s.At()
		}
	}
	return "", "", api.Position{}
}

// Supply says how to get what is not available.
func Supply(need source.Need) string {
	switch need.Kind {
	case source.Chart:
		return "Run genscope fetch, or give a folder of charts with --charts."
	case source.Plugin:
		return "Supply its output with --rendered " + need.Name + "=FILE."
	case source.Git:
		if need.At.File == "" && !source.IsFixed(need.Version) && !source.IsRange(need.Version) {
			return "Run genscope fetch, or give a checkout with --repo URL=DIR."
		}
	}
	return "Run genscope fetch."
}

func (a *Application) errors() (errors []api.Diagnostic) {
	for _, s := range a.sources {
		errors = append(errors, s.Diagnostics...)
	}
	if errors == nil && a.Status() == Failed {
		errors = a.gather().diagnostics
	}
	return slices.DeleteFunc(slices.Clone(errors), func(d api.Diagnostic) bool { return d.Severity != api.Error })
}

// Diagnostics returns why the Application is not rendered, or else what is worth knowing of its objects.
func (a *Application) Diagnostics() (diagnostics []api.Diagnostic) {
	if message := admission.RefusalOfName(a.Name); message != "" && a.Generated == nil && a.Text("metadata", "generateName") == "" {
		return []api.Diagnostic{{
			Severity: api.Error, Code: admission.CodeInvalidName, Position: a.At("metadata", "name"), Message: message,
			Hint: "Give it a metadata.name of lower-case letters, digits, - and dots.",
		}}
	}
	switch a.Status() {
	case Untried:
		return nil
	case Failed:
		for _, d := range a.errors() {
			d.Related = append(slices.Clip(d.Related), api.Related{Message: "so Argo CD cannot render " + a.Name, Position: a.At("metadata", "name")})
			diagnostics = append(diagnostics, d)
		}
		return diagnostics
	case NotRendered:
		reason, advice, at := a.Why()
		return []api.Diagnostic{{Severity: api.Warning, Code: CodeNotRendered, Position: at, Message: a.Name + " is not rendered: " + reason, Hint: advice}}
	}
	return slices.Concat(a.gather().diagnostics, a.idle(), a.projectWarnings())
}

func (a *Application) idle() (diagnostics []api.Diagnostic) {
	for _, s := range a.sources {
		for _, output := range s.Outputs {
			for _, idle := range output.Idle {
				at := manifest.Path{s.Tool, idle.Field}
				if field, item, isItem := strings.Cut(idle.Field, "/"); isItem {
					index, _ := strconv.Atoi(item) // the source wrote it
					at = manifest.Path{s.Tool, field, index}
				}
				diagnostics = append(diagnostics, api.Diagnostic{
					Severity: api.Warning, Code: CodeIdleOverride, Position: s.At(at...),
					Message: fmt.Sprintf("%s in %s", idle.Message, a.Name), Hint: idle.Hint,
				})
			}
		}
	}
	return diagnostics
}

// hasNoFiles says whether a source cannot even be looked into.
func (a *Application) hasNoFiles() bool {
	return slices.ContainsFunc(a.sources, func(s *reposerver.Source) bool { return s.Failed() || s.Unmet() != nil })
}
