// Package expand turns the ApplicationSets of a workspace into Applications, and keeps how each came to be.
package expand

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Expansion is all that a workspace generates under some settings. It is kept for later requests, so never change it.
type Expansion struct {
	Settings     Settings
	Objects      []*manifest.Object // those read, less Kustomize patches and what went into a build
	Fleet        *cluster.Fleet
	Installation Installation
	Ignored      []*manifest.Object // ApplicationSets that the controller does not watch
	Sets         []*Set             // in the order of the input; having none is no error here
	Needs        *Needs             // nil unless a cluster generator has no Secret to read
	Unbuilt      []string           // the folders whose kustomization changes an ApplicationSet that was read raw
	IsUnbuilt    bool               // some sets are not known, since their folder does not build
	Exhausted    bool               // a limit stopped the work, so Applications are missing
	Diagnostics  []api.Diagnostic

	workspace    *api.Workspace
	repositories *repository.Catalog
	fixtures     *generator.Fixtures
	used         float64 // of the budget, with what the reused sets once spent
	fragments    map[*manifest.Object]*Fragment
	credentials  []string
	reused       bool
}

// consequences are the warnings that a tag left in an Application, or a stand-in, can draw.
var consequences = []api.Code{
	admission.CodeInvalidName, admission.CodeInvalidLabel, admission.CodeDuplicateName, admission.CodeSharedApplication,
	admission.CodeUnknownDestination, admission.CodeUnknownProject, CodeMissingPath, CodeMissingValueFile,
}

type kept struct {
	settings  string
	expansion *Expansion
}

// Of expands the ApplicationSets among some inputs. Those that are as in the workspace's last expansion are reused.
func Of(w *api.Workspace, settings Settings, in Inputs) *Expansion {
	encoded, _ := json.Marshal(settings) // it holds only strings and booleans
	last := api.State[kept](w)
	var left leftovers
	if last.settings == string(encoded) {
		left = last.expansion.leftovers()
	}
	last.expansion = nil // or all of it would stay in memory beside the new one
	x := expand(w, settings, in, left)
	if x.reused && (x.Exhausted || x.used > mostUsedForReuse) {
		x = expand(w, settings, in, leftovers{})
	}
	x.Conceal()
	*last = kept{string(encoded), x}
	return x
}

// Conceal tells the running operation of the credentials that the expansion has met.
func (x *Expansion) Conceal() { x.workspace.Conceal(x.credentials...) }

func expand(w *api.Workspace, settings Settings, in Inputs, left leftovers) *Expansion {
	x := &Expansion{Settings: settings, Objects: in.Objects, Diagnostics: slices.Clip(in.Diagnostics), workspace: w}
	if fault := settings.fault(); fault != nil {
		x.report(*fault)
	}
	objects := slices.DeleteFunc(slices.Clone(in.Objects), func(o *manifest.Object) bool { return !isSet(w, o) })
	fleet, diagnostics := cluster.Read(w, x.Objects, cluster.Settings{Namespace: settings.Namespace, Versions: settings.ClusterVersions})
	x.report(diagnostics...)
	x.Installation = readInstallation(x.Objects, fleet.Namespace, settings)
	fleet.LocalIsDisabled = x.Installation.Setting("cluster.inClusterEnabled") == "false"
	x.Fleet = left.adopt(fleet)
	objects = x.withFragments(x.watched(objects))
	x.fixtures, diagnostics = generator.ReadFixtures(x.Objects)
	x.report(diagnostics...)
	x.openRepositories()
	for _, c := range x.Fleet.Clusters {
		x.credentials = append(x.credentials, c.Credentials...)
	}

	x.generate(objects, left)
	if !x.Exhausted {
		checker := admission.New(x.Fleet, x.Objects)
		for _, s := range x.Sets {
			x.report(slices.Concat(s.lint(), s.check(checker), s.assignSteps(), s.checkJQ(), s.assumptions(x.Installation), s.releaseNotes())...)
			x.warnIfUnbuilt(s, in.Layout)
		}
		x.findDestinations()
		x.lookUpPaths()
		x.offerSecret()
		x.noteSamples()
	}
	for i, d := range x.Diagnostics {
		if slices.Contains(consequences, d.Code) {
			x.Fleet.Doubt(&x.Diagnostics[i])
		}
	}
	x.Diagnostics = slices.Clip(templatelint.WithoutConsequences(x.Diagnostics, consequences...))
	return x
}

