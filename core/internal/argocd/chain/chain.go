// Package chain follows a repository from what is applied by hand to the objects that Argo CD deploys: it finds the
// roots, expands the ApplicationSets, renders each Application's sources, and goes on with what those produce.
package chain

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Options describe one Argo CD. Their paths are names in the workspace's tree.
type Options struct {
	expand.Settings
	Name string
	// Roots are what was applied by hand. Without any, they are found among the workspace's files.
	Roots []string
	// Kustomize names folders that are built and applied by hand, beside what is found.
	Kustomize        []string
	Fleet            []string
	KustomizeOptions *string // nil to take those of the files
	KubeVersion      string
	APIVersions      []string
	Store            source.Store
	Rendered         map[string]string
}

// Instance is one Argo CD, with all that it manages.
type Instance struct {
	Name      string // "" if it is the only one
	IsGuessed bool   // only its folder tells it from another
	Options   Options
	Roots     []*Root
	Expansion *expand.Expansion
	// Applications holds each once, a parent before its children.
	Applications []*Application
	Server       *reposerver.Server
	// Diagnostics are about roots and following. The expansion and each Application have their own.
	Diagnostics []api.Diagnostic
	// GeneratorNeeds are the other repositories that git generators read.
	GeneratorNeeds []source.Need
	// Spokes are the Argo CDs of other clusters, to which this one delivers Applications.
	Spokes []*Instance

	reader         *Reader
	inputs         expand.Inputs
	writtenOptions string // kustomize.buildOptions, as some file has them
	produced       map[[2]string][]*manifest.Object
	projects       map[string]*manifest.Object
	producers      map[*manifest.Object]*Application
	rootOf         map[*manifest.Object]*Root
}

// Producer returns the Application that renders one of the expansion's objects, or nil if that is applied by hand.
func (in *Instance) Producer(o *manifest.Object) *Application { return in.producers[o] }

// RootOf returns the root that leads to one of the expansion's objects.
func (in *Instance) RootOf(o *manifest.Object) *Root { return in.rootOf[o] }

// Reader follows the files of one side.
type Reader struct {
	Workspace *api.Workspace
	Dir       string // the folder that was given, or ""
	Checkouts *Checkouts
	// Stable makes two renders of one chart equal.
	Stable bool
	// IsLive says that the files show a cluster, so what their Applications produce is among them already.
	IsLive bool
	// Orphans are the files, from Dir, that must not be taken for roots.
	Orphans map[string]bool
	// StandIn gives what an Application that cannot be rendered is taken to produce.
	StandIn func(*Application) []*manifest.Object
	// Managed collects the files, from Dir, that a kustomization lists or an Application produces.
	Managed map[string]bool

	checkouts map[string]string // the folders that have been asked for, by repository
	manifests map[*source.Object]*manifest.Object
	folders   map[string]*reposerver.Folders
}

// NewReader returns a reader whose checkouts are its own.
func NewReader(w *api.Workspace, dir string) *Reader {
	r := &Reader{
		Workspace: w, Dir: dir, Managed: map[string]bool{}, checkouts: map[string]string{},
		manifests: map[*source.Object]*manifest.Object{}, folders: map[string]*reposerver.Folders{},
	}
	r.Checkouts = NewCheckouts(r)
	return r
}

// Follow returns an Argo CD with every root in it, whether or not they compete. Only the sources that may produce
// something for Argo CD itself are rendered; [Instance.Render] does the others.
func (r *Reader) Follow(o Options) *Instance {
	in := &Instance{Name: o.Name, Options: o, reader: r}
	in.inputs = in.findRoots()
	in.follow(in.inputs, 0)
	return in
}

// All returns the instance and its spokes, however deep.
func (in *Instance) All() []*Instance {
	all := []*Instance{in}
	for _, spoke := range in.Spokes {
		all = append(all, spoke.All()...)
	}
	return all
}

type kept struct {
	revision int
	request  string
	instance *Instance
}

