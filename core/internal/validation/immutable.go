package validation

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

const putBack = "Put it back, or delete the object and create it again."

func (c *checker) immutableFields() {
	now := manifest.Map(c.root.value)
	for _, change := range kinds.ImmutableChanges(manifest.Map(c.previous.value), now) {
		field, at := c.root.at(change.Field...), c.root.at(change.At...)
		value, hint := printed(field.value), putBack
		if len(field.keys()) > 0 {
			value = goStruct
		}
		if len(at.path) > len(field.path) {
			hint = at.String() + " changed. " + putBack
		}
		switch t := kinds.TypeOf(now).At(change.Field...); {
		case c.lenient && (match.IsFilledInLater(at.text()) || match.IsFilledInLater(c.before(at).text())):
			continue
		case t.Name == "meta.LabelSelector":
			at, value, hint = field, printed(field.labelSelector()), selectorChangeHint(field, c.before(field))
		case field.String() == "data" || field.String() == "binaryData":
			hint = "Give the new content a new name, as a Kustomize generator's suffix does, or delete the object and create it again."
			if at = field; c.written.at("stringData").value != nil {
				at = c.root.at("stringData")
			}
		case field.String() == "immutable":
			hint = "Once set, immutable stays. " + putBack
		case field.String() == "spec.clusterIP" && c.before(field).value == nil && field.value != "None":
			hint = "The Service was given an address when it was created. If that is not this one, delete the Service and create it again."
		}
		c.reportAs(Immutable, at, change.ShownAs, strings.Replace(change.Complaint, "VALUE", value, 1), hint)
	}
}

func selectorChangeHint(now, before node) string {
	const mostCompared = 100 // requirements; comparing by meaning is quadratic
	selector, err := match.FromLabelSelector(now.value)
	switch earlier, earlierErr := match.FromLabelSelector(before.value); {
	case err != nil || earlierErr != nil || len(earlier) == 0:
		return putBack
	case len(selector)+len(earlier) <= mostCompared && match.Compare(selector, earlier).Relation == match.Equal:
		return "The selector means the same as before, but the API server compares its spelling. " + putBack
	default:
		return "The selector was " + earlier.String() + ". " + putBack
	}
}

// podUpdate has the rules for the few fields of a Pod that may change, but only in one direction.
func (c *checker) podUpdate(pod node) {
	if !c.isUpdate {
		return
	}
	spec := pod.at("spec")
	if containers := spec.at("containers"); len(containers.items()) != len(c.before(containers).items()) {
		c.report(Immutable, containers, "Forbidden: pod updates may not add or remove containers", putBack)
		return
	}
	deadline := spec.at("activeDeadlineSeconds")
	switch earlier := c.before(deadline); {
	case earlier.value == nil:
	case deadline.value == nil:
		c.report(Immutable, deadline, invalid(nil, "must not update from a positive integer to nil value"), putBack)
	case deadline.number() > earlier.number():
		c.report(Immutable, deadline, invalid(deadline.value, "must be less than or equal to previous value"), putBack)
	}
	tolerations := spec.at("tolerations")
	kept := identities(tolerations, "key", "operator", "value", "effect")
	for toleration := range identities(c.before(tolerations), "key", "operator", "value", "effect") {
		// Admission gives these two back to a Pod that loses them.
		key, _, _ := strings.Cut(toleration, " ")
		if !kept[toleration] && key != "node.kubernetes.io/not-ready" && key != "node.kubernetes.io/unreachable" {
			c.report(Immutable, tolerations, "Forbidden: existing toleration can not be modified except its tolerationSeconds", putBack)
		}
	}
	gates := identities(c.before(spec.at("schedulingGates")), "name")
	for _, gate := range spec.at("schedulingGates").items() {
		if name := gate.at("name"); !gates[name.text()] {
			c.report(Immutable, name, "Forbidden: only deletion is allowed, but found new scheduling gate '"+name.text()+"'", putBack)
		}
	}
	if len(gates) > 0 {
		c.onlyNarrowed(spec)
	}
}

// identities returns the items of a list as text: those fields of each, or the item itself.
func identities(list node, fields ...string) map[string]bool {
	found := map[string]bool{}
	for _, item := range list.items() {
		parts := []string{item.text()}
		for _, field := range fields {
			parts = append(parts, item.at(field).text())
		}
		found[strings.TrimPrefix(strings.Join(parts, " "), " ")] = true
	}
	return found
}

// onlyNarrowed checks a Pod that waits at a scheduling gate, which may rule out more Nodes but no fewer.
func (c *checker) onlyNarrowed(spec node) {
	selector := spec.at("nodeSelector")
	if labels := selector.labels(); !maps.Equal(overlay(labels, c.before(selector).labels()), labels) {
		c.report(Immutable, selector, invalid(labels, "only additions to spec.nodeSelector are allowed (no mutations or deletions)"), putBack)
	}
	terms := spec.at("affinity", "nodeAffinity", requiredTerms, "nodeSelectorTerms")
	earlier := c.before(terms).items()
	if len(earlier) > 0 && len(earlier) != len(terms.items()) {
		c.report(Immutable, terms, "Invalid value: "+goStruct+": no additions/deletions to non-empty NodeSelectorTerms list are allowed", putBack)
		return
	}
	for _, term := range earlier {
		if slices.ContainsFunc([]string{"matchExpressions", "matchFields"}, func(list string) bool {
			was, is := manifest.List(term.value, list), manifest.List(c.root.at(term.path...).value, list)
			return len(is) < len(was) || len(was) > 0 && !reflect.DeepEqual(was, is[:len(was)])
		}) {
			c.report(Immutable, term, "Invalid value: "+goStruct+": only additions are allowed (no mutations or deletions)", putBack)
		}
	}
}
