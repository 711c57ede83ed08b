// Package kustomization reads just enough of kustomization files to tell which files they use and patch. It builds
// nothing, since the ApplicationSet module does not link Kustomize.
package kustomization

import (
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// FileNames are the names that Kustomize looks for in a folder.
func FileNames() []string {
	return []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}
}

// Kustomization is one kustomization file. The files that it names are held by their absolute paths.
type Kustomization struct {
	Folder string // as the user calls it

	object   *manifest.Object
	files    []string // resources
	includes []*Kustomization
	users    []*Kustomization
	patches  []patch
}

// Index holds the kustomizations near some files.
type Index struct {
	workspace *api.Workspace
	all       []*Kustomization
	byFolder  map[string]*Kustomization // nil for a folder that has none
	listers   map[string][]*Kustomization
	patchedBy map[string]*Kustomization
	absolute  map[string]string
	work      int
}

// Read finds the kustomizations among a workspace's files, in the given folders and above them, and all that they use.
func Read(w *api.Workspace, folders []string) *Index {
	x := &Index{
		workspace: w, byFolder: map[string]*Kustomization{}, listers: map[string][]*Kustomization{},
		patchedBy: map[string]*Kustomization{}, absolute: map[string]string{},
	}
	names := FileNames()
	const levelsAbove = 8
	for _, folder := range folders {
		for range 1 + levelsAbove {
			x.in(folder)
			folder = path.Dir(folder)
		}
	}
	for _, file := range w.Files() {
		if len(x.all) > 0 && slices.Contains(names, path.Base(file.Name)) { // with none near, none can be built on one
			x.in(path.Dir(file.Name))
		}
	}
	for i := 0; i < len(x.all); i++ { // a queue and not a recursion, since a chain of bases may be long
		x.link(x.all[i])
	}
	return x
}

// locate returns the absolute path of a file or folder, or "".
func (x *Index) locate(name string) string {
	absolute, known := x.absolute[name]
	if !known {
		found, _ := x.workspace.Tree().Locate(name) // what is missing is for a build to report
		absolute = found.Name
		x.absolute[name] = absolute
	}
	return absolute
}

func (x *Index) in(folder string) *Kustomization {
	absolute := x.locate(folder)
	k, known := x.byFolder[absolute]
	if known || absolute == "" {
		return k
	}
	for _, name := range FileNames() {
		if objects := x.objects(path.Join(folder, name)); k == nil && len(objects) > 0 {
			k = &Kustomization{Folder: folder, object: objects[0]}
			x.all = append(x.all, k)
		}
	}
	x.byFolder[absolute] = k
	return k
}

func (x *Index) objects(name string) []*manifest.Object {
	text, err := x.workspace.Tree().Read(name)
	if err != nil {
		return nil
	}
	return manifest.Read(x.workspace, api.File{Name: name, Text: text}).Objects
}

func (x *Index) link(k *Kustomization) {
	for _, field := range []string{"resources", "bases", "components"} {
		for i := range k.object.List(field) {
			entry := k.object.Text(field, i)
			if entry == "" || strings.Contains(entry, "://") {
				continue
			}
			name := path.Join(k.Folder, entry)
			if included := x.in(name); included != nil {
				k.includes, included.users = append(k.includes, included), append(included.users, k)
			} else if file := x.locate(name); file != "" {
				k.files, x.listers[file] = append(k.files, file), append(x.listers[file], k)
			}
		}
	}
	x.readPatches(k)
}

// IsEmpty says whether there is no kustomization.
func (x *Index) IsEmpty() bool { return len(x.all) == 0 }

// PatchOf returns a kustomization that has a file as a patch, if none has it as a resource.
func (x *Index) PatchOf(file string) *Kustomization {
	if len(x.listers[x.locate(file)]) > 0 {
		return nil
	}
	return x.patchedBy[x.locate(file)]
}

// Inputs returns a test of whether a file goes into the build of any of some folders.
func (x *Index) Inputs(folders []string) func(file string) bool {
	var roots []*Kustomization
	for _, folder := range folders {
		if k := x.byFolder[x.locate(folder)]; k != nil {
			roots = append(roots, k)
		}
	}
	used := map[string]bool{}
	for _, k := range reach(roots, func(k *Kustomization) []*Kustomization { return k.includes }) {
		for _, file := range k.files {
			used[file] = true
		}
		for _, p := range k.patches {
			used[p.file] = p.file != ""
		}
	}
	return func(file string) bool { return len(used) > 0 && used[x.locate(file)] }
}

// reach returns the kustomizations that can be reached from some, themselves included, the nearest first.
func reach(from []*Kustomization, next func(*Kustomization) []*Kustomization) []*Kustomization {
	var found []*Kustomization
	seen := map[*Kustomization]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if k := queue[0]; !seen[k] {
			seen[k], found, queue = true, append(found, k), append(queue, next(k)...)
		}
	}
	return found
}

// Tops returns the folders of the kustomizations that are built on a file, and that no other is built on.
func (x *Index) Tops(file string) (folders []string) {
	above := reach(x.listers[x.locate(file)], func(k *Kustomization) []*Kustomization { return k.users })
	for _, k := range above {
		if len(k.users) == 0 && k.object.Kind() != "Component" {
			folders = append(folders, k.Folder)
		}
	}
	slices.Sort(folders)
	return folders
}

// IsListed says whether a kustomization has a file as a resource.
func (x *Index) IsListed(file string) bool { return len(x.listers[x.locate(file)]) > 0 }

// File returns the kustomization file of a folder, or "".
func (x *Index) File(folder string) string {
	if k := x.in(folder); k != nil {
		return k.object.File()
	}
	return ""
}
