package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// LabelSelector is the matchLabels and matchExpressions form, as written and not yet checked.
type LabelSelector struct {
	MatchLabels      map[string]string `json:"matchLabels,omitempty"`
	MatchExpressions []Expression      `json:"matchExpressions,omitempty"`
}

// Expression is one item of matchExpressions.
type Expression struct {
	Key      string   `json:"key"`
	Operator string   `json:"operator"`
	Values   []string `json:"values,omitempty"`
}

var expressionOperators = map[string]Operator{"In": In, "NotIn": NotIn, "Exists": Exists, "DoesNotExist": DoesNotExist}

// FromLabelSelector reads and checks a matchLabels and matchExpressions value. A nil value gives the empty selector.
func FromLabelSelector(value any) (Selector, *Error) {
	written, err := Decode(value)
	if err != nil {
		return nil, err
	}
	return written.Selector()
}

// Selector checks l with the errors of metav1.LabelSelectorAsSelector. matchLabels come first, ordered by key.
func (l LabelSelector) Selector() (Selector, *Error) { return l.convert("label", true) }

// ParameterSelector checks l as Argo CD checks a generator's post-selector, whose values may be any text.
func (l LabelSelector) ParameterSelector() (Selector, *Error) { return l.convert("pod", false) }

func (l LabelSelector) convert(noun string, checkValues bool) (Selector, *Error) {
	selector := make(Selector, 0, len(l.MatchLabels)+len(l.MatchExpressions))
	for _, key := range slices.Sorted(maps.Keys(l.MatchLabels)) {
		r := NewRequirement(key, Equals, l.MatchLabels[key])
		r.Field = []any{"matchLabels", key}
		if err := check(key, Equals, r.Values, checkValues); err != nil {
			err.Field, err.InKey = r.Field, err.Field[0] == "key"
			return nil, err
		}
		selector = append(selector, r)
	}
	for i, e := range l.MatchExpressions {
		field := []any{"matchExpressions", i}
		operator, known := expressionOperators[e.Operator]
		if !known {
			return nil, &Error{
				Message: fmt.Sprintf("%q is not a valid %s selector operator", e.Operator, noun),
				Hint:    OperatorHint(e.Operator),
				Field:   append(field, "operator"),
			}
		}
		if err := check(e.Key, operator, e.Values, checkValues); err != nil {
			err.Field = append(field, err.Field...)
			return nil, err
		}
		r := NewRequirement(e.Key, operator, e.Values...)
		r.Field = field
		selector = append(selector, r)
	}
	return selector, nil
}

// check asks apimachinery, and finds which field of an expression its first complaint is about.
func check(key string, operator Operator, values []string, checkValues bool) *Error {
	takesValues := operator != Exists && operator != DoesNotExist
	checked := append([]string(nil), values...) // nil and empty are printed differently
	if !checkValues && takesValues {
		clear(checked)
	}
	for i, bad := 0, 0; len(checked) > mostBadValues && i < len(checked); i++ {
		if len(content.IsLabelValue(checked[i])) > 0 {
			if bad++; bad > mostBadValues {
				checked[i] = ""
			}
		}
	}
	_, cause := labels.NewRequirement(key, selection.Operator(operator), checked)
	if cause == nil {
		return nil
	}
	err := &Error{Message: cause.Error(), Field: []any{"values"}}
	switch {
	case len(content.IsLabelKey(key)) > 0:
		err.Field, err.Hint = []any{"key"}, KeyHint
	case !takesValues:
		err.Hint = "Exists and DoesNotExist look only at the key. Remove values, or use In or NotIn."
	case len(values) == 0:
		err.Hint = "In and NotIn need at least one value. To ask only about the key, use Exists or DoesNotExist."
	default:
		at := slices.IndexFunc(values, func(value string) bool { return len(content.IsLabelValue(value)) > 0 })
		err.Field, err.Hint = append(err.Field, at), ValueHint
		if strings.ContainsAny(values[at], "*?|") {
			err.Hint = "A selector has no wildcards or patterns. List each value with In, or ask for the key alone with Exists."
		}
	}
	return err
}

// OperatorHint says what to write in place of an operator that matchExpressions does not have.
func OperatorHint(operator string) string {
	const all = "The operators are In, NotIn, Exists and DoesNotExist"
	switch strings.ToLower(strings.NewReplacer(" ", "", "_", "").Replace(operator)) {
	case "in", "=", "==", "eq", "equal", "equals":
		return all + ". Write In, which with one value means equals."
	case "notin", "!=", "ne", "notequal", "notequals":
		return all + ". Write NotIn, which with one value means not equals."
	case "exists", "exist":
		return all + ". Write Exists."
	case "doesnotexist", "doesnotexists", "notexists", "notexist", "!":
		return all + ". Write DoesNotExist."
	case "gt", "lt", ">", "<":
		return all + ". Only node affinity and a -l string can compare numbers; list the values with In."
	}
	return all + "."
}
