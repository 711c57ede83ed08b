package report

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/view"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/render"
)

// Names is the appset.names operation.
func Names(w *api.Workspace, o view.NamesOptions) (*view.NameTable, []api.Diagnostic) {
	size := newAllowance(w)
	for _, name := range o.Names {
		if !size.spend(cellBytes * (1 + len(name))) { // each character may be a piece
			return nil, size.refusal()
		}
	}
	names, table := newNamer(o.Names), &view.NameTable{}
	for _, name := range o.Names {
		table.Names = append(table.Names, names.describe(name))
	}
	return table, nil
}

// namer holds the first few distinct names of each normalized form.
type namer map[string][]string

const mostAlike = 10

func newNamer(names []string) namer {
	n := make(namer, len(names))
	for _, name := range names {
		normalized := funcs.Normalize(name)
		if alike := n[normalized]; len(alike) <= mostAlike && !slices.Contains(alike, name) {
			n[normalized] = append(alike, name)
		}
	}
	return n
}

func (n namer) describe(name string) view.Name {
	described := view.Name{Name: name, Normalized: funcs.Normalize(name)}
	for _, change := range render.NormalizeSteps(name) {
		described.Pieces = append(described.Pieces, view.Piece{From: change.From, To: change.To, Change: change.Reason})
	}
	for _, other := range n[described.Normalized] {
		if other != name && len(described.SameAs) < mostAlike {
			described.SameAs = append(described.SameAs, other)
		}
	}
	return described
}
