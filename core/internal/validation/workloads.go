package validation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// deployment checks a ReplicaSet too, which the API server also calls a deployment.
func (c *checker) deployment(spec node) { c.replicated(spec, "deployment", "invalid label selector") }

func (c *checker) statefulSet(spec node) { c.replicated(spec, "statefulset", "") }

func (c *checker) replicated(spec node, noun, unusable string) {
	c.notNegative(spec.at("replicas"))
	selector, template := spec.at("selector"), spec.at("template")
	if selector.value == nil {
		c.report(EmptySelector, selector, required, selectorHint(template))
	}
	c.labelSelector(selector) // now, so that its faults come before the one that only follows from them
	c.notEmpty(selector, noun)
	if !c.selectsTemplate(selector, template) {
		c.report(InvalidSelector, selector, invalid(selector.labelSelector(), unusable), followsHint)
	}
	c.runsAlways(template)
}

func (c *checker) daemonSet(spec node) {
	c.selectsTemplate(spec.at("selector"), spec.at("template"))
	c.notEmpty(spec.at("selector"), "daemonset")
	c.runsAlways(spec.at("template"))
}

// A ReplicationController's selector is a flat map that may change, and is at first its template's labels.
func (c *checker) replicationController(spec node) {
	selector, template := spec.at("selector"), spec.at("template")
	if selector.value == nil {
		c.report(EmptySelector, selector, required, "Give the template labels. They become the selector.")
	}
	c.notNegative(spec.at("replicas"))
	if template.value == nil {
		c.report(InvalidField, template, required, "Describe the Pods under spec.template.")
		return
	}
	c.matchesTemplate(match.FromMap(selector.labels()), template)
	c.runsAlways(template)
}

func (c *checker) runsAlways(template node) {
	if policy := template.at("spec", "restartPolicy"); policy.text() != "Always" {
		c.report(InvalidField, policy, unsupported(strconv.Quote(policy.text()), "Always"),
			"Remove restartPolicy. For Pods that run to an end, use a Job.")
	}
}

func (c *checker) notNegative(count node) {
	if count.number() < 0 {
		c.report(InvalidField, count, invalid(count.value, "must be greater than or equal to 0"), "Write 0 for none.")
	}
}

func (c *checker) notEmpty(selector node, noun string) {
	if selector.value != nil && len(selector.keys()) == 0 {
		c.report(EmptySelector, selector, invalid(selector.value, "empty selector is invalid for "+noun),
			"It would claim every Pod in the namespace. "+selectorHint(c.root.at("spec", "template")))
	}
}

// usable returns a selector if it is valid, without the requirements that are not final yet.
func (c *checker) usable(selector node) (match.Selector, bool) {
	written, _ := match.Decode(selector.value) // the types have been checked
	if c.lenient {
		written, _ = written.Settled()
	}
	usable, err := written.Selector()
	return usable, err == nil
}

// selectsTemplate checks that a selector matches the labels of its template, and reports whether it could be used at all.
func (c *checker) selectsTemplate(selector, template node) bool {
	usable, ok := c.usable(selector)
	if selector.value == nil {
		c.mismatch(template, "There is no selector, and that matches nothing. "+selectorHint(template))
	} else if ok {
		c.matchesTemplate(usable, template)
	}
	return ok
}

func (c *checker) matchesTemplate(selector match.Selector, template node) {
	const named = 5
	labels := template.at("metadata", "labels").labels()
	var asked, found []string
	for _, r := range selector {
		if len(asked) < named && !r.Matches(labels) && (!c.lenient || !match.IsFilledInLater(labels[r.Key])) {
			asked, found = append(asked, r.String()), append(found, r.Explain(labels).Reason)
		}
	}
	if len(asked) > 0 {
		c.mismatch(template, fmt.Sprintf("The selector asks for %s, but in the template %s.", spelling.List(asked), strings.Join(found, "; ")))
	}
}

func (c *checker) mismatch(template node, hint string) {
	labels := template.at("metadata", "labels")
	c.report(TemplateMismatch, labels, invalid(labels.labels(), "`selector` does not match template `labels`"), hint)
}

func selectorHint(template node) string {
	labels := template.at("metadata", "labels").labels()
	if len(labels) == 0 {
		return "Give the template a label, and repeat it under spec.selector.matchLabels."
	}
	return fmt.Sprintf("Under spec.selector.matchLabels, repeat some of the template's labels (%s).", match.FormatLabels(labels))
}

func (c *checker) strategy(strategy node) {
	name, rolling := strategy.at("type"), strategy.at("rollingUpdate")
	surge, unavailable := rolling.at("maxSurge"), rolling.at("maxUnavailable")
	isZero := func(n node) bool { return slices.Contains([]any{int64(0), "0%"}, n.value) }
	switch {
	case name.text() == "Recreate" && rolling.value != nil:
		c.report(InvalidField, rolling, "Forbidden: may not be specified when strategy `type` is 'Recreate'", "Remove rollingUpdate.")
	case name.text() != "Recreate" && name.text() != "RollingUpdate":
		c.reportAs(InvalidField, name, strategy.String(), unsupported(goStruct, "Recreate", "RollingUpdate"), "Write one of those as its type.")
	case isZero(surge) && isZero(unavailable):
		c.report(InvalidField, unavailable, invalid(unavailable.value, "may not be 0 when `maxSurge` is 0"),
			"A rollout could then neither add a Pod nor remove one. Raise one of the two.")
	}
	c.share(unavailable, true)
	c.share(surge, false)
}

func (c *checker) budget(spec node) {
	least, most := spec.at("minAvailable"), spec.at("maxUnavailable")
	if least.value != nil && most.value != nil {
		c.reportAs(InvalidField, most, spec.String(), "Invalid value: "+goStruct+": minAvailable and maxUnavailable cannot be both set", "Keep one of the two.")
	}
	c.share(least, true)
	c.share(most, true)
}

// share checks a number of Pods, or a percentage of them.
func (c *checker) share(share node, atMostAll bool) {
	const hint = "Write a whole number without quotes, or a percentage such as 25%."
	c.notNegative(share)
	if text, isText := share.value.(string); isText {
		c.reasons(InvalidField, share, names.IsValidPercent(text), hint)
		if percent, _ := strconv.Atoi(strings.TrimSuffix(text, "%")); percent > 100 && atMostAll {
			c.report(InvalidField, share, invalid(text, "must not be greater than 100%"), hint)
		}
	}
}
