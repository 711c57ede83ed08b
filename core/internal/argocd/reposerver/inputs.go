package reposerver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Inputs are all the files that a source can read, found without rendering it. They may be more than it does read.
type Inputs struct {
	Files    map[string]Input
	IsOpaque bool // it has a remote base, of which nothing is known until it is built
}

// Input is one file.
type Input struct {
	Content string
	IsYAML  bool // only its meaning counts, and not its comments or layout
}

// Folders reads the checkouts of one side, and remembers what many sources share.
type Folders struct {
	workspace *api.Workspace
	store     source.Store
	trees     map[string]api.Tree
	inputs    map[string]*Inputs
}

// NewFolders returns a reader for one request.
func NewFolders(w *api.Workspace, store source.Store) *Folders {
	return &Folders{w, store, map[string]api.Tree{}, map[string]*Inputs{}}
}

func (f *Folders) tree(root string) api.Tree {
	if f.trees[root] == nil {
		f.trees[root] = source.Confine(f.workspace.Tree(), root)
	}
	return f.trees[root]
}

// below lists the files in a folder in the order of a walk. A link counts as a file.
func (f *Folders) below(root, folder string, recurse bool) (names []string, err error) {
	if found, missing := f.tree(root).Locate(folder); missing != nil || !found.IsFolder {
		return nil, nil
	}
	entries, err := f.tree(root).List(folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		name := path.Join(folder, entries[i].Name)
		switch {
		case len(names) > f.workspace.Limits().Files:
			return nil, fmt.Errorf("%w: more than %d files", api.ErrTooMuchInput, f.workspace.Limits().Files)
		case api.IsNeverCommitted(entries[i].Name):
		case !entries[i].IsFolder:
			names = append(names, name)
		case recurse:
			var more []string
			more, err = f.below(root, name, true)
			names = append(names, more...)
		}
	}
	return names, err
}

func (f *Folders) unpacked(archive string) (names []string) {
	packed, _ := f.workspace.Tree().Read(archive) // Helm reports one that cannot be read
	for name := range source.Unpacked(packed, f.workspace.Limits()) {
		names = append(names, path.Join(archive, name))
	}
	return names
}

// Inputs returns what a source can read.
func (server *Server) Inputs(s *Source) *Inputs {
	if s.inputs != nil {
		return s.inputs
	}
	f, in := server.Folders, &Inputs{Files: map[string]Input{}}
	for _, name := range s.files {
		f.add(in, f.workspace.Tree(), name, true)
	}
	for _, name := range s.jsonnet {
		f.add(in, f.tree(s.Root), name, false)
	}
	switch {
	case s.Folder == "" || server.Rendered[s.request.Name] != "":
	case s.Tool == Helm:
		in.join(f.chart(s.Root, s.Folder))
	case s.Tool == Kustomize:
		in.join(f.Kustomization(s.Root, s.Folder))
		for _, component := range manifest.List(s.spec, Kustomize, "components") {
			in.join(f.Kustomization(s.Root, path.Join(s.Folder, manifest.Text(component))))
		}
		f.addNamed(in, s.Root, s.Folder, pathsIn(manifest.Get(s.spec, Kustomize, "patches")))
	case s.Tool == Plugin: // it may read anything, and most run one of these two
		in.join(f.Kustomization(s.Root, s.Folder))
		in.join(f.chart(s.Root, s.Folder))
	}
	s.inputs = in
	return in
}

func (in *Inputs) join(other *Inputs) {
	for name, file := range other.Files {
		if earlier, has := in.Files[name]; !has || earlier.IsYAML {
			in.Files[name] = file
		}
	}
	in.IsOpaque = in.IsOpaque || other.IsOpaque
}

func (f *Folders) add(in *Inputs, tree api.Tree, name string, isYAML bool) {
	if content, err := tree.Read(name); err == nil {
		earlier, has := in.Files[name]
		in.Files[name] = Input{content, isYAML && (!has || earlier.IsYAML)}
	}
}

// once computes the inputs of a folder a single time. In a cycle it gives what is known so far.
func (f *Folders) once(kind, root, folder string, fill func(*Inputs)) *Inputs {
	const maxFolders = 100_000 // a link to a folder above gives ever new names
	key := kind + "\n" + root + "\n" + folder
	if f.inputs[key] == nil {
		if f.inputs[key] = (&Inputs{Files: map[string]Input{}}); len(f.inputs) < maxFolders && len(folder) < 2000 {
			fill(f.inputs[key])
		}
	}
	return f.inputs[key]
}

// chart gives a whole folder or archive, with the dependencies that its Chart.yaml names.
func (f *Folders) chart(root, folder string) *Inputs {
	return f.once(Helm, root, folder, func(in *Inputs) {
		tree := f.tree(root)
		if packed, err := tree.Read(folder); err == nil {
			f.addArchive(in, folder, packed)
			return
		}
		names, _ := f.below(root, folder, true) // what cannot be listed cannot be rendered
		for _, name := range names {
			base := path.Base(name)
			f.add(in, tree, name, path.Dir(name) == folder && (base == "values.yaml" || base == "Chart.yaml"))
			if file, isRead := in.Files[name]; !isRead {
				in.join(f.chart(root, name)) // a link to a folder
			} else if path.Ext(name) == ".tgz" {
				f.addArchive(in, name, file.Content)
			}
		}
		for _, name := range []string{"Chart.yaml", "requirements.yaml", "Chart.lock"} {
			for _, d := range manifest.List(f.parse(in.Files[path.Join(folder, name)].Content).fields, "dependencies") {
				if local, isLocal := strings.CutPrefix(manifest.Text(d, "repository"), "file://"); isLocal {
					in.join(f.chart(root, path.Join(folder, local)))
				} else {
					f.addStored(in, manifest.Text(d, "repository"), d)
				}
			}
		}
	})
}

