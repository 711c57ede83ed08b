// Package match holds label selectors: it reads them in each of their three forms, says why they match a set of labels
// or do not, and compares them by meaning.
package match

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Operator is written as in a -l string, but for the two that have no word there.
type Operator string

// The operators. "==" is read as [Equals].
const (
	Equals       Operator = "="
	NotEquals    Operator = "!="
	In           Operator = "in"
	NotIn        Operator = "notin"
	Exists       Operator = "exists"
	DoesNotExist Operator = "!"
	GreaterThan  Operator = ">"
	LessThan     Operator = "<"
)

// Requirement is one condition on one key.
type Requirement struct {
	Key      string
	Operator Operator
	Values   []string // in the order written, each once

	Field      []any // where a selector in YAML has it, such as {"matchLabels", "env"}
	Start, End int   // where a -l string has it, in bytes

	set map[string]bool // Values, when there are too many to scan
}

// NewRequirement checks nothing. [GreaterThan] and [LessThan] need one value that is an integer.
func NewRequirement(key string, operator Operator, values ...string) Requirement {
	const scanned = 8
	r := Requirement{Key: key, Operator: operator}
	if len(values) > scanned {
		r.set = make(map[string]bool, len(values))
	}
	for _, value := range values {
		if r.lists(value) {
			continue
		}
		r.Values = append(r.Values, value)
		if r.set != nil {
			r.set[value] = true
		}
	}
	return r
}

// Matches reports whether labels meet the requirement.
func (r *Requirement) Matches(labels map[string]string) bool {
	value, present := labels[r.Key]
	return r.accepts(value, present)
}

func (r *Requirement) accepts(value string, present bool) bool {
	switch r.Operator {
	case Equals, In:
		return present && r.lists(value)
	case NotEquals, NotIn:
		return !present || !r.lists(value)
	case Exists:
		return present
	case DoesNotExist:
		return !present
	case GreaterThan, LessThan:
		number, isInteger := integer(value)
		bound, _ := integer(r.Values[0])
		return isInteger && number != bound && number > bound == (r.Operator == GreaterThan)
	}
	return false
}

func (r *Requirement) lists(value string) bool {
	if r.set != nil {
		return r.set[value]
	}
	return slices.Contains(r.Values, value)
}

func integer(value string) (int64, bool) {
	number, err := strconv.ParseInt(value, 10, 64)
	return number, err == nil
}

// String writes the requirement as in a -l string.
func (r *Requirement) String() string {
	values := strings.Join(r.Values, ",")
	switch r.Operator {
	case Exists:
		return r.Key
	case DoesNotExist:
		return "!" + r.Key
	case In, NotIn:
		return r.Key + " " + string(r.Operator) + " (" + values + ")"
	default:
		return r.Key + string(r.Operator) + values
	}
}

// Selector is requirements that must all hold, in the order written. The empty one matches everything; what an absent
// selector means is for its owner to say.
type Selector []Requirement

// FromMap returns the selector of a flat map, such as a Service's, ordered by key. It checks nothing.
func FromMap(labels map[string]string) Selector {
	selector := make(Selector, 0, len(labels))
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		selector = append(selector, Requirement{Key: key, Operator: Equals, Values: []string{labels[key]}, Field: []any{key}})
	}
	return selector
}

// Matches reports whether labels meet every requirement. It does not allocate.
func (s Selector) Matches(labels map[string]string) bool {
	for i := range s {
		if !s[i].Matches(labels) {
			return false
		}
	}
	return true
}

// Strings writes each requirement as in a -l string.
func (s Selector) Strings() []string {
	written := make([]string, len(s))
	for i := range s {
		written[i] = s[i].String()
	}
	return written
}

// String writes the selector as a -l string.
func (s Selector) String() string { return strings.Join(s.Strings(), ",") }

// Label is one key with its value.
type Label struct{ Key, Value string }

// Required returns the labels that everything which the selector matches must have, to look it up in an index.
func (s Selector) Required() (labels []Label) {
	for _, r := range s {
		if (r.Operator == Equals || r.Operator == In) && len(r.Values) == 1 {
			labels = append(labels, Label{r.Key, r.Values[0]})
		}
	}
	return labels
}
