package api

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Tree is the folder structure in which an operation follows references. Names use forward slashes, and are either
// relative, like those of a request's files, or absolute paths from Locate. What is missing gives [fs.ErrNotExist].
type Tree interface {
	// Read returns a file's content.
	Read(name string) (string, error)
	// List returns what a folder holds, sorted by name.
	List(folder string) ([]Entry, error)
	// Locate returns the absolute path of a file or folder, with links followed.
	Locate(name string) (Entry, error)
	// Name returns what the user calls the file at an absolute path.
	Name(absolute string) string
}

// ErrTooMuchInput is in the error of a [Tree] that has been read past the limits.
var ErrTooMuchInput = errors.New("the input is past the limit")

// Entry is a file or folder in a [Tree].
type Entry struct {
	Name     string
	IsFolder bool
	IsLink   bool // only in a listing, where a link is no folder
}

// IsNeverCommitted knows the folders that a checkout has and git does not, which are passed over everywhere.
func IsNeverCommitted(name string) bool { return name == ".git" || name == "node_modules" }

// Mount makes the workspace follow references in tree, and not among its own files. The CLI mounts the disk, so that
// only what an operation needs is read.
func (w *Workspace) Mount(tree Tree) { w.mounted = tree }

// Tree returns the mounted tree, or else the workspace's files as a tree whose root is "/".
func (w *Workspace) Tree() Tree {
	if w.side != w && len(w.files) > 0 {
		return layered{w.ownTree(), witness{w.side}}
	}
	return witness{w.side}
}

func (w *Workspace) ownTree() Tree {
	if w.mounted != nil {
		return w.mounted
	}
	tree := State[memoryTree](w)
	if tree.revision != w.revision {
		tree.load(w.files, w.revision)
	}
	return tree
}

type memoryTree struct {
	revision int
	files    map[string]File
	folders  map[string][]Entry
}

func (t *memoryTree) load(files []File, revision int) {
	*t = memoryTree{revision, make(map[string]File, len(files)), map[string][]Entry{"/": nil}}
	for _, file := range files {
		at := path.Join("/", file.Name)
		if _, repeated := t.files[at]; !repeated {
			t.link(at, false)
		}
		t.files[at] = file
	}
	for _, entries := range t.folders {
		slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	}
}

func (t *memoryTree) link(at string, isFolder bool) {
	for known := at == "/"; !known; isFolder = true {
		parent := path.Dir(at)
		_, known = t.folders[parent]
		t.folders[parent] = append(t.folders[parent], Entry{Name: path.Base(at), IsFolder: isFolder})
		at = parent
	}
}

func (t *memoryTree) Read(name string) (string, error) {
	file, known := t.files[path.Join("/", name)]
	if !known {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return file.Content(), nil
}

func (t *memoryTree) List(folder string) ([]Entry, error) {
	entries, known := t.folders[path.Join("/", folder)]
	if !known {
		return nil, &fs.PathError{Op: "open", Path: folder, Err: fs.ErrNotExist}
	}
	return slices.Clone(entries), nil
}

func (t *memoryTree) Locate(name string) (Entry, error) {
	at := path.Join("/", name)
	_, isFolder := t.folders[at]
	if _, isFile := t.files[at]; !isFile && !isFolder {
		return Entry{}, &fs.PathError{Op: "lstat", Path: name, Err: fs.ErrNotExist}
	}
	return Entry{Name: at, IsFolder: isFolder}, nil
}

func (t *memoryTree) Name(absolute string) string {
	if file, known := t.files[absolute]; known {
		return file.Name
	}
	return path.Join(".", absolute)
}

// layered is some files laid over a tree.
type layered struct{ top, below Tree }

func (t layered) Read(name string) (string, error) {
	if content, err := t.top.Read(name); err == nil {
		return content, nil
	}
	return t.below.Read(name)
}

func (t layered) List(folder string) ([]Entry, error) {
	own, missing := t.top.List(folder)
	entries, err := t.below.List(folder)
	if missing != nil {
		return entries, err
	}
	entries = append(own, entries...)
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Name == b.Name }), nil
}

func (t layered) Locate(name string) (Entry, error) {
	if entry, err := t.top.Locate(name); err == nil {
		return entry, nil
	}
	return t.below.Locate(name)
}

func (t layered) Name(absolute string) string {
	if _, err := t.top.Locate(absolute); err == nil {
		return t.top.Name(absolute)
	}
	return t.below.Name(absolute)
}

// LabCopies is the folder in which the page keeps files as earlier steps of the lab read them. Only those steps look there.
const LabCopies = ".lab"
