package example

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/pathlist"
	"github.com/genscope/genscope/core/paste"
)

// piece is a block, or one of the files that comments name within it.
type piece struct {
	File
	marks   Marks
	kind    paste.Kind
	objects []*manifest.Object
	listed  []api.File // if it is a listing
	// run numbers the stretches of the page in which blocks are neighbours. A heading ends one, and so does a name that
	// comes again.
	run int
}

func (p *piece) name() string { return p.File.File.Name }

// as returns the piece as a file, under its own name if it has one.
func (p *piece) as(name string) File {
	file := p.File
	file.File.Name = cmp.Or(p.name(), name)
	return file
}

// Grouping is what a page's blocks come to.
type Grouping struct {
	Examples []*Example // in the order of the page

	w      *api.Workspace
	site   Shared
	pieces []*piece
	named  map[string][]*piece
	runs   [][]*piece
}

// Read groups the blocks of a page. The examples have no stand-ins yet.
func Read(w *api.Workspace, page Page) *Grouping {
	g := &Grouping{w: w.Over(), site: page.Site, named: map[string][]*piece{}}
	section := -1
	for index, block := range page.Blocks[:page.End()] {
		for _, p := range g.cut(index, block) {
			earlier := g.named[p.name()]
			if block.Section != section || len(earlier) > 0 && earlier[len(earlier)-1].run == len(g.runs)-1 {
				g.runs, section = append(g.runs, nil), block.Section
			}
			if p.run = len(g.runs) - 1; p.name() != "" {
				g.named[p.name()] = append(earlier, p)
			}
			g.pieces, g.runs[p.run] = append(g.pieces, p), append(g.runs[p.run], p)
		}
	}
	// Objects are an example of their own only if no other has a use for them.
	used := map[[2]int]bool{}
	for _, kinds := range [][]paste.Kind{{paste.ApplicationSet, paste.Kustomization}, {paste.Objects, paste.Fleet}} {
		for _, p := range g.pieces {
			if !slices.Contains(kinds, p.kind) || p.isShared() || used[[2]int{p.Block, p.Line}] && kinds[0] == paste.Objects {
				continue
			}
			if e := g.exampleOf(p); e != nil {
				g.Examples = append(g.Examples, e)
				for _, file := range e.Files {
					used[[2]int{file.Block, file.Line}] = true
				}
			}
		}
	}
	slices.SortStableFunc(g.Examples, func(a, b *Example) int { return a.Files[0].Block - b.Files[0].Block })
	return g
}

func (p *piece) isShared() bool {
	return p.marks.Has(markFleet) || p.marks.Has(markRepository) || p.marks.Has(markTemplate)
}

var manifestLanguages = []string{"", "text", "yaml", "yml", "json"}

// cut names a block by its mark, its title or its first line, and parts it at each later comment that names a file.
func (g *Grouping) cut(index int, block Block) (pieces []*piece) {
	marks, text, above := block.Body()
	if marks.Has(MarkSkip) || marks.Has(MarkExpect) {
		return nil
	}
	name := marks[markFile]
	if title := strings.TrimSpace(block.Title); name == "" && paste.IsFileName(title) {
		name = title
	}
	for _, section := range paste.Sections(name, text) {
		p := &piece{marks: marks, File: File{
			File: section.File, Block: index, Line: above + section.Line, Hidden: marks.Has(markHidden), ReadOnly: marks.Has(markReadOnly),
		}}
		if len(pieces) == 0 && section.Line == 1 && name != "" {
			p.File.File.Name = pathlist.Clean(name) // a title says more than a first line
		}
		if p.name() == "" {
			p.listed = pathlist.Files(section.Text)
		}
		if p.listed == nil && slices.Contains(manifestLanguages, strings.ToLower(block.Language)) && mayBeManifest(p.name()) {
			p.kind, p.objects = paste.KindOf(g.w, section.File), manifest.Read(g.w, section.File).Objects
		}
		if p.name() != "" || p.kind != paste.Unknown || p.listed != nil {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

func mayBeManifest(name string) bool {
	return name == "" || isYAMLName(name) || strings.HasSuffix(name, ".json") || strings.HasSuffix(name, "Kustomization")
}

func isYAMLName(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

func (g *Grouping) exampleOf(p *piece) *Example {
	e := &Example{}
	code, fails := p.marks[MarkFails]
	e.mayLackFiles = fails && (code == "" || code == string(missingFile))
	if tabs := p.marks[markTabs]; tabs != "" {
		e.Tabs = strings.Split(tabs, ",")
	}
	switch {
	case p.kind == paste.ApplicationSet:
		g.addSet(e, p)
	case p.kind == paste.Kustomization:
		g.addTree(e, p)
	case p.marks.Has(markSelector) || !slices.ContainsFunc(p.objects, isExcerpt):
		e.Tool, e.Selector, e.Files = paste.Selectors, p.marks[markSelector], []File{p.as("objects.yaml")}
	default:
		return nil
	}
	return e
}

// isExcerpt knows what a manual shows of an object to point at one field.
func isExcerpt(o *manifest.Object) bool {
	return o.APIVersion() == "" || o.Kind() == "" || o.Name() == "" || o.IsAbridged()
}

// nearest returns the piece of that name in a run, or else the last before it, or else the first after it.
func (g *Grouping) nearest(name string, run int) *piece {
	named := g.named[name]
	at, found := slices.BinarySearchFunc(named, run, func(p *piece, run int) int { return p.run - run })
	switch {
	case found, at == 0 && len(named) > 0:
		return named[at]
	case at > 0:
		return named[at-1]
	}
	return nil
}

// around yields the pieces of the page from one back to the first, and then the later ones.
func (g *Grouping) around(from *piece) iter.Seq[*piece] {
	return func(yield func(*piece) bool) {
		at := slices.Index(g.pieces, from)
		for _, p := range slices.Backward(g.pieces[:at]) {
			if !yield(p) {
				return
			}
		}
		for _, p := range g.pieces[at+1:] {
			if !yield(p) {
				return
			}
		}
	}
}

// marked returns the last piece with a mark before another, or else the first after it.
func (g *Grouping) marked(mark string, from *piece) *piece {
	for p := range g.around(from) {
		if p.marks.Has(mark) {
			return p
		}
	}
	return nil
}
