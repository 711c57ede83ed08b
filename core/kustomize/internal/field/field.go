// Package field walks the fields of objects, and knows which of them hold data or name a ConfigMap or Secret.
package field

import (
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Step is one key or list item on the way to a value.
type Step struct {
	Key    string // "" for an item
	Index  int
	Parent *yaml.Node
}

// Path leads from an object to one of its values.
type Path []Step

// Walk visits the scalars, and the empty maps and lists, below a node. It reuses path, so clone it to keep it.
func Walk(node *yaml.Node, path Path, visit func(Path, *yaml.Node)) {
	if len(node.Content) == 0 {
		visit(path, node)
	}
	for i, child := range node.Content {
		switch {
		case node.Kind != yaml.MappingNode:
			Walk(child, append(path, Step{Index: i, Parent: node}), visit)
		case i%2 == 1:
			Walk(child, append(path, Step{Key: node.Content[i-1].Value, Parent: node}), visit)
		}
	}
}

func (s Step) isItem() bool { return s.Parent.Kind != yaml.MappingNode }

// Keys returns the path without its list items, as Kustomize's configurations write it.
func (p Path) Keys() []string {
	keys := make([]string, 0, len(p))
	for _, step := range p {
		if !step.isItem() {
			keys = append(keys, step.Key)
		}
	}
	return keys
}

// Steps returns the path as keys and indexes.
func (p Path) Steps() []any {
	steps := make([]any, len(p))
	for i, step := range p {
		if steps[i] = step.Key; step.isItem() {
			steps[i] = step.Index
		}
	}
	return steps
}

// String writes spec.containers[app].envFrom[0].configMapRef.name: an item goes by its name, if it has more than that.
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		if !step.isItem() {
			text.WriteString("." + step.Key)
			continue
		}
		label, item := strconv.Itoa(step.Index), step.Parent.Content[step.Index]
		if name := Text(item, "name"); name != "" && len(item.Content) > 2 && Text(item, "kind") == "" {
			label = name
		}
		text.WriteString("[" + label + "]")
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Get returns the node at a path of keys, or nil.
func Get(node *yaml.Node, keys ...string) *yaml.Node {
	if node == nil || len(keys) == 0 {
		return node
	}
	for i := 1; i < len(node.Content) && node.Kind == yaml.MappingNode; i += 2 {
		if node.Content[i-1].Value == keys[0] {
			return Get(node.Content[i], keys[1:]...)
		}
	}
	return nil
}

// Text returns the scalar at a path of keys, or "".
func Text(node *yaml.Node, keys ...string) string {
	if node = Get(node, keys...); node != nil {
		return node.Value
	}
	return ""
}
