package shell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/genscope/genscope/core/api"
)

var errNotRegular = errors.New("not a regular file")

// disk is the file system as an [api.Tree], held to the same limits as the files of a request.
type disk struct {
	limits   api.Limits
	sizes    map[string]int
	total    int
	home     string // the working folder, with links followed
	archives []*archive
}

func (sh *Shell) newDisk() *disk {
	d := &disk{limits: api.NewWorkspace(api.Limits{}).Limits(), sizes: map[string]int{}}
	for _, name := range sh.zips {
		d.archives = append(d.archives, newArchive(name))
	}
	if home, err := os.Getwd(); err == nil {
		d.home, _ = filepath.EvalSymlinks(home) // without it, names just stay absolute
	}
	return d
}

func (d *disk) take(name string, source io.Reader) (string, error) {
	d.total -= d.sizes[name]
	var content strings.Builder
	_, err := io.Copy(&content, io.LimitReader(source, int64(d.limits.InputBytes-d.total)+1))
	d.sizes[name] = content.Len()
	switch d.total += content.Len(); {
	case d.total > d.limits.InputBytes:
		return "", fmt.Errorf("%w: more than %d bytes", api.ErrTooMuchInput, d.limits.InputBytes)
	case len(d.sizes) > d.limits.Files:
		return "", fmt.Errorf("%w: more than %d files", api.ErrTooMuchInput, d.limits.Files)
	}
	return content.String(), err
}

// enter returns the archive that holds a name, if one does, and the name within it.
func (d *disk) enter(name string) (holder *archive, within string, err error) {
	for _, a := range d.archives {
		if within, found := a.inside(name); found {
			if a.tree == nil {
				err = a.unpack(d)
			}
			return a, within, err
		}
	}
	return nil, "", nil
}

func (d *disk) Read(name string) (string, error) {
	if holder, within, err := d.enter(name); err != nil {
		return "", err
	} else if holder != nil {
		return holder.tree.Read(within)
	}
	// Opening a pipe or a device could wait for ever.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return "", &fs.PathError{Op: "open", Path: name, Err: errNotRegular}
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	content, err := d.take(name, file)
	return content, errors.Join(err, file.Close())
}

// List shows a link as a file, as git does.
func (d *disk) List(folder string) ([]api.Entry, error) {
	if holder, within, err := d.enter(folder); err != nil {
		return nil, err
	} else if holder != nil {
		return holder.tree.List(within)
	}
	found, err := os.ReadDir(filepath.Clean(folder))
	entries := make([]api.Entry, len(found))
	for i, entry := range found {
		entries[i] = api.Entry{Name: entry.Name(), IsFolder: entry.IsDir(), IsLink: entry.Type()&fs.ModeSymlink != 0}
	}
	return entries, err
}

func (d *disk) Locate(name string) (api.Entry, error) {
	if holder, within, err := d.enter(name); err != nil {
		return api.Entry{}, err
	} else if holder != nil {
		entry, err := holder.tree.Locate(within)
		entry.Name = path.Join(holder.path(), entry.Name)
		return entry, err
	}
	absolute, err := filepath.Abs(name)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return api.Entry{}, err
	}
	info, err := os.Stat(absolute)
	if err != nil {
		return api.Entry{}, err
	}
	return api.Entry{Name: filepath.ToSlash(absolute), IsFolder: info.IsDir()}, nil
}

func (d *disk) Name(absolute string) string {
	if relative, err := filepath.Rel(d.home, filepath.FromSlash(absolute)); err == nil {
		return filepath.ToSlash(relative)
	}
	return absolute
}
