// Package settings reads .genscope.yaml: what Argo CD knows of a repository and its manifests do not say.
package settings

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/genscope/genscope/core/api"
)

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

// File is the settings file. Its paths start at the repository's folder.
type File struct {
	Settings // for every instance
	// Instances are the Argo CDs that the repository serves, if there are several.
	Instances []Instance `json:"instances,omitempty"`
	// AllowHosts are the hosts that genscope fetch may contact, such as charts.example.com or *.example.com.
	AllowHosts []string `json:"allowHosts,omitempty"`
	// Approvals are deletions that a gate lets pass.
	Approvals []Approval `json:"approvals,omitempty"`
	// Ignore silences diagnostics of genscope check.
	Ignore []Ignore `json:"ignore,omitempty"`

	// Written is the file as it was parsed, or nil if there is none.
	Written map[string]any `json:"-"`
}

// Instance is one Argo CD.
type Instance struct {
	Name string `json:"name"`
	Settings
}

// Approval lets one named deletion pass --fail-on delete and prune.
type Approval struct {
	// Application is the one that is deleted, with what goes with it, or the one that has Object.
	Application string `json:"application"`
	// Object is the one object that is pruned, as Kind/name.
	Object string `json:"object,omitempty"`
	// Instance limits the approval to one Argo CD.
	Instance string `json:"instance,omitempty"`
	Reason   string `json:"reason"`
}

// Ignore silences some diagnostics of genscope check. A rule with a code never silences an error.
type Ignore struct {
	// Code is the diagnostic's. Without one, nothing in Path is reported.
	Code string `json:"code,omitempty"`
	// Path is a file, a folder or a pattern, in which ** stands for any folders. Without one, Code is silenced everywhere.
	Path   string `json:"path,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Silences says whether the rule covers a diagnostic in a file, which is named from the repository's folder.
func (rule Ignore) Silences(d api.Diagnostic, file string) bool {
	if rule.Code == "" && rule.Path == "" || rule.Code != "" && (rule.Code != string(d.Code) || d.Severity == api.Error) {
		return false
	}
	pattern := path.Join(".", rule.Path)
	matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) }
	return pattern == "." || matches(pattern) || matches(pattern+"/**")
}

// Resolve returns each Argo CD with all that holds for it: first what is stated, as by flags, then its own keys, then the
// file's. Stated roots leave just one.
func (f *File) Resolve(stated Settings) []Instance {
	instances := slices.Clone(f.Instances)
	if len(instances) == 0 || len(stated.Roots) > 0 {
		instances = []Instance{{}}
	}
	for i, instance := range instances {
		instances[i].Settings = stated.over(instance.over(f.Settings)).WithPaths(func(_, name string) string { return path.Clean(name) })
	}
	return instances
}

// Moved returns the file with each path put through a function.
func (f File) Moved(move func(name string) string) *File {
	change := func(_, name string) string { return move(name) }
	f.Settings, f.Instances = f.WithPaths(change), slices.Clone(f.Instances)
	for i := range f.Instances {
		f.Instances[i].Settings = f.Instances[i].WithPaths(change)
	}
	return &f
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

// WithPaths returns the settings with each path put through a function, which is told the key that holds it.
func (s Settings) WithPaths(change func(key, name string) string) Settings {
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
