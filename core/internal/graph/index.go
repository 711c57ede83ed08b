package graph

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/scheduling"
)

// scope is the namespaces that a selector looks in.
type scope struct {
	names []string
	also  func(namespace string) bool // may be nil
}

var everywhere = scope{also: func(string) bool { return true }}

func only(namespace string) scope { return scope{names: []string{namespace}} }

func (s scope) has(namespace string) bool {
	return slices.Contains(s.names, namespace) || s.also != nil && s.also(namespace)
}

// index holds what can be selected, by target and namespace.
type index struct {
	items      []inventory.Item
	custom     []inventory.Item // the custom resources that have no Pod template
	pods       []*inventory.Pods
	podsOf     map[int]*Subject // by the item's index
	namespaces match.Namespaces
	pools      map[Target]map[string]*pool
	homes      []string // every namespace that holds anything, in order, and "" for what has none
}

// pool is the subjects of one target in one namespace, indexed by label so that the whole search is linear.
type pool struct {
	subjects []*Subject
	byLabel  map[label][]*Subject
}

type label struct{ key, value string }

func newIndex(items []inventory.Item) *index {
	x := &index{
		items: items, pods: inventory.PodsOf(items), namespaces: inventory.Namespaces(items),
		podsOf: map[int]*Subject{}, pools: map[Target]map[string]*pool{},
	}
	for _, pods := range x.pods {
		x.podsOf[pods.Ref.Index] = &Subject{Item: pods.Item, Labels: pods.Running, Pods: pods}
	}
	homes := map[string]bool{}
	for _, item := range items {
		if homes[item.Namespace()] = true; item.Kind == "" && x.podsOf[item.Ref.Index] == nil {
			x.custom = append(x.custom, item)
		}
	}
	x.homes = slices.Sorted(maps.Keys(homes))
	return x
}

// poolsOf indexes a target when a selector first asks for it.
func (x *index) poolsOf(target Target) map[string]*pool {
	if x.pools[target] == nil {
		x.pools[target] = map[string]*pool{}
		for _, item := range x.items {
			for _, subject := range x.subjects(item, target) {
				x.add(target, subject)
			}
		}
	}
	return x.pools[target]
}

func (x *index) subjects(item inventory.Item, target Target) (subjects []*Subject) {
	pods := x.podsOf[item.Ref.Index]
	if item.Kind != "Pod" && (target == Objects || Target(kindOf(item)+"s") == target) {
		subject := &Subject{Item: item, Labels: item.Labels(inventory.OwnLabels())}
		switch item.Kind {
		case "Namespace":
			subject.Labels[match.NamespaceNameLabel] = item.Ref.Name
		case "Node":
			subject.Labels = scheduling.ReadNode(item.Object.Fields).Labels
		}
		subjects = append(subjects, subject)
	}
	if pods != nil && (target == Pods || target == Objects) {
		subjects = append(subjects, pods)
	}
	return subjects
}

func (x *index) add(target Target, subject *Subject) {
	p := x.pools[target][subject.Namespace()]
	if p == nil {
		p = &pool{byLabel: map[label][]*Subject{}}
		x.pools[target][subject.Namespace()] = p
	}
	p.subjects = append(p.subjects, subject)
	for key, value := range subject.Labels {
		p.byLabel[label{key, value}] = append(p.byLabel[label{key, value}], subject)
	}
}

// within returns the pools of a target that a scope covers, and counts its work.
func (x *index) within(target Target, s scope, work *int) (found []*pool) {
	pools, names := x.poolsOf(target), s.names
	if s.also != nil || len(names) > 1 {
		names = x.homes
	}
	*work += len(names)
	for _, name := range names {
		if pools[name] != nil && s.has(name) {
			found = append(found, pools[name])
		}
	}
	return found
}

// find returns what a link selects in a scope, and whether there was nothing to choose from. It counts its work.
func (x *index) find(link *Link, s scope, work *int) (found []*Subject, none bool) {
	if link.nothing {
		return nil, false
	}
	pools := x.within(link.Target, s, work)
	perPod := slices.ContainsFunc(link.Selector, inventory.DiffersByPod)
	for _, p := range pools {
		for _, subject := range p.candidates(link.Selector, work) {
			if *work += 1 + len(link.Selector); *work > maxComparisons {
				return found, false
			}
			matched := link.Selector.Matches(subject.Labels)
			if perPod && subject.Pods != nil && subject.Kind == "StatefulSet" {
				matched = subject.anyOrdinalMatches(link.Selector, work)
			}
			if matched && (link.accepts == nil || link.accepts(subject)) {
				found = append(found, subject)
			}
		}
	}
	return found, len(pools) == 0
}

// candidates narrows the search to the subjects that meet the rarest requirement for a value.
func (p *pool) candidates(selector match.Selector, work *int) []*Subject {
	var rarest *match.Requirement
	fewest := len(p.subjects)
	for i, r := range selector {
		if !wantsValue(&r) || inventory.DiffersByPod(r) {
			continue
		}
		count := 0
		for _, value := range r.Values {
			count += len(p.byLabel[label{r.Key, value}])
		}
		if *work += len(r.Values); count < fewest {
			rarest, fewest = &selector[i], count
		}
	}
	if rarest == nil {
		return p.subjects
	}
	candidates := make([]*Subject, 0, fewest)
	for _, value := range rarest.Values {
		candidates = append(candidates, p.byLabel[label{rarest.Key, value}]...)
	}
	slices.SortStableFunc(candidates, func(a, b *Subject) int { return a.Ref.Index - b.Ref.Index })
	return candidates
}

func wantsValue(r *match.Requirement) bool {
	return r.Operator == match.Equals || r.Operator == match.In
}

func (s *Subject) anyOrdinalMatches(selector match.Selector, work *int) bool {
	const cost = 5
	*work += cost * len(s.Labels)
	for _, labels := range s.Pods.Ordinals() {
		if *work += cost + len(selector); selector.Matches(labels) {
			return true
		}
	}
	return false
}
