package appset

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/render"
)

// NamesOptions are those of [Names], which reads no files.
type NamesOptions struct {
	Names []string `json:"names,omitempty"`
}

// NameTable holds the names of a request, in order.
type NameTable struct {
	Names []Name `json:"names"`
}

// Name is a name and what nameNormalized makes of it.
type Name struct {
	Name       string   `json:"name"`
	Normalized string   `json:"normalized"`
	Pieces     []Piece  `json:"pieces"`           // the name, cut where characters change
	SameAs     []string `json:"sameAs,omitempty"` // other names with this normalized form; at most ten
}

// Piece is a run of a name's characters that fare alike.
type Piece struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Change string `json:"change,omitempty"` // lower-cased, replaced, trimmed or cut; empty if they are kept
}

func nameTable(w *api.Workspace, o NamesOptions) (*NameTable, []api.Diagnostic) {
	size := newAllowance(w)
	for _, name := range o.Names {
		if !size.spend(cellBytes * (1 + len(name))) { // each character may be a piece
			return nil, size.refusal()
		}
	}
	names, table := newNamer(o.Names), &NameTable{}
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

func (n namer) describe(name string) Name {
	described := Name{Name: name, Normalized: funcs.Normalize(name)}
	for _, change := range render.NormalizeSteps(name) {
		described.Pieces = append(described.Pieces, Piece{From: change.From, To: change.To, Change: change.Reason})
	}
	for _, other := range n[described.Normalized] {
		if other != name && len(described.SameAs) < mostAlike {
			described.SameAs = append(described.SameAs, other)
		}
	}
	return described
}
