package docs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/example"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/core/paste"
	"github.com/genscope/genscope/core/selector"
	"github.com/genscope/genscope/internal/spelling"
)

// run is an example that has been run.
type run struct {
	*example.Example
	inputs *api.Workspace
	status Status
}

func (r *run) settings() (settings appset.Settings) {
	if r.Repository != "" {
		settings.Repositories = []appset.Repository{{Folder: r.Repository}}
	}
	return settings
}

func (r *run) standIns() (names []string) {
	for _, file := range r.Files {
		if file.Block == example.StandIn {
			names = append(names, file.File.Name)
		}
	}
	return names
}

func (p *page) run(e *example.Example) *run {
	e.AddStandIns(api.NewWorkspace(p.w.Limits()))
	r := &run{Example: e, inputs: api.NewWorkspace(p.w.Limits(), e.Inputs()...)}
	summary, diagnostics := r.execute()
	at := api.Position{File: p.name, Line: p.fences[e.Files[0].Block].line}
	diagnostics = p.judge(r, diagnostics)
	for _, d := range diagnostics {
		p.diagnostics = append(p.diagnostics, p.place(r, d))
	}
	p.result.Examples = append(p.result.Examples, Outcome{at, r.status, summary})
	return r
}

func (r *run) execute() (summary string, diagnostics []api.Diagnostic) {
	switch r.Tool {
	case paste.Kustomize:
		built, diagnostics := kustomize.Explain.Run(r.inputs, kustomize.Options{Dir: r.Dir, SkipExternal: true})
		if built != nil {
			summary = spelling.Count(built.Objects, "object") + " built"
		}
		return summary, diagnostics
	case paste.ApplicationSets:
		expanded, diagnostics := appset.Expand.Run(r.inputs, appset.Options{Settings: r.settings(), Range: appset.Range{Limit: 1}})
		if expanded != nil {
			summary = describeExpansion(expanded)
		}
		return summary, diagnostics
	}
	if r.Selector != "" {
		selected, diagnostics := selector.Select.Run(r.inputs, selector.Options{Selector: r.Selector})
		if selected != nil {
			summary = spelling.Count(selected.Matched, "object") + " selected"
		}
		return summary, diagnostics
	}
	validated, diagnostics := selector.Validate.Run(r.inputs, selector.ValidateOptions{})
	if validated != nil {
		summary = spelling.Count(len(validated.Objects), "object") + " validated"
	}
	return summary, diagnostics
}

func describeExpansion(expanded *appset.Result) string {
	rows, generators := 0, 0
	for _, set := range expanded.Sets {
		for _, g := range set.Generators {
			if generators++; g.Parent == "" {
				rows += g.Rows
			}
		}
	}
	switch {
	case generators == 0:
		return "fields checked"
	case expanded.Total == 0:
		return spelling.Count(rows, "parameter set")
	}
	return spelling.Count(expanded.Total, "Application")
}

var (
	// needsMore are the errors of an example that lacks what cannot be made up.
	needsMore = []api.Code{"missing-repository", "helm-template", CodeStandIn}
	// fromStandIns are what a made-up file can cause in a page that is right.
	fromStandIns = []api.Code{"nothing-selected", "kustomize-patch-failed"}
)

// judge sets the example's status, and returns the diagnostics that are the page's own concern. Notes are not.
func (p *page) judge(r *run, all []api.Diagnostic) (kept []api.Diagnostic) {
	standIns := r.standIns()
	r.status = Passed
	if file := r.emptyListedFile(); file != "" && slices.ContainsFunc(all, lacksParameter) {
		all = []api.Diagnostic{{
			Severity: api.Error, Code: CodeStandIn, Message: "the page lists " + file + ", and does not show its text",
			Hint: "Write the text below the file's name in the tree, or give a block beside the example that name.",
		}}
	}
	for _, d := range all {
		isMadeUp := slices.Contains(standIns, d.File) || standIns != nil && slices.Contains(fromStandIns, d.Code) && standIns[0] != "sample-clusters.yaml"
		switch {
		case d.Severity == api.Note, d.Code == "external-part", isMadeUp && d.Severity == api.Warning:
			continue
		case slices.Contains(needsMore, d.Code), isMadeUp:
			d.Severity, d.Message, d.Snippet = api.Note, "not run: "+d.Message, ""
			if r.status != Failed {
				r.status = NotRun
			}
			if d.Code == "missing-repository" {
				d.Hint = "Show a listing of it beside the block, or give one with --repo FILE."
			}
		case d.Severity == api.Error:
			r.status = Failed
		case r.status == Passed:
			r.status = Warned
		}
		kept = append(kept, d)
	}
	for _, file := range r.Files {
		if file.Block < 0 {
			continue
		}
		if marks, _, _ := p.fences[file.Block].Body(); marks.Has(example.MarkFails) {
			return p.judgeIntended(r, marks[example.MarkFails], kept, all)
		}
	}
	if r.Tool == paste.Kustomize && standIns != nil {
		kept = append(kept, standInNote(r, standIns))
	}
	return kept
}

func lacksParameter(d api.Diagnostic) bool {
	return slices.Contains([]api.Code{"missing-key", "no-value", "unresolved-tag"}, d.Code)
}

