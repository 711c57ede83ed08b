package graph

import (
	"maps"
	"slices"
	"strconv"

	builtin "github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/inventory"
)

// chooser is an object that selects Pods.
type chooser struct {
	inventory.Item
	kind
	selection
	selected []int // indexes of targets
}

// target is a Pod or a Pod template.
type target struct {
	inventory.Item
	kind   string // "" for a custom resource
	labels map[string]string
	budget *chooser // the first PodDisruptionBudget found to select it
}

type label struct{ key, value string }

// scope is one namespace, with its targets indexed by label so that the whole search is linear.
type scope struct {
	name       string
	choosers   []*chooser
	targets    []*target
	all        []int
	byLabel    map[label][]int
	labelCount int
	owners     map[inventory.Ref]inventory.Ref // both sides have only a kind and a name
}

func newScope(name string) *scope {
	return &scope{name: name, byLabel: map[label][]int{}, owners: map[inventory.Ref]inventory.Ref{}}
}

func (s *scope) add(item inventory.Item) {
	builtIn := builtin.BuiltIn(item.Object.Fields)
	if k, selects := kinds[builtIn]; selects {
		s.choosers = append(s.choosers, &chooser{Item: item, kind: k, selection: k.read(item)})
	}
	if item.PodLabels() == nil {
		return
	}
	if owner, owned := item.Owner(); owned {
		s.owners[identity(item)] = owner
	}
	t := &target{Item: item, kind: builtIn, labels: item.RunningLabels()}
	for key, value := range t.labels {
		s.byLabel[label{key, value}] = append(s.byLabel[label{key, value}], len(s.targets))
	}
	s.labelCount += len(t.labels)
	s.all, s.targets = append(s.all, len(s.targets)), append(s.targets, t)
}

func identity(item inventory.Item) inventory.Ref {
	return inventory.Ref{Kind: item.Ref.Kind, Name: item.Ref.Name}
}

// workload returns the topmost controller of an object, or the object itself.
func (s *scope) workload(item inventory.Item) inventory.Ref {
	const deepest = 4 // owners may form a loop
	top := identity(item)
	for range deepest {
		if owner, owned := s.owners[top]; owned {
			top = owner
		}
	}
	return top
}

// find returns the indexes of the targets selected, in order, and counts its work.
func (s *scope) find(wanted selection, comparisons *int) (found []int) {
	if wanted.nothing {
		return nil
	}
	perPod := slices.ContainsFunc(wanted.selector, differsByPod)
	for _, index := range s.candidates(wanted.selector, comparisons) {
		if *comparisons += 1 + len(wanted.selector); *comparisons > maxComparisons {
			break
		}
		t := s.targets[index]
		if perPod && t.kind == "StatefulSet" {
			if t.anyOrdinalMatches(wanted.selector, comparisons) {
				found = append(found, index)
			}
		} else if wanted.selector.Matches(t.labels) {
			found = append(found, index)
		}
	}
	return found
}

// candidates narrows the search to the targets that meet the rarest requirement for a value.
func (s *scope) candidates(selector match.Selector, comparisons *int) []int {
	var rarest *match.Requirement
	fewest := len(s.all)
	for i, r := range selector {
		if r.Operator != match.Equals && r.Operator != match.In || differsByPod(r) {
			continue
		}
		count := 0
		for _, value := range r.Values {
			count += len(s.byLabel[label{r.Key, value}])
		}
		if *comparisons += len(r.Values); count < fewest {
			rarest, fewest = &selector[i], count
		}
	}
	if rarest == nil {
		return s.all
	}
	candidates := make([]int, 0, fewest)
	for _, value := range rarest.Values {
		candidates = append(candidates, s.byLabel[label{rarest.Key, value}]...)
	}
	slices.Sort(candidates)
	return candidates
}

// A StatefulSet gives each of its Pods these two labels, so that a Service can select a single one.
const (
	podNameLabel  = "statefulset.kubernetes.io/pod-name"
	podIndexLabel = "apps.kubernetes.io/pod-index"
)

func differsByPod(r match.Requirement) bool { return r.Key == podNameLabel || r.Key == podIndexLabel }

func (t *target) anyOrdinalMatches(selector match.Selector, comparisons *int) bool {
	const most, cost = 1000, 5
	first, _ := t.Object.Get("spec", "ordinals", "start").(int64)
	replicas, _ := t.Object.Get("spec", "replicas").(int64)
	labels := maps.Clone(t.labels)
	*comparisons += cost * len(labels)
	for i := range min(max(replicas, 1), most) {
		*comparisons += cost + len(selector)
		ordinal := strconv.FormatInt(first+i, 10)
		labels[podNameLabel], labels[podIndexLabel] = t.Ref.Name+"-"+ordinal, ordinal
		if selector.Matches(labels) {
			return true
		}
	}
	return false
}
