package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeDuplicateMergeKey is given when two rows of one child of a merge have equal keys.
const CodeDuplicateMergeKey api.Code = "duplicate-merge-key"

const keyPrefix = "error getting param sets by merge key: "

func runMerge(c *call) {
	children := c.runMergeChildren()
	if children == nil {
		return
	}
	keys := slices.Compact(slices.Sorted(slices.Values(textsAt(c.spec, "mergeKeys"))))
	if len(keys) == 0 {
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New(keyPrefix + "no merge keys were specified, Merge requires at least one"),
			hint: "Add mergeKeys, with the parameters that pair the rows, such as mergeKeys: [server]."})
		return
	}
	merged := map[string]*Row{}
	for _, base := range c.keyed(children[0], keys) {
		merged[base.key] = &Row{Params: base.row.Params, Parts: []*Row{base.row}}
		if !c.add(merged[base.key]) {
			return
		}
	}
	if len(merged) == 0 {
		c.run.empty = children[0].WhyEmpty()
	}
	for _, child := range children[1:] {
		for _, override := range c.keyed(child, keys) {
			row := merged[override.key]
			if row == nil {
				override.row.dropped = func() string { return "the first child has no row with " + describeKey(keys, override.row.Params) }
			} else if !c.override(row, override.row) {
				return
			}
		}
	}
	if c.goTemplate && slices.ContainsFunc(c.node.Children, func(n *Node) bool { return n.Kind == Matrix }) {
		c.leak()
	}
}

// runMergeChildren returns nil if a child gives nothing at all, since rows that lack its values would be wrong.
func (c *call) runMergeChildren() []*Run {
	entries := manifest.List(c.spec, "generators")
	if len(entries) < 2 {
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("found less than two generators, Merge requires two or more"),
			path: []any{"generators"}, hint: `The first child gives the rows, and later ones override them. Each needs its own "- ".`})
		return nil
	}
	var children []*Run
	for i, entry := range entries {
		prefix := fmt.Sprintf("error getting param sets from generators: error getting params from generator %d of %d: ", i+1, len(entries))
		if child := c.child(i, prefix); child != nil {
			if run := c.runChild(child, manifest.Map(entry), prefix, nil); !run.Failed {
				children = append(children, run)
			}
		}
	}
	if len(children) < len(entries) {
		c.giveUp()
		return nil
	}
	return children
}

type keyedRow struct {
	key string
	row *Row
}

// keyed returns a child's rows with their keys, and rejects all that share one.
func (c *call) keyed(child *Run, keys []string) []keyedRow {
	rows := child.Kept()
	keyed, first := make([]keyedRow, len(rows)), make(map[string]*Row, len(rows))
	for i, row := range rows {
		key := mergeKey(keys, row.Params)
		if !c.spend(cost{work: len(keys) + len(key)/4}) {
			return nil
		}
		keyed[i] = keyedRow{key, row}
		earlier := first[key]
		if earlier == nil {
			first[key], row.keyed = row, true
			continue
		}
		if !earlier.IsDropped() {
			c.rejectDuplicate(earlier, keys)
		}
		c.rejectDuplicate(row, keys)
	}
	return slices.DeleteFunc(keyed, func(k keyedRow) bool { return k.row.IsDropped() })
}

// mergeKey is equal for two rows when their keys are equal as JSON.
func mergeKey(keys []string, params map[string]any) string {
	if text, isText := params[keys[0]].(string); isText && len(keys) == 1 {
		return text + "\xff" // no JSON ends so
	}
	return encoded(keyValues(keys, params))
}

func keyValues(keys []string, params map[string]any) map[string]any {
	values := make(map[string]any, len(keys))
	for _, key := range keys {
		values[key] = params[key]
	}
	return values
}

func describeKey(keys []string, params map[string]any) string {
	pairs := make([]string, len(keys))
	for i, key := range keys {
		if pairs[i] = "no " + key; params[key] != nil {
			pairs[i] = key + " " + encoded(params[key])
		}
	}
	return strings.Join(pairs, " and ")
}

func (c *call) rejectDuplicate(row *Row, keys []string) {
	absent := ""
	hint := fmt.Sprintf("Within one child, no two rows may agree on every merge key. Add a key that tells the rows of child %d apart.", row.Node.Index+1)
	if row.Node.Index > 0 {
		hint += " A merge gives one row for each of the first child's; for several, use a matrix."
	}
	for _, key := range keys {
		if _, present := row.Params[key]; !present {
			absent = key
		}
	}
	if absent != "" && c.byCause[cause{c.node, CodeDuplicateMergeKey, manifest.Path{"generators", row.Node.Index}.Dotted()}] == nil {
		hint = AbsentKeyHint(absent, row) // it reads every row, and only the first of a child is shown
	}
	const words = "the parameters from a generator were not unique by the given mergeKeys, Merge requires all param sets to be unique. Duplicate key was "
	c.record(row, c.prefix, problem{code: CodeDuplicateMergeKey, err: errors.New(keyPrefix + words + encoded(keyValues(keys, row.Params))),
		path: []any{"generators", row.Node.Index}, hint: hint})
	row.failed, row.keyed = true, false
	row.dropped = func() string { return "error: another row of this child also has " + describeKey(keys, row.Params) }
}

// override lays a later child's row over a merged one. It returns false once the request is past a limit.
func (c *call) override(row, above *Row) bool {
	row.Parts = append(row.Parts, above)
	switch {
	case row.IsDropped():
		return true
	case c.goTemplate:
		return c.layRow(row, above.Params) && c.spend(cost{work: len(row.Params)})
	case row.Params == nil && len(above.Params) > 0:
		c.rejectCrash(row, "assignment to entry in nil map", "Without goTemplate: true, an empty element cannot be overridden. Give it the merge key.")
		return true
	}
	if len(row.Parts) == 2 { // until now it shared the base's map
		row.Params = maps.Clone(row.Params)
	}
	maps.Copy(row.Params, above.Params)
	return c.spend(cost{work: len(above.Params)})
}

func mergeSummary(spec map[string]any) string {
	return "on " + strings.Join(textsAt(spec, "mergeKeys"), ", ")
}
