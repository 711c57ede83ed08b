package selector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/network"
	"github.com/genscope/genscope/core/internal/refusal"
	"github.com/genscope/genscope/internal/spelling"
)

// Reach works out which connections the NetworkPolicies allow between Pods, and with addresses outside the cluster.
var Reach = api.Define("select.reach", reach)

// The codes of [Reach].
const (
	CodeBadEndpoint            api.Code = "bad-endpoint"
	CodePolicyLeftOut          api.Code = "policy-left-out"
	CodeNamespaceLabelsUnknown api.Code = "namespace-labels-unknown"
)

// ReachOptions are the options of [Reach].
type ReachOptions struct {
	// From and To each name a workload or Pod as [NAMESPACE/][KIND/]NAME, where NAME may be *; or are an address, a
	// CIDR range, or a -l string that has an operator. The empty one is every endpoint.
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
	Port  string `json:"port,omitempty"`  // 80, 53/UDP, or a container port's name; the empty one asks about all
	Limit int    `json:"limit,omitempty"` // the most sources, and the most destinations, in the grid; 0 means all
}

// Reachability is the answer of [Reach].
type Reachability struct {
	Policies     []Policy     `json:"policies"`
	Endpoints    []Endpoint   `json:"endpoints"`    // the Pods by namespace, then the addresses outside
	Sources      []int        `json:"sources"`      // indexes into Endpoints
	Destinations []int        `json:"destinations"` // the same
	Cut          bool         `json:"cut"`          // Limit left some out
	Grid         [][]int      `json:"grid"`         // by source, then destination: an index into Connections; -1 if both are outside
	Connections  []Connection `json:"connections"`
	Pairs        []Pair       `json:"pairs"` // when From and To are both given: the grid's first 20 cells, explained
}

// Policy is a NetworkPolicy in words.
type Policy struct {
	Ref
	Home  string       `json:"home"`  // its namespace, written or not
	Words string       `json:"words"` // limits ingress for Pods with app=db
	Rules []PolicyRule `json:"rules"`
}

// PolicyRule is one rule of a [Policy].
type PolicyRule struct {
	Name  string   `json:"name"`  // ingress rule 1
	Field []any    `json:"field"` // for [Locate]
	Words string   `json:"words"` // allows TCP 5432 from
	Peers []string `json:"peers"` // any one is enough
}

// Endpoint is one end of a connection.
type Endpoint struct {
	ID        string `json:"id"`                  // NAMESPACE/KIND/NAME or a CIDR range, as From and To take it
	Name      string `json:"name"`                // for people: the shortest that is its alone
	Namespace string `json:"namespace,omitempty"` // absent outside the cluster
	Pods      *Pods  `json:"pods,omitempty"`
	Ingress   []int  `json:"ingress"` // the indexes of the Policies that limit what it receives; with none, all is allowed
	Egress    []int  `json:"egress"`  // the same, for what it sends
}

// Connection is what one endpoint may open to another. Both ends must allow a port; replies need no rule.
type Connection struct {
	Allowed bool   `json:"allowed"`
	All     bool   `json:"all"`    // every port that was asked about is allowed
	Ports   string `json:"ports"`  // TCP 80, TCP 8000-8080
	Reason  string `json:"reason"` // the rules that allow it, or the end that does not
}

// Pair is one connection with the verdict of every rule that applies to it.
type Pair struct {
	From       int        `json:"from"` // an index into Endpoints
	To         int        `json:"to"`
	Connection Connection `json:"connection"`
	Egress     Passage    `json:"egress"`
	Ingress    Passage    `json:"ingress"`
}

// Passage is what one end of a [Pair] allows.
type Passage struct {
	Allowed  bool          `json:"allowed"`
	Words    string        `json:"words"`
	Verdicts []RuleVerdict `json:"verdicts"`
}

