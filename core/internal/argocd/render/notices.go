package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/patch"
	"github.com/genscope/genscope/core/internal/manifest"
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
	ReplacedList
)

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
	Lost    []string
}

// Expression returns the text that gave the output.
func (f Finding) Expression() string { return f.Site.Expression(f.Span) }

// maxNotices keeps a text of many bad tags cheap.
const maxNotices = 200

// notices counts odd output while rendering. Hints and positions are worked out later, once for each place.
type notices struct {
	all         []*notice
	byKey       map[noticeKey]*notice
	unconfirmed []*notice // in a generator's values, which matter only if an Application gets them
	muted       bool
	inGenerator int // the length of the path of the generator that is being rendered
}

type noticeKey struct {
	path, expression string
	kind             Kind
}

type notice struct {
	Finding
	site    *site // the last to give it,
	run     int   // and in which run, so that a loop counts once
	waiting bool
}

func (n *notices) mute() (restore func()) {
	was := n.muted
	n.muted = true
	return func() { n.muted = was }
}

func (r *Renderer) observe(s *site, event gotemplate.Event) {
	finding := Finding{Kind: NoValue, Printed: "<no value>"}
	switch text, isText := event.Value.(string); {
	case event.Oddity == gotemplate.MissedIndex:
		finding = Finding{Kind: MissedIndex, Missed: event.Missed}
	case event.Oddity == gotemplate.Exponent:
		finding = Finding{Kind: Exponent, Printed: fmt.Sprint(event.Value)}
	case event.Oddity == gotemplate.WholeMap:
		finding = Finding{Kind: WholeMap, Printed: "map["}
	case isText && text != "":
		finding.Printed = "%!s(<nil>)"
	}
	r.note(s, event.Print.Span, finding)
}

func (r *Renderer) note(s *site, span gotemplate.Span, finding Finding) {
	n := &r.notices
	if n.muted || n.inGenerator > 0 && !isFinal(s.Path[n.inGenerator:], finding.Kind) {
		return
	}
	_ = r.session.meter.Count(4 + span.Length/64) // the caller sees a refusal
	key := noticeKey{s.key.path, s.Text[span.Offset:min(span.Offset+span.Length, len(s.Text))], finding.Kind}
	if finding.Path != nil {
		key.expression = manifest.Path(finding.Path).String()
	}
	known := n.byKey[key]
	if known == nil {
		if len(n.all) == maxNotices {
			return
		}
		known = n.add(key, s, span, finding)
	}
	if known.site != s || known.run != s.runs {
		known.site, known.run = s, s.runs
		known.Count++
	}
}

func (n *notices) add(key noticeKey, s *site, span gotemplate.Span, finding Finding) *notice {
	finding.Site, finding.Span, finding.Params, finding.Program = s.Site, span, s.params, s.program
	added := &notice{Finding: finding, waiting: s.IsGeneratorValue() && finding.Printed != ""}
	if n.byKey == nil {
		n.byKey = map[noticeKey]*notice{}
	}
	n.all, n.byKey[key] = append(n.all, added), added
	if added.waiting {
		n.unconfirmed = append(n.unconfirmed, added)
	}
	return added
}

// isFinal reports whether odd output at a path in a matrix's second child is used as it is. Its template and selector
// are not used at all, and a nested matrix may yet resolve a tag.
func isFinal(path []any, kind Kind) bool {
	return path[0] != "selector" && !slices.Contains(path, "template") && (path[0] != "matrix" || kind != Unresolved)
}

// confirm looks in the output of a site for what values have passed on to it.
func (n *notices) confirm(s *site, output string) {
	if len(n.unconfirmed) > 0 && !n.muted {
		n.unconfirmed = slices.DeleteFunc(n.unconfirmed, func(waiting *notice) bool {
			waiting.waiting = !strings.Contains(output, waiting.Printed) || strings.Contains(s.Text, waiting.Printed)
			return !waiting.waiting
		})
	}
}

func (r *Renderer) notePatch(s *site, applied *patch.Patch, application map[string]any) {
	for _, loss := range applied.Losses(application) {
		r.note(s, gotemplate.Span{}, Finding{Kind: ReplacedList, Path: loss.Path, Lost: loss.Lost})
	}
	for _, problem := range applied.Unknown {
		r.note(s, gotemplate.Span{}, Finding{Kind: UnknownInPatch, Path: problem.Path})
	}
	if project := manifest.Get(applied.Fields, "spec", "project"); project != nil && project != manifest.Get(application, "spec", "project") {
		r.note(s, gotemplate.Span{}, Finding{Kind: ProjectInPatch, Path: []any{"spec", "project"}})
	}
}

// Findings returns the odd output of all that has been rendered, each place once.
func (r *Renderer) Findings() (findings []Finding) {
	for _, n := range r.notices.all {
		if !n.waiting {
			n.Runs = n.site.runs
			findings = append(findings, n.Finding)
		}
	}
	return findings
}
