// Package docs runs the examples in Markdown pages, grouped as the embed groups them, and compares the results that a
// page prints with the real ones.
package docs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/example"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/pathlist"
)

// The codes of a page's own faults.
const (
	CodeUnknownMark   api.Code = "unknown-mark"
	CodeDoesNotFail   api.Code = "does-not-fail"
	CodeResultDiffers api.Code = "result-differs"
	CodeStandIn       api.Code = "stand-in"
)

// Check takes each file of the workspace for a page of Markdown. Diagnostics are at the Markdown's own lines.
var Check = api.Define("docs", check)

// Options are those of [Check]. The files are what a site declares for all its pages, and may be left out.
type Options struct {
	Fleet      api.File `json:"fleet,omitzero"`
	Repository api.File `json:"repository,omitzero"` // a list of paths, or the output of tree
	Template   api.File `json:"template,omitzero"`
	// Update rewrites the expected results that differ, in place of reporting them.
	Update bool `json:"update,omitempty"`
}

// Result is the answer of [Check].
type Result struct {
	Pages    int        `json:"pages"`
	Examples []Outcome  `json:"examples"`
	Skipped  int        `json:"skipped"`  // blocks that are marked so
	Compared int        `json:"compared"` // expected results
	Differ   int        `json:"differ"`   // those of them that are not the real one
	Updated  []api.File `json:"updated"`  // with Update, the pages that change
}

// Outcome is what became of one example.
type Outcome struct {
	api.Position
	Status  Status `json:"status"`
	Summary string `json:"summary"` // such as "3 Applications"
}

// Status says how an example ran.
type Status string

// The statuses.
const (
	Passed   Status = "passed"
	Warned   Status = "warned"
	Failed   Status = "failed"
	Intended Status = "fails-on-purpose"
	NotRun   Status = "not-run" // it needs something that the page does not show, and that cannot be made up
)

// page is one file while it is checked.
type page struct {
	w           *api.Workspace
	options     Options
	result      *Result
	name        string
	fences      []fence
	diagnostics []api.Diagnostic
	edits       []api.Edit
}

func check(w *api.Workspace, o Options) (*Result, []api.Diagnostic) {
	result := &Result{}
	site := example.Shared{
		Fleet: charset.Decode(o.Fleet.Content()), Repository: charset.Decode(o.Repository.Content()), Template: charset.Decode(o.Template.Content()),
	}
	if o.Repository.Name != "" && pathlist.Files(site.Repository) == nil {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: api.CodeBadRequest, Position: api.Position{File: o.Repository.Name},
			Message: "this is neither a list of paths nor the output of tree", Hint: "To list a checkout, run git ls-files in it.",
		}}
	}
	var diagnostics []api.Diagnostic
	for _, file := range w.Files() {
		p := &page{w: w, options: o, result: result, name: file.Name}
		p.check(file, site)
		slices.SortStableFunc(p.diagnostics, func(a, b api.Diagnostic) int { return a.Line - b.Line })
		diagnostics, result.Pages = append(diagnostics, p.diagnostics...), result.Pages+1
	}
	return result, diagnostics
}

func (p *page) check(file api.File, site example.Shared) {
	const mostBlocks = 2000
	text := charset.Decode(file.Content())
	if strings.Contains(text, "\x00") {
		p.fail(0, api.CodeBadRequest, "this file is not text", "Give Markdown, saved as UTF-8.")
		return
	}
	if p.fences = fencesIn(text); len(p.fences) > mostBlocks {
		p.fail(0, api.CodeLimitExceeded, fmt.Sprintf("the page has more than %d code blocks", mostBlocks), "Split it.")
		return
	}
	shown := example.Page{Site: site}
	for _, f := range p.fences {
		shown.Blocks = append(shown.Blocks, f.Block)
	}
	examples := example.Read(p.w, shown).Examples
	runs := make([]*run, len(examples))
	for i, e := range examples {
		runs[i] = p.run(e)
	}
	end := shown.End()
	p.result.Skipped += len(p.fences) - end
	for index, f := range p.fences[:end] {
		marks, _, _ := f.Body()
		switch message, hint := marks.Fault(); {
		case message != "":
			p.fail(f.line, CodeUnknownMark, message, hint)
		case marks.Has(example.MarkSkip):
			p.result.Skipped++
		case marks.Has(example.MarkExpect):
			p.compare(index, runAbove(runs, index))
		case marks.Has(example.MarkFails) && !slices.ContainsFunc(examples, func(e *example.Example) bool { return e.Holds(index) }):
			p.fail(f.line, example.CodeNoExample, "this block is marked as failing, and holds nothing that genscope runs", "Mark it with skip, or not at all.")
		}
	}
	p.update(file)
}

// runAbove returns the last example before a block or, if that is the base of one just before it, the overlay.
func runAbove(runs []*run, block int) (last *run) {
	for _, r := range slices.Backward(runs) {
		if own := r.Files[0].Block; own < block && (last == nil || r.Tool == last.Tool && r.Holds(last.Files[0].Block)) {
			last = r
		} else if own < block {
			break
		}
	}
	return last
}

func (p *page) update(file api.File) {
	if p.edits == nil {
		return
	}
	text, err := edit.Apply(file.Content(), file.Content(), p.edits)
	if err != nil || !charset.IsText(file.Content()) {
		p.fail(0, CodeResultDiffers, "the page's expected results differ, and it cannot be rewritten", "Save it as UTF-8.")
		return
	}
	p.result.Updated = append(p.result.Updated, api.File{Name: file.Name, Text: text})
}

func (p *page) fail(line int, code api.Code, message, hint string) {
	p.diagnostics = append(p.diagnostics, api.Diagnostic{
		Severity: api.Error, Code: code, Position: api.Position{File: p.name, Line: line}, Message: message, Hint: hint,
	})
}
