package survey

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"path/filepath"

	"github.com/genscope/genscope/core/api"
)

// File is read once in a build, so that the library is given the very bytes that were checked.
type File struct {
	Path    string
	Content string
	Chart   api.Position // of the entry of helmCharts, if this is its output

	err     error
	checked bool
	cost    cost
}

type location struct {
	entry api.Entry
	err   error
}

// Locate follows the links in an absolute path.
func (p *Plan) Locate(name string) (api.Entry, error) {
	name = filepath.ToSlash(filepath.Clean(name))
	found, known := p.located[name]
	if !known {
		found.entry, found.err = p.tree.Locate(name)
		p.located[name] = found
	}
	return found.entry, found.err
}

// Find locates an entry as a kustomization in dir writes it.
func (p *Plan) Find(dir, entry string) (api.Entry, error) {
	if filepath.IsAbs(entry) {
		return p.Locate(entry)
	}
	return p.Locate(path.Join(dir, filepath.ToSlash(entry)))
}

// Open returns the file that an entry of a kustomization in dir names, or nil.
func (p *Plan) Open(dir, entry string) *File {
	found, err := p.Find(dir, entry)
	if err != nil || found.IsFolder {
		return nil
	}
	file, _ := p.Read(found.Name)
	return file
}

// List returns the names in a folder, or none if it cannot be read.
func (p *Plan) List(dir string) (names []string) {
	entries, _ := p.tree.List(dir)
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

// Read returns a file as the user wrote it.
func (p *Plan) Read(name string) (*File, error) {
	file := p.files[name]
	if file == nil {
		file = &File{Path: name}
		file.Content, file.err = p.tree.Read(name)
		p.files[name] = file
	}
	if errors.Is(file.err, api.ErrTooMuchInput) {
		return nil, p.Refuse(p.Start(file), file.err.Error(), "Keep large files out of the kustomization.")
	}
	if file.err != nil {
		return nil, file.err
	}
	return file, nil
}

// Serve returns the text that the library may parse in place of a file's.
func (p *Plan) Serve(name string) (string, error) {
	if text, standsIn := p.standIns[name]; standsIn {
		return text, nil
	}
	file, err := p.Read(name)
	if err != nil {
		return "", err
	}
	return file.Content, p.check(file)
}

// link shows the library a file as if it were in a layer's folder, and returns an entry that names it.
func (p *Plan) link(layer *Layer, file *File) string {
	name := fmt.Sprintf(".genscope-%d.yaml", len(p.located))
	at := path.Join(layer.Dir, name)
	p.located[at], p.files[at] = location{entry: api.Entry{Name: at}}, file
	return name
}

// Files yields those that have been read.
func (p *Plan) Files() iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, file := range p.files {
			if file.err == nil && !yield(file) {
				return
			}
		}
	}
}
