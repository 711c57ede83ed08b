package generator

import (
	"maps"
	"reflect"
	"slices"
)

// leak repeats a merge as Argo CD does it, in place. The rows of a matrix share the nested maps of their first child's
// row, so an override for one of them reaches its siblings. Rows that end up otherwise than meant record where.
func (c *call) leak() {
	rows := c.run.Kept()
	o := &overlayer{inPlace: true}
	shared := map[*Row]map[string]any{}
	live := func(row *Row) map[string]any {
		if row.Node.Kind != Matrix {
			return o.detached(row.Params)
		}
		first := row.Parts[0]
		if shared[first] == nil {
			shared[first] = o.detached(first.Params)
		}
		return o.lay(o.detached(row.Parts[1].Params), shared[first])
	}
	paid := func() bool {
		copied := o.copied
		o.copied = 0
		return c.spend(cost{work: copied, values: copied / 2})
	}
	merged := make([]map[string]any, len(rows))
	overrides := map[*Node][]func(){}
	for i, row := range rows {
		if merged[i] = live(row.Parts[0]); !paid() {
			return
		}
		for _, part := range row.Parts[1:] {
			above := live(part)
			overrides[part.Node] = append(overrides[part.Node], func() { merged[i] = o.lay(merged[i], above) })
		}
	}
	for _, child := range c.node.Children {
		for _, override := range overrides[child] {
			if override(); !paid() {
				return
			}
		}
	}
	for i, row := range rows {
		if row.Leaks = differences(row.Params, merged[i], "", nil); len(row.Leaks) > 0 {
			row.Params = merged[i]
			slices.Sort(row.Leaks)
		}
	}
}

// differences appends the names of the parameters in found that are not as meant.
func differences(meant, found any, name string, names []string) []string {
	var fields map[string]any
	switch found := found.(type) {
	case map[string]any:
		fields = found
	case map[string]string:
		if meant, same := meant.(map[string]string); same && maps.Equal(meant, found) {
			return names
		}
		fields = untyped(found)
	default:
		if !reflect.DeepEqual(meant, found) {
			names = append(names, name[1:])
		}
		return names
	}
	for key, value := range fields {
		below, _ := member(meant, key)
		names = differences(below, value, name+"."+key, names)
	}
	return names
}
