package complete

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// document is the lines of one YAML document, with the cursor in one of them.
type document struct {
	lines  []string
	cursor int
	before string // the cursor's line, up to it
}

func documentAt(text string, line, column int) (d document, found bool) {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	if line < 1 || line > len(lines) || column < 1 {
		return d, false
	}
	ends := func(line string) bool { return strings.HasPrefix(line, "---") || strings.HasPrefix(line, "```") }
	first, last := line-1, line
	for first > 0 && !ends(lines[first-1]) {
		first--
	}
	for last < len(lines) && !ends(lines[last]) {
		last++
	}
	characters := []rune(lines[line-1])
	return document{lines[first:last], line - 1 - first, string(characters[:min(column-1, len(characters))])}, true
}

// place is where the cursor stands.
type place struct {
	path   []any  // of the value there; of the map or the list item, if a key could start there
	atKey  bool   // a key could start there
	typed  string // the key or value so far, without an opening quote
	quote  byte   // that quote, or 0
	scalar string // like typed, but with the earlier lines of a block and without YAML's escapes
	block  int    // how much of the path leads to a block scalar that holds the cursor, or 0
	stem   string // the line without what is being typed
}

// level is a key or a list item that is still open.
type level struct {
	indent     int
	step       any
	blockStart int // the first line of its block scalar, or 0
}

