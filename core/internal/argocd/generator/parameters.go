package generator

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

func with(params map[string]any, key string, value any) map[string]any {
	joined := make(map[string]any, len(params)+1)
	maps.Copy(joined, params)
	joined[key] = value
	return joined
}

// asJSON copies a value that YAML gave, with every number a float64, as encoding/json gives it to Argo CD. It also
// measures the value, for the budget.
func asJSON(value any, size *int) any {
	*size++
	switch value := value.(type) {
	case int64:
		return float64(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = asJSON(item, size)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, item := range value {
			fields[key] = asJSON(item, size)
		}
		return fields
	}
	return value
}

// parameterMaps reads a list of maps, with the error of encoding/json. A null is an empty list, or in it a nil map.
func parameterMaps(value any) ([]map[string]any, error) {
	items, isList := value.([]any)
	if !isList && value != nil {
		return nil, wrongJSON(value, "[]map[string]interface {}")
	}
	sets := make([]map[string]any, len(items))
	for i, item := range items {
		var isMap bool
		if sets[i], isMap = item.(map[string]any); !isMap && item != nil {
			return nil, wrongJSON(item, "map[string]interface {}")
		}
	}
	return sets, nil
}

func wrongJSON(value any, wanted string) error {
	return fmt.Errorf("json: cannot unmarshal %s into Go value of type %s", manifest.JSONType(value), wanted)
}

// flatten gives flat mode's form of a file or a plugin's answer: a text for each leaf, under its keys joined by dots.
func (c *call) flatten(fields map[string]any) map[string]any {
	flat := map[string]any{}
	c.flattenInto(flat, "", fields)
	return flat
}

func (c *call) flattenInto(flat map[string]any, prefix string, value any) {
	if !c.spend(cost{values: len(prefix) / bytesInValue}) {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) { // a.b and a: {b} collide, so the order must be fixed
			c.flattenInto(flat, prefix+key+".", value[key])
		}
	case []any:
		for i, item := range value {
			c.flattenInto(flat, prefix+strconv.Itoa(i)+".", item)
		}
	default:
		flat[prefix[:len(prefix)-1]] = printed(value)
	}
}

// Leaf returns what a post-generator selector sees under a dotted key, without flattening the whole parameter set.
func Leaf(value any, key string) (text string, found bool) {
	for end := len(key); end >= 0; end = strings.LastIndexByte(key[:end], '.') {
		below, present := member(value, key[:end])
		switch {
		case !present:
		case end < len(key):
			if text, found = Leaf(below, key[end+1:]); found {
				return text, true
			}
		case !isBranch(below):
			return printed(below), true
		}
	}
	return "", false
}

func member(value any, key string) (below any, present bool) {
	switch value := value.(type) {
	case map[string]any:
		below, present = value[key]
	case map[string]string:
		below, present = value[key]
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(value) && key == strconv.Itoa(i) {
			return value[i], true
		}
	}
	return below, present
}

func isBranch(value any) bool {
	_, isList := value.([]any)
	return isList || isMap(value)
}

func isMap(value any) bool {
	switch value.(type) {
	case map[string]any, map[string]string:
		return true
	}
	return false
}

func printed(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	return fmt.Sprint(value)
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // parameters are JSON values, and finite
	return string(text)
}
