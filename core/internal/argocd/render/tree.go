package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/schema"
)

// node is a value with templates somewhere in it: a text, a list or a map.
type node struct {
	site    *site
	tried   bool           // the text is one of a generator's values, which may be meant for that generator's parameters
	items   []any          // of a list, with those that hold no template in place
	fixed   map[string]any // of a map, the entries that hold no template
	entries []entry        // the other items or entries, in Argo CD's order
}

type entry struct {
	index   int
	key     string
	keySite *site // if the key is a template
	value   any   // if node is nil
	node    *node
	field   *schema.Field // in a struct
}

// tree is a compiled value.
type tree struct {
	root    *node // nil if nothing is to render
	value   any
	mutates bool
	bytes   int // roughly, of its YAML without the rendered texts
	steps   int // of one copy
}

type compiler struct {
	tree
	renderer *Renderer
	source   func(path []any) []any // where a place in the value is written
	path     []any
}

func (r *Renderer) compile(t *schema.Type, value any, source func([]any) []any) tree {
	c := compiler{renderer: r, source: source}
	c.value, c.root = c.compile(t, value)
	return c.tree
}

func (c *compiler) site(text string, isKey bool) *site {
	if !isTemplate(text) {
		c.bytes += len(text)
		return nil
	}
	s := c.renderer.site(text, c.source(c.path), isKey)
	c.mutates = c.mutates || s.mutates()
	return s
}

// compile returns either the value as every rendering leaves it, or a node.
func (c *compiler) compile(t *schema.Type, value any) (any, *node) {
	c.bytes += 4 + 2*len(c.path)
	switch value := value.(type) {
	case string:
		if s := c.site(value, false); s != nil {
			return nil, &node{site: s}
		}
	case int64:
		if t.Kind == schema.Any && (value > 1<<53 || value < -1<<53) {
			return float64(value), nil // free-form JSON passes through float64
		}
	case []any:
		return c.compileList(t, value)
	case map[string]any:
		return c.compileMap(t, value)
	}
	return value, nil
}

func (c *compiler) child(t *schema.Type, step, value any) (any, *node) {
	c.path = append(c.path, step)
	defer func() { c.path = c.path[:len(c.path)-1] }()
	return c.compile(t, value)
}

func (c *compiler) compileList(t *schema.Type, items []any) (any, *node) {
	list := &node{items: slices.Clone(items)}
	for i, item := range items {
		var inner *node
		if itemType := t.At(i); itemType != nil {
			list.items[i], inner = c.child(itemType, i, item)
		}
		if inner != nil {
			list.entries = append(list.entries, entry{index: i, node: inner})
		}
	}
	if list.entries == nil {
		return list.items, nil
	}
	c.steps += 4 + 2*len(items)
	return nil, list
}

func (c *compiler) compileMap(t *schema.Type, fields map[string]any) (any, *node) {
	compiled, keys := &node{fixed: map[string]any{}}, t.FieldNames()
	if t.Kind != schema.Struct {
		keys = slices.Sorted(maps.Keys(fields))
	}
	holdsValues := t.Kind == schema.Map && len(c.path) > 0 && c.path[len(c.path)-1] == "values"
	for _, key := range keys {
		value, present := fields[key]
		if !present || t.At(key) == nil || value == nil && t.Kind == schema.Any {
			continue
		}
		e := entry{key: key, field: t.Field(key)}
		if e.value, e.node = c.child(t.At(key), key, value); holdsValues && e.node != nil {
			e.node.tried = true
		}
		if !holdsValues {
			c.path = append(c.path, key)
			e.keySite = c.site(key, true)
			c.path = c.path[:len(c.path)-1]
		}
		if e.node == nil && e.keySite == nil {
			compiled.fixed[key] = e.value
		} else {
			compiled.entries = append(compiled.entries, e)
		}
	}
	if compiled.entries == nil {
		return compiled.fixed, nil
	}
	c.steps += 30 + 4*len(fields)
	return nil, compiled
}

// build renders a node. Its maps and lists are new, but what they hold may be shared.
func (r *Renderer) build(n *node, in input) (_ any, err error) {
	switch {
	case n.tried:
		return r.try(n.site, in)
	case n.site != nil:
		text, err := r.execute(n.site, in, r.missingKey)
		r.notices.confirm(n.site, text)
		return text, err
	case n.fixed == nil:
		items := slices.Clone(n.items)
		for _, e := range n.entries {
			if items[e.index], err = r.build(e.node, in); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	fields := maps.Clone(n.fixed)
	for _, e := range n.entries {
		if e.node != nil {
			e.value, err = r.build(e.node, in)
		}
		if e.keySite != nil && err == nil {
			e.key, err = r.execute(e.keySite, in, r.missingKey)
		}
		if err != nil {
			return nil, err
		}
		if e.field == nil || !e.field.Omits(e.value) {
			fields[e.key] = e.value
		}
	}
	return fields, nil
}

// try renders one of a generator's values with another generator's parameters, and keeps the text if one is missing.
func (r *Renderer) try(s *site, in input) (any, error) {
	defer r.notices.mute()()
	text, err := r.execute(s, in, gotemplate.MissingKeyError)
	switch {
	case err == nil:
		return text, nil
	case strings.Contains(err.Error(), "map has no entry for key"), strings.Contains(err.Error(), "can't evaluate field"):
		return s.Text, nil
	}
	return nil, fmt.Errorf("failed to pre-resolve Values key %q: %w", s.Path[len(s.Path)-1], err)
}
