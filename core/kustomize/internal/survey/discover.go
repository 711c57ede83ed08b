package survey

import (
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/genscope/genscope/core/api"
)

// Discover returns the kustomizations at and below a folder, sorted, without following what they list. It stops after
// so many files and folders, and then returns false.
func (p *Plan) Discover(dir string, limit int) (found []*Layer, whole bool) {
	for queue := []string{dir}; len(queue) > 0 && limit >= 0; queue = queue[1:] {
		entries, _ := p.tree.List(queue[0]) // a folder that cannot be read holds nothing to build
		limit -= len(entries)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name)
			switch {
			case entry.IsFolder && !api.IsNeverCommitted(entry.Name) && entry.Name != api.LabCopies:
				queue = append(queue, name)
			case !entry.IsFolder && slices.Contains(konfig.RecognizedKustomizationFileNames(), entry.Name):
				found = append(found, p.peek(queue[0], name))
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *Layer) int { return strings.Compare(a.Dir, b.Dir) })
	return slices.CompactFunc(found, func(a, b *Layer) bool { return a.Dir == b.Dir }), limit >= 0
}

// peek reads a kustomization that need not be a part of the build, so nothing in it can stop the build.
func (p *Plan) peek(dir, name string) *Layer {
	if layer := p.layers[dir]; layer != nil {
		return layer
	}
	layer := &Layer{Dir: dir, File: &File{Path: name}}
	if layer.File.Content, layer.Err = p.tree.Read(name); layer.Err == nil {
		_, layer.Err = p.measure(layer.File.Content)
	}
	if layer.Err == nil {
		layer.Err = layer.Spec.Unmarshal([]byte(layer.File.Content))
	}
	return layer
}

// Listed returns the local folders and files that a kustomization lists.
func (p *Plan) Listed(layer *Layer) (paths []string) {
	for _, list := range Lists {
		for _, entry := range *list.Entries(&layer.Spec) {
			if found, err := p.Find(layer.Dir, entry); err == nil {
				paths = append(paths, found.Name)
			}
		}
	}
	return paths
}

// Includes reports whether a layer is, or is built on, another.
func (l *Layer) Includes(other *Layer) bool {
	seen := map[*Layer]bool{}
	for queue := []*Layer{l}; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, queue[0].Children...)
		}
	}
	return seen[other]
}

// Applies reports whether a layer lists a component, itself or through other components.
func (l *Layer) Applies(component *Layer) bool {
	return slices.ContainsFunc(l.Children, func(child *Layer) bool { return child.IsComponent() && child.Includes(component) })
}
