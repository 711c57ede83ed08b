package match

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
)

// state is how one key stands in a set of labels.
type state struct {
	value   string
	present bool
}

func (s state) put(labels map[string]string, key string) {
	delete(labels, key)
	if s.present {
		labels[key] = s.value
	}
}

// allow reports whether requirements on one key all accept a state of it.
func (s Selector) allow(candidate state) bool {
	for i := range s {
		if !s[i].accepts(candidate.value, candidate.present) {
			return false
		}
	}
	return true
}

// statesOf returns a state for each case that requirements on one key can tell apart: the key absent, each value that
// they name, a value that they do not, and an integer that they do not at each bound and between the bounds.
func statesOf(requirements Selector) []state {
	states := []state{{}}
	named := map[string]bool{}
	var bounds []int64
	for _, r := range requirements {
		for _, value := range r.Values {
			if bound, _ := integer(value); r.Operator == GreaterThan || r.Operator == LessThan {
				bounds = append(bounds, bound)
			} else if !named[value] {
				named[value] = true
				states = append(states, state{value, true})
			}
		}
	}
	other := "other"
	for n := 2; named[other]; n++ {
		other = "other-" + strconv.Itoa(n)
	}
	states = append(states, state{other, true})

	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	if len(bounds) > 0 {
		states = appendInteger(states, 0, bounds[0]-1, named) // a label's value cannot be negative
	}
	for i, bound := range bounds {
		states = appendInteger(states, bound, bound, named)
		if i+1 < len(bounds) {
			states = appendInteger(states, bound+1, bounds[i+1]-1, named)
		} else if bound < math.MaxInt64 {
			states = appendInteger(states, bound+1, math.MaxInt64, named)
		}
	}
	return states
}

// appendInteger adds an integer from low to high that is not named, if there is one. To > and <, 07 is 7, but not to
// the other operators, so leading zeros give more to choose from.
func appendInteger(states []state, low, high int64, named map[string]bool) []state {
	for zeros := range content.LabelValueMaxLength {
		for n := low; low <= n && n <= high; n++ {
			value := strings.Repeat("0", zeros) + strconv.FormatInt(n, 10)
			if len(value) > content.LabelValueMaxLength {
				break
			}
			if !named[value] {
				return append(states, state{value, true})
			}
		}
	}
	return states
}
