package network_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/network"
)

func fields(text string) map[string]any {
	file := manifest.Read(api.NewWorkspace(api.Limits{}), api.File{Name: "in.yaml", Text: text})
	if len(file.Objects) != 1 {
		return nil
	}
	return file.Objects[0].Fields
}

func policy(spec string) *network.Policy {
	return network.ReadPolicy("shop", fields("{metadata: {name: p}, spec: {"+spec+"}}"))
}

// endpoint reads an address, or namespace/app. The Pods of db have a port named sql, and those of host use hostNetwork.
func endpoint(name string) *network.Endpoint {
	if addresses, ok := network.ParseAddresses(name); ok {
		return network.Outside(addresses)
	}
	namespace, app, _ := strings.Cut(name, "/")
	specs := map[string]string{"db": "containers: [{ports: [{name: sql, containerPort: 5432}]}]", "host": "hostNetwork: true"}
	return network.ReadPods(namespace, map[string]string{"app": app}, fields(specs[app]))
}

func namespaces() match.Namespaces {
	known := match.Namespaces{}
	known.Put("ops", map[string]string{"team": "ops"})
	known.Put("edge", map[string]string{"team": "edge"})
	return known
}

// The cases follow the topics of Kubernetes' page on NetworkPolicies. Each policy is in the namespace shop.
func TestBetween(t *testing.T) {
	const (
		db      = "podSelector: {matchLabels: {app: db}}, "
		web     = "podSelector: {matchLabels: {app: web}}"
		ops     = "namespaceSelector: {matchLabels: {team: ops}}"
		all     = "all ports"
		nothing = "no ports"
	)
	for name, c := range map[string]struct {
		policies []string
		want     map[string]string // by "from to"
	}{
		"no policy": {want: map[string]string{"shop/web shop/db": all, "192.0.2.1 shop/db": all, "shop/db 192.0.2.1": all}},
		"three kinds of peer, and both directions": {
			policies: []string{db + `policyTypes: [Ingress, Egress],
				ingress: [{from: [{ipBlock: {cidr: 172.20.0.0/16, except: [172.20.5.0/24]}}, {` + ops + `}, {` + web + `}], ports: [{port: 5432}]}],
				egress: [{to: [{ipBlock: {cidr: 10.9.0.0/24}}], ports: [{protocol: TCP, port: 873}]}]`},
			want: map[string]string{
				"shop/web shop/db": "TCP 5432", "ops/any shop/db": "TCP 5432", "edge/web shop/db": nothing, "shop/api shop/db": nothing,
				"172.20.4.255 shop/db": "TCP 5432", "172.20.5.0 shop/db": nothing, "172.20.6.0 shop/db": "TCP 5432", "172.21.0.0 shop/db": nothing,
				"shop/db 10.9.0.8": "TCP 873", "shop/db 10.9.1.8": nothing, "shop/db shop/web": nothing, "shop/web ops/db": all,
			},
		},
		"one item is AND": {
			policies: []string{db + "ingress: [{from: [{" + ops + ", " + web + "}]}]"},
			want:     map[string]string{"ops/web shop/db": all, "ops/api shop/db": nothing, "shop/web shop/db": nothing},
		},
		"two items are OR": {
			policies: []string{db + "ingress: [{from: [{" + ops + "}, {" + web + "}]}]"},
			want:     map[string]string{"ops/api shop/db": all, "shop/web shop/db": all, "edge/web shop/db": nothing},
		},
		"deny all ingress": {
			policies: []string{"podSelector: {}, policyTypes: [Ingress]"},
			want:     map[string]string{"shop/web shop/db": nothing, "shop/web ops/any": all, "192.0.2.1 shop/web": nothing},
		},
		"allowing all ingress wins over denying it": {
			policies: []string{"policyTypes: [Ingress]", "ingress: [{}]"},
			want:     map[string]string{"shop/web shop/db": all, "192.0.2.1 shop/web": all},
		},
		"deny all egress": {
			policies: []string{"policyTypes: [Egress]"},
			want:     map[string]string{"shop/web shop/db": nothing, "shop/web 192.0.2.1": nothing, "ops/any shop/web": all},
		},
		"allowing all egress wins over denying it": {
			policies: []string{"policyTypes: [Egress]", "policyTypes: [Egress], egress: [{}]"},
			want:     map[string]string{"shop/web shop/db": all, "shop/web 192.0.2.1": all},
		},
		"deny both": {
			policies: []string{"policyTypes: [Ingress, Egress]"},
			want:     map[string]string{"shop/web ops/any": nothing, "ops/any shop/web": nothing, "ops/any edge/any": all},
		},
		"a range of ports": {
			policies: []string{db + "policyTypes: [Egress], egress: [{to: [{ipBlock: {cidr: 10.9.0.0/24}}], ports: [{port: 7000, endPort: 7100}, {port: 7101}]}]"},
			want:     map[string]string{"shop/db 10.9.0.1": "TCP 7000-7101"},
		},
		"several namespaces by label": {
			policies: []string{"policyTypes: [Egress], egress: [{to: [{namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [ops, edge]}]}}]}]"},
			want:     map[string]string{"shop/web ops/any": all, "shop/web edge/any": all, "shop/web shop/db": nothing},
		},
		"a namespace by name, with no manifest": {
			policies: []string{"ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: far}}}]}]"},
			want:     map[string]string{"far/any shop/db": all, "ops/any shop/db": nothing},
		},
		"hostNetwork is neither limited nor selected": {
			policies: []string{"ingress: [{from: [{podSelector: {}}]}]"},
			want:     map[string]string{"ops/any shop/host": all, "shop/host shop/db": nothing, "shop/web shop/db": all},
		},
		"egress rules with no policyTypes limit ingress too": {
			policies: []string{db + "egress: [{ports: [{port: 53, protocol: UDP}]}]"},
			want:     map[string]string{"shop/web shop/db": nothing, "shop/db ops/dns": "UDP 53"},
		},
		"an empty egress with no policyTypes limits no egress": {policies: []string{"egress: []"}, want: map[string]string{"shop/db ops/any": all}},
		"rules outside policyTypes do nothing": {
			policies: []string{"policyTypes: [Ingress], egress: [{}]", "policyTypes: [Egress]"}, want: map[string]string{"shop/db ops/any": nothing},
		},
		"an empty from is anywhere": {policies: []string{"ingress: [{from: [], ports: []}]"}, want: map[string]string{"192.0.2.1 shop/db": all}},
		"an empty namespaceSelector is the cluster": {
			policies: []string{"ingress: [{from: [{namespaceSelector: {}}], ports: [{protocol: UDP}]}]"},
			want:     map[string]string{"far/any shop/db": "all of UDP", "192.0.2.1 shop/db": nothing},
		},
		"a named port is the destination's": {
			policies: []string{"policyTypes: [Egress], egress: [{ports: [{port: sql}, {port: sql, protocol: UDP}]}]"},
			want:     map[string]string{"shop/web ops/db": "TCP 5432", "shop/db ops/web": nothing, "shop/db 192.0.2.1": nothing},
		},
		"both ends must allow a port": {
			policies: []string{db + "ingress: [{ports: [{port: 80}, {port: 90}]}]", web + ", policyTypes: [Egress], egress: [{ports: [{port: 85, endPort: 95}]}]"},
			want:     map[string]string{"shop/web shop/db": "TCP 90", "shop/api shop/db": "TCP 80, TCP 90"},
		},
		"a block of everything holds Pods": {
			policies: []string{"ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0}}]}]"},
			want:     map[string]string{"ops/any shop/db": all, "2001:db8::1 shop/db": nothing},
		},
		"a block without private addresses does not": {
			policies: []string{"ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8]}}]}]"},
			want:     map[string]string{"ops/any shop/db": nothing, "192.0.2.1 shop/db": all},
		},
	} {
		var policies []*network.Policy
		for _, spec := range c.policies {
			if policies = append(policies, policy(strings.ReplaceAll(spec, "\t", " "))); policies[len(policies)-1].Fault != nil {
				t.Fatalf("%s: %+v", name, policies[len(policies)-1].Fault)
			}
		}
		var endpoints []*network.Endpoint
		var pairs []string
		for pair := range c.want {
			from, to, _ := strings.Cut(pair, " ")
			endpoints, pairs = append(endpoints, endpoint(from), endpoint(to)), append(pairs, pair)
		}
		n := network.New(policies, endpoints, namespaces(), nil)
		for i, pair := range pairs {
			if got := n.Between(2*i, 2*i+1).Ports.String(); got != c.want[pair] {
				t.Errorf("%s: %s: got %s, want %s", name, pair, got, c.want[pair])
			}
		}
	}
}

