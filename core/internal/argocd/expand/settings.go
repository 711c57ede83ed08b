package expand

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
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

	// Parameters is what a template with no generator is rendered with: the YAML of a map, or of a list of maps.
	// By default they are made up.
	Parameters string `json:"parameters,omitempty"`
}

// Repository says which folder holds a git repository.
type Repository struct {
	IsAssumed bool `json:"isAssumed,omitempty"` // nobody said that the folder is this URL

	URL    string `json:"url,omitempty"` // without one, the folder stands for every repository not named by another
	Folder string `json:"folder"`        // "." is the root of the request's files; a file is a listing of paths
}

// The policies of the controller, and of an ApplicationSet's applicationsSync.
const (
	PolicySync         = "sync"
	PolicyCreateOnly   = "create-only"
	PolicyCreateUpdate = "create-update"
	PolicyCreateDelete = "create-delete"
)

func (s Settings) fault() *api.Diagnostic {
	if slices.Contains([]string{"", PolicySync, PolicyCreateOnly, PolicyCreateUpdate, PolicyCreateDelete}, s.Policy) {
		return nil
	}
	return &api.Diagnostic{
		Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no policy %q", s.Policy),
		Hint: "Use sync, create-only, create-update or create-delete.",
	}
}
