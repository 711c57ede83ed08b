package source

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// ErrOutside is the error of a confined tree for a path, or a link, that leaves it.
var ErrOutside = errors.New("it is outside the repository")

// Tree returns the repository and the store, and nothing else of the machine: a pull request can name any path.
func (s Setup) Tree(w *api.Workspace) api.Tree {
	if s.Root == "" {
		return w.Tree()
	}
	return Confine(w.Tree(), append([]string{s.Root, s.Store.Cache}, s.Store.Charts...)...)
}

// Confine returns the part of a tree that lies in some folders. Git's own files are no part of it.
func Confine(tree api.Tree, folders ...string) api.Tree {
	c := confined{Tree: tree}
	for _, folder := range folders {
		if folder == "" {
			continue
		}
		if found, err := tree.Locate(folder); err == nil {
			c.roots = append(c.roots, found.Name)
		}
	}
	return c
}

// Below returns the path of name from a folder, if it is that folder or lies in it. Both are absolute or neither is.
func Below(folder, name string) (string, bool) {
	if folder, name = path.Clean(folder), path.Clean(name); name == folder {
		return ".", true
	}
	if folder == "." {
		return name, fs.ValidPath(name)
	}
	return strings.CutPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

type confined struct {
	api.Tree
	roots []string
}

func (c confined) Locate(name string) (api.Entry, error) {
	found, err := c.Tree.Locate(name)
	if err != nil {
		return found, err
	}
	for _, root := range c.roots {
		if rest, isBelow := Below(root, found.Name); isBelow && !strings.Contains("/"+rest+"/", "/.git/") {
			return found, nil
		}
	}
	return api.Entry{}, &fs.PathError{Op: "open", Path: name, Err: ErrOutside}
}

func (c confined) Read(name string) (string, error) {
	found, err := c.Locate(name)
	if err != nil {
		return "", err
	}
	return c.Tree.Read(found.Name)
}

func (c confined) List(folder string) ([]api.Entry, error) {
	found, err := c.Locate(folder)
	if err != nil {
		return nil, err
	}
	return c.Tree.List(found.Name)
}