func TestAPodReachesItselfButNotItsReplicas(t *testing.T) {
	one, many := endpoint("shop/web"), endpoint("shop/web")
	one.Single = true
	n := network.New([]*network.Policy{policy("")}, []*network.Endpoint{one, many}, nil, nil)
	if !n.Between(0, 0).Ports.All() || len(n.Between(1, 1).Ports) > 0 {
		t.Errorf("got %s and %s", n.Between(0, 0).Ports, n.Between(1, 1).Ports)
	}
}

func TestExplain(t *testing.T) {
	port, _ := network.ParsePort("80")
	policies := []*network.Policy{policy(""), policy("ingress: [{from: [{podSelector: {}}]}, {ports: [{port: sql}]}, {ports: [{port: 80}]}]")}
	n := network.New(policies, []*network.Endpoint{endpoint("ops/web"), endpoint("shop/db")}, nil, &port)
	var got []string
	for _, verdict := range n.Explain(0, 1, network.Ingress) {
		got = append(got, map[bool]string{true: "yes: ", false: "no: "}[verdict.Allowed]+verdict.Reason)
	}
	want := []string{
		"no: it has no ingress rule, so it allows nothing",
		"no: it allows traffic from every Pod in namespace shop, but the Pod is in namespace ops, and with no namespaceSelector a peer looks only in the policy's",
		"no: it allows the TCP port named sql from anywhere; sql is TCP 5432 there; that leaves out TCP 80",
		"yes: it allows TCP 80 from anywhere",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestARefusedPolicyHasNoEffect(t *testing.T) {
	for spec, field := range map[string]string{
		"podSelector: {app: db}":                                                   "spec.podSelector.app",
		"policyTypes: [ingress]":                                                   "spec.policyTypes[0]",
		"ingress: {from: []}":                                                      "spec.ingress",
		"ingress: [{to: []}]":                                                      "spec.ingress[0].to",
		"ingress: [{from: [{podSelector: null}]}]":                                 "spec.ingress[0].from[0]",
		"ingress: [{from: [{ipBlock: {cidr: 10.0.0.1}}]}]":                         "spec.ingress[0].from[0].ipBlock.cidr",
		"ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}, podSelector: {}}]}]":      "spec.ingress[0].from[0]",
		"ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/9]}}]}]": "spec.ingress[0].from[0].ipBlock.except[0]",
		"egress: [{ports: [{port: '80'}]}]":                                        "spec.egress[0].ports[0].port",
		"egress: [{ports: [{port: 80, protocol: tcp}]}]":                           "spec.egress[0].ports[0].protocol",
		"egress: [{ports: [{port: http, endPort: 90}]}]":                           "spec.egress[0].ports[0].endPort",
	} {
		if p := policy(spec); p.Fault == nil || p.Fault.Field.String() != field || len(p.Limits) > 0 {
			t.Errorf("%s: got %+v, want a fault at %s", spec, p.Fault, field)
		}
	}
}

func TestIntersectKeepsExactlyTheCommonPorts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() (network.Ports, map[network.Range]bool) {
		rule, each := &network.Rule{}, map[network.Range]bool{}
		for range 1 + random.IntN(5) {
			r := network.Range{Protocol: []string{"TCP", "UDP", "SCTP"}[random.IntN(3)], First: 1 + random.IntN(12)}
			r.Last = r.First + random.IntN(4)
			rule.Ports = append(rule.Ports, network.Port{Range: r})
			for port := r.First; port <= r.Last; port++ {
				each[network.Range{Protocol: r.Protocol, First: port}] = true
			}
		}
		return rule.On(nil), each
	}
	for range 2000 {
		a, inA := draw()
		b, inB := draw()
		for _, r := range a.Intersect(b) {
			for port := r.First; port <= r.Last; port++ {
				one := network.Range{Protocol: r.Protocol, First: port}
				if !inA[one] || !inB[one] {
					t.Fatalf("%s and %s do not share %s", a, b, r)
				}
				delete(inA, one)
			}
		}
		for one := range inA {
			if inB[one] {
				t.Fatalf("%s and %s share %s %d", a, b, one.Protocol, one.First)
			}
		}
	}
}
