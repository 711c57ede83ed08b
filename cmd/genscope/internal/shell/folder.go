package shell

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeNotRead is given for a part of a folder that is passed over.
const CodeNotRead api.Code = "not-read"

// folderWalk reads the YAML and JSON files below one argument. It follows a link only within the checkout, since a
// pull request can link to any file of the machine.
type folderWalk struct {
	*fileReader
	checkout string
	above    []string // the folders being read, with links followed
}

func (r *fileReader) addFolder(name string, folder api.Entry) error {
	walk := folderWalk{fileReader: r, checkout: folder.Name}
	for at := folder.Name; at != path.Dir(at); at = path.Dir(at) {
		if _, err := r.tree.Locate(path.Join(at, ".git")); err == nil {
			walk.checkout = at
			break
		}
	}
	return walk.folder(name, folder.Name)
}

func (w folderWalk) folder(name, absolute string) error {
	entries, err := w.tree.List(name)
	w.above = append(slices.Clip(w.above), absolute)
	for i := 0; i < len(entries) && err == nil; i++ {
		at := path.Join(name, entries[i].Name)
		if err = w.entry(at, entries[i]); errors.Is(err, fs.ErrPermission) {
			w.skip(at, "permission denied", "If it holds manifests, make it readable.")
			err = nil
		}
	}
	return err
}

func (w folderWalk) entry(name string, entry api.Entry) error {
	isManifest := slices.Contains(w.extensions, strings.ToLower(path.Ext(name)))
	found := api.Entry{Name: path.Join(w.above[len(w.above)-1], entry.Name), IsFolder: entry.IsFolder}
	if entry.IsLink {
		var err error
		if found, err = w.tree.Locate(name); err != nil {
			return nil // it is broken, or leads round in a circle
		}
	}
	switch {
	case api.IsNeverCommitted(entry.Name), !found.IsFolder && !isManifest, slices.Contains(w.above, found.Name):
	case !strings.HasPrefix(found.Name+"/", strings.TrimSuffix(w.checkout, "/")+"/"):
		w.skip(name, "it is a link that leaves the folder", "To read it, name it as an argument of its own.")
	case entry.IsLink && strings.HasPrefix(found.Name+"/", w.above[0]+"/") && found.IsFolder: // it is read under its own name
	case found.IsFolder:
		return w.folder(name, found.Name)
	default:
		if err := w.addFile(name, api.RoleFound); !errors.Is(err, errNotRegular) {
			return err
		}
	}
	return nil
}

func (w folderWalk) skip(name, reason, hint string) {
	w.skipped = append(w.skipped, api.Diagnostic{
		Severity: api.Warning, Code: CodeNotRead, Position: api.Position{File: name}, Message: "not read: " + reason, Hint: hint,
	})
}
