// Package chain follows a repository from what is applied by hand to the objects that Argo CD deploys: it finds the
// roots, expands the ApplicationSets, renders each Application's sources, and goes on with what those produce.
package chain

import (
	"cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/settings"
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

// Resolve returns the options of each Argo CD of a settings file.
func Resolve(file *settings.File, stated settings.Settings) (instances []Options) {
	for _, s := range file.Resolve(stated) {
		o := Options{
			Name: s.Name, Roots: s.Roots, Fleet: s.Fleet, Rendered: s.Rendered,
			KustomizeOptions: s.KustomizeOptions, KubeVersion: s.KubeVersion, APIVersions: s.APIVersions,
			Store: source.Store{Charts: s.Charts, Cache: s.Cache},
			Settings: expand.Settings{
				Namespace: s.Namespace, Policy: s.Policy, PolicyOverride: s.PolicyOverride,
				NewGitFileGlobbing: s.NewGitFileGlobbing, ClusterVersions: s.ClusterVersions,
			},
		}
		for _, r := range s.Repositories {
			o.Repositories = append(o.Repositories, expand.Repository{URL: r.URL, Folder: r.Folder})
		}
		instances = append(instances, o)
	}
	return instances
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
	writtenOptions string                       // kustomize.buildOptions, as some file has them
	namesakes      map[[2]string][]*Application // with those of the spokes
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
	// Managed collects the files, from Dir, that a kustomization lists or an Application produces, but for the roots.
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
