package trace

import (
	"slices"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// sources holds the objects that the library has read from files and that no step has met yet.
type sources struct {
	indexed   int
	unclaimed map[identity][]claimed
	parsed    map[*survey.File][]*resource.Resource
}

type identity struct{ kind, name, namespace string }

type claimed struct {
	object *manifest.Object
	file   *survey.File
}

func identityOf(r *resource.Resource) identity {
	return identity{r.GetKind(), r.GetName(), r.GetNamespace()}
}

// claim finds where a resource is written. Of two alike it is the one read last, since a layer sees only what was read
// after the build entered it.
func (s *sources) claim(b *library.Build, r *resource.Resource) claimed {
	if s.unclaimed == nil {
		s.unclaimed, s.parsed = map[identity][]claimed{}, map[*survey.File][]*resource.Resource{}
	}
	for _, file := range b.Sources[s.indexed:] {
		for _, object := range b.Plan.Manifest(file).Objects {
			id := identity{object.Kind(), object.Name(), object.Namespace()}
			s.unclaimed[id] = append(s.unclaimed[id], claimed{object, file})
		}
	}
	s.indexed = len(b.Sources)
	id := identityOf(r)
	alike := s.unclaimed[id]
	if len(alike) == 0 {
		return claimed{}
	}
	s.unclaimed[id] = alike[:len(alike)-1]
	return alike[len(alike)-1]
}

// unseen returns the object that a generator has just merged into, when no step had met it: it was as its file has it.
func (s *sources) unseen(b *library.Build, merged *resource.Resource) *Object {
	found := s.claim(b, merged)
	o := &Object{Source: found.object, Names: []string{merged.GetName()}}
	if found.file == nil {
		return o
	}
	if s.parsed[found.file] == nil {
		s.parsed[found.file], _ = resource.NewFactory(nil).SliceFromBytes([]byte(found.file.Content)) // the library read it
	}
	written := s.parsed[found.file]
	if at := slices.IndexFunc(written, func(r *resource.Resource) bool { return identityOf(r) == identityOf(merged) }); at >= 0 {
		o.History = []Event{{State: stateOf(written[at])}}
	}
	return o
}
