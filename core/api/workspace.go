package api

import (
	"reflect"
	"slices"

	"github.com/genscope/genscope/core/internal/credential"
)

// Workspace holds the files of a request, in order, and whatever the tools have worked out from them.
// Keep one between requests and unchanged files stay parsed. It is not safe for concurrent use.
type Workspace struct {
	limits   Limits
	files    []File
	index    map[string]int
	revision int
	mounted  Tree
	isBefore bool
	state    map[reflect.Type]any

	session *session
	side    *Workspace // itself, unless it comes from Over
	bare    *Workspace // Over with no files, kept for its state
	memory  memory
}

// session is what the two sides of a workspace share.
type session struct {
	after, before *Workspace
	delegate      Delegate
	run, depth    int // which operation is running, and how deep within others
	pending       []Pending
	isPending     map[string]bool
	known         credential.Known // what the running operation has met
	waits         int              // how often a call has been found pending
}

func (s *session) side(before bool) *Workspace {
	if before && s.before == nil {
		s.before = &Workspace{limits: s.after.limits, isBefore: true, session: s}
		s.before.side = s.before
		s.before.SetFiles(nil)
	}
	if before {
		return s.before
	}
	return s.after
}

// enter notes that an operation starts, and returns the function that notes its end.
func (s *session) enter() (leave func()) {
	if s.depth++; s.depth == 1 {
		s.run, s.pending, s.isPending, s.known = s.run+1, nil, map[string]bool{}, credential.Known{}
	}
	return func() {
		if s.depth--; s.depth == 0 && len(s.pending) == 0 {
			s.after.memory.tidy(s.run)
			s.side(true).memory.tidy(s.run)
		}
	}
}

// NewWorkspace returns a workspace that holds files.
func NewWorkspace(limits Limits, files ...File) *Workspace {
	w := &Workspace{limits: limits.withDefaults()}
	w.side, w.session = w, &session{after: w, isPending: map[string]bool{}}
	w.SetFiles(files)
	return w
}

// Over returns a workspace whose only inputs are files. It follows references among them first, and then in w's tree.
func (w *Workspace) Over(files ...File) *Workspace {
	if len(files) == 0 && w.side.bare != nil {
		return w.side.bare
	}
	over := &Workspace{limits: w.limits, isBefore: w.isBefore, session: w.session, side: w.side}
	if over.SetFiles(files); len(files) == 0 {
		w.side.bare = over
	}
	return over
}

// SetFiles replaces all the files. Of two with one name, the later content takes the earlier place.
func (w *Workspace) SetFiles(files []File) {
	w.files, w.index = make([]File, 0, len(files)), make(map[string]int, len(files))
	w.Put(files...)
}

// Put adds files, or replaces those of the same name.
func (w *Workspace) Put(files ...File) {
	w.revision++
	for _, file := range files {
		if at, known := w.index[file.Name]; known {
			w.files[at] = file
			continue
		}
		w.index[file.Name] = len(w.files)
		w.files = append(w.files, file)
	}
}

// Files returns the files in the order given.
func (w *Workspace) Files() []File { return slices.Clone(w.files) }

// File returns the file with exactly that name.
func (w *Workspace) File(name string) (File, bool) {
	at, known := w.index[name]
	if !known {
		return File{}, false
	}
	return w.files[at], true
}

// Revision changes whenever the files may have changed.
func (w *Workspace) Revision() int { return w.revision }

// Limits returns the limits in force.
func (w *Workspace) Limits() Limits { return w.limits }

// Before returns the earlier side of a comparison: a workspace of its own, at first empty.
func (w *Workspace) Before() *Workspace { return w.session.side(true) }

// Start returns the position that stands for a whole file of this workspace.
func (w *Workspace) Start(name string) Position { return Position{File: name, Before: w.isBefore} }

// State returns the workspace's one value of type T, at first zero. A tool keeps its caches there, under a type of its
// own, and must notice for itself when they are out of date.
func State[T any](w *Workspace) *T {
	key := reflect.TypeFor[T]()
	if kept, ok := w.state[key].(*T); ok {
		return kept
	}
	if w.state == nil {
		w.state = map[reflect.Type]any{}
	}
	fresh := new(T)
	w.state[key] = fresh
	return fresh
}

func (w *Workspace) forget() {
	for _, each := range []*Workspace{w, w.session.after, w.Before()} {
		each.state, each.bare, each.memory.memos, each.memory.size = nil, nil, nil, 0
	}
}
