package scheduling

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// PodTerm is one term of Pod affinity or anti-affinity.
type PodTerm struct {
	Rule              Rule // PodAffinity or PodAntiAffinity
	Preferred         bool
	Field             manifest.Path // in the Pod's spec
	Selector          match.Written // with matchLabelKeys and mismatchLabelKeys; an absent one matches no Pod
	Namespaces        []string      // those listed, or the Pod's own if there is no NamespaceSelector either
	NamespaceSelector match.Written // adds to Namespaces
	TopologyKey       string

	weight int
}

func (p *Pod) readTerms(spec map[string]any, rule Rule, field string) {
	for i := range manifest.List(spec, "affinity", field, requiredField) {
		p.readTerm(spec, PodTerm{Rule: rule, Field: manifest.Path{"affinity", field, requiredField, i}})
	}
	for i, item := range manifest.List(spec, "affinity", field, preferredField) {
		path := manifest.Path{"affinity", field, preferredField, i, "podAffinityTerm"}
		p.readTerm(spec, PodTerm{Rule: rule, Preferred: true, Field: path, weight: whole(item, "weight")})
	}
}

func (p *Pod) readTerm(spec map[string]any, term PodTerm) {
	fields := manifest.Map(spec, term.Field...)
	term.TopologyKey = manifest.Text(fields, "topologyKey")
	term.Selector = p.narrowed(match.ReadWritten(fields["labelSelector"]), match.In, manifest.List(fields, "matchLabelKeys"))
	term.Selector = p.narrowed(term.Selector, match.NotIn, manifest.List(fields, "mismatchLabelKeys"))
	term.NamespaceSelector = match.ReadWritten(fields["namespaceSelector"])
	for _, name := range manifest.List(fields, "namespaces") {
		term.Namespaces = append(term.Namespaces, manifest.Text(name))
	}
	if len(term.Namespaces) == 0 && term.NamespaceSelector.Absent {
		term.Namespaces = []string{p.Namespace}
	}
	p.Terms = append(p.Terms, term)
}

// LooksIn reports whether the term counts the Pods of a namespace.
func (t *PodTerm) LooksIn(namespace string, known match.Namespaces) bool {
	return slices.Contains(t.Namespaces, namespace) ||
		!t.NamespaceSelector.Absent && t.NamespaceSelector.Matches(known.Labels(namespace))
}

func (t *PodTerm) selects(pod *Pod, known match.Namespaces) bool {
	return t.Selector.Matches(pod.Labels) && t.LooksIn(pod.Namespace, known)
}

func (t *PodTerm) requiresNeighbour() bool { return t.Rule == PodAffinity && !t.Preferred }

// points is what each Pod that a preferred term selects adds to a Node's score.
func (t *PodTerm) points() int {
	if t.Rule == PodAntiAffinity {
		return -t.weight
	}
	return t.weight
}

// neighbours are the Pods that a term selects in one topology domain.
type neighbours struct {
	first *Pod
	count int
}

// neighbourJudge counts the placed Pods once, and returns what judges each Node by them.
func (c *Cluster) neighbourJudge(pod *Pod) func(*Node) []Check {
	// A neighbour counts for a required affinity only if it meets all the required terms at once.
	meetsAll := func(other *Pod) bool {
		return !slices.ContainsFunc(pod.Terms, func(t PodTerm) bool { return t.requiresNeighbour() && !t.selects(other, c.namespaces) })
	}
	domains := make([]map[string]neighbours, len(pod.Terms))
	isFirst := meetsAll(pod) // the first of a group that keeps together may go anywhere
	for i := range pod.Terms {
		term := &pod.Terms[i]
		domains[i] = c.findNeighbours(term, func(other *Pod) bool { return !term.requiresNeighbour() || meetsAll(other) })
		isFirst = isFirst && (!term.requiresNeighbour() || len(domains[i]) == 0)
	}
	others := c.termsAbout(pod)
	return func(node *Node) (checks []Check) {
		for i := range pod.Terms {
			checks = append(checks, pod.Terms[i].check(node, domains[i], isFirst))
		}
		if slices.ContainsFunc(checks, func(c Check) bool { return c.Rule == PodAntiAffinity && !c.Passed && !c.Preferred }) {
			return checks // replicas that keep apart would say the same twice
		}
		return append(checks, others.check(node)...)
	}
}

