package network

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// Direction is a kind of rule, as its field is spelled.
type Direction string

// The directions.
const (
	Ingress Direction = "ingress"
	Egress  Direction = "egress"
)

// Preposition is "from" or "to", which is also the field that holds a rule's peers.
func (d Direction) Preposition() string {
	if d == Ingress {
		return "from"
	}
	return "to"
}

// Policy is a NetworkPolicy, with its defaults filled in.
type Policy struct {
	Name, Namespace string
	Pods            match.Selector // the empty one is every Pod of the namespace
	Limits          []Direction    // policyTypes
	Rules           []*Rule        // as written; one in a direction that is not among Limits has no effect
	Fault           *Fault         // the API server would refuse the policy, so it has no effect
}

// Asks reports whether any of the policy's requirements on Pods is of a sort.
func (p *Policy) Asks(sort func(match.Requirement) bool) bool {
	return slices.ContainsFunc(p.Pods, sort) || slices.ContainsFunc(p.Rules, func(rule *Rule) bool {
		return slices.ContainsFunc(rule.Peers, func(peer Peer) bool { return slices.ContainsFunc(peer.Pods.Selector, sort) })
	})
}

// Size is about how many tests the policy takes for each endpoint.
func (p *Policy) Size() int {
	size := 1 + len(p.Pods)
	for _, rule := range p.Rules {
		size += 1 + len(rule.Ports)
		for i := range rule.Peers {
			size += 1 + len(rule.Peers[i].Pods.Selector) + len(rule.Peers[i].Namespaces.Selector) + len(rule.Peers[i].Except)
		}
	}
	return size
}

// Fault is what is wrong with a policy, and where.
type Fault struct {
	Field   manifest.Path
	Message string
}

// Rule allows connections with any of its peers on any of its ports.
type Rule struct {
	Policy    *Policy
	Direction Direction
	Index     int
	Peers     []Peer // none means anything, in or outside the cluster
	Ports     []Port // none means all
}

// Field returns where the rule is in its policy.
func (r *Rule) Field() manifest.Path { return manifest.Path{"spec", string(r.Direction), r.Index} }

// String returns "ingress rule 1".
func (r *Rule) String() string { return fmt.Sprintf("%s rule %d", r.Direction, r.Index+1) }

// InEffect reports whether the policy's policyTypes let the rule count.
func (r *Rule) InEffect() bool { return slices.Contains(r.Policy.Limits, r.Direction) }

// PortsInWords returns "all ports" or "TCP 80 and the TCP port named http".
func (r *Rule) PortsInWords() string {
	words := make([]string, len(r.Ports))
	for i, port := range r.Ports {
		words[i] = port.String()
	}
	return cmp.Or(spelling.List(words), "all ports")
}

// On returns the ports that the rule opens at a destination.
func (r *Rule) On(destination *Endpoint) Ports {
	if len(r.Ports) == 0 {
		return AllPorts()
	}
	var ranges []Range
	for _, port := range r.Ports {
		ranges = append(ranges, port.On(destination)...)
	}
	return union(ranges)
}

// ReadPolicy reads a NetworkPolicy's manifest, as applied in a namespace.
func ReadPolicy(namespace string, fields map[string]any) *Policy {
	p := &Policy{Name: manifest.Text(fields, "metadata", "name"), Namespace: namespace}
	r := reader{p, fields}
	spec := manifest.Path{"spec"}
	r.fields(spec, "podSelector", "policyTypes", "ingress", "egress")
	p.Pods = r.selector(spec.Then("podSelector")).Selector
	for _, direction := range []Direction{Ingress, Egress} {
		for i := range r.list(spec.Then(string(direction))) {
			p.Rules = append(p.Rules, r.rule(direction, i))
		}
	}
	for i, written := range r.list(spec.Then("policyTypes")) {
		if written != "Ingress" && written != "Egress" {
			r.refuse(spec.Then("policyTypes", i), "a policy type is Ingress or Egress")
		} else if direction := Direction(strings.ToLower(manifest.Text(written))); !slices.Contains(p.Limits, direction) {
			p.Limits = append(p.Limits, direction)
		}
	}
	if len(p.Limits) == 0 {
		if p.Limits = []Direction{Ingress}; len(manifest.List(fields, "spec", "egress")) > 0 {
			p.Limits = append(p.Limits, Egress)
		}
	}
	if p.Fault != nil {
		p.Limits, p.Rules = nil, nil
	}
	return p
}

// reader notes the first fault of a policy.
type reader struct {
	policy *Policy
	object map[string]any
}