func (f *Folders) addArchive(in *Inputs, name, packed string) {
	for within, content := range source.Unpacked(packed, f.workspace.Limits()) {
		in.Files[path.Join(name, within)] = Input{Content: content}
	}
}

func (f *Folders) addStored(in *Inputs, url string, chart any) {
	need := source.Need{Kind: source.Chart, URL: url, Name: manifest.Text(chart, "name"), Version: text(manifest.Get(chart, "version"))}
	if found := f.store.Find(f.workspace.Tree(), &need); found != "" {
		in.join(f.chart(found, found))
	}
}

// Kustomization gives what a build of a folder can read.
func (f *Folders) Kustomization(root, folder string) *Inputs {
	return f.once(Kustomize, root, folder, func(in *Inputs) {
		entries, _ := f.tree(root).List(folder) // a folder that cannot be listed cannot be built
		for _, entry := range entries {
			if !slices.Contains(kustomization.FileNames(), entry.Name) {
				continue
			}
			name := path.Join(folder, entry.Name)
			f.add(in, f.tree(root), name, true)
			parsed := f.parse(in.Files[name].Content)
			f.addNamed(in, root, folder, parsed.paths)
			k := parsed.fields
			for _, chart := range manifest.List(k, "helmCharts") {
				f.addStored(in, manifest.Text(chart, "repo"), chart)
			}
			if k["helmCharts"] != nil || k["helmChartInflationGenerator"] != nil {
				in.join(f.chart(root, path.Join(folder, cmp.Or(manifest.Text(k, "helmGlobals", "chartHome"), "charts"))))
			}
			if k["generators"] != nil || k["transformers"] != nil || k["validators"] != nil {
				for _, file := range slices.Collect(maps.Values(in.Files)) { // a plugin's configuration names files too
					for document := range strings.SplitSeq(file.Content, "\n---") {
						f.addNamed(in, root, folder, f.parse(document).paths)
					}
				}
				in.join(f.chart(root, folder))
			}
		}
	})
}

func (f *Folders) addNamed(in *Inputs, root, folder string, paths []namedPath) {
	for _, named := range paths {
		entry, isYAML := named.entry, named.isYAML
		switch found, err := f.tree(root).Locate(path.Join(folder, entry)); {
		case err != nil:
			in.IsOpaque = in.IsOpaque || strings.Contains(entry, ":") || strings.HasPrefix(entry, "github.com")
		case found.IsFolder:
			in.join(f.Kustomization(root, path.Join(folder, entry)))
		default:
			f.add(in, f.tree(root), path.Join(folder, entry), isYAML)
		}
	}
}

var jsonnetImport = regexp.MustCompile(`\bimport(?:str|bin)?\s*@?["']([^"']+)["']`)

// imports returns a Jsonnet file, and all that it may import.
func (f *Folders) imports(root, file string, libraries []string) []string {
	found := []string{file}
	for i := 0; i < len(found) && i < f.workspace.Limits().Files; i++ {
		content, _ := f.tree(root).Read(found[i]) // a file that is missing imports nothing
		for _, imported := range jsonnetImport.FindAllStringSubmatch(content, -1) {
			for _, folder := range append([]string{path.Dir(found[i])}, libraries...) {
				if name := path.Join(folder, imported[1]); !slices.Contains(found, name) {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

// Mentions says whether a source's files or its own fields hold any of some words.
func (server *Server) Mentions(s *Source, words ...string) bool {
	own, _ := json.Marshal([]any{s.spec[Helm], s.spec[Kustomize], s.spec[Directory]}) // they came from JSON
	holds := func(text string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	in := server.Inputs(s)
	for _, file := range in.Files {
		if holds(file.Content) {
			return true
		}
	}
	return in.IsOpaque || holds(string(own))
}

// Files returns what lies below a folder, as files that were found there.
func (f *Folders) Files(folder string) (files []api.File) {
	in := f.chart(folder, folder)
	for _, name := range slices.Sorted(maps.Keys(in.Files)) {
		files = append(files, api.File{Name: name, Text: in.Files[name].Content, Role: api.RoleFound})
	}
	return files
}

// Everything gives the files below a folder, but for Markdown, and all that the kustomizations among them read.
func (f *Folders) Everything(root, folder string) *Inputs {
	return f.once("everything", root, folder, func(in *Inputs) {
		in.join(f.chart(root, folder))
		for _, name := range slices.Collect(maps.Keys(in.Files)) {
			if path.Ext(name) == ".md" {
				delete(in.Files, name)
			} else if slices.Contains(kustomization.FileNames(), path.Base(name)) {
				in.join(f.Kustomization(root, path.Dir(name)))
			}
		}
	})
}
