// Package network reads NetworkPolicies, and works out which connections they allow and by which rule.
package network

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/genscope/genscope/core/internal/match"
)

// Network is policies and the endpoints that they are asked about, which its methods take by index.
type Network struct {
	namespaces match.Namespaces
	rules      []*Rule
	members    []member
	asked      *Port

	sides       map[string]*Side
	connections map[[2]*Side]*Connection
	key         []byte
}

// member is an endpoint with its place under the policies. Each set has a bit for each of the network's rules, so that
// a pair of endpoints takes a few ANDs.
type member struct {
	*Endpoint
	limitedBy       map[Direction][]*Policy
	ingress, egress []uint64 // the rules of the policies that select it; nil if that direction is not limited
	peerOf          []uint64 // the rules that have it among their peers
	portClass       int      // equal for endpoints whose named ports are equal
	open            *Side    // an end with no policy, as this destination's port class sees it
}

// New indexes the endpoints. If port is not nil, every answer is about that port alone.
func New(policies []*Policy, endpoints []*Endpoint, namespaces match.Namespaces, port *Port) *Network {
	n := &Network{namespaces: namespaces, asked: port, sides: map[string]*Side{}, connections: map[[2]*Side]*Connection{}}
	byNamespace, first := map[string][]*Policy{}, map[*Policy]int{}
	for _, policy := range policies {
		byNamespace[policy.Namespace], first[policy] = append(byNamespace[policy.Namespace], policy), len(n.rules)
		n.rules = append(n.rules, policy.Rules...)
	}
	words, portClasses := len(n.rules)/64+1, map[string]int{}
	var open []*Side
	for _, e := range endpoints {
		m := member{Endpoint: e, limitedBy: map[Direction][]*Policy{}, peerOf: make([]uint64, words)}
		sets := map[Direction][]uint64{}
		for _, policy := range byNamespace[e.Namespace] {
			if !e.isPod() || !policy.Pods.Matches(e.Labels) {
				continue
			}
			for _, direction := range policy.Limits {
				if m.limitedBy[direction] = append(m.limitedBy[direction], policy); sets[direction] == nil {
					sets[direction] = make([]uint64, words)
				}
			}
			for i, rule := range policy.Rules {
				if rule.InEffect() {
					add(sets[rule.Direction], first[policy]+i)
				}
			}
		}
		m.ingress, m.egress = sets[Ingress], sets[Egress]
		for i, rule := range n.rules {
			if rule.admits(e, namespaces) {
				add(m.peerOf, i)
			}
		}
		named := slices.DeleteFunc(slices.Clone(e.Ports), func(p Port) bool { return p.Name == "" })
		class := fmt.Sprintf("%#v", named)
		if _, isKnown := portClasses[class]; !isKnown {
			portClasses[class], open = len(open), append(open, &Side{Ports: n.askedOf(e)})
		}
		m.portClass, m.open = portClasses[class], open[portClasses[class]]
		n.members = append(n.members, m)
	}
	return n
}

func add(set []uint64, index int) { set[index/64] |= 1 << (index % 64) }

func (r *Rule) admits(e *Endpoint, known match.Namespaces) bool {
	for i := range r.Peers {
		if r.Peers[i].objection(e, known) == nil {
			return true
		}
	}
	return len(r.Peers) == 0
}

// LimitedBy returns the policies that select an endpoint for a direction. With none, that direction is open.
func (n *Network) LimitedBy(endpoint int, direction Direction) []*Policy {
	return n.members[endpoint].limitedBy[direction]
}

// Connection is what one endpoint may open to another. Both ends must allow a port; replies need no rule.
type Connection struct {
	Ports           Ports // those of Asked that are allowed
	Asked           Ports
	Rules           []*Rule // those that allow any of Ports
	Egress, Ingress *Side
	IsLocal         bool // from a Pod to itself, which no policy can stop
}

// Side is what one end of a connection allows.
type Side struct {
	Limited bool // a policy selects it for this direction
	Ports   Ports
	Rules   []*Rule // those that allow any of Ports
}