func (r reader) refuse(field manifest.Path, message string) {
	if r.policy.Fault == nil {
		r.policy.Fault = &Fault{field, message}
	}
}

func (r reader) list(path manifest.Path) []any {
	value := manifest.Get(r.object, path...)
	items, isList := value.([]any)
	if !isList && value != nil {
		r.refuse(path, "this must be a list, whose items start with a dash")
	}
	return items
}

func (r reader) fields(path manifest.Path, known ...string) map[string]any {
	value := manifest.Get(r.object, path...)
	fields, isMap := value.(map[string]any)
	if !isMap && value != nil {
		r.refuse(path, "this must be a map, whose fields are "+spelling.List(known))
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, key) {
			r.refuse(path.Then(key), "the only fields here are "+spelling.List(known))
		}
	}
	return fields
}

func (r reader) selector(path manifest.Path) match.Written {
	r.fields(path, "matchLabels", "matchExpressions")
	value := manifest.Get(r.object, path...)
	if _, err := match.FromLabelSelector(value); err != nil {
		r.refuse(path.Then(err.Field...), match.InServerWords(err.Message))
	}
	return match.ReadWritten(value)
}

func (r reader) rule(direction Direction, index int) *Rule {
	rule := &Rule{Policy: r.policy, Direction: direction, Index: index}
	peers, ports := rule.Field().Then(direction.Preposition()), rule.Field().Then("ports")
	r.fields(rule.Field(), direction.Preposition(), "ports")
	for i := range r.list(peers) {
		rule.Peers = append(rule.Peers, r.peer(peers.Then(i)))
	}
	for i := range r.list(ports) {
		rule.Ports = append(rule.Ports, r.port(ports.Then(i)))
	}
	return rule
}

func (r reader) peer(path manifest.Path) Peer {
	fields := r.fields(path, "podSelector", "namespaceSelector", "ipBlock")
	peer := Peer{
		Field: path, home: r.policy.Namespace,
		Pods: r.selector(path.Then("podSelector")), Namespaces: r.selector(path.Then("namespaceSelector")),
	}
	switch selects := !peer.Pods.Absent || !peer.Namespaces.Absent; {
	case fields["ipBlock"] == nil && !selects:
		r.refuse(path, "a peer needs a podSelector, a namespaceSelector or an ipBlock, and a selector of everything is written {}")
	case fields["ipBlock"] == nil:
	case selects:
		r.refuse(path, "an ipBlock cannot share its item with a selector")
	default:
		block := path.Then("ipBlock")
		r.fields(block, "cidr", "except")
		peer.Block = r.cidr(block.Then("cidr"))
		for i := range r.list(block.Then("except")) {
			except := r.cidr(block.Then("except", i))
			if peer.Except = append(peer.Except, except); except == peer.Block || !contains(peer.Block, except) {
				r.refuse(block.Then("except", i), "an exception must be a smaller part of cidr")
			}
		}
	}
	return peer
}

func (r reader) cidr(path manifest.Path) netip.Prefix {
	prefix, err := netip.ParsePrefix(manifest.Text(r.object, path...))
	if err != nil {
		r.refuse(path, "this must be a CIDR range, such as 10.0.0.0/24, or 10.0.0.7/32 for one address")
	}
	return prefix.Masked()
}

func isPortName(text string) bool { return len(validation.IsValidPortName(text)) == 0 }

func (r reader) port(path manifest.Path) Port {
	fields := r.fields(path, "protocol", "port", "endPort")
	port := Port{Range: Range{cmp.Or(manifest.Text(fields, "protocol"), "TCP"), 1, lastPort}}
	if !slices.Contains(protocols, port.Protocol) {
		r.refuse(path.Then("protocol"), "a protocol is TCP, UDP or SCTP, in capitals")
	}
	first, isNumber := fields["port"].(int64)
	switch port.Name = manifest.Text(fields, "port"); {
	case isNumber && 1 <= first && first <= lastPort:
		port.First, port.Last = int(first), int(first)
	case fields["port"] != nil && !isPortName(port.Name):
		r.refuse(path.Then("port"), "a port is a number from 1 to 65535 without quotes, or the name of a container's port")
	}
	if fields["endPort"] != nil {
		last, _ := fields["endPort"].(int64)
		if port.Last = int(last); !isNumber || last < first || last > lastPort {
			r.refuse(path.Then("endPort"), "endPort is a number from port to 65535, and port must be a number too")
		}
	}
	return port
}