func (x *Expansion) generate(objects []*manifest.Object, left leftovers) {
	session := render.NewSession(x.workspace)
	world, taken := x.world(session), map[string]int{}
	for _, object := range objects {
		s := left.take(object, world)
		if x.reused = x.reused || s != nil; s == nil {
			s = x.newSet(object, session)
			s.generate(world)
		}
		s.Policy = x.Installation.PolicyFor(object.Text("spec", "syncPolicy", "applicationsSync"))
		s.ID = unique(cmp.Or(s.Name, "unnamed"), taken)
		x.Sets, x.used = append(x.Sets, s), x.used+s.used
		x.credentials = append(x.credentials, s.credentials...)
		x.report(s.diagnostics(x.workspace)...)
		if x.Exhausted = world.Exhausted(); x.Exhausted {
			x.reportExhaustion(s)
			return
		}
	}
}

// reportExhaustion covers a budget that ran out just as a set's last step succeeded.
func (x *Expansion) reportExhaustion(last *Set) {
	last.Failed, last.Incomplete = true, false
	if !slices.ContainsFunc(x.Diagnostics, func(d api.Diagnostic) bool { return d.Code == api.CodeLimitExceeded }) {
		x.report(api.Diagnostic{
			Severity: api.Error, Code: api.CodeLimitExceeded, Position: last.At(),
			Message: "the templates take more work than one request may", Hint: "Give fewer ApplicationSets at once.",
		})
	}
}

// Join adds the sets and the clusters of another Argo CD.
func (x *Expansion) Join(other *Expansion) {
	taken := map[string]int{}
	x.Sets = slices.Concat(x.Sets, other.Sets)
	for _, s := range x.Sets {
		s.ID = unique(cmp.Or(s.Name, "unnamed"), taken)
	}
	x.Fleet = x.Fleet.With(other.Fleet)
	x.Objects, x.Ignored = slices.Concat(x.Objects, other.Objects), slices.Concat(x.Ignored, other.Ignored)
	x.Diagnostics, x.credentials = slices.Concat(x.Diagnostics, other.Diagnostics), slices.Concat(x.credentials, other.credentials)
	x.IsUnbuilt, x.Exhausted = x.IsUnbuilt || other.IsUnbuilt, x.Exhausted || other.Exhausted
}

func unique(name string, taken map[string]int) string {
	id := name
	for taken[id] > 0 {
		taken[name]++
		id = fmt.Sprintf("%s#%d", name, taken[name])
	}
	taken[id]++
	return id
}

func (x *Expansion) report(diagnostics ...api.Diagnostic) {
	x.Diagnostics = append(x.Diagnostics, diagnostics...)
}

func (x *Expansion) world(session *render.Session) *generator.World {
	world := &generator.World{Fleet: x.Fleet, Repositories: x.repositories, Fixtures: x.fixtures, FileSyntax: repository.Pathspec}
	if x.Installation.NewGitFileGlobbing {
		world.FileSyntax = repository.Doublestar
	}
	world.Projects = admission.Projects(x.Objects, x.Fleet.Namespace)
	world.Start(x.workspace, session)
	return world
}

func (x *Expansion) openRepositories() {
	x.repositories = &repository.Catalog{}
	for _, given := range x.Settings.Repositories {
		checkout, err := repository.Open(x.workspace, given.Folder)
		if err != nil {
			x.report(api.Diagnostic{
				Severity: api.Error, Code: generator.CodeMissingRepository,
				Message: fmt.Sprintf("the repository %s cannot be read: %v", given.Folder, err),
				Hint:    "Name the folder at the root of a checkout.",
			})
			continue
		}
		x.repositories.Add(given.URL, checkout)
	}
}

// Generate runs the generators of an ApplicationSet that need not be in the workspace, such as one repaired for
// completion, and renders no Application.
func (x *Expansion) Generate(object *manifest.Object) []*generator.Node {
	session := render.NewSession(x.workspace)
	return x.world(session).Evaluate(object, session.Renderer(object, x.Fleet.Namespace)).Generators
}
