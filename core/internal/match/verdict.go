package match

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/genscope/genscope/internal/spelling"
)

// Verdict says how one requirement judged one set of labels.
type Verdict struct {
	Requirement string `json:"requirement"` // env notin (prod)
	Matched     bool   `json:"matched"`
	Found       string `json:"found"`  // short enough for a table's cell: the value, or "no env label"
	Reason      string `json:"reason"` // there is no env label, and notin accepts that
}

// Explain returns the verdict of each requirement.
func (s Selector) Explain(labels map[string]string) []Verdict {
	verdicts := make([]Verdict, len(s))
	for i := range s {
		verdicts[i] = s[i].Explain(labels)
	}
	return verdicts
}

// Explain says whether labels meet the requirement, and why.
func (r *Requirement) Explain(labels map[string]string) Verdict {
	value, present := labels[r.Key]
	verdict := Verdict{Requirement: r.String(), Matched: r.accepts(value, present)}
	if present {
		verdict.Found = shown(value)
		verdict.Reason = r.Key + " is " + verdict.Found + r.aboutValue(value, verdict.Matched)
	} else {
		verdict.Found = "no " + r.Key + " label"
		verdict.Reason = "there is " + verdict.Found + r.aboutAbsence(labels)
	}
	return verdict
}

// shown writes a label's value for a sentence, in which the empty one would vanish. A valid one is never cut.
func shown(value string) string {
	const longest = 200
	return cmp.Or(spelling.Shorten(value, longest), `""`)
}

func (r *Requirement) aboutValue(value string, matched bool) string {
	switch r.Operator {
	case Exists:
		return ", and any value will do"
	case DoesNotExist:
		return ", and the label must be absent"
	case GreaterThan, LessThan:
		return r.aboutNumber(value, matched)
	case Equals, In, NotEquals, NotIn:
	}
	switch listed := r.lists(value); {
	case listed && !matched:
		return ", which is ruled out"
	case listed && len(r.Values) == 1:
		return ""
	case listed:
		return ", which is in the list"
	case len(r.Values) == 1:
		return ", not " + shown(r.Values[0]) + r.aboutCase(value)
	}
	return ", which is not in the list" + r.aboutCase(value)
}

func (r *Requirement) aboutNumber(value string, matched bool) string {
	if _, isInteger := integer(value); !isInteger {
		return ", which is not an integer"
	}
	comparison := "greater"
	if r.Operator == LessThan {
		comparison = "less"
	}
	if !matched {
		comparison = "not " + comparison
	}
	return fmt.Sprintf(", which is %s than %s", comparison, r.Values[0])
}

func (r *Requirement) aboutCase(value string) string {
	for _, wanted := range r.Values {
		if strings.EqualFold(wanted, value) {
			return " (case matters)"
		}
	}
	return ""
}

func (r *Requirement) aboutAbsence(labels map[string]string) string {
	var remark string
	if r.Operator == NotEquals || r.Operator == NotIn {
		remark = ", and " + string(r.Operator) + " accepts that"
	}
	if similar := SimilarKey(r.Key, labels); similar != "" {
		remark += " (" + similar + " is another key)"
	}
	return remark
}

// SimilarKey returns the key of labels that was probably meant by one that they lack: the same but for case, a prefix
// or one slip. It returns "" if there is none, or if there are too many labels to search for every verdict.
func SimilarKey(key string, labels map[string]string) (similar string) {
	const (
		shortestSlip = 4 // among shorter keys, one letter is a real difference
		mostLabels   = 64
		longestKey   = 253 + 1 + 63
	)
	if len(labels) > mostLabels {
		return ""
	}
	name := withoutPrefix(key)
	for other := range labels {
		if other == key || len(other) > longestKey || similar != "" && other > similar {
			continue
		}
		if strings.EqualFold(withoutPrefix(other), name) || len(key) >= shortestSlip && oneSlipApart(key, other) {
			similar = other
		}
	}
	return similar
}

// oneSlipApart reports whether one character was added, dropped, replaced or swapped with its neighbour.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func withoutPrefix(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }
