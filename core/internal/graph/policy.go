package graph

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/network"
)

// The codes about a NetworkPolicy's rules.
const (
	CodePeersAreAlternatives api.Code = "peers-are-alternatives"
	CodeRulesWithoutEffect   api.Code = "rules-without-effect"
	CodePortNotServed        api.Code = "port-not-served"
)

var peerRule = rule{target: Pods}

// peerOrigin is one peer of a policy, or a rule with none.
type peerOrigin struct {
	policy *Link // the policy's podSelector
	rule   *network.Rule
	index  int
	peer   *network.Peer // nil for a rule with no peers
}

func readPolicy(_ *builder, link *Link) {
	link.origin = network.ReadPolicy(link.Namespace(), link.Object.Fields)
}

func (b *builder) peerLinks(main *Link) (links []*Link) {
	policy, _ := main.origin.(*network.Policy)
	if policy.Fault != nil && !main.nothing {
		link := peerRule.link(main.Item, policy.Fault.Field, match.Written{})
		link.Part = "rules"
		link.mean(nothing(fmt.Sprintf("the API server refuses %s: %s", policy.Fault.Field, policy.Fault.Message)))
		return []*Link{link}
	}
	for _, r := range policy.Rules {
		for i := range max(len(r.Peers), 1) {
			link := peerRule.link(main.Item, r.Field(), match.Written{})
			origin := &peerOrigin{policy: main, rule: r, index: i}
			link.Part, link.origin, link.scope, link.Meaning = r.String(), origin, everywhere, "anywhere, in or outside the cluster"
			if len(r.Peers) > 1 {
				link.Part += fmt.Sprintf(", peer %d", i+1)
			}
			if len(r.Peers) > 0 {
				origin.peer = &r.Peers[i]
				b.aimAtPeer(link, origin.peer)
			}
			if link.Meaning = fmt.Sprintf("%s %s, on %s", r.Direction.Preposition(), link.Meaning, r.PortsInWords()); !r.InEffect() {
				link.Meaning += "; no effect, since policyTypes leaves it out"
			}
			links = append(links, link)
		}
	}
	return links
}

func (b *builder) aimAtPeer(link *Link, peer *network.Peer) {
	link.Field, link.Selector, link.Meaning = peer.Field, peer.Pods.Selector, peer.String()
	if link.scope = only(link.Namespace()); peer.Block.IsValid() {
		link.Target, link.nothing = "", true
	} else if !peer.Namespaces.Absent {
		link.Where = peer.NamespacesInWords()
		link.scope = scope{also: func(name string) bool { return peer.LooksIn(name, b.namespaces) }}
	}
}

// peersAreAlternatives finds a podSelector that a dash parts from the namespaceSelector beside it.
func peersAreAlternatives(b *builder, link *Link) *api.Diagnostic {
	o, _ := link.origin.(*peerOrigin)
	if o == nil || o.peer == nil || !o.peer.Namespaces.Absent || len(link.Selector) == 0 {
		return nil
	}
	for _, at := range []int{o.index - 1, o.index + 1} {
		if at < 0 || at >= len(o.rule.Peers) || o.rule.Peers[at].Namespaces.Absent || !o.rule.Peers[at].Pods.Absent {
			continue
		}
		wide := &o.rule.Peers[at]
		if evidence, related := b.meantAsOne(link, wide); evidence != "" {
			return &api.Diagnostic{
				Code:    CodePeersAreAlternatives,
				Message: fmt.Sprintf("%s of %s allows %s, or %s", o.rule, link.Ref, wide, o.peer),
				Hint: fmt.Sprintf("Two items of a list are alternatives, and %s. To allow only %s in %s, remove the dash of the second.",
					evidence, network.PodsInWords(link.Selector), wide.NamespacesInWords()),
				Position: b.at(link.Item, o.rule.Peers[max(at, o.index)].Field),
				Related:  related,
			}
		}
	}
	return nil
}

// meantAsOne gives the sign, if there is one, that a peer of Pods belongs with a peer of namespaces.
func (b *builder) meantAsOne(pods *Link, wide *network.Peer) (evidence string, related []api.Related) {
	home := pods.Namespace()
	if wide.LooksIn(home, b.namespaces) && b.canJudge(wide.Namespaces.Selector, home) {
		return "the podSelector adds nothing, since the namespaceSelector already allows every Pod in " + home, nil
	}
	if len(pods.Selects) > 0 {
		return "", nil
	}
	there := scope{also: func(name string) bool { return wide.LooksIn(name, b.namespaces) }}
	if found := b.findForHint(pods, there); len(found) > 0 {
		return fmt.Sprintf("the podSelector matches no Pod in %s, though it would match %s in %s", home, found[0], found[0].Namespace()),
			[]api.Related{b.labelsOf(found[0])}
	}
	if there.has("kube-system") && pods.Selector.Matches(map[string]string{"k8s-app": "kube-dns"}) && wantsValue(&pods.Selector[0]) {
		return "the DNS Pods are in kube-system, not in " + home, nil
	}
	return "", nil
}

func rulesWithoutEffect(b *builder, link *Link) *api.Diagnostic {
	policy, _ := link.origin.(*network.Policy)
	if policy == nil || policy.Fault != nil {
		return nil
	}
	for direction, name := range map[network.Direction]string{network.Ingress: "Ingress", network.Egress: "Egress"} {
		written, isList := link.Object.Get("spec", string(direction)).([]any)
		isDefault := len(link.Object.List("spec", "policyTypes")) == 0
		if !isList || slices.Contains(policy.Limits, direction) || len(written) == 0 && !isDefault {
			continue
		}
		d := &api.Diagnostic{
			Code: CodeRulesWithoutEffect, Position: b.at(link.Item, manifest.Path{"spec", string(direction)}),
			Message: fmt.Sprintf("%s does not limit %s, since policyTypes leaves it out", link.Ref, direction),
			Hint:    fmt.Sprintf("Add %s to policyTypes, or remove these rules.", name),
		}
		if isDefault {
			d.Message = fmt.Sprintf("%s does not limit egress: an empty list does not add Egress to policyTypes", link.Ref)
			d.Hint = "To deny all egress, write policyTypes: [Ingress, Egress]."
		}
		return d
	}
	return nil
}

// portNotServed finds a port name that the destination lacks, and a Service's port where its targetPort belongs.
func portNotServed(b *builder, link *Link) *api.Diagnostic {
	o, _ := link.origin.(*peerOrigin)
	if o == nil || !o.rule.InEffect() {
		return nil
	}
	destinations := o.policy.Selects
	if o.rule.Direction == network.Egress {
		destinations = link.Selects
	}
	isOpenEnded := o.rule.Direction == network.Egress && (len(o.rule.Peers) != 1 || len(link.Selector) == 0)
	if b.hintWork += len(destinations) * len(o.rule.Ports); o.index > 0 || isOpenEnded || len(destinations) == 0 || b.hintWork > maxHintWork {
		return nil
	}
	for i, port := range o.rule.Ports {
		if slices.ContainsFunc(destinations, func(s *Subject) bool { return declares(s, port) }) {
			continue
		}
		d := &api.Diagnostic{
			Code: CodePortNotServed, Position: b.at(link.Item, o.rule.Field().Then("ports", i, "port")),
			Message: fmt.Sprintf("%s of %s allows %s, which is not among the ports of %s", o.rule, link.Ref, port, destinations[0]),
			Hint:    "A name is looked up among the ports of the destination's containers, not those of a Service. Name the port there, or give its number.",
		}
		if port.Name != "" {
			return d
		}
		if service, target := forwarded(destinations[0], port, o.rule); service != nil {
			d.Hint = fmt.Sprintf("That is the port of %s. A policy sees the connection at the Pod, so give the targetPort, %s.", service.Ref, target)
			return d
		}
	}
	return nil
}

func endpointOf(s *Subject) *network.Endpoint {
	return network.ReadPods(s.Namespace(), s.Labels, s.Object.Map(s.PodSpec()...))
}

func declares(s *Subject, port network.Port) bool {
	e := endpointOf(s)
	wanted := port.On(e)
	return slices.ContainsFunc(e.Ports, func(own network.Port) bool { return len(wanted.Intersect(network.Ports{own.Range})) > 0 })
}

// forwarded returns a Service that sends a port on to another, which the rule does not allow.
func forwarded(s *Subject, port network.Port, r *network.Rule) (service *Link, target string) {
	e := endpointOf(s)
	for _, link := range s.selectedBy {
		if link.Kind != "Service" {
			continue
		}
		for _, written := range link.Object.List("spec", "ports") {
			fields := match.Labels(written)
			protocol := "/" + fields["protocol"]
			from, _ := network.ParsePort(fields["port"] + protocol)
			if to, err := network.ParsePort(fields["targetPort"] + protocol); err == nil && from == port && len(to.On(e).Intersect(r.On(e))) == 0 {
				return link, fields["targetPort"]
			}
		}
	}
	return nil, ""
}
