// Package mask keeps the values of Secrets out of built objects and out of the library's error texts.
package mask

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/library"
)

// Mask stands for a value of any length. It is not base64, so a masked Secret cannot be applied by mistake.
const Mask = "••••••"

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// A shorter value is found by chance in too many other texts.
const minSearchedLength = 4

// Objects masks the Secrets of a build in place.
func Objects(b *library.Build) {
	copies := Copies(b)
	for _, object := range b.Objects.Resources() {
		for _, node := range secretNodes(object) {
			*node = yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: Mask}
		}
		if b.CopiesSecrets {
			eachValue(object.YNode(), func(node *yaml.Node) {
				if masked := copies(node.Value); masked != node.Value {
					node.Value, node.Tag = masked, yaml.NodeTagString
				}
			})
		}
	}
}

// Copies returns a function that masks what replacements and vars may have copied out of a build's Secrets.
func Copies(b *library.Build) func(string) string {
	var values []string
	if b.CopiesSecrets {
		for _, object := range b.Objects.Resources() {
			for _, node := range secretNodes(object) {
				values = append(values, node.Value)
			}
		}
	}
	return replacer(values).Replace
}

func replacer(values []string) *strings.Replacer {
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= minSearchedLength {
			pairs = append(pairs, value, Mask)
		}
	}
	return strings.NewReplacer(pairs...)
}

func secretNodes(object *resource.Resource) (nodes []*yaml.Node) {
	if object.GetKind() != "Secret" {
		return nil
	}
	for _, path := range [][]string{{"data"}, {"stringData"}, {"binaryData"}, {"metadata", "annotations", lastApplied}} {
		if field, err := object.Pipe(yaml.Lookup(path...)); err == nil && !yaml.IsMissingOrNull(field) {
			eachValue(field.YNode(), func(node *yaml.Node) { nodes = append(nodes, node) })
		}
	}
	return nodes
}

func eachValue(node *yaml.Node, visit func(*yaml.Node)) {
	if node.Kind == yaml.ScalarNode {
		visit(node)
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			eachValue(child, visit)
		}
	}
}