// emptyListedFile returns a file that gave a git generator a row, and of which only the path is known.
func (r *run) emptyListedFile() string {
	if r.Repository == "" {
		return ""
	}
	table, _ := appset.Parameters.Run(r.inputs, appset.ParametersOptions{Settings: r.settings()})
	if table == nil {
		return ""
	}
	for _, row := range table.Rows {
		for _, origin := range append(slices.Clone(row.Parts), row.Origin) {
			if file, listed := r.inputs.File(origin.Position.File); listed && file.Text == "" {
				return strings.TrimPrefix(file.Name, r.Repository+"/")
			}
		}
	}
	return ""
}

// judgeIntended holds an example that is wrong on purpose to being so.
func (p *page) judgeIntended(r *run, code string, faults, all []api.Diagnostic) []api.Diagnostic {
	var codes []string
	for _, d := range faults {
		codes = append(codes, string(d.Code))
	}
	if code == "" && len(codes) > 0 || slices.ContainsFunc(all, func(d api.Diagnostic) bool { return string(d.Code) == code }) {
		r.status = Intended
		return nil
	}
	r.status = Failed
	d := api.Diagnostic{
		Severity: api.Error, Code: CodeDoesNotFail,
		Message: "this example is marked as failing, and nothing is wrong with it", Hint: "Remove the mark.",
	}
	if codes != nil {
		d.Message, d.Hint = "this example is marked as failing with "+code+", and gives "+spelling.List(codes), "Correct the example or the mark."
	}
	return append(faults, d)
}

// standInNote is a warning if the page shows some files of the tree, since it then probably meant to show all.
func standInNote(r *run, names []string) api.Diagnostic {
	d := api.Diagnostic{
		Severity: api.Note, Code: CodeStandIn, Message: "the page does not show " + spelling.List(names) + ", so it is built with made-up text",
		Hint: "To show a file, give a block its name: as a title, or as a comment on the first line.",
	}
	if len(r.Files) > len(names)+1 && r.status == Passed {
		d.Severity, r.status = api.Warning, Warned
	}
	return d
}

// place moves a diagnostic from a file of an example to the Markdown.
func (p *page) place(r *run, d api.Diagnostic) api.Diagnostic {
	var margin int
	if d.Position, margin = p.position(r, d.Position); margin < 0 {
		d.Excerpt = ""
	} else if d.Excerpt != "" {
		d.Excerpt = strings.Repeat(" ", margin) + d.Excerpt
	}
	d.Fix, d.Related = nil, slices.Clone(d.Related)
	for i := range d.Related {
		if d.Related[i].Position, margin = p.position(r, d.Related[i].Position); margin < 0 {
			d.Related[i].Position = api.Position{}
		}
	}
	return d
}

// position also returns how many columns the line moves by, or -1 if only the example's fence can be named.
func (p *page) position(r *run, at api.Position) (_ api.Position, margin int) {
	own := api.Position{File: p.name, Line: p.fences[r.Files[0].Block].line}
	index := slices.IndexFunc(r.Files, func(file example.File) bool { return file.File.Name == at.File })
	if index < 0 {
		return own, -1
	}
	switch file := r.Files[index]; {
	case file.Block == example.SiteFleet:
		at.File = cmp.Or(p.options.Fleet.Name, at.File)
	case file.Block == example.SiteTemplate:
		at.File = cmp.Or(p.options.Template.Name, at.File)
	case file.Block < 0:
		return own, -1
	default:
		f, line := p.fences[file.Block], file.Line+at.Line
		if at.Line == 0 || line > f.lines || file.File.Role == api.RoleAsset && file.Hidden {
			return api.Position{File: p.name, Line: f.line}, -1
		}
		at.File, at.Line, margin = p.name, f.line+line, max(f.margins[line-1], 0)
		if at.Column > 0 {
			at.Column += margin
		}
		if at.EndColumn > 0 {
			at.EndColumn += margin
		}
	}
	return at, margin
}

// output returns what the example really gives, as a page would print it. A list is compared with parameter sets.
func (r *run) output(asList bool) (documents []any) {
	var text []string
	switch {
	case r.Tool == paste.Kustomize:
		if built, _ := kustomize.Build.Run(r.inputs, kustomize.Options{Dir: r.Dir, SkipExternal: true, ShowSecrets: true}); built != nil {
			text = []string{built.YAML}
		}
	case r.Tool == paste.ApplicationSets && asList:
		if table, _ := appset.Parameters.Run(r.inputs, appset.ParametersOptions{Settings: r.settings(), YAML: true}); table != nil {
			for _, row := range table.Rows {
				if row.Dropped == "" {
					text = append(text, row.YAML)
				}
			}
		}
	case r.Tool == paste.ApplicationSets:
		if expanded, _ := appset.Expand.Run(r.inputs, appset.Options{Settings: r.settings(), YAML: true}); expanded != nil {
			for _, a := range expanded.Applications {
				text = append(text, a.YAML)
			}
		}
	default:
		if selected, _ := selector.Select.Run(r.inputs, selector.Options{Selector: r.Selector, Manifests: true}); selected != nil {
			for _, row := range selected.Rows {
				documents = append(documents, row.Manifest)
			}
		}
	}
	for _, object := range manifest.Read(r.inputs, api.File{Name: "<result>", Text: strings.Join(text, "---\n")}).Objects {
		documents = append(documents, object.Fields)
	}
	return documents
}
