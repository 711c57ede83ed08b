package validation

import (
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/genscope/genscope/core/internal/match"
)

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
			c.syntax(Problem{Hint: match.ValueHint, Field: value.path}, value.String(), value.text(), content.IsLabelValue(value.text()))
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

func (c *checker) specSelector() { c.labelSelector(c.root.at("spec", "selector")) }

func (c *checker) service() { c.labels(c.root.at("spec", "selector"), "spec.selector") }

func (c *checker) networkPolicy() {
	spec := c.root.at("spec")
	c.labelSelector(spec.at("podSelector"))
	for _, rule := range spec.at("ingress").items() {
		c.peers(rule.at("from"))
	}
	for _, rule := range spec.at("egress").items() {
		c.peers(rule.at("to"))
	}
}

func (c *checker) peers(peers node) {
	for _, peer := range peers.items() {
		pods, namespaces := peer.at("podSelector"), peer.at("namespaceSelector")
		c.labelSelector(pods)
		c.labelSelector(namespaces)
		switch selects, hasBlock := pods.value != nil || namespaces.value != nil, peer.at("ipBlock").value != nil; {
		case !selects && !hasBlock:
			c.report(InvalidSelector, peer, required+": must specify a peer",
				"Give a podSelector, a namespaceSelector or an ipBlock. For every Pod write podSelector: {}, with the braces.")
		case selects && hasBlock:
			c.report(InvalidSelector, peer, "Forbidden: may not specify both ipBlock and another peer",
				"Make the ipBlock an item of its own, with a dash.")
		}
	}
}

func (c *checker) clusterRole() {
	for _, selector := range c.root.at("aggregationRule", "clusterRoleSelectors").items() {
		c.labelSelector(selector)
	}
}

func (c *checker) webhooks() {
	for _, webhook := range c.root.at("webhooks").items() {
		c.labelSelector(webhook.at("namespaceSelector"))
		c.labelSelector(webhook.at("objectSelector"))
	}
}
