package shell

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/repo"
)

// CodeUnknownRevision is given when --base names nothing that git has.
const CodeUnknownRevision api.Code = "unknown-revision"

// git reads revisions from the objects of checkouts, with the user's own git. It never fetches.
type git struct {
	pins    map[string]*revision
	tags    map[string][]string
	readers []*blobReader
}

// revision is one commit's files, under a folder's name.
type revision struct {
	entries map[string]*gitEntry // by absolute name
	folders map[string][]api.Entry
	added   map[string]bool // what the checkout has and the commit has not, with the folders above it
	unread  []string        // the submodules that differ, and whose earlier files git does not have here
}

type gitEntry struct {
	api.Entry
	id          string
	blobs       *blobReader
	isSubmodule bool
	isOwn       bool // the checkout does not have the same
}

func gitCommand(checkout string, arguments ...string) *exec.Cmd {
	// With no protocol allowed, a partial clone cannot go and get what it lacks.
	command := exec.Command("git", append([]string{"-c", "protocol.allow=never", "-c", "core.fsmonitor=false", "-C", checkout}, arguments...)...)
	command.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_ALLOW_PROTOCOL=none")
	return command
}

// ask returns git's output, split at NULs or else at line ends.
func ask(checkout string, arguments ...string) ([]string, error) {
	output, err := gitCommand(checkout, arguments...).Output()
	if failure := (*exec.ExitError)(nil); errors.As(err, &failure) && len(failure.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failure.Stderr)))
	}
	separator := map[bool]rune{true: 0, false: '\n'}[slices.Contains(arguments, "-z")]
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == separator }), err
}

func (g *git) load(checkout, commit, mount string) (*revision, error) {
	lines, err := ask(checkout, "ls-tree", "-r", "-t", "-z", "--full-tree", "--end-of-options", commit)
	if err != nil {
		return nil, err
	}
	r := &revision{entries: map[string]*gitEntry{mount: {Entry: api.Entry{IsFolder: true}}}, folders: map[string][]api.Entry{}}
	blobs := &blobReader{checkout: checkout}
	for _, line := range lines {
		facts, name, _ := strings.Cut(line, "\t")
		words, at := strings.Fields(facts), path.Join(mount, name)
		entry := &gitEntry{api.Entry{Name: path.Base(name), IsFolder: words[1] != "blob", IsLink: words[0] == "120000"}, words[2], blobs, words[1] == "commit", true}
		r.entries[at], r.folders[path.Dir(at)] = entry, append(r.folders[path.Dir(at)], entry.Entry)
	}
	g.readers = append(g.readers, blobs)
	return r, nil
}

// pin returns a tag, a commit or the highest tag in a range. A branch is no pin.
func (g *git) pin(checkout, escaped string) *revision {
	mount := checkout + "/.git/@" + escaped
	if r, isKnown := g.pins[mount]; isKnown {
		return r
	}
	if g.pins == nil {
		g.pins, g.tags = map[string]*revision{}, map[string][]string{}
	}
	if _, isListed := g.tags[checkout]; !isListed {
		g.tags[checkout], _ = ask(checkout, "for-each-ref", "--format=%(refname:strip=2)", "refs/tags") // a folder that is no checkout has none
	}
	wanted, _ := url.PathUnescape(escaped) // the core escaped it
	var r *revision
	if commit := repo.Pin(wanted, g.tags[checkout]); commit != "" {
		r, _ = g.load(checkout, commit, mount) // a shallow clone may lack it
	}
	g.pins[mount] = r
	return r
}

// Base makes the earlier side of every later workspace the checkout around a folder as it is at a revision, but for
// the paths to keep. What git ignores is on both sides. On failure it prints the reason and returns [ErrReported].
func (sh *Shell) Base(folder, name string, keep ...string) error {
	if sh.Workers != nil {
		sh.Workers.WarmUp() // a change takes few builds, so to start a worker would be most of the wait
	}
	d := sh.newDisk()
	r, err := d.loadBase(folder, name)
	if err != nil {
		return sh.Fail(CodeUnknownRevision, fmt.Sprintf("the revision %s cannot be read: %v", name, err),
			"Name a branch, a tag or a commit that this checkout has. In a shallow clone, first run: git fetch --depth=1 origin BRANCH")
	}
	for _, name := range keep {
		if found, err := d.Locate(name); err == nil && name != "" {
			for at := range r.added {
				if strings.HasPrefix(at+"/", found.Name+"/") || strings.HasPrefix(found.Name, at+"/") {
					delete(r.added, at)
				}
			}
		}
	}
	sh.base = r
	return nil
}

