package expand

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
)

// Settings are those of the ApplicationSet controller, as package settings describes them.
type Settings struct {
	Namespace, Policy  string
	PolicyOverride     *bool
	NewGitFileGlobbing bool
	ClusterVersions    map[string]string
	Repositories       []Repository
	Parameters         string // YAML, for a template with no generator
}

// Repository says which folder holds a git repository.
type Repository struct {
	URL       string // without one, the folder stands for every repository not named by another
	Folder    string // "." is the root of the request's files; a file is a listing of paths
	IsAssumed bool   // nobody said that the folder is this URL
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
