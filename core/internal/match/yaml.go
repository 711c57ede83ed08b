package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

var operatorNames = map[Operator]string{
	Equals: "In", In: "In", NotEquals: "NotIn", NotIn: "NotIn", Exists: "Exists", DoesNotExist: "DoesNotExist",
}

// YAML writes the selector as matchLabels and matchExpressions, or returns the requirement that those cannot express.
func (s Selector) YAML() (text string, obstacle *Requirement) {
	var labels, expressions strings.Builder
	taken, redundant := map[string]bool{}, s.Redundant()
	for i, r := range s {
		switch operator, exists := operatorNames[r.Operator]; {
		case !exists && slices.Contains(redundant, i):
		case !exists:
			return "", &s[i]
		case r.Operator == Equals && !taken[r.Key]:
			taken[r.Key] = true
			fmt.Fprintf(&labels, "  %s: %s\n", manifest.Scalar(r.Key), manifest.Scalar(r.Values[0]))
		default:
			fmt.Fprintf(&expressions, "  - key: %s\n    operator: %s\n%s", manifest.Scalar(r.Key), operator, valuesLine(r.Values))
		}
	}
	if labels.Len() > 0 {
		text = "matchLabels:\n" + labels.String()
	}
	if expressions.Len() > 0 {
		text += "matchExpressions:\n" + expressions.String()
	}
	return cmp.Or(text, "{}\n"), nil
}

func valuesLine(values []string) string {
	if len(values) == 0 {
		return ""
	}
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = manifest.Scalar(value)
	}
	return "    values: [" + strings.Join(written, ", ") + "]\n"
}
