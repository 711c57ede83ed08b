// Package repository reads a folder as Argo CD's repo server reads a git checkout.
package repository

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/pathlist"
)

const maxDepth = 100

var errOutside = errors.New("it is a link that leaves the repository")

// Repository is one checkout. Its paths are relative to its root. It is listed when a pattern first needs that.
type Repository struct {
	tree     api.Tree
	folder   string
	root     string // absolute, with links followed
	maxFiles int

	listed         bool
	listError      error
	files, folders listing
	kinds          map[string]Kind
	unreadable     map[string]error // folders, which fail only a pattern that looks into them
}

// Kind is what stands at a path.
type Kind int

// The kinds of path.
const (
	Missing Kind = iota
	File
	Folder
)

// Open returns the repository whose root is a folder of the workspace's tree, or whose paths a file lists.
func Open(w *api.Workspace, folder string) (*Repository, error) {
	folder = path.Clean(folder)
	tree := w.Tree()
	if listed := listedTree(w, folder); listed != nil {
		tree, folder = listed, "."
	}
	root, err := tree.Locate(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such folder")
	case err != nil:
		return nil, err
	case !root.IsFolder:
		return nil, errors.New("it is a file, and neither a list of paths nor the output of tree")
	}
	return &Repository{tree: tree, folder: folder, root: root.Name, maxFiles: w.Limits().Files, kinds: map[string]Kind{}, unreadable: map[string]error{}}, nil
}

// listedTree returns the tree of the files listed if name is a file that lists paths, and otherwise nil.
func listedTree(w *api.Workspace, name string) api.Tree {
	file, given := w.File(name)
	text := file.Content()
	if found, err := w.Tree().Locate(name); !given && err == nil && !found.IsFolder {
		text, _ = w.Tree().Read(name) // one that cannot be read lists nothing
	}
	files := pathlist.Files(charset.Decode(text))
	if files == nil {
		return nil
	}
	return api.NewWorkspace(w.Limits(), files...).Tree()
}

// Name returns what the user calls a path of the repository.
func (r *Repository) Name(at string) string { return path.Join(r.folder, at) }

// Read returns a file's content.
func (r *Repository) Read(file string) (string, error) {
	if found, err := r.tree.Locate(r.Name(file)); err == nil && !r.holds(found.Name) {
		return "", errOutside
	}
	return r.tree.Read(r.Name(file))
}

// Kind says what stands at a path. Nothing does outside the repository.
func (r *Repository) Kind(at string) Kind {
	kind, known := r.kinds[at]
	if known {
		return kind
	}
	if found, err := r.tree.Locate(r.Name(at)); err == nil && r.holds(found.Name) {
		if kind = File; found.IsFolder {
			kind = Folder
		}
	}
	r.kinds[at] = kind
	return kind
}

// Siblings returns the names in the folder that holds a path.
func (r *Repository) Siblings(at string) []string {
	if r.Kind(path.Dir(at)) != Folder {
		return nil
	}
	entries, _ := r.tree.List(r.Name(path.Dir(at))) // a folder that cannot be listed has nothing to suggest
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

// ListsAs says whether the repository is in the same folder as an earlier one, with the same paths as that had.
func (r *Repository) ListsAs(earlier *Repository) bool {
	return earlier.listed && r.folder == earlier.folder && r.list() == nil &&
		slices.Equal(r.files.paths, earlier.files.paths) && slices.Equal(r.folders.paths, earlier.folders.paths)
}

func (r *Repository) holds(absolute string) bool {
	return absolute == r.root || strings.HasPrefix(absolute, strings.TrimSuffix(r.root, "/")+"/")
}

func (r *Repository) list() error {
	if !r.listed {
		r.listed, r.listError = true, r.walk("", false, 0)
		slices.Sort(r.files.paths)
	}
	return r.listError
}

func (r *Repository) walk(folder string, hidden bool, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%w: folders nest more than %d deep", api.ErrTooMuchInput, maxDepth)
	}
	entries, err := r.tree.List(r.Name(folder))
	if errors.Is(err, fs.ErrPermission) {
		r.unreadable[folder], err = err, nil
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name
		at := path.Join(folder, name)
		switch {
		case len(r.files.paths) > r.maxFiles || len(r.folders.paths) > r.maxFiles:
			return fmt.Errorf("%w: the repository has more than %d files or folders", api.ErrTooMuchInput, r.maxFiles)
		case api.IsNeverCommitted(name):
		case !entries[i].IsFolder:
			r.files.paths = append(r.files.paths, at)
		case hidden || strings.HasPrefix(name, "."):
			err = r.walk(at, true, depth+1)
		default:
			r.folders.paths = append(r.folders.paths, at)
			err = r.walk(at, false, depth+1)
		}
	}
	return err
}
