package lab

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// reader takes values from YAML nodes, so that 1.10 and yes stay as the teacher wrote them, and notes each fault.
type reader struct {
	file   string
	faults []api.Diagnostic
}

// field is an entry of a map. Its zero value is an absent one.
type field struct {
	key, value *yaml.Node
}

func (f field) exists() bool { return f.value != nil }

func (r *reader) at(node *yaml.Node) api.Position {
	return api.Position{File: r.file, Line: node.Line, Column: node.Column}
}

func (r *reader) fault(node *yaml.Node, hint, format string, arguments ...any) {
	r.faults = append(r.faults, api.Diagnostic{
		Severity: api.Error, Code: CodeInvalidLesson, Message: fmt.Sprintf(format, arguments...), Hint: hint, Position: r.at(node),
	})
}

func (r *reader) is(node *yaml.Node, kind yaml.Kind, what string) bool {
	switch shapes := map[yaml.Kind]string{yaml.ScalarNode: "text", yaml.SequenceNode: "a list", yaml.MappingNode: "a map"}; {
	case node.Kind == kind:
		return true
	case node.Kind == yaml.AliasNode:
		r.fault(node, "Put what several steps share in the lesson's own pods and files.", "a lesson cannot have aliases")
	case kind == yaml.ScalarNode:
		r.fault(node, "Put it in quotes, or write it on the lines after a |.", "%s must be text, and is %s", what, shapes[node.Kind])
	default:
		r.fault(node, "docs/lessons.md shows each field.", "%s must be %s, and is %s", what, shapes[kind], shapes[node.Kind])
	}
	return false
}

// entries returns those of a map, in order.
func (r *reader) entries(node *yaml.Node, what string) (entries []field) {
	if node == nil || !r.is(node, yaml.MappingNode, what) {
		return nil
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		if seen[pair[0].Value] {
			r.fault(pair[0], "Keep one of the two.", "%s has %q twice", what, pair[0].Value)
		} else if r.is(pair[0], yaml.ScalarNode, "a key") {
			seen[pair[0].Value], entries = true, append(entries, field{pair[0], pair[1]})
		}
	}
	return entries
}

// fields returns those of a map that must have the required ones and may have the optional ones.
func (r *reader) fields(node *yaml.Node, what string, required, optional []string) map[string]field {
	fields, known := map[string]field{}, slices.Concat(required, optional)
	for _, entry := range r.entries(node, what) {
		name := entry.key.Value
		if slices.Contains(known, name) {
			fields[name] = entry
			continue
		}
		hint := "It can have " + strings.Join(known, ", ") + "."
		if nearest, found := spelling.Nearest(name, known); found {
			hint = fmt.Sprintf("Did you mean %q?", nearest)
		}
		r.fault(entry.key, hint, "%s has no field %q", what, name)
	}
	for _, name := range required {
		if !fields[name].exists() && node.Kind == yaml.MappingNode {
			r.fault(node, "docs/lessons.md shows each field.", "%s needs the field %q", what, name)
		}
	}
	return fields
}

func (r *reader) text(f field) string {
	if !f.exists() || !r.is(f.value, yaml.ScalarNode, f.key.Value) {
		return ""
	}
	// Unquoted, the selector !env is a tag on an empty value.
	if tag := f.value.Tag; strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!") {
		r.fault(f.value, "Put it in quotes.", "YAML takes %s for a tag", tag)
	}
	return strings.TrimRight(f.value.Value, "\n")
}

// items returns those of a list, or anything else as a list of one.
func (r *reader) items(f field) (items []field) {
	switch {
	case !f.exists():
		return nil
	case f.value.Kind != yaml.SequenceNode:
		return []field{f}
	case len(f.value.Content) == 0:
		r.fault(f.value, fmt.Sprintf("For an empty result, write %s.", nothing), "%s is an empty list", f.key.Value)
	}
	for _, item := range f.value.Content {
		items = append(items, field{f.key, item})
	}
	return items
}

func (r *reader) texts(f field) (texts []string) {
	for _, item := range r.items(f) {
		texts = append(texts, r.text(item))
	}
	return texts
}
