package cluster

import (
	"slices"

	"github.com/genscope/genscope/core/internal/match"
)

// byAge is a set of objects of one kind, oldest first.
type byAge []*Object

func older(a, b *Object) int { return a.serial - b.serial }

func (list byAge) with(o *Object) byAge {
	at, _ := slices.BinarySearchFunc(list, o, older)
	return slices.Insert(list, at, o)
}

func (list byAge) without(o *Object) byAge {
	switch at, found := slices.BinarySearchFunc(list, o, older); {
	case !found:
		return list
	case at < len(list)/2: // a rollout removes the oldest, so move the shorter side
		copy(list[1:], list[:at])
		return list[1:]
	default:
		return slices.Delete(list, at, at+1)
	}
}

// shelf holds the objects of one kind, indexed so that a controller need look only at those that may concern it.
type shelf struct {
	all, unowned byAge
	named        map[string]*Object
	labelled     map[match.Label]byAge
}

func newShelf() *shelf { return &shelf{named: map[string]*Object{}, labelled: map[match.Label]byAge{}} }

func (s *shelf) add(o *Object) {
	s.all, s.unowned, s.named[o.Name] = s.all.with(o), s.unowned.with(o), o
}

func (s *shelf) remove(o *Object) {
	s.setOwner(o, nil)
	for key, value := range o.Labels {
		s.labelled[match.Label{Key: key, Value: value}] = s.labelled[match.Label{Key: key, Value: value}].without(o)
	}
	s.all, s.unowned = s.all.without(o), s.unowned.without(o)
	delete(s.named, o.Name)
}

func (s *shelf) setLabels(o *Object, labels map[string]string) {
	for key, value := range o.Labels {
		s.labelled[match.Label{Key: key, Value: value}] = s.labelled[match.Label{Key: key, Value: value}].without(o)
	}
	for key, value := range labels {
		s.labelled[match.Label{Key: key, Value: value}] = s.labelled[match.Label{Key: key, Value: value}].with(o)
	}
	o.Labels = labels
}

func (s *shelf) setOwner(o, owner *Object) {
	siblings := func() *byAge {
		if o.Owner == nil {
			return &s.unowned
		}
		return &o.Owner.dependents
	}
	*siblings() = siblings().without(o)
	o.Owner = owner
	*siblings() = siblings().with(o)
}

// narrowed returns among, or a shorter list that has each object of it that the selector matches.
func (s *shelf) narrowed(among byAge, by selector) byAge {
	for _, label := range by.required {
		if labelled := s.labelled[label]; len(labelled) < len(among) {
			among = labelled
		}
	}
	return among
}
