package expand

import (
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Path is a source's path or one of its valueFiles, in an available repository.
type Path struct {
	Field     []any
	Path      string // from the repository's root
	Exists    bool
	Optional  bool
	Kustomize bool

	isValues bool
	url      string
	checkout *repository.Repository
}

// Name returns what the user calls the file or folder.
func (p Path) Name() string { return p.checkout.Name(p.Path) }

// maxPaths bounds the look-ups of one request. Past it, Applications just have no Paths.
const maxPaths = 300_000

func (x *Expansion) lookUpPaths() {
	if x.repositories.IsEmpty() {
		return
	}
	finder := pathFinder{catalog: x.repositories}
	for _, s := range x.Sets {
		for _, a := range s.Applications {
			if finder.found < maxPaths {
				a.Paths = finder.pathsOf(a)
			}
		}
	}
	held := x.heldURLs()
	for _, s := range x.Sets {
		for _, a := range s.Applications {
			a.Paths = slices.DeleteFunc(a.Paths, func(p Path) bool { return !held[p.url] })
		}
	}
	x.report(missingPaths(x.Sets)...)
}

// heldURLs decides which URLs the checkouts really hold. One given without a URL must show some sign of it, or every
// path in somebody else's repository would seem to be missing.
func (x *Expansion) heldURLs() map[string]bool {
	held, plausible := map[string]bool{}, map[string]bool{}
	for _, given := range x.Settings.Repositories {
		held[source.Identity(given.URL)] = given.URL != "" && !given.IsAssumed
	}
	for _, s := range x.Sets {
		for n := range generator.Walk(s.Generators) {
			for _, run := range n.Runs {
				if url, _ := run.Spec["repoURL"].(string); n.Kind == generator.Git && len(run.Rows) > 0 {
					held[source.Identity(url)] = true
				}
			}
		}
		for _, a := range s.Applications {
			for _, p := range a.Paths {
				parent := path.Dir(p.Path)
				held[p.url] = held[p.url] || p.Exists && p.Path != "."
				plausible[p.url] = plausible[p.url] || parent != "." && p.checkout.Kind(parent) == repository.Folder
			}
		}
	}
	for url := range plausible {
		held[url] = held[url] || len(plausible) == 1 && plausible[url]
	}
	return held
}

type pathFinder struct {
	catalog     *repository.Catalog
	found, work int
}

func (f *pathFinder) pathsOf(a *Application) (paths []Path) {
	fields := [][]any{{"spec", "source"}}
	refs := map[string]string{}
	if sources := manifest.List(a.Manifest, "spec", "sources"); len(sources) > 0 {
		fields = nil // Argo CD then ignores source
		for i := range sources {
			fields = append(fields, []any{"spec", "sources", i})
			refs["$"+a.Text("spec", "sources", i, "ref")] = a.Text("spec", "sources", i, "repoURL")
		}
	}
	for _, field := range fields {
		source := manifest.Map(a.Manifest, field...)
		url, _ := source["repoURL"].(string)
		folder, _ := source["path"].(string)
		inGit := source["chart"] == nil && !strings.HasPrefix(url, "oci://")
		if folder != "" && inGit {
			paths = f.add(paths, url, Path{Field: slices.Concat(field, []any{"path"}), Path: folder})
		}
		files := manifest.List(source, "helm", "valueFiles")
		for i, file := range files {
			p := Path{
				Field: slices.Concat(field, []any{"helm", "valueFiles", i}), isValues: true,
				Optional: manifest.Get(source, "helm", "ignoreMissingValueFiles") == true,
			}
			p.Path, _ = file.(string)
			switch ref, rest, _ := strings.Cut(p.Path, "/"); {
			case strings.Contains(p.Path, "://"), strings.Contains(rest, "$"): // fetched, or with a variable of the build
			case refs[ref] != "":
				p.Path = rest
				paths = f.add(paths, refs[ref], p)
			case inGit && !strings.Contains(ref, "$"):
				if !path.IsAbs(p.Path) {
					p.Path = path.Join(folder, p.Path)
				}
				paths = f.add(paths, url, p)
			}
		}
	}
	return paths
}

func (f *pathFinder) add(paths []Path, url string, p Path) []Path {
	if p.checkout = f.catalog.Find(url); p.checkout == nil || f.work > repository.MaxWork {
		return paths
	}
	f.found++
	p.url, p.Path = source.Identity(url), path.Join(".", p.Path)
	switch {
	case p.isValues && strings.ContainsAny(p.Path, "*?["):
		found, work, _ := p.checkout.Find(p.Path, repository.Doublestar) // a bad pattern finds nothing
		p.Exists, f.work = len(found) > 0, f.work+work
	case p.isValues:
		p.Exists = p.checkout.Kind(p.Path) == repository.File
	case p.checkout.Kind(p.Path) == repository.Folder:
		p.Exists = true
		p.Kustomize = slices.ContainsFunc(kustomization.FileNames(), func(name string) bool {
			return p.checkout.Kind(path.Join(p.Path, name)) == repository.File
		})
	}
	return append(paths, p)
}
