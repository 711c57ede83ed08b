package generator

import "github.com/genscope/genscope/core/internal/argocd/cluster"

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
