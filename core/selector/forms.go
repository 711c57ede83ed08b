package selector

import (
	"fmt"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// Form is a way to write a selector.
type Form string

// The forms.
const (
	StringForm        Form = "string"            // as after -l
	LabelSelectorForm Form = "labelSelector"     // matchLabels and matchExpressions
	MapForm           Form = "map"               // a Service's
	NodeTermsForm     Form = "nodeSelectorTerms" // node affinity's; it is read, and never converted to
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

func toLabelSelector(selector match.Selector) Conversion {
	text, obstacle := selector.YAML()
	if obstacle != nil {
		const cannot = "matchExpressions cannot compare numbers, as %s does. List the values with In."
		return Conversion{Form: LabelSelectorForm, Obstacle: fmt.Sprintf(cannot, obstacle)}
	}
	return Conversion{Form: LabelSelectorForm, Text: text}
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
			c.Text += manifest.Scalar(r.Key) + ": " + manifest.Scalar(value) + "\n"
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

// SelectorSet is selectors of which no two match the same object. Together they say what one selector cannot.
type SelectorSet struct {
	Selectors  []string `json:"selectors"`            // as -l strings
	Generators string   `json:"generators,omitempty"` // as an ApplicationSet's cluster generators, unless one compares numbers
}

func setOf(u match.Union) *SelectorSet {
	if len(u) == 0 || len(u[0]) == 0 {
		return nil
	}
	return &SelectorSet{u.Strings(), u.Generators()}
}
