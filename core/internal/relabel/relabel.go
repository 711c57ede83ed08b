// Package relabel changes one label in the text of an object, and leaves the rest as it is written.
package relabel

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeNotEditable is given when a label cannot be set or removed as asked.
const CodeNotEditable api.Code = "label-not-editable"

// UnsafeHint goes with [ErrUnsafe].
const UnsafeHint = "It is shared through a YAML anchor, or spans lines. Change it in the text."

// ErrUnsafe says that the label is written in a way that no small edit can change alone, such as through an alias.
var ErrUnsafe = errors.New("the label cannot be changed without changing something else")

// Edits returns what sets a label among those at a path, or removes it if value is nil.
func Edits(w *api.Workspace, object *manifest.Object, path []any, key string, value *string) ([]api.Edit, error) {
	wanted := map[string]any{}
	maps.Copy(wanted, object.Map(path...))
	current, present := wanted[key]
	if value == nil && !present || value != nil && current == *value {
		return nil, nil
	}
	file, _ := w.File(object.File())
	e := editor{newSource(charset.Decode(file.Content())), object}
	var change splice
	switch {
	case value == nil:
		change = e.remove(path, key)
		delete(wanted, key)
	case present:
		change, wanted[key] = e.replace(path, key, *value), *value
	default:
		change, wanted[key] = e.add(path, key, *value), *value
	}
	if !e.changesOnly(change, path, wanted, w.Limits()) {
		return nil, ErrUnsafe
	}
	from, to := e.position(change.from), e.position(change.to)
	return []api.Edit{{File: file.Name, Line: from.Line, Column: from.Column, EndLine: to.Line, EndColumn: to.Column, Text: change.text}}, nil
}

// splice replaces the bytes between two offsets.
type splice struct {
	from, to int
	text     string
}

type editor struct {
	source
	object *manifest.Object
}

// entry is where a key and its scalar value are written. An empty value starts and ends just after the colon.
type entry struct{ key, value, end int }

func (e editor) entry(parent []any, key string) entry {
	path := slices.Concat(parent, []any{key})
	keyAt, valueAt := e.object.KeyAt(path...), e.object.At(path...)
	found := entry{key: e.offset(keyAt.Line, keyAt.Column)}
	afterColon := e.past(":", e.offset(keyAt.Line, keyAt.EndColumn))
	found.value, found.end = afterColon, afterColon
	if start := e.skipBlanks(afterColon); valueAt != keyAt {
		found.value, found.end = e.offset(valueAt.Line, valueAt.Column), e.offset(valueAt.Line, valueAt.EndColumn)
	} else if e.has("*", start) {
		found.value, found.end = start, e.wordEnd(start)
	}
	return found
}

// entries returns those of a map, in the order in which they are written.
func (e editor) entries(path []any) []entry {
	var all []entry
	for key := range e.object.Map(path...) {
		all = append(all, e.entry(path, key))
	}
	slices.SortFunc(all, func(a, b entry) int { return a.key - b.key })
	return all
}

// inFlow says whether the map at a path is written in braces, and if so where the opening one is.
func (e editor) inFlow(path []any) (brace int, isFlow bool) {
	at := e.object.KeyAt(path...)
	brace = e.offset(at.Line, at.Column)
	if len(path) > 0 {
		brace = e.skipSpace(e.past(":", e.offset(at.Line, at.EndColumn)))
	}
	if e.has("&", brace) {
		brace = e.skipSpace(e.wordEnd(brace))
	}
	return brace, e.has("{", brace)
}

func (e editor) replace(path []any, key, value string) splice {
	old := e.entry(path, key)
	text := manifest.Scalar(value)
	switch {
	case e.has(`"`, old.value), e.has(`"`, old.key) && !e.has("'", old.value):
		text = manifest.Quoted(value)
	case e.has("'", old.value):
		text = "'" + value + "'" // a valid label value holds no quote
	}
	if old.value == old.end {
		text = " " + text
	}
	return splice{old.value, old.end, text}
}

func (e editor) remove(path []any, key string) splice {
	old := e.entry(path, key)
	if _, isFlow := e.inFlow(path); !isFlow {
		return splice{from: e.lineStart(old.key), to: min(e.lineEnd(old.end)+1, len(e.text))}
	}
	if next := e.skipSpace(old.end); e.has(",", next) {
		return splice{from: old.key, to: e.skipWhite(next + 1)}
	}
	before := strings.TrimRight(e.text[:old.key], " \t\n")
	if strings.HasSuffix(before, ",") {
		return splice{from: len(before) - 1, to: old.end}
	}
	return splice{from: old.key, to: old.end}
}

