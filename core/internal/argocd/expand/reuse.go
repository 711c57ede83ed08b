package expand

import (
	"slices"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/manifest"
)

// A kept workspace must refuse exactly what a fresh one does, but a reused set spends nothing. So sets are reused only
// in requests that stay far below every limit, where the two cannot differ.
const mostUsedForReuse = 0.5

// leftovers is what a request may take over from the one before, so that an edit to one ApplicationSet of fifty costs
// the work of one.
type leftovers struct {
	fleet *cluster.Fleet
	sets  map[*manifest.Object]*Set
}

func (x *Expansion) leftovers() leftovers {
	if x == nil || x.Exhausted || x.used > mostUsedForReuse {
		return leftovers{}
	}
	left := leftovers{x.Fleet, make(map[*manifest.Object]*Set, len(x.Sets))}
	for _, s := range x.Sets {
		left.sets[s.Object] = s
	}
	return left
}

// adopt returns the earlier fleet if it is the same, since rows point into it. If not, nothing can be reused.
func (l *leftovers) adopt(fleet *cluster.Fleet) *cluster.Fleet {
	same := func(a, b *cluster.Cluster) bool {
		return a == b || a.Object == b.Object && a.Ignored == b.Ignored && a.Equal(b)
	}
	if earlier := l.fleet; earlier != nil && earlier.Namespace == fleet.Namespace && earlier.Given() == fleet.Given() &&
		earlier.LocalIsDisabled == fleet.LocalIsDisabled &&
		slices.EqualFunc(earlier.All(), fleet.All(), same) && slices.EqualFunc(earlier.Ignored, fleet.Ignored, same) {
		return earlier
	}
	*l = leftovers{}
	return fleet
}

// take returns the earlier set for an object if it still holds, or nil.
func (l *leftovers) take(object *manifest.Object, world *generator.World) *Set {
	s := l.sets[object]
	if delete(l.sets, object); s == nil || !s.evaluation.Holds(world) {
		return nil
	}
	s.Steps = nil
	for _, a := range s.Applications {
		a.Step, a.Paths, a.Destination = 0, nil, nil
	}
	return s
}