// Expansion returns the expansion of all that a workspace's files lead to. It is worked out again only when the files
// or the options have changed. A source that cannot be rendered is passed over.
func Expansion(w *api.Workspace, dir string, o Options) *expand.Expansion {
	request, _ := json.Marshal([]any{dir, o}) // it holds only strings and booleans
	last := api.State[kept](w)
	if last.instance == nil || last.revision != w.Revision() || last.request != string(request) {
		*last = kept{}
		r := NewReader(w, dir)
		r.Checkouts.wantsProof = true
		in := r.Follow(o)
		in.flatten()
		if w.Waiting() {
			return in.Expansion
		}
		*last = kept{w.Revision(), string(request), in}
	}
	last.instance.Expansion.Conceal()
	return last.instance.Expansion
}

// flatten puts the sets of the spokes, and all that is worth saying, into the expansion.
func (in *Instance) flatten() {
	x := *in.Expansion
	x.Sets, x.Diagnostics = nil, nil
	x.IsUnbuilt = slices.ContainsFunc(in.Roots, func(root *Root) bool { return root.isNamed && root.Failure != nil })
	for _, each := range in.All() {
		x.Sets = append(x.Sets, each.Expansion.Sets...)
		x.Diagnostics = slices.Concat(x.Diagnostics, each.Expansion.Diagnostics, each.idleImages())
		for _, d := range each.Diagnostics {
			if d.Severity == api.Error && !x.IsUnbuilt {
				d.Severity = api.Warning
			}
			x.Diagnostics = append(x.Diagnostics, d)
		}
	}
	in.Expansion = &x
}

// idleImages renders the first few generated Applications that override an image, to see whether that has an effect.
func (in *Instance) idleImages() (diagnostics []api.Diagnostic) {
	const most = 10
	var picked []*Application
	for _, a := range in.Applications {
		overrides := func(field manifest.Path) bool {
			return manifest.Get(a.Manifest, field.Then("kustomize", "images")...) != nil
		}
		if len(picked) < most && a.Generated != nil && len(in.Expansion.Settings.Repositories) > 0 &&
			slices.ContainsFunc(reposerver.Fields(a.Manifest), overrides) {
			picked = append(picked, a)
		}
	}
	in.Render(picked)
	for _, a := range picked {
		diagnostics = append(diagnostics, a.idle()...)
	}
	return diagnostics
}

func (r *Reader) server(o Options) *reposerver.Server {
	key := cmp.Or(o.Store.Cache, ".") + "\n" + o.Name
	if r.folders[key] == nil {
		r.folders[key] = reposerver.NewFolders(r.Workspace, o.Store)
	}
	return &reposerver.Server{
		Workspace: r.Workspace, Rendered: o.Rendered, Folders: r.folders[key],
		Setup: source.Setup{Store: o.Store, KubeVersion: o.KubeVersion, APIVersions: o.APIVersions, Stable: r.Stable},
		Checkout: func(url string) string {
			folder := r.Checkouts.folder(r, o.Repositories, url)
			if folder != "" {
				r.checkouts[source.Identity(url)] = folder
			}
			return folder
		},
	}
}

// manifest gives a rendered object its positions, once, so that its pointer can stand for it.
func (r *Reader) manifest(o *source.Object) *manifest.Object {
	if r.manifests[o] == nil {
		r.manifests[o] = o.Manifest(r.Workspace)
	}
	return r.manifests[o]
}

// FromDir returns the path of a file from the folder that was given, or its name if it lies elsewhere.
func (r *Reader) FromDir(name string) string {
	if within, isInside := source.Below(r.Dir, name); isInside {
		return within
	}
	tree := r.Workspace.Tree()
	dir, _ := tree.Locate(cmp.Or(r.Dir, ".")) // neither has a name if it is missing
	file, _ := tree.Locate(name)
	if within, isInside := source.Below(dir.Name, file.Name); isInside && file.Name != "" {
		return within
	}
	return name
}
