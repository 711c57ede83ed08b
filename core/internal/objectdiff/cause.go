package objectdiff

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// File is one version of a file that a build reads.
type File struct {
	Start   api.Position
	Content string
	IsYAML  bool // its comments, layout and order of keys mean nothing
}

// Edits are the lines that differ between the files of two builds.
type Edits struct {
	lines []editedLine
	files []string

	// AreCosmetic says that some files differ only in comments or layout.
	AreCosmetic bool
	// ReadsOtherFiles says that one build reads a file that the other has and does not read.
	ReadsOtherFiles bool
}

type editedLine struct {
	at        api.Position
	text      string
	isRemoved bool
	file      string // the name that the line's own side has for its file
	whole     string // "new" or "removed", for a file that only one side has
}

// FindEdits compares the files that have the same key.
func FindEdits(before, after map[string]File, limits api.Limits) *Edits {
	e := &Edits{}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		earlier, had := before[key]
		later, has := after[key]
		switch {
		case !had:
			e.lines = append(e.lines, editedLine{later.Start, later.Content, false, later.Start.File, "new"})
		case !has:
			e.lines = append(e.lines, editedLine{earlier.Start, earlier.Content, true, earlier.Start.File, "removed"})
		case earlier.Content == later.Content:
			continue
		case earlier.IsYAML && later.IsYAML && meanTheSame(earlier.Content, later.Content, limits):
			e.AreCosmetic = true
			continue
		default:
			e.addLines(earlier, later)
		}
		e.files = append(e.files, cmp.Or(later.Start.File, earlier.Start.File))
	}
	return e
}

func meanTheSame(a, b string, limits api.Limits) bool {
	documents := func(text string) (values []any, err error) {
		for part := range strings.SplitSeq("\n"+charset.Decode(text), "\n---") {
			value, err := manifest.Decode(part, limits)
			if err != nil {
				return nil, err
			}
			if value != nil {
				values = append(values, value)
			}
		}
		return values, nil
	}
	first, unreadable := documents(a)
	second, err := documents(b)
	return unreadable == nil && err == nil && reflect.DeepEqual(first, second)
}

// addLines places a removed line where it was taken out of the later file, since that is the one a reader has.
func (e *Edits) addLines(earlier, later File) {
	count, last := len(e.lines), strings.Count(ended(later.Content), "\n")
	offset := 0 // of the later file's lines from the earlier one's
	for _, hunk := range Lines(earlier.Content, later.Content, 0) {
		at := later.Start
		at.Line = hunk.BeforeLine + offset
		for _, line := range hunk.Lines {
			edited := editedLine{at: at, text: line[1:], isRemoved: line[0] == '-', file: later.Start.File}
			if edited.at.Line = max(1, min(at.Line, last)); edited.isRemoved {
				edited.file, offset = earlier.Start.File, offset-1
			} else {
				at.Line, offset = at.Line+1, offset+1
			}
			if text := strings.TrimSpace(edited.text); text != "" && (text[0] != '#' || !later.IsYAML) {
				e.lines = append(e.lines, edited)
			}
		}
	}
	if len(e.lines) == count {
		e.lines = append(e.lines, editedLine{at: later.Start, file: later.Start.File})
	}
}

// IsEmpty says whether the two builds read the same.
func (e *Edits) IsEmpty() bool { return len(e.files) == 0 }

// Summary names the edited files, and places the first edit.
func (e *Edits) Summary() (string, api.Position) {
	if e.IsEmpty() {
		return "", api.Position{}
	}
	if len(e.files) == 1 {
		return e.lines[0].String(), e.lines[0].at
	}
	return "the edits to " + spelling.List(e.files), e.lines[0].at
}

func (l editedLine) String() string {
	if l.whole != "" {
		return l.file + " is " + l.whole
	}
	return "the edit at " + api.Position{File: l.at.File, Line: l.at.Line}.String()
}

// Cause returns the edit that shows the most of what differs in an object, or "" if none shows any of it.
func (e *Edits) Cause(p *Pair) (string, api.Position) {
	const mostLines = 20_000
	fields := slices.Concat(p.Keys, slices.DeleteFunc(slices.Clone(p.Fields), func(f Field) bool { return p.follows(f) != nil }))
	if len(fields) == 0 && len(p.Configs) > 0 {
		return e.Cause(p.Configs[0])
	}
	var best editedLine
	highest := 0
	for _, line := range e.lines[:min(len(e.lines), mostLines)] {
		if score := line.score(p, fields[:min(len(fields), 10)]); score > highest {
			best, highest = line, score
		}
	}
	if highest == 0 {
		return "", api.Position{}
	}
	return best.String(), best.at
}

func (l editedLine) score(p *Pair, fields []Field) (score int) {
	o, side := p.After, 1
	if l.isRemoved || o == nil {
		o, side = cmp.Or(p.Before, o), 0
	}
	weigh := func(weight int, holds bool) {
		if holds {
			score += weight
		}
	}
	isOwn := l.file == o.File || slices.Contains(o.Patches, l.file)
	if p.Before == nil || p.After == nil {
		isSameWay := l.isRemoved == (p.After == nil)
		weigh(8, isOwn && isSameWay && l.whole != "")
		if l.whole == "" {
			weigh(6, isSameWay && hasWord(l.text, path.Base(o.File)))
			weigh(3, isSameWay && hasWord(l.text, path.Base(path.Dir(o.File))))
			weigh(4, hasWord(l.text, cmp.Or(o.Stem, o.Name())))
			weigh(3, isOwn && (hasWord(l.text, o.Kind()) || score > 0))
		}
		return score
	}
	for _, field := range fields {
		keys := field.At.Keys()
		key := keys[len(keys)-1]
		weigh(2, hasWord(l.text, key))
		weigh(3+side, shows(l.text, field.written[side], field.written[1-side]))
		weigh(4, o.Keys[key].File == l.file && len(keys) == 2 && (o.Keys[key].Line == l.at.Line || o.Keys[key].Line == 0))
	}
	weigh(2, isOwn && score > 0)
	if l.whole != "" {
		return min(score, 1) // a whole file holds much by chance
	}
	return score
}

// shows says whether a line holds a value, or the part of it that the other version lacks.
func shows(line string, value, other any) bool {
	text, isLong := asText(value)
	earlier, _ := asText(other)
	if own := strings.TrimSpace(line); isLong {
		return len(own) > 2 && strings.Contains(text, own) && !strings.Contains(earlier, own)
	}
	text = strings.TrimSpace(fmt.Sprint(value))
	tag := text[strings.LastIndexAny(text, ":=@")+1:]
	return value != nil && (hasWord(line, text) || !strings.HasSuffix(earlier, tag) && hasWord(line, tag))
}

func hasWord(text, word string) bool {
	isPart := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at] >= '0' && text[at] <= '9' || text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z')
	}
	for from := 0; word != "" && word != "."; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		if from += at + 1; !isPart(from-2) && !isPart(from-1+len(word)) {
			return true
		}
	}
	return false
}
