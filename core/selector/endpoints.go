package selector

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/network"
	"github.com/genscope/genscope/internal/spelling"
)

// listEndpoints lists the Pods, then the addresses that the policies tell apart, and any that were asked about. A Pod
// that is like the rest of its workload is left out, unless it was asked about by name.
func (r *reacher) listEndpoints(all []*inventory.Pods, asked ...string) {
	type likeness struct {
		inventory.Workload
		labels string
	}
	seen := map[likeness]bool{}
	byOrdinal := slices.ContainsFunc(r.policies, func(p *network.Policy) bool { return p.Asks(inventory.DiffersByPod) })
	slices.SortStableFunc(all, func(a, b *inventory.Pods) int {
		follows := map[bool]int{false: 1}
		return cmp.Or(strings.Compare(a.Namespace(), b.Namespace()), follows[a.Leads]-follows[b.Leads])
	})
	for _, pods := range all {
		e, like := podsEndpoint(pods), likeness{pods.Workload, match.FormatLabels(pods.GivenLabels())}
		isAsked := slices.ContainsFunc(asked, func(name string) bool { return !strings.HasSuffix(name, "*") && e.isNamed(name) })
		if pods.IsSpent() || seen[like] && (pods.Leads || !isAsked) {
			continue
		}
		if seen[like] = true; byOrdinal && pods.Kind == "StatefulSet" && len(r.Endpoints) < mostOrdinals {
			r.addOrdinals(pods)
			continue
		}
		r.Endpoints, r.endpoints = append(r.Endpoints, e), append(r.endpoints, networkEndpoint(pods))
	}
	r.shortenNames()
	ranges := network.OutsideRanges(r.policies)
	for _, name := range asked {
		if addresses, isAddress := network.ParseAddresses(name); isAddress && !slices.Contains(ranges, addresses) {
			ranges = append(ranges, addresses)
		}
	}
	for _, addresses := range ranges {
		e := Endpoint{ID: addresses.String(), Name: addresses.String()}
		switch {
		case addresses == network.Anywhere:
			e.Name = "outside"
		case addresses.IsSingleIP():
			e.Name = addresses.Addr().String()
		}
		r.Endpoints, r.endpoints = append(r.Endpoints, e), append(r.endpoints, network.Outside(addresses))
	}
}

const mostOrdinals = 100_000

// addOrdinals lists a StatefulSet's Pods one by one, for policies that tell them apart.
func (r *reacher) addOrdinals(set *inventory.Pods) {
	for name, labels := range set.Ordinals() {
		pod := *set
		pod.Ref.Kind, pod.Ref.Name, pod.Running, pod.Workload.Kind = "Pod", name, maps.Clone(labels), "Pod"
		r.Endpoints, r.endpoints = append(r.Endpoints, podsEndpoint(&pod)), append(r.endpoints, networkEndpoint(&pod))
	}
}

func podsEndpoint(pods *inventory.Pods) Endpoint {
	described := podsOf(pods)
	return Endpoint{ID: pods.Namespace() + "/" + pods.Ref.Kind + "/" + pods.Ref.Name, Namespace: pods.Namespace(), Pods: &described}
}

func networkEndpoint(pods *inventory.Pods) *network.Endpoint {
	e := network.ReadPods(pods.Namespace(), pods.Running, pods.Object.Map(pods.PodSpec()...))
	if e.Single = pods.Workload.Kind == "Pod"; pods.Kind == "Pod" {
		if address, isKnown := network.ParseAddresses(pods.Object.Text("status", "podIP")); isKnown {
			e.Addresses = append(e.Addresses, address)
		}
	}
	return e
}

// shortenNames leaves out the namespace when there is only one, and the kind when the name is enough.
func (r *reacher) shortenNames() {
	counts := map[string]int{}
	for _, e := range r.Endpoints {
		counts[e.Namespace+"/"+e.Pods.Name]++
	}
	for i, e := range r.Endpoints {
		name := e.Namespace + "/" + e.Pods.Name
		if counts[name] > 1 || e.Pods.Name == "outside" {
			name = e.ID
		}
		if r.Endpoints[0].Namespace == r.Endpoints[len(r.Endpoints)-1].Namespace {
			name = strings.TrimPrefix(name, e.Namespace+"/")
		}
		r.Endpoints[i].Name = name
	}
}

func (e Endpoint) isNamed(text string) bool {
	parts := strings.Split(text, "/")
	if name := parts[len(parts)-1]; e.Pods == nil || name != "*" && name != e.Pods.Name {
		return text != "" && text == e.Name
	}
	isKind := func(word string) bool {
		return strings.EqualFold(word, e.Pods.Kind) || word == "deploy" && e.Pods.Kind == "Deployment"
	}
	return len(parts) == 1 || len(parts) == 2 && (parts[0] == e.Namespace || isKind(parts[0])) ||
		len(parts) == 3 && parts[0] == e.Namespace && isKind(parts[1])
}

// choose returns the indexes of the endpoints that From or To names.
func (r *reacher) choose(text string) (chosen []int, refusal []api.Diagnostic) {
	wanted := func(i int) bool { return text == "" || r.Endpoints[i].isNamed(text) }
	if addresses, isAddress := network.ParseAddresses(text); isAddress {
		wanted = func(i int) bool { return slices.Contains(r.endpoints[i].Addresses, addresses) }
	} else if strings.ContainsAny(text, "=!(<>") {
		selector, err := match.Parse(text)
		if err != nil {
			return nil, []api.Diagnostic{badEndpoint(err.Message, err.Hint)}
		}
		wanted = func(i int) bool { return r.Endpoints[i].Pods != nil && selector.Matches(r.endpoints[i].Labels) }
	}
	var names, bare []string
	for i, e := range r.Endpoints {
		if names, bare = append(names, e.Name), append(bare, path.Base(e.ID)); wanted(i) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) > 0 {
		return chosen, nil
	}
	hint := "A policy sees Pods, and not Services. The endpoints are " + spelling.List(names) + "."
	if meant, found := spelling.Nearest(text, append(bare, names...)); found {
		hint = fmt.Sprintf("Did you mean %s?", meant)
	}
	return nil, []api.Diagnostic{badEndpoint(fmt.Sprintf("no workload or Pod in the input is %.200q", text), hint)}
}

func badEndpoint(message, hint string) api.Diagnostic {
	return api.Diagnostic{Severity: api.Error, Code: CodeBadEndpoint, Message: message, Hint: hint}
}