func (d *disk) loadBase(folder, name string) (*revision, error) {
	found, err := ask(folder, "rev-parse", "--show-toplevel", "--verify", "--end-of-options", name+"^{commit}")
	if err != nil {
		return nil, err
	}
	top, err := d.Locate(filepath.FromSlash(found[0]))
	if err != nil {
		return nil, err
	}
	return d.git.loadOver(top.Name, found[1])
}

// loadOver is load for a commit that stands in for its checkout.
func (g *git) loadOver(checkout, commit string) (*revision, error) {
	type answer struct {
		names []string
		err   error
	}
	differing := make(chan answer, 2)
	for _, arguments := range [][]string{
		{"diff", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", "-z", commit, "--"},
		{"ls-files", "-z", "--others", "--exclude-standard"},
	} {
		go func() {
			names, err := ask(checkout, arguments...)
			differing <- answer{names, err}
		}()
	}
	r, err := g.load(checkout, commit, checkout)
	first, second := <-differing, <-differing
	if err := cmp.Or(err, first.err, second.err); err != nil {
		return nil, err
	}
	r.added = map[string]bool{}
	for _, entry := range r.entries {
		entry.isOwn = false // so it is read from the checkout, with the same line ends and filters as the other side
	}
	for _, name := range slices.Concat(first.names, second.names) {
		at := path.Join(checkout, name)
		if entry := r.entries[at]; entry != nil {
			if entry.isOwn = true; entry.isSubmodule {
				g.loadSubmodule(r, at)
			}
		}
		for ; r.entries[at] == nil; at = path.Dir(at) {
			r.added[at] = true
		}
	}
	return r, nil
}

func (g *git) loadSubmodule(r *revision, checkout string) {
	var inner *revision
	if _, err := os.Stat(checkout + "/.git"); err == nil {
		inner, _ = g.loadOver(checkout, r.entries[checkout].id) // a shallow clone may lack the commit
	}
	if inner == nil {
		r.unread = append(r.unread, checkout)
		return
	}
	maps.Copy(r.entries, inner.entries)
	maps.Copy(r.folders, inner.folders)
	maps.Copy(r.added, inner.added)
	r.unread = append(r.unread, inner.unread...)
}

// UnreadSubmodules returns those that differ from the base, and cannot be read as they were there.
func (sh *Shell) UnreadSubmodules() (names []string) {
	for _, absolute := range sh.base.unread {
		names = append(names, sh.newDisk().Name(absolute))
	}
	return names
}

func (r *revision) hides(absolute string) bool { return r.added[absolute] }

// list returns a folder's own entries, and those on the disk that git ignores.
func (r *revision) list(absolute string, onDisk []api.Entry) []api.Entry {
	ignored := slices.DeleteFunc(onDisk, func(e api.Entry) bool {
		return r.entries[path.Join(absolute, e.Name)] != nil || r.hides(path.Join(absolute, e.Name))
	})
	entries := slices.Concat(r.folders[absolute], ignored)
	slices.SortFunc(entries, func(a, b api.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

func (r *revision) read(entry *gitEntry, limit int) (string, error) {
	if entry.IsFolder {
		return "", errNotRegular
	}
	return entry.blobs.read(entry.id, limit)
}

// blobReader keeps one git process for all the files of a revision.
type blobReader struct {
	checkout string
	command  *exec.Cmd
	ids      io.WriteCloser
	blobs    *bufio.Reader
}

func (b *blobReader) read(id string, limit int) (string, error) {
	if b.command == nil {
		command := gitCommand(b.checkout, "cat-file", "--batch")
		ids, unwritable := command.StdinPipe()
		blobs, unreadable := command.StdoutPipe()
		if err := cmp.Or(unwritable, unreadable, command.Start()); err != nil {
			return "", err
		}
		b.command, b.ids, b.blobs = command, ids, bufio.NewReader(blobs)
	}
	_, unwritable := fmt.Fprintln(b.ids, id)
	header, unreadable := b.blobs.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); cmp.Or(unwritable, unreadable, err) != nil {
		b.close()
		return "", fmt.Errorf("git does not have its content: %w", fs.ErrInvalid)
	}
	if size > limit {
		b.close()
		return "", fmt.Errorf("%w: more than %d bytes", api.ErrTooMuchInput, limit)
	}
	content := make([]byte, size+len("\n"))
	_, err := io.ReadFull(b.blobs, content)
	return string(content[:size]), err
}

func (b *blobReader) close() {
	if b.command != nil {
		_ = errors.Join(b.command.Process.Kill(), b.command.Wait()) // it only reads
		b.command = nil
	}
}
