package selector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Explanation is what can be said of a selector without any objects.
type Explanation struct {
	Form         Form          `json:"form"` // how it was written
	Words        string        `json:"words"`
	Requirements []Requirement `json:"requirements"`
	Conversions  []Conversion  `json:"conversions"`
	NeverMatches bool          `json:"neverMatches"`
	AnyOf        bool          `json:"anyOf,omitempty"`    // Requirements are terms, of which one is enough
	Parts        *SelectorSet  `json:"parts,omitempty"`    // with AnyOf, the same as plain selectors
	Opposite     *SelectorSet  `json:"opposite,omitempty"` // for all that it does not match, if that can be written
}

// Requirement is one of a selector's conditions.
type Requirement struct {
	Key       string `json:"key"`
	Text      string `json:"text"`  // tier!=edge
	Words     string `json:"words"` // tier is not edge (or there is no tier label)
	Redundant bool   `json:"redundant,omitempty"`
}

func explanationOf(q *query.Query) Explanation {
	if q.Terms != nil {
		return explainTerms(q.Terms)
	}
	example, _ := q.Selector.Example()
	e := Explanation{Form: Form(q.Form), NeverMatches: example == nil, Conversions: convert(q.Selector)}
	e.Opposite = setOf(q.Selector.Opposite())
	clauses := make([]string, len(q.Selector))
	for i, r := range q.Selector {
		clauses[i] = words(r)
		e.Requirements = append(e.Requirements, Requirement{Key: r.Key, Text: r.String(), Words: clauses[i]})
	}
	for _, i := range q.Selector.Redundant() {
		e.Requirements[i].Redundant = true
	}
	switch where := strings.Join(clauses, ", and "); {
	case len(clauses) == 0:
		e.Words = "Selects every object, since it asks for nothing."
	case e.NeverMatches:
		e.Words = "Selects nothing: there can be no object where " + where + "."
	default:
		e.Words = "Selects objects where " + where + "."
	}
	return e
}

func explainTerms(terms scheduling.NodeTerms) Explanation {
	e := Explanation{Form: NodeTermsForm, AnyOf: true}
	var usable []string
	var selectors []match.Selector
	for _, term := range terms {
		all := slices.Concat(term.Labels, term.Fields)
		clauses := make([]string, len(all))
		for i, r := range all {
			clauses[i] = strings.Replace(words(r), " (or there is no "+scheduling.NameField+" label)", "", 1)
		}
		r := Requirement{Text: cmp.Or(all.String(), "{}"), Words: cmp.Or(strings.Join(clauses, ", and "), "an empty term matches no Node")}
		if e.Requirements = append(e.Requirements, r); len(all) > 0 {
			usable, selectors = append(usable, r.Words), append(selectors, all)
		}
	}
	e.Words = "Selects Nodes where " + strings.Join(usable, "; or where ") + "."
	if e.NeverMatches = len(usable) == 0; e.NeverMatches {
		e.Words = "Selects nothing: an empty term matches no Node."
	}
	if !slices.ContainsFunc(terms, func(term scheduling.NodeTerm) bool { return len(term.Fields) > 0 }) {
		e.Parts = setOf(match.AnyOf(selectors...))
	}
	return e
}

func words(r match.Requirement) string {
	switch r.Operator {
	case match.Exists:
		return "the label " + r.Key + " exists, with any value"
	case match.DoesNotExist:
		return "there is no " + r.Key + " label"
	case match.GreaterThan:
		return r.Key + " is an integer greater than " + r.Values[0]
	case match.LessThan:
		return r.Key + " is an integer less than " + r.Values[0]
	case match.NotEquals, match.NotIn:
		return r.Key + " is anything but " + anyOf(r.Values) + " (or there is no " + r.Key + " label)"
	default:
		return r.Key + " is " + anyOf(r.Values)
	}
}

func anyOf(values []string) string {
	shown := make([]string, len(values))
	for i, value := range values {
		if shown[i] = value; value == "" {
			shown[i] = "the empty value"
		}
	}
	last := len(shown) - 1
	if last == 0 {
		return shown[0]
	}
	return strings.Join(shown[:last], ", ") + " or " + shown[last]
}