var (
	keyPattern   = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|([^\s"'{\[#][^#]*?)):(?:\s+|$)`)
	blockPattern = regexp.MustCompile(`^[|>][-+\d]*\s*(?:#.*)?$`)
)

func cutKey(text string) (key, rest string, found bool) {
	match := keyPattern.FindStringSubmatch(text)
	if match == nil || strings.Contains(match[3], "{{") {
		return "", text, false
	}
	return match[1] + match[2] + match[3], text[len(match[0]):], true
}

// outline follows the nesting of block YAML, line by line.
type outline []level

func (o *outline) closeFrom(indent int) {
	for len(*o) > 0 && (*o)[len(*o)-1].indent >= indent {
		*o = (*o)[:len(*o)-1]
	}
}

// read takes in the dashes and the key that start a line, and returns what follows them.
func (o *outline) read(line string, number int) (rest string, hasKey bool) {
	rest = strings.TrimLeft(line, " ")
	for rest == "-" || strings.HasPrefix(rest, "- ") {
		item := level{indent: len(line) - len(rest), step: 0}
		if o.closeFrom(item.indent + 1); len(*o) > 0 { // a list may stand at its key's own indentation
			if previous, isItem := (*o)[len(*o)-1].step.(int); isItem && (*o)[len(*o)-1].indent == item.indent {
				item.step, *o = previous+1, (*o)[:len(*o)-1]
			}
		}
		*o, rest = append(*o, item), strings.TrimLeft(rest[1:], " ")
	}
	indent := len(line) - len(rest)
	if rest != "" || !strings.HasSuffix(line, "-") {
		o.closeFrom(indent)
	}
	key, rest, hasKey := cutKey(rest)
	if hasKey {
		*o = append(*o, level{indent: indent, step: key})
	}
	if len(*o) > 0 && blockPattern.MatchString(rest) {
		(*o)[len(*o)-1].blockStart = number + 1
	}
	return rest, hasKey
}

func (d document) locate() (p place) {
	var o outline
	for number, line := range d.lines[:d.cursor] {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' && !strings.HasPrefix(text, "{{") && len(o) < manifest.MaxDepth {
			o.read(line, number)
		}
	}
	rest, hasKey := o.read(d.before, d.cursor)
	for _, open := range o {
		p.path = append(p.path, open.step)
	}
	p.atKey, p.stem = !hasKey, strings.TrimSuffix(d.before, rest)
	p.readFlow(rest)
	if at := slices.IndexFunc(o, func(l level) bool { return l.blockStart > 0 && l.blockStart <= d.cursor }); at >= 0 {
		p.block, p.quote = at+1, 0
		p.scalar = strings.Join(append(slices.Clone(d.lines[o[at].blockStart:d.cursor]), d.before), "\n")
	} else if strings.HasPrefix(rest, "#") {
		p.path, p.scalar = []any{"#"}, "" // a comment, where nothing belongs
	}
	return p
}

// collection is an open {map} or [list], with the length of its own path.
type collection struct {
	depth int
	isMap bool
}

// readFlow follows the {maps} and [lists] that are open in the rest of the cursor's line.
func (p *place) readFlow(rest string) {
	var open []collection
	for rest = strings.TrimLeft(rest, " "); rest != ""; rest = strings.TrimLeft(rest, " ") {
		key, after, isKey := cutKey(rest)
		switch length := scalarLength(rest, len(open) > 0); {
		case rest[0] == '[':
			open, p.path, p.atKey, rest = append(open, collection{len(p.path), false}), append(p.path, 0), false, rest[1:]
		case rest[0] == '{' && !strings.HasPrefix(rest, "{{"):
			open, p.atKey, rest = append(open, collection{len(p.path), true}), true, rest[1:]
		case len(open) > 0 && (rest[0] == ',' || rest[0] == ']' || rest[0] == '}'):
			open, rest = p.punctuate(open, rest[0]), rest[1:]
		case len(open) > 0 && p.atKey && isKey && len(key) < length:
			p.path, p.atKey, rest = append(p.path, key), false, after
		case length < len(rest):
			rest = rest[length:]
		default:
			p.typed, rest = rest, ""
		}
	}
	if p.scalar = p.typed; p.typed != "" && (p.typed[0] == '"' || p.typed[0] == '\'') {
		p.quote, p.typed = p.typed[0], p.typed[1:]
		p.scalar = strings.NewReplacer(`\"`, `"`, `''`, `'`).Replace(p.typed)
	}
}

// punctuate moves on to the next entry of the innermost collection, or out of it.
func (p *place) punctuate(open []collection, mark byte) []collection {
	depth, isMap := open[len(open)-1].depth, open[len(open)-1].isMap
	if mark != ',' {
		p.path, p.atKey = p.path[:depth], false
		return open[:len(open)-1]
	}
	if p.atKey = isMap; isMap {
		p.path = p.path[:depth]
	} else {
		p.path = append(p.path[:depth], p.path[depth].(int)+1)
	}
	return open
}

// scalarLength returns where the scalar that starts a text ends.
func scalarLength(text string, inFlow bool) int {
	if quote := text[0]; quote == '"' || quote == '\'' {
		for i := 1; i < len(text); i++ {
			if quote == '"' && text[i] == '\\' || quote == '\'' && strings.HasPrefix(text[i:], "''") {
				i++
			} else if text[i] == quote {
				return i + 1
			}
		}
	} else if end := strings.IndexAny(text, ",]}"); inFlow && end > 0 {
		return end
	}
	return len(text)
}

// repair reads the document with as little as possible left out, or returns nil.
func (d document) repair(p place, limits api.Limits) *manifest.Object {
	line := d.lines[d.cursor]
	attempts := []string{p.stem + "''", p.stem, ""}
	switch {
	case p.block > 0:
		attempts = []string{""}
	case strings.ContainsAny(strings.TrimPrefix(d.before, p.stem), "[{") && !strings.HasPrefix(strings.TrimPrefix(d.before, p.stem), string(p.quote)):
		// In a flow collection the rest of the line may still hold what is needed.
		attempts = slices.Insert(attempts, 0, line)
	case p.atKey:
		attempts = []string{p.stem, line, ""}
	}
	var texts []string
	for _, attempt := range attempts {
		texts = append(texts, strings.Join(slices.Concat(d.lines[:d.cursor], []string{attempt}, d.lines[d.cursor+1:]), "\n"))
	}
	for _, text := range append(texts, strings.Join(d.lines[:d.cursor], "\n"), "spec: {}") {
		if read := manifest.Read(api.NewWorkspace(limits), api.File{Text: text}); len(read.Objects) > 0 {
			return read.Objects[0]
		}
	}
	return nil
}
