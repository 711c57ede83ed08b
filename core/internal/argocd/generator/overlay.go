package generator

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// overlayer lays one parameter set over another as mergo does with WithOverride, which a test holds it to. Maps merge
// deeply, and all else is replaced.
type overlayer struct {
	inPlace bool // change the maps below, as mergo does, and do not copy them
	copied  int  // values, for the budget
	crashes [][]string
}

// lay returns the joined map. The caller looks at crashes for the keys at which mergo would panic.
func (o *overlayer) lay(below, above map[string]any) map[string]any {
	joined := below
	if !o.inPlace || below == nil {
		joined = make(map[string]any, len(below)+len(above))
		maps.Copy(joined, below)
		o.copied += len(below)
	}
	o.copied += len(above)
	for key, value := range above {
		known := len(o.crashes)
		joined[key] = o.layValue(below[key], value)
		for i := known; i < len(o.crashes); i++ {
			o.crashes[i] = slices.Insert(o.crashes[i], 0, key)
		}
	}
	return joined
}

func (o *overlayer) layValue(below, above any) any {
	switch below := below.(type) {
	case map[string]any:
		switch above := above.(type) {
		case map[string]any:
			if len(below)+len(above) > 0 {
				return o.lay(below, above)
			}
		case map[string]string:
			if len(below)+len(above) > 0 {
				return o.lay(below, untyped(above))
			}
		}
	case map[string]string:
		switch above := above.(type) {
		case map[string]string:
			return o.layTexts(below, above)
		case map[string]any:
			if len(above) > 0 {
				o.crashes = append(o.crashes, nil)
			}
			return below
		}
	}
	return above
}

func (o *overlayer) layTexts(below, above map[string]string) map[string]string {
	if !o.inPlace {
		if maps.Equal(below, above) { // one cluster's labels, from two children
			return below
		}
		below = maps.Clone(below)
		o.copied += len(below) + len(above)
	}
	maps.Copy(below, above)
	return below
}

// crash returns the first parameter at which the controller would panic, and forgets them all.
func (o *overlayer) crash() (parameter string, crashed bool) {
	if len(o.crashes) == 0 {
		return "", false
	}
	parameter, o.crashes = strings.Join(slices.MinFunc(o.crashes, slices.Compare), "."), nil
	return parameter, true
}

func untyped(texts map[string]string) map[string]any {
	fields := make(map[string]any, len(texts))
	for key, text := range texts {
		fields[key] = text
	}
	return fields
}

// detached copies every map in a parameter set that mergo could write to.
func (o *overlayer) detached(params map[string]any) map[string]any {
	o.copied += len(params)
	fields := maps.Clone(params)
	for key, value := range fields {
		switch value := value.(type) {
		case map[string]any:
			fields[key] = o.detached(value)
		case map[string]string:
			fields[key] = maps.Clone(value)
			o.copied += len(value)
		}
	}
	return fields
}

// layRow lays a parameter set over a row's own. It returns false once the request is past a limit.
func (c *call) layRow(row *Row, above map[string]any) bool {
	var o overlayer
	row.Params = o.lay(row.Params, above)
	if parameter, crashed := o.crash(); crashed {
		c.rejectCrash(row, "reflect.Value.SetMapIndex: value of type interface {} is not assignable to type string",
			"A map from a list or a file is laid over "+parameter+", which a generator made as a map of strings. "+
				"Give one of them another name, or swap the two generators.")
	}
	return c.spend(cost{values: o.copied - len(row.Params)})
}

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
