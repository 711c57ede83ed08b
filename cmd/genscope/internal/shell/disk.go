package shell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

var (
	errNotRegular   = errors.New("not a regular file")
	errTooManyLinks = errors.New("too many links")
)

// disk is the file system as an [api.Tree], held to the same limits as the files of a request. It reads each thing
// once, so that a run sees one state of it. Zips and git revisions are folders of it.
type disk struct {
	limits   api.Limits
	sizes    map[string]int
	total    int
	home     string // the working folder, with links followed
	archives []*archive
	git      *git
	base     *revision // laid over its checkout

	located  map[string]location
	listed   map[string]listing
	contents map[string]string // shared by the disks of one run
}

type location struct {
	api.Entry
	err error
}

type listing struct {
	entries []api.Entry
	err     error
}

func (sh *Shell) newDisk() *disk {
	if sh.contents == nil {
		sh.contents, sh.git = map[string]string{}, &git{}
	}
	d := &disk{
		limits: api.NewWorkspace(api.Limits{}).Limits(), sizes: map[string]int{}, git: sh.git,
		located: map[string]location{}, listed: map[string]listing{}, contents: sh.contents,
	}
	for _, name := range sh.zips {
		d.archives = append(d.archives, newArchive(name))
	}
	if home, err := os.Getwd(); err == nil {
		d.home, _ = filepath.EvalSymlinks(home) // without it, names just stay absolute
	}
	return d
}

func (d *disk) take(name string, source io.Reader) (string, error) {
	var content strings.Builder
	_, err := io.Copy(&content, io.LimitReader(source, int64(d.limits.InputBytes-d.total+d.sizes[name])+1))
	return content.String(), errors.Join(err, d.count(name, content.Len()))
}

