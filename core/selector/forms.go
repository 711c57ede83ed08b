package selector

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// Form is a way to write a selector.
type Form string

// The forms.
const (
	StringForm        Form = "string"        // as after -l
	LabelSelectorForm Form = "labelSelector" // matchLabels and matchExpressions
	MapForm           Form = "map"           // a Service's
)

// Conversion is a selector in one form, or why that form cannot express it.
type Conversion struct {
	Form     Form   `json:"form"`
	Text     string `json:"text"`
	Obstacle string `json:"obstacle,omitempty"` // set when there is no Text
}

func convert(selector match.Selector) []Conversion {
	return []Conversion{{Form: StringForm, Text: selector.String()}, toLabelSelector(selector), toMap(selector)}
}

var expressionOperators = map[match.Operator]string{
	match.Equals: "In", match.In: "In", match.NotEquals: "NotIn", match.NotIn: "NotIn", match.Exists: "Exists", match.DoesNotExist: "DoesNotExist",
}

func toLabelSelector(selector match.Selector) Conversion {
	c := Conversion{Form: LabelSelectorForm}
	var labels, expressions strings.Builder
	taken, redundant := map[string]bool{}, selector.Redundant()
	for i, r := range selector {
		switch operator, exists := expressionOperators[r.Operator]; {
		case !exists && slices.Contains(redundant, i):
		case !exists:
			c.Obstacle = fmt.Sprintf("matchExpressions cannot compare numbers, as %s does. List the values with In.", &r)
			return c
		case r.Operator == match.Equals && !taken[r.Key]:
			taken[r.Key] = true
			fmt.Fprintf(&labels, "  %s: %s\n", scalar(r.Key), scalar(r.Values[0]))
		default:
			fmt.Fprintf(&expressions, "  - key: %s\n    operator: %s\n%s", scalar(r.Key), operator, valuesLine(r.Values))
		}
	}
	if labels.Len() > 0 {
		c.Text = "matchLabels:\n" + labels.String()
	}
	if expressions.Len() > 0 {
		c.Text += "matchExpressions:\n" + expressions.String()
	}
	if c.Text == "" {
		c.Text = "{}\n"
	}
	return c
}

func valuesLine(values []string) string {
	if len(values) == 0 {
		return ""
	}
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = scalar(value)
	}
	return "    values: [" + strings.Join(written, ", ") + "]\n"
}

// toMap goes by meaning, so that "env in (a,b),env!=b" becomes "env: a".
func toMap(selector match.Selector) Conversion {
	c := Conversion{Form: MapForm}
	example, _ := selector.Example()
	var beyond []string
	byKey := selector.ByKey()
	for _, r := range selector {
		requirements, isFirst := byKey[r.Key]
		if !isFirst {
			continue
		}
		delete(byKey, r.Key)
		value := example[r.Key]
		if exact := match.FromMap(map[string]string{r.Key: value}); match.Compare(requirements, exact).Relation == match.Equal {
			c.Text += scalar(r.Key) + ": " + scalar(value) + "\n"
		} else {
			beyond = append(beyond, requirements.String())
		}
	}
	switch {
	case len(selector) == 0:
		c.Obstacle = "A Service cannot select everything: with an empty map it selects no Pods."
	case example == nil:
		c.Text, c.Obstacle = "", "A Service's map has one value for each key, so it cannot contradict itself."
	case len(beyond) > 0:
		c.Text, c.Obstacle = "", "A Service's map can only ask that a key has one exact value. It cannot say "+spelling.List(beyond)+"."
	}
	return c
}

// scalar writes a valid key or value, in quotes if YAML 1.1 could read it as anything but text.
func scalar(text string) string {
	words := []string{"", "y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	if slices.Contains(words, strings.ToLower(text)) || '0' <= text[0] && text[0] <= '9' {
		return strconv.Quote(text)
	}
	return text
}
