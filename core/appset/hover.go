package appset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/complete"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/internal/spelling"
)

// Hover says what the text at a place comes to: a tag's value for each parameter set, a selector's matches, or a
// generator's rows. It serves the page alone, so it is not among the [Operations].
var Hover = api.Define("appset.hover", hoverAt)

// Hovered is what a part of a line comes to.
type Hovered struct {
	Column    int        `json:"column"`
	EndColumn int        `json:"endColumn"`
	Title     string     `json:"title"`
	Rows      []HoverRow `json:"rows"`
	More      int        `json:"more,omitempty"` // rows that are left out
}

// HoverRow is one cluster or parameter set.
type HoverRow struct {
	Name  string `json:"name"`
	Value string `json:"value" conceal:"value"`
}

const mostHoverRows = 8

func hoverAt(w *api.Workspace, o CompleteOptions) (*Hovered, []api.Diagnostic) {
	file, _ := w.File(o.File)
	spot, found := complete.SpotAt(charset.Decode(file.Content()), o.Line, o.Column)
	x := o.expansion(w)
	s := setAt(x, o.File, o.Line)
	if !found || s == nil {
		return nil, nil
	}
	var n *generator.Node
	if slices.ContainsFunc(spot.Path, func(step any) bool { return step == "generators" }) || len(spot.Path) > 0 && isIndex(spot.Path[0]) {
		for each := range generator.Walk(s.Generators) {
			if at := each.At(); at.File == o.File && (at.Line < o.Line || at.Line == o.Line && at.Column <= o.Column) {
				n = each
			}
		}
	}
	h := &Hovered{Column: spot.Column, EndColumn: spot.EndColumn}
	switch {
	case spot.Action != "":
		h.listValues(render.NewSession(w).Renderer(s.Object, x.Fleet.Namespace), s.GoTemplate, spot, renderedWith(s, n, spot.Path))
	case n == nil:
	case n.Kind == generator.Clusters && len(n.Runs) == 1 && isInSelector(spot.Path):
		h.listMatches(x, n.Runs[0])
	case spot.Path[len(spot.Path)-1] == n.Kind:
		h.listRows(n)
	}
	if h.Title == "" {
		return nil, nil
	}
	return h, nil
}

func isIndex(step any) bool {
	_, is := step.(int)
	return is
}

func isInSelector(path []any) bool {
	at := slices.Index(path, any("selector"))
	return at > 0 && path[at-1] == generator.Clusters
}

// setAt returns the set that starts last above a line, or else the fragment that a lone template there is a part of.
func setAt(x *expand.Expansion, file string, line int) (found *expand.Set) {
	for _, s := range x.Sets {
		if at := s.Object.At(); at.File == file && at.Line <= line || found == nil && s.Fragment != nil {
			found = s
		}
	}
	return found
}

// renderedWith returns the rows that the text at a path is rendered with. n is the generator around it, if any.
func renderedWith(s *expand.Set, n *generator.Node, path []any) (rows []*generator.Row) {
	nodes := s.Generators
	isOwn := slices.Contains(path, any("template")) || len(path) > 1 && path[len(path)-2] == "values" && !isIndex(path[len(path)-1])
	switch {
	case n == nil:
	case isOwn:
		nodes = []*generator.Node{n}
	case n.Parent != nil && n.Parent.Kind == generator.Matrix && n.Index == 1:
		nodes = n.Parent.Children[:1]
	default:
		return nil
	}
	for _, each := range nodes {
		for row := range each.Rows() {
			if row.Params != nil && (!row.IsDropped() || row.Failed()) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

var wordInAction = regexp.MustCompile(`[\w-]+`)

func (h *Hovered) listValues(renderer *render.Renderer, isGo bool, spot complete.Spot, rows []*generator.Row) {
	probe := spot.Action
	if isGo {
		probe = spot.Probe()
	}
	if probe == "" || rows == nil {
		return
	}
	h.Title, h.More = spelling.Shorten(spot.Action, 80), max(0, len(rows)-mostHoverRows)
	for _, row := range rows[:len(rows)-h.More] {
		value, err := renderer.Text(probe, row.Params, spot.Path)
		if values := complete.Probed(value); isGo && values == nil {
			value = "(not reached)"
		} else if isGo {
			value = strings.Join(values, ", ")
		}
		for _, key := range wordInAction.FindAllString(spot.Action, -1) {
			value = credential.MaskValue(key, value)
		}
		if err != nil {
			value = "(fails)"
		}
		h.Rows = append(h.Rows, HoverRow{row.Label(), cmp.Or(spelling.Shorten(value, 200), "(empty)")})
	}
}

func (h *Hovered) listMatches(x *expand.Expansion, run *generator.Run) {
	var matched, others []HoverRow
	for _, c := range x.Fleet.All() {
		if reason := run.WhyNot(c); reason == "" {
			matched = append(matched, HoverRow{"✓ " + c.Title(), "matches"})
		} else {
			others = append(others, HoverRow{"✗ " + c.Title(), reason})
		}
	}
	h.Title = fmt.Sprintf("Selects %d of %s", len(matched), spelling.Count(len(x.Fleet.All()), "cluster"))
	h.keep(append(matched, others...))
}

func (h *Hovered) listRows(n *generator.Node) {
	var rows []HoverRow
	for row := range n.Rows() {
		rows = append(rows, HoverRow{row.Label(), cmp.Or(row.Reason(), "used")})
	}
	h.Title = fmt.Sprintf("Generator %s gives %s", n.ID, spelling.Count(describeGenerator(n).Rows, "parameter set"))
	h.keep(rows)
}

func (h *Hovered) keep(rows []HoverRow) {
	h.More = max(0, len(rows)-mostHoverRows)
	h.Rows = rows[:len(rows)-h.More]
}
