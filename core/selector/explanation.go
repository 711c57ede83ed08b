package selector

import (
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Explanation is what can be said of a selector without any objects.
type Explanation struct {
	Form         Form          `json:"form"` // how it was written
	Words        string        `json:"words"`
	Requirements []Requirement `json:"requirements"`
	Conversions  []Conversion  `json:"conversions"`
	NeverMatches bool          `json:"neverMatches"`
}

// Requirement is one of a selector's conditions.
type Requirement struct {
	Key       string `json:"key"`
	Text      string `json:"text"`  // tier!=edge
	Words     string `json:"words"` // tier is not edge (or there is no tier label)
	Redundant bool   `json:"redundant,omitempty"`
}

func explanationOf(q *query.Query) Explanation {
	example, _ := q.Selector.Example()
	e := Explanation{Form: Form(q.Form), NeverMatches: example == nil, Conversions: convert(q.Selector)}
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
