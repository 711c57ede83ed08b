package repo

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/source"
)

// Options say which repository to read, and how. Their own [Settings] go before those of the settings file.
type Options struct {
	Settings
	// Dir is the repository's folder. The default is the top of the tree.
	Dir string `json:"dir,omitempty"`
	// Config is the settings file. The default is .genscope.yaml in Dir, if that exists.
	Config string `json:"config,omitempty"`
	// DefaultCache is the Cache if no setting names one.
	DefaultCache string `json:"defaultCache,omitempty"`
}

// Settings are what one Argo CD knows and its manifests do not say.
type Settings struct {
	// Roots are the files and folders that were applied by hand. A folder is built. By default they are found.
	Roots []string `json:"roots,omitempty"`
	// Fleet are files or folders of clusters, projects and fixtures that Argo CD has too.
	Fleet []string `json:"fleet,omitempty"`
	// Repositories are the available checkouts. By default the folder is taken for the URLs whose paths it holds.
	Repositories []Repository `json:"repositories,omitempty"`
	// Charts are folders of remote charts, as NAME-VERSION/ or NAME-VERSION.tgz.
	Charts []string `json:"charts,omitempty"`
	// Cache is the folder in which genscope fetch stores what is remote.
	Cache string `json:"cache,omitempty"`
	// Rendered names the file that holds a plugin's output, by Application, or by a Kustomize plugin's Kind/name.
	Rendered map[string]string `json:"rendered,omitempty"`
	// KustomizeOptions are Argo CD's kustomize.buildOptions. By default they are taken from the files.
	KustomizeOptions *string `json:"kustomizeOptions,omitempty"`
	// KubeVersion is what a chart is told of the cluster's version.
	KubeVersion string `json:"kubeVersion,omitempty"`
	// APIVersions are what a chart is told that the cluster serves, beside Kubernetes' own.
	APIVersions []string `json:"apiVersions,omitempty"`
	// Namespace is Argo CD's own. By default it is taken from the input.
	Namespace string `json:"namespace,omitempty"`
	// Policy is the ApplicationSet controller's --policy: sync, create-only, create-update or create-delete.
	Policy string `json:"policy,omitempty"`
	// PolicyOverride lets an ApplicationSet choose its own policy. By default it can, unless Policy is set.
	PolicyOverride *bool `json:"policyOverride,omitempty"`
	// NewGitFileGlobbing is the controller's --enable-new-git-file-globbing.
	NewGitFileGlobbing bool `json:"newGitFileGlobbing,omitempty"`
	// ClusterVersions gives Kubernetes versions by cluster name, for Secrets that ask for the version label.
	ClusterVersions map[string]string `json:"clusterVersions,omitempty"`
}

// Repository says which folder holds a git repository.
type Repository struct {
	URL    string `json:"url,omitempty"` // without one, the folder stands for those whose paths it holds
	Folder string `json:"folder"`
}

// over returns s, with what it leaves open taken from weaker settings. Lists other than the roots add up.
func (s Settings) over(weaker Settings) Settings {
	if s.Roots == nil {
		s.Roots = weaker.Roots
	}
	s.Fleet, s.Charts = slices.Concat(s.Fleet, weaker.Fleet), slices.Concat(s.Charts, weaker.Charts)
	s.Repositories, s.APIVersions = slices.Concat(s.Repositories, weaker.Repositories), slices.Concat(s.APIVersions, weaker.APIVersions)
	s.Rendered, s.ClusterVersions = laidOver(s.Rendered, weaker.Rendered), laidOver(s.ClusterVersions, weaker.ClusterVersions)
	s.Cache, s.KubeVersion = cmp.Or(s.Cache, weaker.Cache), cmp.Or(s.KubeVersion, weaker.KubeVersion)
	s.Namespace, s.Policy = cmp.Or(s.Namespace, weaker.Namespace), cmp.Or(s.Policy, weaker.Policy)
	s.KustomizeOptions, s.PolicyOverride = cmp.Or(s.KustomizeOptions, weaker.KustomizeOptions), cmp.Or(s.PolicyOverride, weaker.PolicyOverride)
	s.NewGitFileGlobbing = s.NewGitFileGlobbing || weaker.NewGitFileGlobbing
	return s
}

func laidOver(stronger, weaker map[string]string) map[string]string {
	if len(weaker) == 0 {
		return stronger
	}
	both := maps.Clone(weaker)
	maps.Copy(both, stronger)
	return both
}

// withPaths returns the settings with each path put through a function, which is told the key that holds it.
func (s Settings) withPaths(change func(key, name string) string) Settings {
	all := func(key string, names []string) (changed []string) {
		for _, name := range names {
			changed = append(changed, change(key, name))
		}
		return changed
	}
	s.Roots, s.Fleet, s.Charts = all("roots", s.Roots), all("fleet", s.Fleet), all("charts", s.Charts)
	s.Repositories, s.Rendered = slices.Clone(s.Repositories), maps.Clone(s.Rendered)
	for i, r := range s.Repositories {
		s.Repositories[i].Folder = change("repositories", r.Folder)
	}
	for name, file := range s.Rendered {
		s.Rendered[name] = change("rendered", file)
	}
	if s.Cache != "" {
		s.Cache = change("cache", s.Cache)
	}
	return s
}

// instances returns each Argo CD of a settings file. Roots among the options leave just one.
func (o Options) instances(file *File) []chain.Options {
	listed := file.Instances
	if len(listed) == 0 || len(o.Roots) > 0 {
		listed = []Instance{{}}
	}
	instances := make([]chain.Options, len(listed))
	for i, instance := range listed {
		s := o.over(instance.over(file.Settings)).withPaths(func(_, name string) string { return path.Clean(name) })
		instances[i] = chain.Options{
			Name: instance.Name, Roots: s.Roots, Fleet: s.Fleet, Rendered: s.Rendered,
			KustomizeOptions: s.KustomizeOptions, KubeVersion: s.KubeVersion, APIVersions: s.APIVersions,
			Store: source.Store{Charts: s.Charts, Cache: cmp.Or(s.Cache, o.DefaultCache)},
			Settings: expand.Settings{
				Namespace: s.Namespace, Policy: s.Policy, PolicyOverride: s.PolicyOverride,
				NewGitFileGlobbing: s.NewGitFileGlobbing, ClusterVersions: s.ClusterVersions,
			},
		}
		for _, r := range s.Repositories {
			instances[i].Repositories = append(instances[i].Repositories, expand.Repository{URL: r.URL, Folder: r.Folder})
		}
	}
	return instances
}

// followed is one version of a repository, followed as far as Argo CD's own objects go.
type followed struct {
	reader    *chain.Reader
	file      *File
	instances []*chain.Instance
}

// follow returns nil if the settings cannot be read, or an answer is pending.
func follow(w *api.Workspace, o Options) (*followed, []api.Diagnostic) {
	o.Dir = path.Clean(o.Dir)
	file, diagnostics := ReadSettings(w, o)
	if file == nil {
		return nil, diagnostics
	}
	f := &followed{reader: chain.NewReader(w, o.Dir), file: file}
	for _, options := range o.instances(file) {
		whole := f.reader.Follow(options)
		if w.Waiting() {
			return nil, nil
		}
		f.instances = append(f.instances, whole.Split(whole.Competitors())...)
	}
	return f, nil
}
