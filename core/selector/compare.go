package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Compare compares two selectors by meaning, over every set of labels that there could be. It reads no files.
var Compare = api.Define("select.compare", compare)

// CompareOptions are the options of [Compare].
type CompareOptions struct {
	Selector string `json:"selector,omitempty"`
	Other    string `json:"other,omitempty"`
	YAML     bool   `json:"yaml,omitempty"` // as in [Options], for both
}

// Comparison is the answer of [Compare].
type Comparison struct {
	Relation Relation `json:"relation"`
	Words    string   `json:"words"`

	Both       *Witness `json:"both,omitempty"` // each of these is absent when there are no such labels
	OnlyFirst  *Witness `json:"onlyFirst,omitempty"`
	OnlySecond *Witness `json:"onlySecond,omitempty"`
}

// Relation says how the label sets that one selector matches lie to those of another.
type Relation string

// The relations. A selector that can never match is equal to another such, and disjoint from the rest.
const (
	Equal       Relation = "equal"
	Disjoint    Relation = "disjoint"
	Overlapping Relation = "overlapping"
	Inside      Relation = "inside"   // the second matches all that the first does, and more
	Contains    Relation = "contains" // the first matches all that the second does, and more
)

// Witness is a set of labels that proves part of a comparison, with each selector's verdicts on it.
type Witness struct {
	Labels map[string]string `json:"labels"`
	First  []Verdict         `json:"first"`
	Second []Verdict         `json:"second"`
}

var relationWords = map[match.Relation]string{
	match.Equal:       "They are equal: whatever the labels, both match or neither does.",
	match.Disjoint:    "They are disjoint: no object can match both.",
	match.Overlapping: "They overlap: an object can match both, or either one alone.",
	match.Inside:      "The first is inside the second, which matches all that the first does, and more.",
	match.Contains:    "The second is inside the first, which matches all that the second does, and more.",
}

func compare(w *api.Workspace, o CompareOptions) (*Comparison, []api.Diagnostic) {
	first, diagnostics := query.Read(w, query.Source{Name: selectorName, Text: o.Selector}, o.YAML)
	second, more := query.Read(w, query.Source{Name: otherName, Text: o.Other}, o.YAML)
	if diagnostics = append(diagnostics, more...); first == nil || second == nil {
		return nil, diagnostics
	}
	witness := func(labels map[string]string) *Witness {
		if labels == nil {
			return nil
		}
		return &Witness{labels, verdicts(first.Selector, labels), verdicts(second.Selector, labels)}
	}
	c := match.Compare(first.Selector, second.Selector)
	words := relationWords[c.Relation]
	switch {
	case c.Both != nil:
	case c.OnlyFirst == nil && c.OnlySecond == nil:
		words += " In fact neither can ever match."
	case c.OnlyFirst == nil:
		words += " In fact the first can never match."
	case c.OnlySecond == nil:
		words += " In fact the second can never match."
	}
	return &Comparison{Relation(c.Relation), words, witness(c.Both), witness(c.OnlyFirst), witness(c.OnlySecond)}, diagnostics
}
