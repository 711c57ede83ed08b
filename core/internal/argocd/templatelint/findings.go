package templatelint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes for output that Argo CD accepts.
const (
	CodeNoValue         api.Code = "no-value"
	CodeIndexMissingKey api.Code = "index-missing-key"
	CodeExponentNumber  api.Code = "exponent-number"
	CodePrintedMap      api.Code = "printed-map"
)

// describers complete the warning for a finding, or say that it is no mistake.
var describers = [...]func(*Set, render.Finding, *api.Diagnostic) bool{
	render.Unresolved: unresolvedTag, render.NoValue: noValue, render.MissedIndex: missedIndex, render.Exponent: exponent, render.WholeMap: wholeMap,
	render.UnknownInPatch: unknownInPatch, render.ProjectInPatch: projectInPatch, render.ReplacedList: replacedList,
}

// describe returns a warning for each finding that is a mistake.
func (s *Set) describe(findings []render.Finding) (diagnostics []api.Diagnostic) {
	said := map[api.Code]bool{}
	for _, f := range findings {
		d := api.Diagnostic{Severity: api.Warning}
		if !describers[f.Kind](s, f, &d) {
			continue
		}
		// An unrendered chart, or a goTemplate that was left out, is one mistake however many tags show it.
		if said[d.Code] && (d.Code == manifest.CodeHelmTemplate || d.Code == CodeWrongSyntax && !s.ResolvesTags) {
			continue
		}
		if said[d.Code] = true; d.File == "" {
			d.Position = s.position(f.Site, f.Span)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func howOften(f render.Finding) string { return "for " + spelling.Count(f.Count, "parameter set") }

// gapWithin finds the parameter that is missing among those that a span of a program reads.
func gapWithin(site render.Site, program *gotemplate.Program, span gotemplate.Span, params map[string]any) (gap, bool) {
	for _, use := range program.Uses {
		if use.Offset >= span.Offset && use.Offset < span.Offset+span.Length {
			if g, found := findGap(site, use.Span, use.Keys, params); found {
				return g, true
			}
		}
	}
	return gap{}, false
}

func noValue(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code, d.Message = CodeNoValue, fmt.Sprintf("{{%s}} prints %s %s", f.Expression(), f.Printed, howOften(f))
	const fallback = `Add | default "…" for a fallback.`
	d.Hint = "The value is missing or null. " + fallback
	if g, found := gapWithin(f.Site, f.Program, f.Span, f.Params); found && !s.advise(d, g) {
		d.Hint += " " + fallback
	}
	return true
}

func missedIndex(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code = CodeIndexMissingKey
	d.Message = fmt.Sprintf("index finds no key %q %s, which is no error even under missingkey=error", f.Missed.Key, howOften(f))
	g, found := gapWithin(f.Site, f.Program, f.Span, f.Params)
	if !found {
		g = gap{Site: f.Site, span: f.Span, keys: []string{"that map", f.Missed.Key}, params: f.Params, parent: f.Missed.Map, depth: 1}
	}
	if !s.advise(d, g) {
		d.Hint += ` If the key is optional, say so with | default "".`
	}
	return true
}

func exponent(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code = CodeExponentNumber
	d.Message = fmt.Sprintf("a number is printed as %s %s", strings.Trim(f.Printed, `"'`), howOften(f))
	d.Hint = "Argo CD reads every number as a float. Put it in quotes where it is defined"
	if !s.GoTemplate() {
		d.Hint += "."
		return true
	}
	if d.Hint += ", or pass it through int64."; !strings.ContainsAny(f.Expression(), "| ") {
		d.Fix = s.rewrite(f.Site, f.Span, f.Expression()+" | int64").SafeIf(true)
	}
	return true
}

func wholeMap(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code, d.Message = CodePrintedMap, fmt.Sprintf("{{%s}} prints a whole map, as map[key:value], %s", f.Expression(), howOften(f))
	switch word, _, _ := strings.Cut(f.Expression(), " "); {
	case strings.HasSuffix(f.Expression(), ".path"):
		d.Hint, d.Fix = "With goTemplate the folder is .path.path.", s.rewrite(f.Site, f.Span, f.Expression()+".path").SafeIf(true)
	case funcs.Mutates(word):
		d.Hint, d.Fix = "Discard the result with $_ :=.", s.rewrite(f.Site, f.Span, "$_ := "+f.Expression()).SafeIf(true)
	default:
		d.Hint = "Name one of its keys, or pass it through toJson."
	}
	return true
}

// CodeUnstableFunction marks a function whose answer differs each time the controller renders the template.
const CodeUnstableFunction api.Code = "unstable-function"

// checkProgram returns the problems that show in a Go template without running it.
func (s *Set) checkProgram(site render.Site, program *gotemplate.Program) []api.Diagnostic {
	// Without a loop or a join, the order of keys is unlikely to show.
	showsOrder := !slices.ContainsFunc(program.Calls, func(call gotemplate.Call) bool { return call.Name == "sortAlpha" }) &&
		(strings.Contains(site.Text, "range") || strings.Contains(site.Text, "join") || strings.Contains(site.Text, "first"))
	for _, call := range program.Calls {
		diagnostic := api.Diagnostic{Severity: api.Warning, Code: CodeUnstableFunction}
		switch {
		case funcs.Unstable(call.Name):
			diagnostic.Message = call.Name + " gives a new value at each reconciliation, so the Application never stops changing"
			diagnostic.Hint = "Derive the value from a parameter, such as {{.name | sha256sum | trunc 8}}."
			if slices.Equal(site.Path[max(len(site.Path)-2, 0):], []any{"metadata", "name"}) {
				diagnostic.Message = call.Name + " gives a new name at each reconciliation, so the Application is deleted and created again"
			}
		case (call.Name == "keys" || call.Name == "values") && showsOrder:
			diagnostic.Message = call.Name + " gives a new order at each reconciliation, so the Application keeps changing"
			diagnostic.Hint = "Pass the list through sortAlpha, or range over the map itself, which is sorted."
		default:
			continue
		}
		diagnostic.Position = s.position(site, call.Span)
		return []api.Diagnostic{diagnostic}
	}
	return nil
}
