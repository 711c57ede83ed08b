package api

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"reflect"
	"slices"
)

// maxRememberedBytes bounds what a side keeps from earlier requests.
const maxRememberedBytes = 64 << 20

// Read is one thing that was asked of a tree, with a fingerprint of what it said.
type Read struct {
	Method string `json:"method"` // read, list or locate
	Name   string `json:"name"`
	Sum    uint64 `json:"sum"`
}

// memo is a value that holds while the tree gives the same to its reads.
type memo struct {
	value, decoded any
	reads          []Read
	size           int
	checked        int  // the last run in which it was seen to hold
	isPassing      bool // it is for one request only
}

// memory is what one side remembers.
type memory struct {
	memos map[string]*memo
	size  int
	watch map[Read]bool // what the innermost computation has read so far
	sums  map[Read]sum  // by method and name
}

type sum struct {
	value   uint64
	run     int
	content string // of a file, so that an unchanged one is not hashed again
}

// Remember returns what compute gave for a key before, as long as all that it read from the tree is unchanged. So an
// edit to one overlay does not rebuild the others. compute must take its inputs from the tree alone.
func Remember[T any](w *Workspace, key string, compute func() T) T {
	if w.side != w && len(w.files) > 0 {
		return compute() // these files are not in the side's tree
	}
	key = fmt.Sprint(reflect.TypeFor[T](), " ", key)
	if kept := w.side.recall(key); kept != nil {
		return kept.value.(T)
	}
	return w.side.remember(key, func() (any, int) { return compute(), 0 }).(T)
}

// recall returns a memo if it still holds. What it read then counts as read by the running computation.
func (w *Workspace) recall(key string) *memo {
	m := &w.memory
	kept := m.memos[key]
	if kept == nil {
		return nil
	}
	if kept.checked != w.session.run || w.session.depth == 0 {
		if slices.ContainsFunc(kept.reads, func(r Read) bool { return w.fingerprint(r.Method, r.Name) != r.Sum }) {
			return nil
		}
		kept.checked = w.session.run
	}
	m.note(kept.reads)
	return kept
}

func (m *memory) note(reads []Read) {
	for i := 0; m.watch != nil && i < len(reads); i++ {
		m.watch[reads[i]] = true
	}
}

// remember computes a value under watch, and keeps it unless it waits for something.
func (w *Workspace) remember(key string, compute func() (value any, size int)) any {
	m, waits := &w.memory, w.session.waits
	outer, kept := m.watch, &memo{checked: w.session.run}
	m.watch = map[Read]bool{}
	defer func() {
		m.watch = outer
		m.note(kept.reads)
	}()
	kept.value, kept.size = compute()
	kept.reads = slices.Collect(maps.Keys(m.watch))
	if w.session.waits == waits {
		w.keep(key, kept)
	}
	return kept.value
}

func (w *Workspace) keep(key string, kept *memo) {
	const bytesPerRead = 200
	m := &w.memory
	if m.memos == nil {
		m.memos = map[string]*memo{}
	}
	if earlier := m.memos[key]; earlier != nil {
		m.size -= earlier.size
	}
	for _, r := range kept.reads {
		kept.size += bytesPerRead + len(m.sums[Read{Method: r.Method, Name: r.Name}].content)
	}
	m.memos[key], m.size = kept, m.size+kept.size
}

// tidy drops what served one request only and, when there is too much, what that request did not use.
func (m *memory) tidy(run int) {
	isFull := m.size > maxRememberedBytes
	for key, kept := range m.memos {
		if kept.isPassing || isFull && kept.checked != run {
			delete(m.memos, key)
			m.size -= kept.size
		}
	}
	if isFull {
		maps.DeleteFunc(m.sums, func(_ Read, s sum) bool { return s.run != run })
	}
}

// fingerprint asks the tree, once in each run.
func (w *Workspace) fingerprint(method, name string) uint64 {
	if known := w.memory.sums[Read{Method: method, Name: name}]; known.run == w.session.run && w.session.depth > 0 {
		return known.value
	}
	switch tree := w.ownTree(); method {
	case "read":
		content, err := tree.Read(name)
		return w.sum(method, name, content, err)
	case "list":
		entries, err := tree.List(name)
		return w.sum(method, name, fmt.Sprint(entries), err)
	default:
		entry, err := tree.Locate(name)
		return w.sum(method, name, fmt.Sprint(entry), err)
	}
}

func (w *Workspace) sum(method, name, content string, err error) uint64 {
	m, key := &w.memory, Read{Method: method, Name: name}
	if m.sums == nil {
		m.sums = map[Read]sum{}
	}
	known := m.sums[key]
	if err != nil {
		known = sum{}
	} else if known.value == 0 || known.content != content {
		hash := fnv.New64a()
		_, _ = io.WriteString(hash, content)
		known = sum{value: hash.Sum64(), content: content}
	}
	known.run = w.session.run
	m.sums[key] = known
	return known.value
}

// witness is a side's tree. It notes what is read of it while something is being remembered.
type witness struct{ side *Workspace }

func (t witness) saw(method, name string, content func() string, err error) {
	if watch := t.side.memory.watch; watch != nil {
		watch[Read{method, name, t.side.sum(method, name, content(), err)}] = true
	}
}

func (t witness) Read(name string) (string, error) {
	content, err := t.side.ownTree().Read(name)
	t.saw("read", name, func() string { return content }, err)
	return content, err
}

func (t witness) List(folder string) ([]Entry, error) {
	entries, err := t.side.ownTree().List(folder)
	t.saw("list", folder, func() string { return fmt.Sprint(entries) }, err)
	return entries, err
}

func (t witness) Locate(name string) (Entry, error) {
	entry, err := t.side.ownTree().Locate(name)
	t.saw("locate", name, func() string { return fmt.Sprint(entry) }, err)
	return entry, err
}

func (t witness) Name(absolute string) string { return t.side.ownTree().Name(absolute) }