// RuleVerdict says why one rule, or a policy with none, allows a connection or does not.
type RuleVerdict struct {
	Policy  int    `json:"policy"` // an index into Policies
	Rule    string `json:"rule"`   // ingress rule 1, or ""
	Field   []any  `json:"field"`
	Allowed bool   `json:"allowed"`
	Reason  string `json:"reason"`
}

// The grid grows with the square of the workloads.
const (
	maxPairs     = 4_000_000
	maxReachWork = 50_000_000
	mostPairs    = 20
)

// reacher fills in a [Reachability].
type reacher struct {
	Reachability
	network   *network.Network
	endpoints []*network.Endpoint
	policies  []*network.Policy
	places    map[*network.Policy]int
}

func reach(w *api.Workspace, o ReachOptions) (*Reachability, []api.Diagnostic) {
	items, diagnostics := inventory.Read(w)
	var port *network.Port
	if o.Port != "" {
		parsed, err := network.ParsePort(o.Port)
		if port = &parsed; err != nil {
			return nil, append(diagnostics, badEndpoint(err.Error(), "Write a port as 80, 53/UDP, or the name of a container's port."))
		}
	}
	r := &reacher{places: map[*network.Policy]int{}}
	diagnostics = slices.Concat(diagnostics, refusal.Misread(items, hasPods), r.readPolicies(items))
	r.listEndpoints(inventory.PodsOf(items), o.From, o.To)
	var unknown []api.Diagnostic
	if r.Sources, unknown = r.choose(o.From); unknown == nil {
		r.Destinations, unknown = r.choose(o.To)
	}
	if unknown != nil {
		return nil, append(diagnostics, unknown...)
	}
	if r.Cut = o.Limit > 0 && max(len(r.Sources), len(r.Destinations)) > o.Limit; r.Cut {
		r.Sources, r.Destinations = r.Sources[:min(len(r.Sources), o.Limit)], r.Destinations[:min(len(r.Destinations), o.Limit)]
	}
	namespaces := inventory.Namespaces(items)
	if !r.fill(namespaces, port) {
		return nil, append(diagnostics, api.Diagnostic{
			Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Ask about one source or destination, or give fewer manifests.",
			Message: fmt.Sprintf("%d endpoints under %d policies pass the limit of %d pairs or %d tests of a rule",
				len(r.endpoints), len(r.policies), maxPairs, maxReachWork),
		})
	}
	if o.From != "" && o.To != "" {
		r.explainPairs()
	}
	return &r.Reachability, slices.Concat(diagnostics, r.unknownNamespaces(items, namespaces), policyWarnings(items))
}

func hasPods(item inventory.Item) bool { return item.PodSpec() != nil }

func (r *reacher) readPolicies(items []inventory.Item) (diagnostics []api.Diagnostic) {
	latest := map[[2]string]int{}
	for _, item := range items {
		if item.Kind != "NetworkPolicy" {
			continue
		}
		p := network.ReadPolicy(item.Namespace(), item.Object.Fields)
		if name := [2]string{p.Namespace, p.Name}; p.Name != "" && p.Fault == nil {
			if earlier, isReplaced := latest[name]; isReplaced {
				r.policies[earlier].Limits, r.policies[earlier].Rules, r.Policies[earlier].Rules = nil, nil, nil
				r.Policies[earlier].Words = "has no effect, since a later one has the same name and replaces it"
			}
			latest[name] = len(r.policies)
		}
		r.places[p], r.policies, r.Policies = len(r.policies), append(r.policies, p), append(r.Policies, describePolicy(item, p))
		if p.Fault != nil && len(diagnostics) < mostDiagnosed {
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Warning, Code: CodePolicyLeftOut, Position: item.Object.KeyAt(p.Fault.Field...),
				Message: fmt.Sprintf("%s is left out, since the API server would refuse %s", item.Ref, p.Fault.Field),
				Hint:    strings.ToUpper(p.Fault.Message[:1]) + p.Fault.Message[1:] + ".",
			})
		}
	}
	return diagnostics
}