func (e editor) add(path []any, key, value string) splice {
	parent, name := path[:len(path)-1], path[len(path)-1].(string)
	labels := e.entries(path)
	if len(labels) > 0 {
		last := labels[len(labels)-1]
		pair := e.pair(last.key, key, value)
		if _, isFlow := e.inFlow(path); isFlow {
			return splice{last.end, last.end, "," + e.separator(last.key) + pair}
		}
		return splice{e.lineEnd(last.end), e.lineEnd(last.end), "\n" + e.margin(last.key) + pair}
	}
	_, parentIsFlow := e.inFlow(parent)
	if _, written := e.object.Map(parent...)[name]; written {
		empty := e.entry(parent, name)
		pair := e.pair(empty.key, key, value)
		if brace, isFlow := e.inFlow(path); isFlow {
			return splice{brace + 1, brace + 1, pair}
		}
		if parentIsFlow || empty.value < empty.end {
			return splice{e.past(":", empty.key), empty.end, " {" + pair + "}"}
		}
		return splice{e.lineEnd(empty.end), e.lineEnd(empty.end), "\n" + e.margin(empty.key) + "  " + pair}
	}
	siblings := e.entries(parent)
	if len(siblings) == 0 {
		return splice{}
	}
	first := siblings[0].key // the one place that is sure to be between two entries, however long they are
	pair := e.pair(first, key, value)
	if parentIsFlow {
		return splice{first, first, e.word(first, name) + ": {" + pair + "}," + e.separator(first)}
	}
	return splice{first, first, name + ":\n" + e.margin(first) + "  " + pair + "\n" + e.margin(first)}
}

// pair writes a key and value as JSON if the key at like is in double quotes.
func (e editor) pair(like int, key, value string) string {
	return e.word(like, key) + ": " + e.word(like, value)
}

func (e editor) word(like int, text string) string {
	if e.has(`"`, like) {
		return manifest.Quoted(text)
	}
	return manifest.Scalar(text)
}

// separator is what follows a comma beside the key at like.
func (e editor) separator(like int) string {
	if strings.Trim(e.text[e.lineStart(like):like], " \t") == "" {
		return "\n" + e.margin(like)
	}
	return " "
}

// changesOnly reads the document again, to be sure that the edit gives one object the wanted labels and does no more.
func (e editor) changesOnly(change splice, path []any, wanted map[string]any, limits api.Limits) bool {
	from, to := strings.LastIndex(e.text[:change.from], "\n---")+1, len(e.text)
	if next := strings.Index(e.text[change.to:], "\n---"); next >= 0 {
		to = change.to + next + 1
	}
	read := func(text string) []*manifest.Object {
		return manifest.Read(api.NewWorkspace(limits), api.File{Text: text}).Objects
	}
	before, after := read(e.text[from:to]), read(e.text[from:change.from]+change.text+e.text[change.to:to])
	if len(before) != len(after) {
		return false
	}
	changed := 0
	for i, object := range after {
		if reflect.DeepEqual(before[i].Fields, object.Fields) {
			continue
		}
		labels := object.Map(path...)
		if changed++; len(labels)+len(wanted) > 0 && !reflect.DeepEqual(labels, wanted) {
			return false
		}
		// These objects are this function's own, so it may change them.
		delete(object.Map(path[:len(path)-1]...), "labels")
		delete(before[i].Map(path[:len(path)-1]...), "labels")
		if !reflect.DeepEqual(before[i].Fields, object.Fields) {
			return false
		}
	}
	return changed == 1
}

// source is a file's text, addressed by byte offsets.
type source struct {
	text  string
	lines []int // where each starts
}

func newSource(text string) source {
	s := source{text: text}
	start := 0
	for line := range strings.SplitSeq(text, "\n") {
		s.lines = append(s.lines, start)
		start += len(line) + 1
	}
	return s
}

func (s source) offset(line, column int) int {
	at := s.lines[min(max(line, 1), len(s.lines))-1]
	for ; column > 1 && at < len(s.text) && s.text[at] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s source) position(offset int) api.Position {
	line := sort.SearchInts(s.lines, offset+1)
	return api.Position{Line: line, Column: utf8.RuneCountInString(s.text[s.lines[line-1]:offset]) + 1}
}

func (s source) has(prefix string, at int) bool { return strings.HasPrefix(s.text[at:], prefix) }

// past returns the offset after the next mark.
func (s source) past(mark string, from int) int {
	_, rest, _ := strings.Cut(s.text[from:], mark)
	return len(s.text) - len(rest)
}

func (s source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }
func (s source) lineEnd(at int) int   { return s.until("\n", at) }
func (s source) wordEnd(at int) int   { return s.until(" \t\n,}]", at) }

func (s source) until(stops string, from int) int {
	if length := strings.IndexAny(s.text[from:], stops); length >= 0 {
		return from + length
	}
	return len(s.text)
}

func (s source) skipBlanks(at int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], " \t"))
}
func (s source) skipWhite(at int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], " \t\n"))
}

// skipSpace also passes over comments.
func (s source) skipSpace(at int) int {
	for at = s.skipWhite(at); s.has("#", at); {
		at = s.skipWhite(s.lineEnd(at))
	}
	return at
}

// margin returns what must start a line for its text to stand below at: the same indentation, less a list's dashes.
func (s source) margin(at int) string {
	return strings.ReplaceAll(s.text[s.lineStart(at):at], "-", " ")
}
