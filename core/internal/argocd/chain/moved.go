package chain

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// place names a root alike on both sides: by its path from the reader's folder, in the later version.
func (in *Instance) place(root *Root) string {
	if root == nil || root.Name == "" {
		return ""
	}
	return cmp.Or(root.movedTo, in.reader.FromDir(root.Name))
}

// move is a root of only the earlier version, and one of only the later that makes some of the same.
type move struct {
	from, to                      *Root
	shared, equal, sameLastLevels int
}

// FindMoves gives each root that has only moved its place in the later version. Competing roots are told apart by their
// places, so a renamed overlay would otherwise be one Argo CD deleted and another created.
func (in *Instance) FindMoves(later *Instance) {
	arrived := map[identity][]*manifest.Object{}
	moves, rootOf := []*move{}, map[*manifest.Object]*Root{}
	for _, root := range later.rootsNotIn(in) {
		for _, o := range root.Objects {
			arrived[later.identity(o)], rootOf[o] = append(arrived[later.identity(o)], o), root
		}
	}
	for _, from := range in.rootsNotIn(later) {
		byTarget := map[*Root]*move{}
		for _, o := range slices.DeleteFunc(slices.Clone(from.Objects), func(o *manifest.Object) bool { return !deploys(o) }) {
			for _, twin := range arrived[in.identity(o)] {
				to := rootOf[twin]
				if byTarget[to] == nil {
					byTarget[to] = &move{from: from, to: to, sameLastLevels: sameLastLevels(in.place(from), later.place(to))}
					moves = append(moves, byTarget[to])
				}
				if byTarget[to].shared++; reflect.DeepEqual(o.Fields, twin.Fields) {
					byTarget[to].equal++
				}
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b *move) int {
		return cmp.Or(b.shared-a.shared, b.sameLastLevels-a.sameLastLevels, b.equal-a.equal)
	})
	isTaken := map[*Root]bool{}
	for _, m := range moves {
		if m.from.movedTo == "" && !isTaken[m.to] {
			m.from.movedTo, isTaken[m.to] = later.place(m.to), true
		}
	}
}

func (in *Instance) rootsNotIn(other *Instance) []*Root {
	places := map[string]bool{}
	for _, root := range other.Roots {
		places[other.place(root)] = true
	}
	return slices.DeleteFunc(slices.Clone(in.Roots), func(root *Root) bool { return root.isNamed || places[in.place(root)] })
}

func sameLastLevels(a, b string) (count int) {
	left, right := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(left), len(right)) && left[len(left)-1-count] == right[len(right)-1-count] {
		count++
	}
	return count
}