func describePolicy(item inventory.Item, p *network.Policy) Policy {
	policy := Policy{Ref: Ref(item.Ref), Home: p.Namespace, Words: "has no effect, since the API server would refuse it"}
	var limits []string
	for _, direction := range p.Limits {
		limit := string(direction)
		if !slices.ContainsFunc(p.Rules, func(r *network.Rule) bool { return r.Direction == direction }) {
			limit += " (allowing none)"
		}
		limits = append(limits, limit)
		policy.Words = fmt.Sprintf("limits %s for %s in namespace %s", spelling.List(limits), network.PodsInWords(p.Pods), p.Namespace)
	}
	for _, r := range p.Rules {
		rule := PolicyRule{Name: r.String(), Field: r.Field(), Words: fmt.Sprintf("allows %s %s", r.PortsInWords(), r.Direction.Preposition())}
		if !r.InEffect() {
			rule.Words = "has no effect, since policyTypes leaves it out; it names traffic " + r.Direction.Preposition()
		}
		for i := range r.Peers {
			rule.Peers = append(rule.Peers, r.Peers[i].String())
		}
		if len(r.Peers) == 0 {
			rule.Peers = []string{"anywhere, in or outside the cluster"}
		}
		policy.Rules = append(policy.Rules, rule)
	}
	return policy
}

// fill makes the grid, unless that is past a limit.
func (r *reacher) fill(namespaces match.Namespaces, port *network.Port) bool {
	size, rules := 0, 0
	for _, policy := range r.policies {
		size += policy.Size()
		rules += len(policy.Rules)
	}
	pairs := len(r.Sources) * len(r.Destinations)
	work := size*len(r.endpoints) + pairs*(rules/256)
	if pairs > maxPairs || work > maxReachWork {
		return false
	}
	r.network = network.New(r.policies, r.endpoints, namespaces, port)
	for i := range r.Endpoints {
		r.Endpoints[i].Ingress, r.Endpoints[i].Egress = r.limits(i, network.Ingress), r.limits(i, network.Egress)
	}
	known, written := map[*network.Connection]int{}, map[Connection]int{}
	for _, from := range r.Sources {
		row := make([]int, len(r.Destinations))
		for i, to := range r.Destinations {
			if row[i] = -1; r.Endpoints[from].Pods == nil && r.Endpoints[to].Pods == nil {
				continue
			}
			c := r.network.Between(from, to)
			index, isKnown := known[c]
			if !isKnown {
				const costOfAnswer = 100
				if work += costOfAnswer * (1 + len(c.Egress.Rules) + len(c.Ingress.Rules)); work > maxReachWork {
					return false
				}
				words := describeConnection(c)
				if index, isKnown = written[words]; !isKnown {
					index, r.Connections = len(r.Connections), append(r.Connections, words)
				}
				known[c], written[words] = index, index
			}
			row[i] = index
		}
		r.Grid = append(r.Grid, row)
	}
	return true
}

func (r *reacher) limits(endpoint int, direction network.Direction) (indexes []int) {
	for _, policy := range r.network.LimitedBy(endpoint, direction) {
		indexes = append(indexes, r.places[policy])
	}
	return indexes
}

func describeConnection(c *network.Connection) Connection {
	described := Connection{Allowed: len(c.Ports) > 0, Ports: c.Ports.String()}
	described.All = described.Allowed && slices.Equal(c.Ports, c.Asked)
	switch out, in := len(c.Egress.Ports) > 0, len(c.Ingress.Ports) > 0; {
	case len(c.Asked) == 0:
		described.Reason = "the destination has no port of that name"
	case !out && !in:
		described.Reason = "no egress rule of the source, and no ingress rule of the destination, allows it"
	case !out:
		described.Reason = "no egress rule of the source allows it"
	case !in:
		described.Reason = "no ingress rule of the destination allows it"
	case !described.Allowed:
		described.Reason = fmt.Sprintf("egress allows only %s, and ingress only %s", c.Egress.Ports, c.Ingress.Ports)
	case c.IsLocal:
		described.Reason = "a Pod can always reach itself"
	case !c.Egress.Limited && !c.Ingress.Limited:
		described.Reason = "no policy limits it"
	default:
		var names []string
		for _, rule := range c.Rules {
			names = append(names, rule.String()+" of "+rule.Policy.Name)
		}
		described.Reason = "allowed by " + spelling.List(names)
	}
	return described
}

