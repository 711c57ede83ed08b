package match

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/internal/spelling"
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
		verdict.Found = Shown(value)
		verdict.Reason = r.Key + " is " + verdict.Found + r.aboutValue(value, verdict.Matched)
	} else {
		verdict.Found = "no " + r.Key + " label"
		verdict.Reason = "there is " + verdict.Found + r.aboutAbsence(labels)
	}
	return verdict
}

// Shown writes a label's value for a sentence, in which the empty one would vanish.
func Shown(value string) string {
	if value == "" {
		return `""`
	}
	return value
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
		return ", not " + Shown(r.Values[0]) + r.aboutCase(value)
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
// or one slip. It returns "" if there is none.
func SimilarKey(key string, labels map[string]string) (similar string) {
	const shortestSlip = 4 // among shorter keys, one letter is a real difference
	name := withoutPrefix(key)
	for other := range labels {
		if other == key || similar != "" && other > similar {
			continue
		}
		couldSlip := len(key) >= shortestSlip && max(len(key)-len(other), len(other)-len(key)) <= 1
		if strings.EqualFold(withoutPrefix(other), name) || couldSlip && spelling.Distance(key, other) == 1 {
			similar = other
		}
	}
	return similar
}

func withoutPrefix(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }
