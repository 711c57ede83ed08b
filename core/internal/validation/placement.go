package validation

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/match"
)

const requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution"

func (c *checker) nodeLabels(holder node) {
	labels := holder.at("nodeSelector")
	c.labels(labels, labels.String())
}

func (c *checker) nodeSelector(selector node) {
	terms := selector.at("nodeSelectorTerms")
	if terms.value == nil {
		c.report(InvalidSelector, terms, required+": must have at least one node selector term", "Add a term with matchExpressions.")
	}
	for _, term := range terms.items() {
		c.nodeTerm(term, dialect{comparesNumbers: true})
	}
}

func (c *checker) preferredNodes(term node) {
	c.weight(term)
	c.nodeTerm(term.at("preference"), dialect{comparesNumbers: true, takesAnyValue: true})
}

func (c *checker) weight(term node) {
	if weight := term.at("weight"); weight.number() < 1 || weight.number() > 100 {
		c.report(InvalidField, weight, invalid(weight.number(), "must be in the range 1-100"), "A preferred term needs a weight, from 1 to 100.")
	}
}

func (c *checker) nodeTerm(term node, d dialect) {
	const hint = "matchFields takes only metadata.name, with In or NotIn and one value. Labels go under matchExpressions."
	c.expressions(term, d)
	for _, field := range term.at("matchFields").items() {
		key, operator, values := field.at("key"), field.at("operator"), field.at("values")
		if operator.text() != "In" && operator.text() != "NotIn" {
			c.report(InvalidSelector, operator, invalid(operator.text(), "not a valid selector operator"), hint)
		} else if len(values.items()) != 1 {
			c.report(InvalidSelector, values, required+": must be only one value when `operator` is 'In' or 'NotIn' for node field selector", hint)
		}
		if key.text() != "metadata.name" {
			c.report(InvalidSelector, key, invalid(key.text(), "not a valid field selector key"), hint)
			continue
		}
		for _, value := range values.items() {
			c.name(value, subdomain)
		}
	}
}

func (c *checker) podAffinityTerm(term node) {
	for _, namespace := range term.at("namespaces").items() {
		problem := Problem{Cause: InvalidName, Hint: nameHint, Field: namespace.path}
		c.syntax(problem, term.at("namespace").String(), namespace.text(), names.IsDNS1123Label(namespace.text()))
	}
	c.labelKeys(term, "matchLabelKeys")
	c.labelKeys(term, "mismatchLabelKeys")
	mismatched := identities(term.at("mismatchLabelKeys"))
	for _, key := range term.at("matchLabelKeys").items() {
		if mismatched[key.text()] {
			c.report(InvalidSelector, key, invalid(key.text(), "exists in both matchLabelKeys and mismatchLabelKeys"), "Keep it in one of the two.")
		}
	}
	c.topologyKey(term.at("topologyKey"))
	c.labelKey(term.at("topologyKey"))
}

// labelKeys checks the keys whose values in the Pod's own labels are added to a term's selector.
func (c *checker) labelKeys(term node, field string) {
	keys, selector := term.at(field), term.at("labelSelector").labelSelector()
	if keys.value == nil {
		return
	}
	if selector == nil {
		c.report(InvalidSelector, keys, "Forbidden: must not be specified when labelSelector is not set",
			"Add a labelSelector beside it. The keys only narrow that.")
		return
	}
	uses := map[string]int{}
	for key := range selector.MatchLabels {
		uses[key]++
	}
	for _, expression := range selector.MatchExpressions {
		uses[expression.Key]++
	}
	for i, key := range keys.items() {
		c.labelKey(key)
		// Only a Pod has its keys added, and it has them already if it is from a cluster.
		isAdded := !c.isUpdate && c.root.at("kind").text() == "Pod" && c.root.at("metadata", "uid").value == nil &&
			c.root.at("metadata", "labels", key.text()).value != nil
		if count := uses[key.text()]; field == "matchLabelKeys" && (count > 1 || count == 1 && isAdded) {
			c.reportAs(InvalidSelector, key, term.at(i).String(), invalid(key.text(), "exists in both matchLabelKeys and labelSelector"),
				"Keep it in one of the two.")
		}
	}
}

func (c *checker) topologyKey(key node) {
	if key.text() == "" {
		c.report(InvalidField, key, required+": can not be empty", "Name a label of the nodes, such as kubernetes.io/hostname.")
	}
}