func (r *reacher) explainPairs() {
	for i, from := range r.Sources {
		for j, to := range r.Destinations {
			if r.Grid[i][j] >= 0 && len(r.Pairs) < mostPairs {
				c := r.network.Between(from, to)
				r.Pairs = append(r.Pairs, Pair{
					From: from, To: to, Connection: r.Connections[r.Grid[i][j]],
					Egress: r.passage(from, to, network.Egress, c.Egress), Ingress: r.passage(from, to, network.Ingress, c.Ingress),
				})
			}
		}
	}
}

func (r *reacher) passage(from, to int, direction network.Direction, side *network.Side) Passage {
	p, own := Passage{Allowed: len(side.Ports) > 0 || !side.Limited}, to
	if direction == network.Egress {
		own = from
	}
	switch e := r.endpoints[own]; {
	case side.Limited && p.Allowed:
		p.Words = "its policies allow " + side.Ports.String()
	case side.Limited:
		p.Words = "a policy selects it, and no rule allows this"
	case e.Namespace == "":
		p.Words = "it is outside the cluster, where no policy applies"
	case e.HostNetwork:
		p.Words = "it uses hostNetwork, which most network plugins do not limit"
	case r.network.Between(from, to).IsLocal:
		p.Words = "a Pod can always reach itself"
	default:
		p.Words = fmt.Sprintf("no policy selects it for %s, so all is allowed", direction)
	}
	for _, v := range r.network.Explain(from, to, direction) {
		verdict := RuleVerdict{Policy: r.places[v.Policy], Field: []any{"spec"}, Allowed: v.Allowed, Reason: v.Reason}
		if v.Rule != nil {
			verdict.Rule, verdict.Field = v.Rule.String(), v.Rule.Field()
		}
		p.Verdicts = append(p.Verdicts, verdict)
	}
	return p
}

// unknownNamespaces notes the first peer that asks about labels which the input does not give.
func (r *reacher) unknownNamespaces(items []inventory.Item, known match.Namespaces) []api.Diagnostic {
	var missing []string
	for _, e := range r.Endpoints {
		if e.Pods != nil && known[e.Namespace] == nil {
			missing = append(missing, e.Namespace)
		}
	}
	if missing = slices.Compact(missing); len(missing) == 0 {
		return nil
	}
	for i, policy := range r.policies {
		for _, rule := range policy.Rules {
			for _, peer := range rule.Peers {
				if peer.Namespaces.Selector.AsksOnlyForName() {
					continue
				}
				return []api.Diagnostic{{
					Severity: api.Note, Code: CodeNamespaceLabelsUnknown,
					Position: items[r.Policies[i].Index].Object.KeyAt(peer.Field.Then("namespaceSelector")...),
					Message:  fmt.Sprintf("the input has no Namespace for %s, so only the label %s is assumed", spelling.List(missing), match.NamespaceNameLabel),
					Hint:     "Add the output of: kubectl get namespaces -o yaml",
				}}
			}
		}
	}
	return nil
}

func policyWarnings(items []inventory.Item) (warnings []api.Diagnostic) {
	if g, _ := graph.Build(items); g != nil { // past the graph's limit, the grid still stands
		for _, link := range g.Links {
			if link.Kind == "NetworkPolicy" {
				warnings = append(warnings, link.Warnings...)
			}
		}
	}
	return warnings
}
