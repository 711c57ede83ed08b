package survey

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
)

const shapeHint = "Split the document, or use fewer aliases and levels."

var listKind = regexp.MustCompile(`kind\W*List\b|kind\W+\w+List\b`)

type weight struct{ values, bytes int }

// check refuses YAML that would exhaust the library, which sets no bound on depth or on what aliases expand to.
func (p *Plan) check(file *File) (err error) {
	if file.checked {
		return nil
	}
	if file.cost, err = p.measure(file.Content); err != nil {
		at := p.Start(file)
		if limit := (*manifest.LimitError)(nil); errors.As(err, &limit) {
			at.Line = limit.Line
		}
		return p.Refuse(at, err.Error(), shapeHint)
	}
	file.checked = true
	return nil
}

// CheckInline refuses YAML held in a string, such as a patch, that would exhaust the library.
func (p *Plan) CheckInline(text string, at func() api.Position) error {
	if _, err := p.measure(text); err != nil {
		return p.Refuse(at(), err.Error(), shapeHint)
	}
	return nil
}

// measure parses only the documents that can be larger than they look.
func (p *Plan) measure(content string) (cost, error) {
	text := charset.Decode(content)
	shape, err := manifest.Measure(text, p.Limits)
	if err != nil {
		return cost{}, err
	}
	if shape.Values+shape.Keys > p.Limits.YAMLNodes {
		return cost{}, fmt.Errorf("the file holds more than %d keys and values", p.Limits.YAMLNodes)
	}
	total, before := cost{bytes: len(text), values: shape.Values + shape.Keys}, p.aliases
	for document := range strings.SplitSeq("\n"+text, "\n---") {
		if !strings.Contains(document, "kind") && !strings.Contains(document, "*") && len(document) < MaxKeys {
			continue
		}
		total.resources++
		hasAliases := strings.Contains(document, "&") && strings.Contains(document, "*")
		if !hasAliases && strings.Count(document, ":") <= MaxKeys && !listKind.MatchString(document) {
			continue
		}
		var root yaml.Node
		if yaml.Unmarshal([]byte(document), &root) != nil {
			continue // the library will say what is wrong
		}
		if err := p.expand(&root, 0, false); err != nil {
			return cost{}, err
		}
		total.resources += countItems(&root)
	}
	const bytesPerValue = 64
	total.bytes += p.aliases.bytes - before.bytes + bytesPerValue*(p.aliases.values-before.values)
	return total, nil
}

func (p *Plan) expand(node *yaml.Node, depth int, copied bool) error {
	if copied {
		p.aliases.values++
		p.aliases.bytes += len(node.Value)
	}
	switch {
	case depth > manifest.MaxDepth+1:
		return fmt.Errorf("the YAML nests more than %d levels deep", manifest.MaxDepth)
	case p.aliases.values > p.Limits.YAMLNodes || p.aliases.bytes > p.Limits.OutputBytes:
		return fmt.Errorf("aliases expand the YAML to more than %d values or %d bytes", p.Limits.YAMLNodes, p.Limits.OutputBytes)
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*MaxKeys:
		return fmt.Errorf("a map has more than %d keys", MaxKeys)
	case node.Alias != nil:
		return p.expand(node.Alias, depth+1, true)
	}
	for _, child := range node.Content {
		if err := p.expand(child, depth+1, copied); err != nil {
			return err
		}
	}
	return nil
}

// countItems counts the objects in a List, which may hold Lists. It follows aliases, so expand must come first.
func countItems(node *yaml.Node) (count int) {
	switch {
	case node.Alias != nil:
		return countItems(node.Alias)
	case node.Kind == yaml.MappingNode:
		for i := 1; i < len(node.Content); i += 2 {
			if node.Content[i-1].Value == "items" {
				return countItems(node.Content[i])
			}
		}
		return 0
	case node.Kind == yaml.SequenceNode:
		count = len(node.Content)
	}
	for _, child := range node.Content {
		count += countItems(child)
	}
	return count
}
