package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of a valid selector that probably does not say what was meant.
const (
	CodeNeverMatches         api.Code = "never-matches"
	CodeRedundantRequirement api.Code = "redundant-requirement"
	CodeEmptyList            api.Code = "empty-value-list"
	CodeValueReadAsKey       api.Code = "value-read-as-key"
)

// Lint finds the doubtful parts of a selector. isKey reports whether any object has a label with that key.
func (q *Query) Lint(isKey func(string) bool) []api.Diagnostic {
	return slices.Concat(neverMatches(q), redundant(q), emptyLists(q), valuesReadAsKeys(q, isKey))
}

func neverMatches(q *Query) []api.Diagnostic {
	example, key := q.Selector.Example()
	if example != nil {
		return nil
	}
	culprits := q.Selector.ByKey()[key]
	d := api.Diagnostic{Severity: api.Warning, Code: CodeNeverMatches, Hint: "A comma means AND: every requirement must hold at once."}
	d.Message = fmt.Sprintf("this selector can never match: no %s label, nor its absence, meets %s", key, spelling.List(culprits.Strings()))
	if len(culprits) == 1 {
		d.Hint = "A label's value cannot be negative, nor count as an integer past 9223372036854775807."
	}
	last := len(q.Selector) - 1
	for q.Selector[last].Key != key {
		last--
	}
	var values []string
	for _, r := range culprits {
		if r.Operator != match.Equals && r.Operator != match.In {
			return []api.Diagnostic{q.Remark(d, last, nil)}
		}
		values = append(values, r.Values...)
	}
	d.Hint += " An object has one value for each key. To accept any of several, list them with in."
	better := slices.Clone(q.Selector)
	better[last] = match.NewRequirement(key, match.In, values...)
	better = append(slices.DeleteFunc(better[:last], func(r match.Requirement) bool { return r.Key == key }), better[last:]...)
	return []api.Diagnostic{q.Remark(d, last, better)}
}

func redundant(q *Query) []api.Diagnostic {
	indexes := q.Selector.Redundant()
	if len(indexes) == 0 {
		return nil
	}
	var needed, needless match.Selector
	for i, r := range q.Selector {
		if slices.Contains(indexes, i) {
			needless = append(needless, r)
		} else {
			needed = append(needed, r)
		}
	}
	return []api.Diagnostic{q.Remark(api.Diagnostic{
		Severity: api.Warning,
		Code:     CodeRedundantRequirement,
		Message:  fmt.Sprintf("the selector means the same without %s", spelling.List(needless.Strings())),
		Hint:     fmt.Sprintf("Whatever meets %s meets %s too.", needed.ByKey()[needless[0].Key], &needless[0]),
	}, indexes[0], needed)}
}

func emptyLists(q *Query) (found []api.Diagnostic) {
	for i, r := range q.Selector {
		if q.Form == String && (r.Operator == match.In || r.Operator == match.NotIn) && slices.Contains(r.Values, "") {
			found = append(found, q.Remark(api.Diagnostic{
				Severity: api.Warning,
				Code:     CodeEmptyList,
				Message:  fmt.Sprintf("the list of %s holds the empty value", &r),
				Hint:     "Empty brackets, and a comma with nothing beside it, stand for a label whose value is empty.",
			}, i, nil))
		}
	}
	return found
}

// valuesReadAsKeys finds "env=prod,staging".
func valuesReadAsKeys(q *Query, isKey func(string) bool) []api.Diagnostic {
	lists := map[match.Operator]match.Operator{match.Equals: match.In, match.NotEquals: match.NotIn}
	for i, r := range q.Selector {
		values, end := slices.Clone(r.Values), i+1
		for ; end < len(q.Selector) && q.Selector[end].Operator == match.Exists && isOnlyValue(q.Selector[end].Key, isKey); end++ {
			values = append(values, q.Selector[end].Key)
		}
		if list, takesOne := lists[r.Operator]; takesOne && end > i+1 && q.Form == String {
			better := slices.Replace(slices.Clone(q.Selector), i, end, match.NewRequirement(r.Key, list, values...))
			return []api.Diagnostic{q.Remark(api.Diagnostic{
				Severity: api.Note,
				Code:     CodeValueReadAsKey,
				Message:  fmt.Sprintf("%s is read as a key that must exist, not as a second value of %s", values[1], r.Key),
				Hint:     fmt.Sprintf("For several values, use %s.", list),
			}, i+1, better)}
		}
	}
	return nil
}

func isOnlyValue(word string, isKey func(string) bool) bool {
	return !strings.Contains(word, "/") && !isKey(word)
}