func (c *checker) spread(constraint node) {
	skew, domains, when := constraint.at("maxSkew"), constraint.at("minDomains"), constraint.at("whenUnsatisfiable")
	for _, count := range []node{skew, domains} {
		if count.number() <= 0 && (count.value != nil || slices.Equal(count.path, skew.path)) {
			c.report(InvalidField, count, invalid(count.number(), "must be greater than zero"), "Write 1 or more.")
		}
	}
	c.topologyKey(constraint.at("topologyKey"))
	c.oneOf(when, "DoNotSchedule", "ScheduleAnyway")
	if domains.value != nil && when.text() != "DoNotSchedule" {
		complaint := invalid(domains.value, "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not "+when.text())
		c.report(InvalidField, domains, complaint, "Remove minDomains.")
	}
	for _, policy := range []node{constraint.at("nodeAffinityPolicy"), constraint.at("nodeTaintsPolicy")} {
		if policy.value != nil {
			c.oneOf(policy, "Honor", "Ignore")
		}
	}
	c.labelKeys(constraint, "matchLabelKeys")
}

func (c *checker) repeatedSpreads(constraints node) {
	first := map[string]node{}
	for _, constraint := range constraints.items() {
		pair := fmt.Sprintf("{%s, %s}", constraint.at("topologyKey").text(), constraint.at("whenUnsatisfiable").text())
		if earlier, repeated := first[pair]; repeated {
			c.reportAs(InvalidField, constraint, earlier.String()+".{topologyKey, whenUnsatisfiable}", "Duplicate value: "+printed(pair),
				"Keep one constraint for each topologyKey and whenUnsatisfiable.")
		}
		first[pair] = constraint
	}
}

var effects = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}

func (c *checker) toleration(toleration node) {
	key, operator, value, effect := toleration.at("key"), toleration.at("operator"), toleration.at("value"), toleration.at("effect")
	shown := func(n node) string { return strings.Replace(n.String(), "scheduling.", "scheduling.tolerations.", 1) }
	if key.value != nil {
		c.syntax(Problem{Cause: InvalidLabel, Hint: match.KeyHint, Field: key.path}, shown(key), key.text(), content.IsLabelKey(key.text()))
	} else if operator.text() != "Exists" {
		c.reportAs(InvalidField, operator, shown(operator),
			invalid(operator.text(), "operator must be Exists when `key` is empty, which means \"match all values and all keys\""),
			"Name the taint's key, or write operator: Exists to tolerate every taint.")
	}
	if toleration.at("tolerationSeconds").value != nil && effect.text() != "NoExecute" {
		c.reportAs(InvalidField, effect, shown(effect), invalid(effect.text(), "effect must be 'NoExecute' when `tolerationSeconds` is set"),
			"Only NoExecute evicts a Pod. Remove tolerationSeconds.")
	}
	switch operator.text() {
	case "", "Equal":
		problem := Problem{Cause: InvalidLabel, Hint: match.ValueHint, Field: value.path}
		c.syntax(problem, shown(operator), value.text(), content.IsLabelValue(value.text()))
	case "Exists":
		if value.value != nil {
			c.reportAs(InvalidField, value, shown(operator), invalid(value.text(), "value must be empty when `operator` is 'Exists'"),
				"Remove the value, or write operator: Equal.")
		}
	default:
		c.oneOfAs(operator, shown(operator), "Equal", "Exists")
	}
	if effect.value != nil {
		c.oneOfAs(effect, shown(effect), effects...)
	}
}

func (c *checker) taint(taint node) {
	key, value, effect := taint.at("key"), taint.at("value"), taint.at("effect")
	shown := func(n node) string { return strings.Replace(n.String(), "spec.", "metadata.", 1) }
	c.syntax(Problem{Cause: InvalidLabel, Hint: match.KeyHint, Field: key.path}, shown(key), key.text(), content.IsLabelKey(key.text()))
	c.syntax(Problem{Cause: InvalidLabel, Hint: match.ValueHint, Field: value.path}, shown(value), value.text(), content.IsLabelValue(value.text()))
	if effect.value == nil {
		c.reportAs(InvalidField, effect, shown(effect), required, "Give the taint an effect, such as NoSchedule.")
	} else {
		c.oneOfAs(effect, shown(effect), effects...)
	}
}
