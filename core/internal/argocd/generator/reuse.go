package generator

import (
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/repository"
)

// reading is what an evaluation has read from one repository.
type reading struct {
	checkout *repository.Repository
	files    map[string]string
}

func (c *call) checkout(url string) *reading {
	if c.readings[url] == nil {
		c.readings[url] = &reading{c.world.Repositories.Find(url), map[string]string{}}
	}
	return c.readings[url]
}

// Holds says whether the generators would give the same in a later world, provided that it has the same fleet.
func (e *Evaluation) Holds(later *World) bool {
	if e.Failed() || e.world.FileSyntax != later.FileSyntax || len(e.readings) > 0 && e.lacksProject(later) {
		return false
	}
	for n := range Walk(e.Generators) {
		if n.kind.asksService {
			return false
		}
	}
	for url, read := range e.readings {
		checkout := later.Repositories.Find(url)
		if checkout == nil || !checkout.ListsAs(read.checkout) {
			return false
		}
		for file, content := range read.files {
			if now, err := checkout.Read(file); err != nil || now != content {
				return false
			}
		}
	}
	return true
}

// Used adds up the shares of each limit that the request has spent. While it is below 1, none has been reached.
func (w *World) Used() float64 {
	spent, limit := w.budget.spent, w.budget.limit
	return w.session.Used() + float64(spent.rows)/float64(limit.rows) + float64(spent.values)/float64(limit.values) + float64(spent.work)/float64(limit.work)
}

// memory is what a workspace keeps of generators' work between requests.
type memory struct {
	clusters recent[clusterKey, map[string]any]
	files    recent[string, parsedFile] // by content
}

type clusterKey struct {
	cluster    *cluster.Cluster
	goTemplate bool
}

func (m *memory) turn() {
	m.clusters.turn()
	m.files.turn()
}

// recent is a cache that forgets whatever one whole request did not use.
type recent[K comparable, V any] struct{ current, previous map[K]V }

func (r *recent[K, V]) turn() {
	r.previous, r.current = r.current, make(map[K]V, len(r.current))
}

func (r *recent[K, V]) get(key K, compute func() V) V {
	value, known := r.current[key]
	if known {
		return value
	}
	if value, known = r.previous[key]; !known {
		value = compute()
	}
	r.current[key] = value
	return value
}
