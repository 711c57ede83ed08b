package library

import (
	"bytes"
	"fmt"
	"slices"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// weight is the size of what has been built, which patches and replacements can make far larger than what was read.
type weight struct{ values, bytes, depth, loaded int }

func (w *weight) add(node *yaml.Node, depth int) {
	w.values++
	w.bytes += len(node.Value)
	if w.depth = max(w.depth, depth); depth > manifest.MaxDepth+1 {
		return
	}
	for _, child := range node.Content {
		w.add(child, depth+1)
	}
}

func (b *Build) weigh(objects []*resource.Resource, total *weight) error {
	limits := b.Plan.Limits
	for _, object := range objects {
		if node := object.YNode(); node != nil {
			total.add(node, 0)
		}
		switch {
		case total.bytes > limits.OutputBytes:
			return b.tooLarge(fmt.Sprintf("the built objects hold more than %d bytes", limits.OutputBytes))
		case total.values > limits.YAMLNodes:
			return b.tooLarge(fmt.Sprintf("the built objects hold more than %d values", limits.YAMLNodes))
		case total.depth > manifest.MaxDepth+1:
			return b.tooLarge(fmt.Sprintf("a built object nests more than %d levels deep", manifest.MaxDepth))
		}
	}
	return nil
}

func (b *Build) tooLarge(message string) error {
	at := b.Plan.Start(b.Plan.Root.File)
	if b.last != nil {
		at = b.last.At()
	}
	return b.Plan.Refuse(at, message, "Build a smaller overlay, or copy less into each object.")
}

// charge counts a file that a step loads: one file can be listed many times.
func (s *Step) charge(name string, content []byte) error {
	b := s.build
	if b.generated.loaded += len(content); b.generated.loaded > b.Plan.Limits.OutputBytes {
		return b.tooLarge(fmt.Sprintf("generators and patches load more than %d bytes", b.Plan.Limits.OutputBytes))
	}
	if slices.Contains(s.Args.EnvSources, name) {
		return s.countKeys(bytes.Count(content, []byte("\n")))
	}
	return nil
}

func (s *Step) countKeys(more int) error {
	if s.keys += more; s.keys > survey.MaxKeys {
		return s.build.tooLarge(fmt.Sprintf("the generator has more than %d keys and lines", survey.MaxKeys))
	}
	return nil
}
