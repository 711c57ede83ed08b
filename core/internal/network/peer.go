package network

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// Peer is one item of from or to. Its two selectors must both hold.
type Peer struct {
	Field      manifest.Path // in the policy
	Pods       match.Written // absent means every Pod
	Namespaces match.Written // absent means the policy's own
	Block      netip.Prefix  // valid for an ipBlock, which has no selectors
	Except     []netip.Prefix

	home string
}

// String reads the peer in words.
func (p *Peer) String() string {
	if !p.Block.IsValid() {
		return PodsInWords(p.Pods.Selector) + " in " + p.NamespacesInWords()
	}
	words := "addresses in " + p.Block.String()
	if len(p.Except) > 0 {
		ranges := make([]string, len(p.Except))
		for i, r := range p.Except {
			ranges[i] = r.String()
		}
		words += " except " + spelling.List(ranges)
	}
	return words
}

// PodsInWords returns "every Pod" or "Pods with app=web".
func PodsInWords(selector match.Selector) string {
	if len(selector) == 0 {
		return "every Pod"
	}
	return "Pods with " + selector.String()
}

// NamespacesInWords says where a peer with selectors looks.
func (p *Peer) NamespacesInWords() string {
	if p.Namespaces.Absent {
		return "namespace " + p.home
	}
	return match.NamespacesInWords(p.Namespaces.Selector)
}

// LooksIn reports whether the peer selects among the Pods of a namespace.
func (p *Peer) LooksIn(namespace string, known match.Namespaces) bool {
	if p.Namespaces.Absent {
		return namespace == p.home
	}
	return p.Namespaces.Matches(known.Labels(namespace))
}

// objection says why the peer does not match an endpoint, or is nil if it does. The words are made on demand.
func (p *Peer) objection(e *Endpoint, known match.Namespaces) func() string {
	switch {
	case p.Block.IsValid() && len(e.Addresses) == 0:
		if !p.coversPods() {
			return func() string { return "the Pod's address is not known, and an ipBlock is meant for addresses outside" }
		}
	case p.Block.IsValid():
		if !slices.ContainsFunc(e.Addresses, p.holds) {
			return func() string { return "the address is not among those" }
		}
	case e.HostNetwork:
		return func() string { return "a hostNetwork Pod counts as its Node, which no selector matches" }
	case !e.isPod():
		return func() string { return "a selector matches nothing outside the cluster" }
	case !p.LooksIn(e.Namespace, known):
		return func() string {
			if p.Namespaces.Absent {
				return "the Pod is in namespace " + e.Namespace + ", and with no namespaceSelector a peer looks only in the policy's"
			}
			return "on namespace " + e.Namespace + ", " + strings.Join(p.Namespaces.Selector.Faults(known.Labels(e.Namespace)), ", and ")
		}
	case !p.Pods.Selector.Matches(e.Labels):
		return func() string { return strings.Join(p.Pods.Selector.Faults(e.Labels), ", and ") }
	}
	return nil
}

func contains(outer, inner netip.Prefix) bool {
	return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}

func (p *Peer) holds(addresses netip.Prefix) bool {
	return contains(p.Block, addresses) && !slices.ContainsFunc(p.Except, func(r netip.Prefix) bool { return contains(r, addresses) })
}

var privateRanges = []netip.Prefix{
	netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"),
}

// coversPods reports whether the block holds a Pod wherever it is among the private addresses.
func (p *Peer) coversPods() bool {
	return !slices.ContainsFunc(privateRanges, func(r netip.Prefix) bool {
		return !contains(p.Block, r) || slices.ContainsFunc(p.Except, r.Overlaps)
	})
}
