package templatelint

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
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

// Kind is a kind of odd output.
type Kind int

// The kinds.
const (
	Unresolved Kind = iota
	NoValue
	MissedIndex
	Exponent
	WholeMap
	UnknownInPatch
	ProjectInPatch
)

// describers complete the warning for a finding, or say that it is no mistake.
var describers = [...]func(*Set, Finding, *api.Diagnostic) bool{
	Unresolved: unresolvedTag, NoValue: noValue, MissedIndex: missedIndex, Exponent: exponent, WholeMap: wholeMap,
	UnknownInPatch: unknownInPatch, ProjectInPatch: projectInPatch,
}

// Finding is odd output from one place, with the first parameter set that gave it.
type Finding struct {
	Kind        Kind
	Site        Site
	Span        gotemplate.Span
	Program     *gotemplate.Program
	Params      map[string]any
	Count, Runs int // the parameter sets that gave it, and all that went through the site

	Printed string
	Missed  funcs.Miss
	Path    []any // within the patch
}

// Describe returns a warning for each finding that is a mistake.
func (s *Set) Describe(findings []Finding) (diagnostics []api.Diagnostic) {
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

func (f Finding) expression() string { return f.Site.expression(f.Span) }

func (f Finding) howOften() string { return "for " + spelling.Count(f.Count, "parameter set") }

// gapWithin finds the parameter that is missing among those that a span of a program reads.
func gapWithin(site Site, program *gotemplate.Program, span gotemplate.Span, params map[string]any) (gap, bool) {
	for _, use := range program.Uses {
		if use.Offset >= span.Offset && use.Offset < span.Offset+span.Length {
			if g, found := findGap(site, use.Span, use.Keys, params); found {
				return g, true
			}
		}
	}
	return gap{}, false
}

func noValue(s *Set, f Finding, d *api.Diagnostic) bool {
	d.Code, d.Message = CodeNoValue, fmt.Sprintf("{{%s}} prints %s %s", f.expression(), f.Printed, f.howOften())
	const fallback = `Add | default "…" for a fallback.`
	d.Hint = "The value is missing or null. " + fallback
	if g, found := gapWithin(f.Site, f.Program, f.Span, f.Params); found && !s.advise(d, g) {
		d.Hint += " " + fallback
	}
	return true
}

func missedIndex(s *Set, f Finding, d *api.Diagnostic) bool {
	d.Code = CodeIndexMissingKey
	d.Message = fmt.Sprintf("index finds no key %q %s, which is no error even under missingkey=error", f.Missed.Key, f.howOften())
	g, found := gapWithin(f.Site, f.Program, f.Span, f.Params)
	if !found {
		g = gap{Site: f.Site, span: f.Span, keys: []string{"that map", f.Missed.Key}, params: f.Params, parent: f.Missed.Map, depth: 1}
	}
	if !s.advise(d, g) {
		d.Hint += ` If the key is optional, say so with | default "".`
	}
	return true
}

func exponent(s *Set, f Finding, d *api.Diagnostic) bool {
	d.Code = CodeExponentNumber
	d.Message = fmt.Sprintf("a number is printed as %s %s", strings.Trim(f.Printed, `"'`), f.howOften())
	d.Hint = "Argo CD reads every number as a float. Put it in quotes where it is defined"
	if !s.GoTemplate() {
		d.Hint += "."
		return true
	}
	if d.Hint += ", or pass it through int64."; !strings.ContainsAny(f.expression(), "| ") {
		d.Fix = s.rewrite(f.Site, f.Span, f.expression()+" | int64")
	}
	return true
}

func wholeMap(s *Set, f Finding, d *api.Diagnostic) bool {
	d.Code, d.Message = CodePrintedMap, fmt.Sprintf("{{%s}} prints a whole map, as map[key:value], %s", f.expression(), f.howOften())
	switch word, _, _ := strings.Cut(f.expression(), " "); {
	case strings.HasSuffix(f.expression(), ".path"):
		d.Hint, d.Fix = "With goTemplate the folder is .path.path.", s.rewrite(f.Site, f.Span, f.expression()+".path")
	case funcs.Mutates(word):
		d.Hint, d.Fix = "Discard the result with $_ :=.", s.rewrite(f.Site, f.Span, "$_ := "+f.expression())
	default:
		d.Hint = "Name one of its keys, or pass it through toJson."
	}
	return true
}
