package appset

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/settings"
)

// Settings are what Argo CD knows and the manifests do not say. The zero value is a default installation.
type Settings struct {
	// Namespace is Argo CD's own, where it looks for cluster Secrets. By default it is taken from the input.
	Namespace string `json:"namespace,omitempty"`
	// Policy is the controller's --policy: sync, create-only, create-update or create-delete.
	Policy string `json:"policy,omitempty"`
	// PolicyOverride lets an ApplicationSet choose its own policy. By default it can, unless Policy is set.
	PolicyOverride *bool `json:"policyOverride,omitempty"`
	// NewGitFileGlobbing is the controller's --enable-new-git-file-globbing.
	NewGitFileGlobbing bool `json:"newGitFileGlobbing,omitempty"`
	// ClusterVersions gives Kubernetes versions by cluster name, for Secrets that ask for the version label.
	ClusterVersions map[string]string `json:"clusterVersions,omitempty"`
	// Repositories are the available checkouts, for git generators and to look up each Application's paths.
	Repositories []Repository `json:"repositories,omitempty"`
	// Dir is the folder that the found files come from. It is taken for each repository whose paths it holds, and its
	// Applications are followed to the ApplicationSets and clusters that they render. Its .genscope.yaml fills in what
	// these settings leave open.
	Dir string `json:"dir,omitempty"`
	// Kustomize names folders to build. Their output is read in place of the files that went into it.
	Kustomize []string `json:"kustomize,omitempty"`
	// Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps.
	// By default they are made up.
	Parameters string `json:"parameters,omitempty"`
}

// Repository says which folder holds a git repository.
type Repository struct {
	URL    string `json:"url,omitempty"` // without one, the folder stands for every repository not named by another
	Folder string `json:"folder"`        // "." is the root of the request's files; a file is a listing of paths
}

func (s Settings) sets() chain.Sets {
	return chain.Sets{Dir: s.Dir, Kustomize: s.Kustomize, Parameters: s.Parameters, Stated: settings.Settings{
		Namespace: s.Namespace, Policy: s.Policy, PolicyOverride: s.PolicyOverride, NewGitFileGlobbing: s.NewGitFileGlobbing,
		ClusterVersions: s.ClusterVersions, Repositories: convert(s.Repositories, func(r Repository) settings.Repository { return settings.Repository(r) }),
	}}
}

func (s Settings) expansion(w *api.Workspace) *expand.Expansion { return s.sets().Expansion(w) }

func convert[From, To any](items []From, each func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, each(item))
	}
	return converted
}
