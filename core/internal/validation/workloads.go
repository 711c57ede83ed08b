package validation

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// deployment checks a ReplicaSet too, which the API server also calls a deployment.
func (c *checker) deployment() {
	c.replicated("deployment", "invalid label selector")
	c.immutableSelector(c.root.at("spec", "selector"))
}

func (c *checker) statefulSet() {
	c.replicated("statefulset", "")
	if !c.isUpdate {
		return
	}
	spec := c.root.at("spec")
	selector, policy := spec.at("selector"), spec.at("podManagementPolicy")
	var changed node
	switch {
	case !sameSpelling(selector.labelSelector(), c.before(selector).labelSelector()):
		changed = selector
	case c.changed(spec.at("serviceName")):
		changed = spec.at("serviceName")
	case c.changed(spec.at("volumeClaimTemplates")):
		changed = spec.at("volumeClaimTemplates")
	case (policy.text() == "Parallel") != (c.before(policy).text() == "Parallel"):
		changed = policy
	default:
		return
	}
	c.add(Problem{
		Cause: Immutable,
		Message: "spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', " +
			"'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
		Hint:  changed.String() + " changed. " + putBack,
		Field: changed.path,
	})
}

func (c *checker) replicated(noun, unusable string) {
	spec := c.root.at("spec")
	c.replicas(spec.at("replicas"))
	selector, template := spec.at("selector"), spec.at("template")
	written := selector.labelSelector()
	if written == nil {
		c.report(EmptySelector, selector, required, selectorHint(template))
	}
	c.labelSelector(selector)
	c.notEmpty(selector, noun)
	if !c.selectsTemplate(written, template, template.at("metadata", "labels").labels()) {
		c.report(InvalidSelector, selector, invalid(written, unusable), "Mend the selector's other faults, and this one goes too.")
		return
	}
	c.template(template)
}

func (c *checker) daemonSet() {
	selector, template := c.root.at("spec", "selector"), c.root.at("spec", "template")
	c.labelSelector(selector)
	c.selectsTemplate(selector.labelSelector(), template, template.at("metadata", "labels").labels())
	c.notEmpty(selector, "daemonset")
	c.template(template)
	c.immutableSelector(selector)
}

// A ReplicationController's selector is a flat map that may change, and is at first its template's labels.
func (c *checker) replicationController() {
	spec := c.root.at("spec")
	selector, template := spec.at("selector"), spec.at("template")
	labels := template.at("metadata", "labels").labels()
	if len(selector.keys())+len(labels) == 0 {
		c.report(EmptySelector, selector, required, "Give the template labels. They become the selector.")
	}
	c.replicas(spec.at("replicas"))
	if template.value == nil {
		c.report(InvalidField, template, required, "Describe the Pods under spec.template.")
		return
	}
	c.matchesTemplate(match.FromMap(selector.labels()), template, labels)
	c.template(template)
}

func (c *checker) replicas(replicas node) {
	if count, _ := replicas.value.(int64); count < 0 {
		c.report(InvalidField, replicas, invalid(count, "must be greater than or equal to 0"), "Write 0 to run no Pods.")
	}
}

func (c *checker) notEmpty(selector node, noun string) {
	if written := selector.labelSelector(); written != nil && len(written.MatchLabels)+len(written.MatchExpressions) == 0 {
		c.report(EmptySelector, selector, invalid(written, "empty selector is invalid for "+noun),
			"It would claim every Pod in the namespace. "+selectorHint(c.root.at("spec", "template")))
	}
}

// selectsTemplate checks that a selector matches the labels of its template, and reports whether it could be used at all.
func (c *checker) selectsTemplate(written *match.LabelSelector, template node, labels map[string]string) (usable bool) {
	if written == nil {
		c.mismatch(template, labels, "There is no selector, and that matches nothing. "+selectorHint(template))
		return true
	}
	selector, err := written.Selector()
	if err == nil {
		c.matchesTemplate(selector, template, labels)
	}
	return err == nil
}

func (c *checker) matchesTemplate(selector match.Selector, template node, labels map[string]string) {
	const named = 5
	var asked, found []string
	for _, r := range selector {
		if len(asked) < named && !r.Matches(labels) {
			asked, found = append(asked, r.String()), append(found, r.Explain(labels).Reason)
		}
	}
	if len(asked) == 0 {
		return
	}
	c.mismatch(template, labels, fmt.Sprintf("The selector asks for %s, but in the template %s.", spelling.List(asked), strings.Join(found, "; ")))
}

func (c *checker) mismatch(template node, labels map[string]string, hint string) {
	c.report(TemplateMismatch, template.at("metadata", "labels"), invalid(labels, "`selector` does not match template `labels`"), hint)
}

func selectorHint(template node) string {
	labels := template.at("metadata", "labels").labels()
	if len(labels) == 0 {
		return "Give the template a label, and repeat it under spec.selector.matchLabels."
	}
	return fmt.Sprintf("Under spec.selector.matchLabels, repeat some of the template's labels (%s).", match.FormatLabels(labels))
}