func (d *disk) count(name string, size int) error {
	switch total := d.total - d.sizes[name] + size; {
	case total > d.limits.InputBytes:
		return fmt.Errorf("%w: more than %d bytes", api.ErrTooMuchInput, d.limits.InputBytes)
	case len(d.sizes) > d.limits.Files:
		return fmt.Errorf("%w: more than %d files", api.ErrTooMuchInput, d.limits.Files)
	default:
		d.total, d.sizes[name] = total, size
		return nil
	}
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

// named puts the name that was asked for into an error.
func named(op, name string, err error) error {
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		err = failure.Err
	}
	if err == nil || errors.Is(err, api.ErrTooMuchInput) {
		return err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

func (d *disk) Read(name string) (string, error) {
	if holder, within, err := d.enter(name); err != nil {
		return "", err
	} else if holder != nil {
		return holder.tree.Read(within)
	}
	found, err := d.Locate(name)
	if err != nil {
		return "", named("open", name, err)
	}
	if stored, r := d.inGit(found.Name); stored != nil && stored.isOwn {
		content, err := r.read(stored, d.limits.InputBytes)
		return content, named("open", name, errors.Join(err, d.count(found.Name, len(content))))
	}
	content, isRead := d.contents[found.Name]
	if isRead {
		return content, d.count(found.Name, len(content))
	}
	if content, err = d.readFile(found.Name); err == nil {
		d.contents[found.Name] = content
	}
	return content, named("open", name, err)
}

func (d *disk) readFile(absolute string) (string, error) {
	// Opening a pipe or a device could wait for ever.
	info, err := os.Stat(absolute)
	if err == nil && !info.Mode().IsRegular() {
		err = errNotRegular
	}
	if err == nil {
		err = d.count(absolute, int(min(info.Size(), int64(d.limits.InputBytes)+1)))
	}
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(absolute)
	return string(content), err
}

// List shows a link as a file, as git does.
func (d *disk) List(folder string) ([]api.Entry, error) {
	if holder, within, err := d.enter(folder); err != nil {
		return nil, err
	} else if holder != nil {
		return holder.tree.List(within)
	}
	found, err := d.Locate(folder)
	if err != nil {
		return nil, named("open", folder, err)
	}
	l := d.list(found.Name)
	return slices.Clone(l.entries), named("open", folder, l.err)
}

func (d *disk) list(absolute string) listing {
	l, isListed := d.listed[absolute]
	if isListed {
		return l
	}
	found, err := os.ReadDir(absolute)
	for _, entry := range found {
		l.entries = append(l.entries, api.Entry{Name: entry.Name(), IsFolder: entry.IsDir(), IsLink: entry.Type()&fs.ModeSymlink != 0})
	}
	if stored, r := d.inGit(absolute); stored != nil && stored.IsFolder {
		l.entries, err = r.list(absolute, l.entries), nil
	}
	l.err = err
	d.listed[absolute] = l
	return l
}

func (d *disk) Locate(name string) (api.Entry, error) {
	if holder, within, err := d.enter(name); err != nil {
		return api.Entry{}, err
	} else if holder != nil {
		entry, err := holder.tree.Locate(within)
		entry.Name = path.Join(holder.path(), entry.Name)
		return entry, err
	}
	absolute := filepath.Clean(name)
	if !filepath.IsAbs(name) {
		absolute = filepath.Join(d.home, name)
	}
	found := d.locate(absolute, 0)
	return found.Entry, found.err
}

// locate follows links itself, one name at a time, since a revision has links of its own.
func (d *disk) locate(absolute string, links int) location {
	found, isKnown := d.located[absolute]
	if isKnown {
		return found
	}
	if above := filepath.Dir(absolute); above == absolute {
		found.Entry = api.Entry{Name: filepath.ToSlash(absolute), IsFolder: true}
	} else if found = d.locate(above, links); found.err == nil {
		found = d.step(found.Name, filepath.Base(absolute), links)
	}
	d.located[absolute] = found
	return found
}

func (d *disk) step(folder, name string, links int) location {
	const maxLinks = 40
	at := path.Join(folder, name)
	entry, target, err := d.stat(at)
	switch {
	case err != nil:
		return location{err: named("lstat", at, err)}
	case entry.IsLink && links == maxLinks:
		return location{err: named("lstat", at, errTooManyLinks)}
	case entry.IsLink && filepath.IsAbs(target):
		return d.locate(filepath.Clean(target), links+1)
	case entry.IsLink:
		return d.locate(filepath.Join(folder, target), links+1)
	}
	return location{Entry: api.Entry{Name: at, IsFolder: entry.IsFolder}}
}

func (d *disk) stat(absolute string) (entry api.Entry, target string, err error) {
	switch stored, r := d.inGit(absolute); {
	case stored != nil && stored.IsLink:
		target, err = r.read(stored, d.limits.InputBytes)
		return stored.Entry, target, err
	case stored != nil:
		return stored.Entry, "", nil
	case r != nil && r.hides(absolute):
		return entry, "", fs.ErrNotExist
	}
	siblings, name := d.listed[path.Dir(absolute)].entries, path.Base(absolute)
	if at, isListed := slices.BinarySearchFunc(siblings, name, func(e api.Entry, name string) int { return strings.Compare(e.Name, name) }); isListed {
		entry = siblings[at]
	} else if info, err := os.Lstat(absolute); err == nil {
		entry = api.Entry{IsFolder: info.IsDir(), IsLink: info.Mode()&fs.ModeSymlink != 0}
	} else {
		return entry, "", err
	}
	if entry.IsLink {
		target, err = os.Readlink(absolute)
	}
	return entry, target, err
}

// inGit returns the revision that an absolute name lies in, if any, and what that has there.
func (d *disk) inGit(absolute string) (*gitEntry, *revision) {
	r := d.base
	if checkout, rest, isPin := strings.Cut(absolute, "/.git/@"); isPin {
		pin, _, _ := strings.Cut(rest, "/")
		r = d.git.pin(checkout, pin)
	}
	if r == nil {
		return nil, nil
	}
	return r.entries[absolute], r
}

func (d *disk) Name(absolute string) string {
	if relative, err := filepath.Rel(d.home, filepath.FromSlash(absolute)); err == nil && !strings.HasPrefix(filepath.ToSlash(relative), "../../../") {
		return filepath.ToSlash(relative)
	}
	return absolute
}
