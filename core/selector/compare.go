package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Compare compares two selectors by meaning, over every set of labels that there could be. Only Objects makes it read files.
var Compare = api.Define("select.compare", compare)

// CompareOptions are the options of [Compare].
type CompareOptions struct {
	Selector string `json:"selector,omitempty"`
	Other    string `json:"other,omitempty"`
	YAML     bool   `json:"yaml,omitempty"`    // as in [Options], for both
	Objects  bool   `json:"objects,omitempty"` // also sort the input's objects by which selector matches them
	Pods     bool   `json:"pods,omitempty"`    // as in [Options]
}

// Comparison is the answer of [Compare].
type Comparison struct {
	Relation Relation `json:"relation"`
	Words    string   `json:"words"`

	Both       *Witness `json:"both,omitempty"` // each of these is absent when there are no such labels
	OnlyFirst  *Witness `json:"onlyFirst,omitempty"`
	OnlySecond *Witness `json:"onlySecond,omitempty"`
	Objects    *Regions `json:"objects,omitempty"`
}

// Regions sorts objects by which of two selectors match them.
type Regions struct {
	Both       Region `json:"both"`
	OnlyFirst  Region `json:"onlyFirst"`
	OnlySecond Region `json:"onlySecond"`
	Neither    Region `json:"neither"`
}

// Region is some of the input's objects.
type Region struct {
	Count int   `json:"count"`
	First []Ref `json:"first"` // up to 20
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
	for _, q := range []*query.Query{first, second} {
		if q.Terms != nil {
			return nil, append(diagnostics, api.Diagnostic{
				Severity: api.Error, Code: query.CodeBadSelector, Position: api.Position{File: q.Name},
				Message: "these nodeSelectorTerms are not one label selector", Hint: "Compare one term at a time, without matchFields.",
			})
		}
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
	result := &Comparison{Relation(c.Relation), words, witness(c.Both), witness(c.OnlyFirst), witness(c.OnlySecond), nil}
	if o.Objects {
		items, _ := inventory.Read(w) // Select reports on the input
		result.Objects = sortObjects(items, o.Pods, first.Selector, second.Selector)
	}
	return result, diagnostics
}

func sortObjects(items []inventory.Item, pods bool, first, second match.Selector) *Regions {
	const listed = 20
	r := &Regions{}
	regions := map[[2]bool]*Region{{true, true}: &r.Both, {true, false}: &r.OnlyFirst, {false, true}: &r.OnlySecond, {}: &r.Neither}
	for item, path := range judged(items, pods, false) {
		labels := item.Labels(path)
		region := regions[[2]bool{first.Matches(labels), second.Matches(labels)}]
		if region.Count++; region.Count <= listed {
			region.First = append(region.First, Ref(item.Ref))
		}
	}
	return r
}
