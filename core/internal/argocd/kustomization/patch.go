package kustomization

import (
	"path"
	"regexp"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// patch is anything in a kustomization that changes the objects it selects.
type patch struct {
	file    string // absolute, or "" if it is written inline
	field   []any
	targets []func(*manifest.Object) bool
}

func (x *Index) readPatches(k *Kustomization) {
	for _, field := range []string{"patches", "patchesStrategicMerge", "patchesJson6902"} {
		for i, entry := range k.object.List(field) {
			name, inline := k.object.Text(field, i, "path"), k.object.Text(field, i, "patch")
			if text, isText := entry.(string); isText {
				name, inline = text, text
			}
			p := patch{field: []any{field, i}}
			var documents []any
			if name != "" && x.locate(path.Join(k.Folder, name)) != "" {
				p.file = x.locate(path.Join(k.Folder, name))
				if x.patchedBy[p.file] == nil {
					x.patchedBy[p.file] = k
				}
				for _, object := range x.objects(path.Join(k.Folder, name)) {
					documents = append(documents, object.Fields)
				}
			} else if document, err := manifest.Decode(inline, x.workspace.Limits()); err == nil {
				documents = append(documents, document)
			}
			if target := k.object.Map(field, i, "target"); target != nil {
				p.targets, documents = append(p.targets, selects(target)), nil
			}
			for _, document := range documents {
				p.targets = append(p.targets, func(o *manifest.Object) bool {
					return manifest.Get(document, "kind") == o.Kind() && manifest.Get(document, "metadata", "name") == o.Name()
				})
			}
			k.patches = append(k.patches, p)
		}
	}
	x.readReplacements(k)
}

func (x *Index) readReplacements(k *Kustomization) {
	for i, entry := range k.object.List("replacements") {
		replacements := []any{entry}
		if name := k.object.Text("replacements", i, "path"); name != "" {
			for _, object := range x.objects(path.Join(k.Folder, name)) {
				replacements = append(replacements, object.Fields)
			}
		}
		p := patch{field: []any{"replacements", i}}
		for _, replacement := range replacements {
			targets := manifest.List(replacement, "targets")
			for _, target := range targets {
				if selector, isMap := manifest.Get(target, "select").(map[string]any); isMap {
					p.targets = append(p.targets, selects(selector))
				}
			}
		}
		k.patches = append(k.patches, p)
	}
}

// selects reads a patch's target. One that Kustomize would refuse selects nothing.
func selects(target map[string]any) func(*manifest.Object) bool {
	const longest = 300
	var tests []func(*manifest.Object) bool
	for field, read := range map[string]func(*manifest.Object) string{
		"kind": (*manifest.Object).Kind, "name": (*manifest.Object).Name,
		"group": func(o *manifest.Object) string { return path.Dir(o.APIVersion()) },
	} {
		if text, _ := target[field].(string); text != "" {
			pattern, err := regexp.Compile("^(?:" + text[:min(len(text), longest)] + ")$")
			tests = append(tests, func(o *manifest.Object) bool { return err == nil && pattern.MatchString(read(o)) })
		}
	}
	for field, metadata := range map[string]string{"labelSelector": "labels", "annotationSelector": "annotations"} {
		if text, _ := target[field].(string); text != "" {
			selector, fault := match.Parse(text)
			tests = append(tests, func(o *manifest.Object) bool {
				return fault == nil && selector.Matches(match.Labels(o.Get("metadata", metadata)))
			})
		}
	}
	return func(o *manifest.Object) bool {
		return !slices.ContainsFunc(tests, func(passes func(*manifest.Object) bool) bool { return !passes(o) })
	}
}

// Change is a place in a kustomization that alters an object.
type Change struct {
	Folder string // the one to build
	At     api.Position
}

// maxWork bounds the search for changes, which only serves a warning.
const maxWork = 2_000_000

// ChangeTo returns the nearest kustomization that patches an object, or moves it out of a namespace.
func (x *Index) ChangeTo(object *manifest.Object, namespace string) (Change, bool) {
	if x.work > maxWork {
		return Change{}, false
	}
	for _, k := range reach(x.listers[x.locate(object.File())], func(k *Kustomization) []*Kustomization { return k.users }) {
		for _, layer := range reach([]*Kustomization{k}, x.components) {
			for _, p := range layer.patches {
				if x.work += 1 + len(p.targets); x.work > maxWork {
					return Change{}, false
				}
				if slices.ContainsFunc(p.targets, func(selects func(*manifest.Object) bool) bool { return selects(object) }) {
					return Change{k.Folder, layer.object.At(p.field...)}, true
				}
			}
		}
		if moved := k.object.Text("namespace"); moved != "" && moved != namespace {
			return Change{k.Folder, k.object.At("namespace")}, true
		}
	}
	return Change{}, false
}

// components returns those whose patches apply to a kustomization's own resources.
func (x *Index) components(k *Kustomization) []*Kustomization {
	x.work += 1 + len(k.includes)
	return slices.DeleteFunc(slices.Clone(k.includes), func(included *Kustomization) bool { return included.object.Kind() != "Component" })
}