func (c *Cluster) findNeighbours(term *PodTerm, counts func(*Pod) bool) map[string]neighbours {
	domains := map[string]neighbours{}
	for _, p := range c.candidates(term.Selector.Selector) {
		value, labelled := p.node.Labels[term.TopologyKey]
		if !labelled || !term.selects(p.pod, c.namespaces) || !counts(p.pod) {
			continue
		}
		found := domains[value]
		if found.count++; found.first == nil {
			found.first = p.pod
		}
		domains[value] = found
	}
	return domains
}

func (t *PodTerm) check(node *Node, domains map[string]neighbours, isFirst bool) Check {
	check := Check{Rule: t.Rule, Preferred: t.Preferred, Field: t.Field, refusal: "node(s) didn't match pod affinity rules"}
	value, labelled := node.Labels[t.TopologyKey]
	found := domains[value]
	switch {
	case !labelled:
		check.Reason = "the Node has no " + t.TopologyKey + " label"
	case found.count > 0:
		check.Passed, check.score = true, t.points()*found.count
		check.Reason = fmt.Sprintf("%s is %s, and is %s", found.first.Name, where(t.TopologyKey, value), described(t.Selector))
	case isFirst && t.requiresNeighbour():
		check.Passed = true
		check.Reason = "no Pod matches yet but this one, and the first of such a group may go anywhere"
	default:
		check.Reason = fmt.Sprintf("no Pod %s is %s", where(t.TopologyKey, value), described(t.Selector))
	}
	if t.Rule == PodAntiAffinity {
		check.Passed, check.refusal = !check.Passed, "node(s) didn't match pod anti-affinity rules"
	}
	return check
}

func described(selector match.Written) string {
	switch {
	case selector.Absent:
		return "selected, since there is no labelSelector"
	case selector.Invalid:
		return "selected, since the labelSelector is invalid"
	case selector.Empty():
		return "selected by the empty labelSelector"
	}
	return "selected by " + selector.Selector.String()
}

func where(key, value string) string {
	if key == HostnameLabel {
		return "on this Node"
	}
	return "in " + key + "=" + value
}

// opinion sums up the terms of placed Pods that select the new Pod, in one topology domain.
type opinion struct {
	objector *Pod // the first whose required anti-affinity selects it
	score    int
}

// opinions are by topology key, then by its value.
type opinions map[string]map[string]opinion

func (c *Cluster) termsAbout(pod *Pod) opinions {
	all := opinions{}
	labels := []match.Label{{}}
	for _, key := range slices.Sorted(maps.Keys(pod.Labels)) {
		labels = append(labels, match.Label{Key: key, Value: pod.Labels[key]})
	}
	for _, under := range slices.Compact(labels) {
		c.looked += len(c.opinions[under])
		for _, p := range c.opinions[under] {
			term := p.term
			value, labelled := p.node.Labels[term.TopologyKey]
			if !labelled || !term.selects(pod, c.namespaces) {
				continue
			}
			if all[term.TopologyKey] == nil {
				all[term.TopologyKey] = map[string]opinion{}
			}
			o := all[term.TopologyKey][value]
			if o.score += term.points(); o.objector == nil && term.Rule == PodAntiAffinity && !term.Preferred {
				o.objector = p.pod
			}
			all[term.TopologyKey][value] = o
		}
	}
	return all
}

func (all opinions) check(node *Node) (checks []Check) {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		value, labelled := node.Labels[key]
		switch o := all[key][value]; {
		case !labelled:
		case o.objector != nil:
			checks = append(checks, Check{
				Rule:    PodAntiAffinity,
				Reason:  fmt.Sprintf("%s is %s, and its own anti-affinity selects this Pod", o.objector.Name, where(key, value)),
				refusal: "node(s) didn't satisfy existing pods anti-affinity rules",
			})
		case o.score > 0:
			reason := "Pods " + where(key, value) + " prefer this Pod near them"
			checks = append(checks, Check{Rule: PodAffinity, Preferred: true, Passed: true, Reason: reason, score: o.score})
		case o.score < 0:
			reason := "Pods " + where(key, value) + " prefer this Pod elsewhere"
			checks = append(checks, Check{Rule: PodAntiAffinity, Preferred: true, Reason: reason, score: o.score})
		}
	}
	return checks
}