// Between answers for a connection from one endpoint to another. Pairs that the same rules decide share one answer.
func (n *Network) Between(from, to int) *Connection {
	source, destination := &n.members[from], &n.members[to]
	if from == to && source.Single {
		open := destination.open
		return &Connection{Ports: open.Ports, Asked: open.Ports, Egress: open, Ingress: open, IsLocal: true}
	}
	egress, ingress := n.side(source.egress, destination.peerOf, destination), n.side(destination.ingress, source.peerOf, destination)
	c := n.connections[[2]*Side{egress, ingress}]
	if c == nil {
		c = &Connection{Ports: egress.Ports.Intersect(ingress.Ports), Asked: destination.open.Ports, Egress: egress, Ingress: ingress}
		if len(c.Ports) > 0 {
			c.Rules = slices.DeleteFunc(slices.Concat(egress.Rules, ingress.Rules), func(rule *Rule) bool {
				return len(rule.On(destination.Endpoint).Intersect(c.Ports)) == 0
			})
		}
		n.connections[[2]*Side{egress, ingress}] = c
	}
	return c
}

// side returns what the rules that two sets share allow. With own nil, that direction is open.
func (n *Network) side(own, peerOf []uint64, destination *member) *Side {
	if own == nil {
		return destination.open
	}
	n.key = binary.AppendUvarint(n.key[:0], uint64(destination.portClass))
	for i, word := range own {
		if word &= peerOf[i]; word != 0 {
			n.key = binary.LittleEndian.AppendUint64(binary.AppendUvarint(n.key, uint64(i)), word)
		}
	}
	if side := n.sides[string(n.key)]; side != nil {
		return side
	}
	side := &Side{Limited: true}
	for i, word := range own {
		for word &= peerOf[i]; word != 0; word &= word - 1 {
			rule := n.rules[i*64+bits.TrailingZeros64(word)]
			if ports := rule.On(destination.Endpoint).Intersect(destination.open.Ports); len(ports) > 0 {
				side.Ports, side.Rules = append(side.Ports, ports...), append(side.Rules, rule)
			}
		}
	}
	side.Ports, n.sides[string(n.key)] = union(side.Ports), side
	return side
}

func (n *Network) askedOf(destination *Endpoint) Ports {
	if n.asked == nil {
		return AllPorts()
	}
	return n.asked.On(destination)
}

// Verdict is why one rule, or a policy with no rule, allows a connection or does not.
type Verdict struct {
	Policy  *Policy
	Rule    *Rule // nil if the policy has none in this direction
	Allowed bool
	Reason  string
}

// Explain returns the verdict of each rule that applies to one direction of a connection.
func (n *Network) Explain(from, to int, direction Direction) (verdicts []Verdict) {
	c := n.Between(from, to)
	side, own, other := c.Ingress, to, from
	if direction == Egress {
		side, own, other = c.Egress, from, to
	}
	if !side.Limited {
		return nil
	}
	for _, policy := range n.LimitedBy(own, direction) {
		before := len(verdicts)
		for _, rule := range policy.Rules {
			if rule.Direction == direction {
				reason := n.reason(rule, n.members[other].Endpoint, n.members[to].Endpoint)
				verdicts = append(verdicts, Verdict{policy, rule, slices.Contains(side.Rules, rule), reason})
			}
		}
		if len(verdicts) == before {
			verdicts = append(verdicts, Verdict{Policy: policy, Reason: fmt.Sprintf("it has no %s rule, so it allows nothing", direction)})
		}
	}
	return verdicts
}

func (n *Network) reason(rule *Rule, other, destination *Endpoint) string {
	whom, preposition := "anywhere", rule.Direction.Preposition()
	objections := ""
	for i := range rule.Peers {
		peer := &rule.Peers[i]
		objection := peer.objection(other, n.namespaces)
		if objection == nil {
			if whom, objections = peer.String(), ""; peer.Block.IsValid() && other.isPod() {
				whom += " (some network plugins, such as Cilium, never match a Pod by its address)"
			}
			break
		}
		objections += fmt.Sprintf("; %s %s, but %s", preposition, peer, objection())
	}
	if objections != "" {
		return "it allows traffic" + objections[1:]
	}
	reason := fmt.Sprintf("it allows %s %s %s", rule.PortsInWords(), preposition, whom)
	for _, port := range rule.Ports {
		if ports := port.On(destination); port.Name != "" && len(ports) > 0 {
			reason += fmt.Sprintf("; %s is %s there", port.Name, ports)
		} else if port.Name != "" {
			reason += fmt.Sprintf("; the destination has no %s port named %s", port.Protocol, port.Name)
		}
	}
	if n.asked != nil && len(rule.On(destination).Intersect(n.askedOf(destination))) == 0 {
		reason += "; that leaves out " + n.asked.String()
	}
	return reason
}
