package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const lastPort = 65535

var protocols = []string{"TCP", "UDP", "SCTP"}

// Range is the ports of one protocol from First to Last.
type Range struct {
	Protocol    string
	First, Last int
}

// Ports is a set of ports: ranges in order, none of which touch.
type Ports []Range

// AllPorts returns every port of every protocol.
func AllPorts() Ports {
	return Ports{{"TCP", 1, lastPort}, {"UDP", 1, lastPort}, {"SCTP", 1, lastPort}}
}

func (r Range) compare(other Range) int {
	return cmp.Or(slices.Index(protocols, r.Protocol)-slices.Index(protocols, other.Protocol), r.First-other.First)
}

// union sorts and joins ranges, in place.
func union(ranges []Range) Ports {
	slices.SortFunc(ranges, Range.compare)
	joined := ranges[:0]
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && joined[last].Protocol == r.Protocol && r.First <= joined[last].Last+1 {
			joined[last].Last = max(joined[last].Last, r.Last)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// Intersect returns the ports that are in both sets.
func (p Ports) Intersect(other Ports) (both Ports) {
	for len(p) > 0 && len(other) > 0 {
		a, b := p[0], other[0]
		if first, last := max(a.First, b.First), min(a.Last, b.Last); a.Protocol == b.Protocol && first <= last {
			both = append(both, Range{a.Protocol, first, last})
		}
		if a.First, b.First = a.Last, b.Last; a.compare(b) < 0 {
			p = p[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

// All reports whether the set has every port.
func (p Ports) All() bool { return slices.Equal(p, AllPorts()) }

// String writes the set as "all ports", "no ports" or "TCP 80, TCP 8000-8080, all of UDP".
func (p Ports) String() string {
	if p.All() {
		return "all ports"
	}
	words := make([]string, len(p))
	for i, r := range p {
		words[i] = r.String()
	}
	return cmp.Or(strings.Join(words, ", "), "no ports")
}

func (r Range) String() string {
	switch {
	case r.First == 1 && r.Last == lastPort:
		return "all of " + r.Protocol
	case r.First == r.Last:
		return fmt.Sprintf("%s %d", r.Protocol, r.First)
	}
	return fmt.Sprintf("%s %d-%d", r.Protocol, r.First, r.Last)
}

// Port is a range of ports, or a name that each destination gives its own number.
type Port struct {
	Range
	Name string
}

// ParsePort reads 80, 53/UDP or http. The protocol is TCP unless it is given.
func ParsePort(text string) (Port, error) {
	port, protocol, _ := strings.Cut(strings.TrimSpace(text), "/")
	p := Port{Range: Range{Protocol: strings.ToUpper(cmp.Or(protocol, "TCP"))}}
	number, err := strconv.Atoi(port)
	switch {
	case !slices.Contains(protocols, p.Protocol):
		return p, fmt.Errorf("the protocol %q is not TCP, UDP or SCTP", protocol)
	case err != nil && isPortName(port):
		p.Name = port
	case err != nil || number < 1 || number > lastPort:
		return p, fmt.Errorf("the port %q is neither a number from 1 to %d nor a port's name", port, lastPort)
	default:
		p.First, p.Last = number, number
	}
	return p, nil
}

func (p Port) String() string {
	if p.Name != "" {
		return fmt.Sprintf("the %s port named %s", p.Protocol, p.Name)
	}
	return p.Range.String()
}

// On returns the ports that p stands for at a destination.
func (p Port) On(destination *Endpoint) Ports {
	if p.Name == "" {
		return Ports{p.Range}
	}
	var ranges []Range
	for _, own := range destination.Ports {
		if own.Name == p.Name && own.Protocol == p.Protocol {
			ranges = append(ranges, own.Range)
		}
	}
	return union(ranges)
}
