package network

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Endpoint is one end of a connection: a Pod, the Pods of a workload, or addresses outside the cluster.
type Endpoint struct {
	Namespace   string // "" outside the cluster
	Labels      map[string]string
	Ports       []Port         // those that its containers declare, each with its number
	Addresses   []netip.Prefix // empty while a Pod's are not known
	HostNetwork bool
	Single      bool // one Pod, which can always reach itself
}

// ReadPods reads the spec of a Pod or a Pod template.
func ReadPods(namespace string, labels map[string]string, spec map[string]any) *Endpoint {
	e := &Endpoint{Namespace: namespace, Labels: labels, HostNetwork: spec["hostNetwork"] == true}
	sidecars := slices.DeleteFunc(slices.Clone(manifest.List(spec, "initContainers")), func(container any) bool {
		return manifest.Text(container, "restartPolicy") != "Always"
	})
	for _, container := range slices.Concat(manifest.List(spec, "containers"), sidecars) {
		for _, port := range manifest.List(container, "ports") {
			if number, _ := manifest.Get(port, "containerPort").(int64); 1 <= number && number <= lastPort {
				protocol := cmp.Or(manifest.Text(port, "protocol"), "TCP")
				e.Ports = append(e.Ports, Port{Range{protocol, int(number), int(number)}, manifest.Text(port, "name")})
			}
		}
	}
	return e
}

// ParseAddresses reads one address or a CIDR range.
func ParseAddresses(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err == nil
}

// Outside returns the endpoint for addresses outside the cluster.
func Outside(addresses netip.Prefix) *Endpoint {
	return &Endpoint{Addresses: []netip.Prefix{addresses}}
}

// Anywhere is every IPv4 address.
var Anywhere = netip.PrefixFrom(netip.IPv4Unspecified(), 0)

// OutsideRanges returns each range that the policies tell apart, and [Anywhere] last. As an endpoint, a range stands
// for its addresses that are in no smaller one.
func OutsideRanges(policies []*Policy) (ranges []netip.Prefix) {
	for _, policy := range policies {
		for _, rule := range policy.Rules {
			for _, peer := range rule.Peers {
				if peer.Block.IsValid() {
					ranges = append(append(ranges, peer.Block), peer.Except...)
				}
			}
		}
	}
	ranges = slices.DeleteFunc(ranges, func(r netip.Prefix) bool { return r == Anywhere })
	slices.SortFunc(ranges, netip.Prefix.Compare)
	return append(slices.Compact(ranges), Anywhere)
}

// isPod reports whether policies see the endpoint as Pods. Most network plugins take a hostNetwork Pod for its Node.
func (e *Endpoint) isPod() bool { return e.Namespace != "" && !e.HostNetwork }
