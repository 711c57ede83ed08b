package validation

import (
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/genscope/genscope/core/internal/match"
)

const followsHint = "Mend the selector's other faults, and this one goes too."

// dialect is what a list of matchExpressions may hold.
type dialect struct{ comparesNumbers, takesAnyValue bool }

func (c *checker) labelSelector(selector node) {
	matchLabels := selector.at("matchLabels")
	c.labels(matchLabels, matchLabels.String())
	c.expressions(selector, dialect{})
}

func (c *checker) expressions(selector node, d dialect) {
	for _, expression := range selector.at("matchExpressions").items() {
		c.operator(expression.at("operator"), expression.at("values"), d)
		c.labelKey(expression.at("key"))
		if d.takesAnyValue {
			continue
		}
		for _, value := range expression.at("values").items() {
			c.syntax(Problem{Cause: InvalidLabel, Hint: match.ValueHint, Field: value.path}, value.String(), value.text(), content.IsLabelValue(value.text()))
		}
	}
}

func (c *checker) operator(operator, values node, d dialect) {
	switch word, count := operator.text(), len(values.items()); {
	case word == "In" || word == "NotIn":
		if count == 0 {
			c.report(InvalidSelector, values, required+": must be specified when `operator` is 'In' or 'NotIn'",
				"List the values. To ask only about the key, use Exists or DoesNotExist.")
		}
	case word == "Exists" || word == "DoesNotExist":
		if count > 0 {
			c.report(InvalidSelector, values, "Forbidden: may not be specified when `operator` is 'Exists' or 'DoesNotExist'",
				"Remove values, or use In or NotIn.")
		}
	case d.comparesNumbers && (word == "Gt" || word == "Lt"):
		if count != 1 {
			c.report(InvalidSelector, values, required+": must be specified single value when `operator` is 'Lt' or 'Gt'",
				`Give one integer, in quotes: values: ["4"].`)
		}
	case d.comparesNumbers:
		c.report(InvalidSelector, operator, invalid(word, "not a valid selector operator"),
			"The operators of node affinity are In, NotIn, Exists, DoesNotExist, Gt and Lt.")
	default:
		c.report(InvalidSelector, operator, invalid(word, "not a valid selector operator"), match.OperatorHint(word))
	}
}

func (c *checker) aggregationRule(rule node) {
	selectors := rule.at("clusterRoleSelectors")
	if selectors.value == nil {
		c.report(EmptySelector, selectors, required+": at least one clusterRoleSelector required if aggregationRule is non-nil",
			"List a selector of the ClusterRoles to gather, or remove aggregationRule.")
	}
	for _, selector := range selectors.items() {
		c.labelSelector(selector)
		if _, ok := c.usable(selector); !ok {
			c.report(InvalidSelector, selector, invalid(nil, "invalid label selector."), followsHint)
		}
	}
}

func (c *checker) paramRef(ref node) {
	if name, selector := ref.at("name"), ref.at("selector"); name.value != nil && selector.value != nil {
		for _, field := range []node{name, selector} {
			c.report(InvalidSelector, field, "Forbidden: name and selector are mutually exclusive", "Keep one of the two.")
		}
	}
}

func (c *checker) topologyRequirement(requirement node) {
	if values := requirement.at("values"); values.value == nil {
		c.report(InvalidSelector, values, required, "List the values that the Nodes' label may have.")
	}
	c.labelKey(requirement.at("key"))
}

func (c *checker) scopeRequirement(requirement node) {
	const list = "spec.scopeSelector.matchExpressions"
	switch operator, values := requirement.at("operator"), requirement.at("values"); operator.text() {
	case "In", "NotIn":
		if values.value == nil {
			c.reportAs(InvalidSelector, values, list+".values",
				required+": must be at least one value when `operator` is 'In' or 'NotIn' for scope selector", "List the values.")
		}
	case "Exists", "DoesNotExist":
		if values.value != nil {
			c.reportAs(InvalidSelector, values, list+".values",
				invalid(values.value, "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector"),
				"Remove values, or use In or NotIn.")
		}
	default:
		c.reportAs(InvalidSelector, operator, list+".operator", invalid(operator.text(), "not a valid selector operator"),
			match.OperatorHint(operator.text()))
	}
}
