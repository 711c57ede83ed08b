package chain

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeAssumedRepository says which checkout was taken for a repository.
const CodeAssumedRepository api.Code = "assumed-repository"

// Checkouts works out which repository a folder is. A remote or a branch cannot tell, since CI checks out a detached
// commit. It is the one git URL that the sources name or, of several, each whose paths it holds on either side.
type Checkouts struct {
	sides      []*Reader
	urls       map[string]*repository // by identity
	wantsProof bool                   // even of the only URL
}

type repository struct {
	url      string
	tried    map[string]bool
	isHeld   bool
	revision *string // at which a git generator reads it, if one does
	isAround bool    // it is the git checkout around the folder
}

// NewCheckouts returns what the sides of one request share.
func NewCheckouts(sides ...*Reader) *Checkouts {
	c := &Checkouts{sides: sides, urls: map[string]*repository{}}
	for _, side := range sides {
		side.Checkouts = c
	}
	return c
}

// candidate returns the folder that stands for the repositories that are not named, or "".
func (r *Reader) candidate(given []expand.Repository) string {
	for _, repository := range given {
		if repository.URL == "" {
			return repository.Folder
		}
	}
	return r.Dir
}

// Around returns the git checkout that a folder lies in, or "".
func (r *Reader) Around(folder string) string {
	tree := r.Workspace.Tree()
	for at, above := folder, ""; ; at = path.Join(at, "..") {
		found, err := tree.Locate(at)
		if err != nil || found.Name == above {
			return ""
		}
		if _, err := tree.Locate(path.Join(at, ".git")); err == nil {
			return at
		}
		above = found.Name
	}
}

// learn notes the git URLs and paths anywhere in an Application or an ApplicationSet.
func (c *Checkouts) learn(value any, given []expand.Repository, at *Reader) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			c.learn(item, given, at)
		}
	case map[string]any:
		url := manifest.Text(value, "repoURL")
		if url == "" {
			for _, key := range []string{"spec", "template", "source", "sources", "sourceHydrator", "drySource", "generators", "git", "matrix", "merge"} {
				c.learn(value[key], given, at)
			}
			c.learnRefs(manifest.List(value, "sources"), given, at)
			return
		}
		if value["chart"] != nil {
			return
		}
		c.try(url, manifest.Text(value, "path"), given, at)
		for _, item := range slices.Concat(manifest.List(value, "directories"), manifest.List(value, "files")) {
			c.try(url, manifest.Text(item, "path"), given, at)
			if known := c.urls[source.Identity(url)]; known != nil {
				known.revision = new(manifest.Text(value, "revision"))
			}
		}
	}
}

func (c *Checkouts) learnRefs(sources []any, given []expand.Repository, at *Reader) {
	for _, user := range sources {
		for _, file := range manifest.List(user, "helm", "valueFiles") {
			for _, other := range sources {
				if name, refers := strings.CutPrefix(manifest.Text(file), "$"+manifest.Text(other, "ref")+"/"); refers {
					c.try(manifest.Text(other, "repoURL"), name, given, at)
				}
			}
		}
	}
}

func (c *Checkouts) try(url, pattern string, given []expand.Repository, at *Reader) {
	if url == "" || strings.Contains(url, "{{") || strings.HasPrefix(url, "oci://") || named(given, url) != "" {
		return
	}
	known := c.urls[source.Identity(url)]
	if known == nil {
		known = &repository{url: url, tried: map[string]bool{}}
		c.urls[source.Identity(url)] = known
	}
	if pattern = fixedPart(pattern); pattern == "." || known.isHeld || known.tried[at.Dir+"\n"+pattern] {
		return
	}
	known.tried[at.Dir+"\n"+pattern] = true
	for _, isAround := range []bool{false, true} {
		for _, side := range c.sides {
			folder := side.Dir
			if side == at {
				folder = side.candidate(given)
			}
			if isAround && folder != "" {
				folder = side.Around(folder)
			}
			if _, err := side.Workspace.Tree().Locate(path.Join(folder, pattern)); err == nil && folder != "" && !known.isHeld {
				known.isHeld, known.isAround = true, isAround
			}
		}
	}
}

func named(given []expand.Repository, url string) string {
	for _, repository := range given {
		if repository.URL != "" && source.Identity(repository.URL) == source.Identity(url) {
			return repository.Folder
		}
	}
	return ""
}

func (c *Checkouts) holds(known *repository) bool {
	return known != nil && (known.isHeld || len(c.urls) == 1 && (!c.wantsProof || len(known.tried) == 0))
}

// folder returns the checkout of a URL on one side, or "".
func (c *Checkouts) folder(r *Reader, given []expand.Repository, url string) string {
	folder, known := named(given, url), c.urls[source.Identity(url)]
	if folder == "" && c.holds(known) {
		if folder = r.candidate(given); known.isAround && folder != "" {
			folder = r.Around(folder)
		}
	}
	if folder == "" {
		return ""
	}
	if found, err := r.Workspace.Tree().Locate(folder); err != nil || !found.IsFolder {
		return "" // a listing of paths serves only generators
	}
	return path.Clean(folder)
}

// forGenerators adds the URLs that the folder is taken for, and those that have been fetched. A checkout that is given
// without a URL stands for all already.
func (c *Checkouts) forGenerators(r *Reader, o Options) (all []expand.Repository, needs []source.Need) {
	all = slices.Clone(o.Repositories)
	if slices.ContainsFunc(all, func(repository expand.Repository) bool { return repository.URL == "" }) {
		return all, nil
	}
	for _, identity := range slices.Sorted(maps.Keys(c.urls)) {
		known := c.urls[identity]
		folder := c.folder(r, o.Repositories, known.url)
		if folder == "" && known.revision != nil {
			need := source.Need{Kind: source.Git, URL: known.url, Version: *known.revision}
			folder = o.Store.Find(r.Workspace.Tree(), &need)
			needs = append(needs, need)
		}
		if folder != "" {
			all = append(all, expand.Repository{URL: known.url, Folder: folder, IsAssumed: true})
		}
	}
	return all, needs
}

// Held returns the repositories that the folder is taken for.
func (c *Checkouts) Held() (identities []string) {
	for _, identity := range slices.Sorted(maps.Keys(c.urls)) {
		if c.holds(c.urls[identity]) {
			identities = append(identities, identity)
		}
	}
	return identities
}

// Note says which repository the folder was taken for.
func (r *Reader) Note(given []expand.Repository) []api.Diagnostic {
	held := r.Checkouts.Held()
	if len(held) == 0 || r.candidate(given) == "" {
		return nil
	}
	folder := r.Checkouts.folder(r, given, r.Checkouts.urls[held[0]].url)
	return []api.Diagnostic{{
		Severity: api.Note, Code: CodeAssumedRepository, Message: fmt.Sprintf("%s is taken to be the repository %s", folder, spelling.List(held)),
		Hint: "To say otherwise, use --repo URL=DIR, or repositories in .genscope.yaml.",
	}}
}

// HasCheckouts says whether any folder was given that may be a repository.
func (in *Instance) HasCheckouts() bool {
	return in.reader.Dir != "" || len(in.Options.Repositories) > 0
}
