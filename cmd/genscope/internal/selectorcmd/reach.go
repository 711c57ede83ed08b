package selectorcmd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/selector"
)

func describeReach(r *selector.Reachability) string {
	var out outline
	if len(r.Pairs) > 0 && len(r.Sources)*len(r.Destinations) <= len(r.Pairs) {
		for _, pair := range r.Pairs {
			out.addPair(r, pair)
		}
		return strings.TrimPrefix(out.String(), "\n")
	}
	for _, policy := range r.Policies {
		out.add(0, "%s %s", policy.Ref, policy.Words)
		for _, rule := range policy.Rules {
			out.add(1, "%s %s %s", rule.Name, rule.Words, rule.Peers[0])
			for _, peer := range rule.Peers[1:] {
				out.add(2, "or %s", peer)
			}
		}
	}
	if len(r.Policies) == 0 {
		out.add(0, "The input has no NetworkPolicy, so all traffic is allowed.")
	}
	for column, to := range r.Destinations {
		if rows := sourcesOf(r, column); len(rows) > 0 {
			out.add(0, "")
			out.add(0, "To %s", r.Endpoints[to].Name)
			out.WriteString(shell.Table("  ", rows))
		}
	}
	return out.String()
}

// sourcesOf gives a row for each answer that a destination has. A long list that is all the rest is only counted.
func sourcesOf(r *selector.Reachability, column int) (rows [][]string) {
	const long = 8
	names, longest := map[int][]string{}, -1
	for row, from := range r.Sources {
		if answer := r.Grid[row][column]; answer >= 0 {
			if names[answer] = append(names[answer], r.Endpoints[from].Name); len(names[answer]) > max(len(names[longest]), long) {
				longest = answer
			}
		}
	}
	last := map[bool]int{true: 1}
	for _, answer := range slices.SortedFunc(maps.Keys(names), func(a, b int) int {
		return cmp.Or(last[a == longest]-last[b == longest], last[!r.Connections[a].Allowed]-last[!r.Connections[b].Allowed], a-b)
	}) {
		c, from := r.Connections[answer], strings.Join(names[answer], ", ")
		if answer == longest {
			from = fmt.Sprintf("the other %d", len(names[answer]))
			if len(names) == 1 {
				from = fmt.Sprintf("all %d", len(names[answer]))
			}
		}
		rows = append(rows, []string{shell.Mark(c.Allowed) + "from " + from, c.Ports, c.Reason})
	}
	return rows
}

func (o *outline) addPair(r *selector.Reachability, pair selector.Pair) {
	from, to := r.Endpoints[pair.From].Name, r.Endpoints[pair.To].Name
	o.add(0, "")
	if c := pair.Connection; c.Allowed {
		o.add(0, "✓ %s can reach %s on %s: %s", from, to, c.Ports, c.Reason)
	} else {
		o.add(0, "✗ %s cannot reach %s: %s", from, to, c.Reason)
	}
	o.addPassage(r, "egress of "+from, pair.Egress)
	o.addPassage(r, "ingress of "+to, pair.Ingress)
}

func (o *outline) addPassage(r *selector.Reachability, title string, passage selector.Passage) {
	o.add(1, "%s%s: %s", shell.Mark(passage.Allowed), title, passage.Words)
	for _, v := range passage.Verdicts {
		o.add(2, "%s%s: %s", shell.Mark(v.Allowed), strings.TrimSuffix(r.Policies[v.Policy].String()+", "+v.Rule, ", "), v.Reason)
	}
}
