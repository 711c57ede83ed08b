package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
)

// CodeSpreadCountsNothing is given for a topology spread whose selector does not count the Pods that it is to spread.
const CodeSpreadCountsNothing api.Code = "spread-counts-nothing"

// The selectors inside a Pod's spec, which package scheduling reads.
var (
	nodeSelectorRule = rule{part: "nodeSelector", target: Nodes}
	nodeAffinityRule = rule{part: "node affinity", target: Nodes}
	podAffinityRule  = rule{
		target: Pods, absent: nothing("no labelSelector: no Pods"), empty: everything("an empty labelSelector: every Pod"),
	}
	spreadRule = rule{
		target: Pods, absent: nothing("no labelSelector: no Pods"), empty: nothing("an empty labelSelector: no Pods are counted"),
	}
)

func (b *builder) templateLinks(own *Subject) (links []*Link) {
	spec := own.PodSpec()
	pod := scheduling.ReadPod(own.Ref.Name, own.Namespace(), own.Labels, own.Object.Map(spec...))
	if len(pod.NodeSelector) > 0 {
		link := nodeSelectorRule.link(own.Item, spec.Then("nodeSelector"), match.Written{Selector: pod.NodeSelector})
		link.scope, links = only(""), append(links, link)
	}
	if pod.NodeTerms != nil {
		links = append(links, nodeAffinityLink(own, pod.NodeTerms))
	}
	for i := range pod.Terms {
		links = append(links, b.affinityLink(own, &pod.Terms[i]))
	}
	for _, spread := range pod.Spreads {
		link := spreadRule.link(own.Item, spec.Then(spread.Field...).Then("labelSelector"), spread.Selector)
		link.Part, link.origin, links = "topology spread by "+spread.TopologyKey, spread, append(links, link)
	}
	return links
}

func nodeAffinityLink(own *Subject, terms scheduling.NodeTerms) *Link {
	link := nodeAffinityRule.link(own.Item, own.PodSpec().Then("affinity", "nodeAffinity"), match.Written{})
	link.scope, link.Meaning = only(""), terms.String()
	link.accepts = func(node *Subject) bool {
		matched, _ := terms.Explain(node.Ref.Name, node.Labels)
		return matched
	}
	return link
}

func (b *builder) affinityLink(own *Subject, term *scheduling.PodTerm) *Link {
	link := podAffinityRule.link(own.Item, own.PodSpec().Then(term.Field...).Then("labelSelector"), term.Selector)
	if link.Part, link.origin = fmt.Sprintf("%s by %s", term.Rule, term.TopologyKey), term; term.Preferred {
		link.Part = "preferred " + link.Part
	}
	var where []string
	if link.scope = (scope{names: term.Namespaces}); len(term.Namespaces) > 0 {
		where = append(where, namespacesByName(term.Namespaces))
	}
	if !term.NamespaceSelector.Absent {
		link.scope.also = func(name string) bool { return term.LooksIn(name, b.namespaces) }
		where = append(where, match.NamespacesInWords(term.NamespaceSelector.Selector))
	}
	if link.scope.also != nil || !slices.Equal(term.Namespaces, []string{own.Namespace()}) {
		link.Where = strings.Join(where, " and ")
	}
	return link
}

func affinityWithoutSelector(_ *builder, link *Link) *api.Diagnostic {
	if term, _ := link.origin.(*scheduling.PodTerm); term == nil || !term.Selector.Absent {
		return nil
	}
	return &api.Diagnostic{
		Code: CodeSelectsNothing, Message: link.Title() + " has no labelSelector, and so selects no Pods",
		Hint: "An absent labelSelector does not mean the workload's own Pods. " + ownSelectorHint(link),
	}
}

func spreadCountsNothing(b *builder, link *Link) *api.Diagnostic {
	spread, isSpread := link.origin.(scheduling.Spread)
	if !isSpread || spread.Selector.Invalid {
		return nil
	}
	own := b.podsOf[link.Ref.Index]
	d := &api.Diagnostic{Code: CodeSpreadCountsNothing, Hint: "So they may all land in one place. " + ownSelectorHint(link)}
	switch {
	case spread.Selector.Absent:
		d.Message = link.Title() + " has no labelSelector, and so counts no Pods"
	case spread.Selector.Empty():
		d.Message = link.Title() + " has an empty labelSelector, which here counts no Pods"
	case slices.Contains(link.Selects, own) || waitsForVariable(link.Selector, own):
		return nil
	default:
		d.Message = link.Title() + " does not count its own Pods"
		d.Hint = fmt.Sprintf("On its Pods, %s. %s", reasons(link.Selector, own), d.Hint)
		d.Related = []api.Related{b.labelsOf(own)}
	}
	return d
}

func ownSelectorHint(link *Link) string {
	if own := match.ReadWritten(link.Object.Get("spec", "selector")); len(own.Selector) > 0 {
		return fmt.Sprintf("Repeat the workload's selector (%s) under labelSelector.", own.Selector)
	}
	return "Put the Pods' own labels under labelSelector.matchLabels."
}
