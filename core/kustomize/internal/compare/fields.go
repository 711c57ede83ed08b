package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// leaf is one value of an object, as it is and as it may be shown.
type leaf struct{ path, value, shown string }

func (s side) leaves(o *trace.Object) (leaves []leaf) {
	kind, seen := o.GetKind(), map[string]int{}
	field.Walk(o.YNode(), nil, func(path field.Path, node *yaml.Node) {
		name := path.String()
		if name == "metadata.name" || o.IsConfig() && slices.Contains(field.DataFields, path[0].Key) || node.Tag == yaml.NodeTagNull {
			return
		}
		if seen[name]++; seen[name] > 1 {
			name += " #" + strconv.Itoa(seen[name]) // two items of one name
		}
		value := node.Value
		switch node.Kind {
		case yaml.MappingNode:
			value = "{}"
		case yaml.SequenceNode:
			value = "[]"
		}
		leaves = append(leaves, leaf{name, value, s.masker.Field(kind, path, value)})
	})
	return leaves
}

func (c *comparison) fields(p *pair) (changes []model.FieldChange) {
	before := c.before.leaves(p.before)
	unmatched := make(map[string]*leaf, len(before))
	for i := range before {
		unmatched[before[i].path] = &before[i]
	}
	for _, later := range c.after.leaves(p.after) {
		change := model.FieldChange{Path: later.path, After: &later.shown}
		earlier := unmatched[later.path]
		if delete(unmatched, later.path); earlier != nil {
			change.Before = &earlier.shown
		}
		if earlier == nil || earlier.value != later.value {
			changes = append(changes, change)
		}
	}
	for _, earlier := range before {
		if unmatched[earlier.path] != nil {
			changes = append(changes, model.FieldChange{Path: earlier.path, Before: &earlier.shown})
		}
	}
	return append(changes, reordered(p.before.YNode(), p.after.YNode(), "")...)
}

// reordered finds the lists whose named items only changed places, which the paths of their values do not show.
func reordered(before, after *yaml.Node, path string) (changes []model.FieldChange) {
	if before == nil || before.Kind != after.Kind {
		return nil
	}
	if after.Kind == yaml.MappingNode {
		for i := 1; i < len(after.Content); i += 2 {
			if key, value := after.Content[i-1].Value, after.Content[i]; len(value.Content) > 0 {
				changes = append(changes, reordered(field.Get(before, key), value, strings.TrimPrefix(path+"."+key, "."))...)
			}
		}
		return changes
	}
	earlier, later := itemNames(before), itemNames(after)
	if slices.Equal(earlier, later) {
		for i, item := range after.Content {
			changes = append(changes, reordered(before.Content[i], item, path+"["+cmp.Or(later[i], strconv.Itoa(i))+"]")...)
		}
	} else if slices.Equal(slices.Sorted(slices.Values(earlier)), slices.Sorted(slices.Values(later))) {
		changes = append(changes, model.FieldChange{Path: path, Before: new(strings.Join(earlier, ", ")), After: new(strings.Join(later, ", "))})
	}
	return changes
}

func itemNames(list *yaml.Node) (names []string) {
	for _, item := range list.Content {
		names = append(names, field.Text(item, "name"))
	}
	return names
}
