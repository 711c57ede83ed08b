package objectdiff

import (
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Field is one value that differs, as it may be shown. A side that lacks it has nil.
type Field struct {
	Name          string // its path, in which an item of a list goes by its name; or a key as it may be shown
	At            manifest.Path
	Before, After any
	Unmasked      bool
	written       [2]any // as they are, to find the edit by
}

var versionLabels = []string{"helm.sh/chart", "chart", "app.kubernetes.io/version"}

// Describe returns the field as a result shows it.
func (f Field) Describe() changes.FieldChange {
	described, keys := changes.FieldChange{Path: f.Name, Before: f.Before, After: f.After}, f.At.Keys()
	last := keys[len(keys)-1]
	described.IsNoise = len(keys) > 2 && keys[len(keys)-2] == "labels" && slices.Contains(versionLabels, last) && f.Before != nil && f.After != nil
	if described.Hunks = Hunks(last, f.Before, f.After, f.Unmasked); described.Hunks != nil {
		described.Before, described.After = nil, nil
	}
	return described
}

// version is a value as it is, and as it may be shown.
type version struct{ real, shown any }

func (v version) below(step any) version {
	if _, isMasked := v.shown.(string); isMasked {
		return version{manifest.Get(v.real, step), v.shown}
	}
	return version{manifest.Get(v.real, step), manifest.Get(v.shown, step)}
}

func (v version) value() any {
	if v.real == nil {
		return nil
	}
	return v.shown
}

type comparer struct {
	found     []Field
	isSkipped func(manifest.Path) bool
}

func (c *comparer) add(at manifest.Path, name string, before, after version) {
	c.found = append(c.found, Field{Name: strings.TrimPrefix(name, "."), At: at, Before: before.value(), After: after.value(), written: [2]any{before.real, after.real}})
}

// isSmall says whether what one side alone has reads better value by value than as a block of YAML.
func isSmall(value any) bool {
	const most = 8
	count := 0
	for range manifest.Leaves(value) {
		if count++; count > most {
			break
		}
	}
	return count > 0 && count <= most
}

func (c *comparer) compare(at manifest.Path, name string, before, after version) {
	beforeMap, wasMap := before.real.(map[string]any)
	afterMap, isMap := after.real.(map[string]any)
	beforeList, wasList := before.real.([]any)
	afterList, isList := after.real.([]any)
	isOneSided := before.real == nil && isSmall(after.real) || after.real == nil && isSmall(before.real)
	switch {
	case c.isSkipped(at), reflect.DeepEqual(before.real, after.real):
	case wasMap && isMap, (wasMap || isMap) && isOneSided:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(beforeMap)), maps.Keys(afterMap))
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			c.compare(at.Then(key), name+"."+key, before.below(key), after.below(key))
		}
	case wasList && isList, (wasList || isList) && isOneSided:
		c.compareLists(at, name, before, after, itemNames(beforeList), itemNames(afterList))
	default:
		c.add(at, name, before, after)
	}
}

// itemNames names each item by its name if all have one of their own, and else by its place.
func itemNames(items []any) []string {
	names, places := make([]string, len(items)), make([]string, len(items))
	areNamed, seen := true, map[string]bool{}
	for i, item := range items {
		names[i], places[i] = manifest.Text(item, "name"), strconv.Itoa(i)
		areNamed, seen[names[i]] = areNamed && names[i] != "" && !seen[names[i]] && manifest.Get(item, "kind") == nil, true
	}
	if areNamed {
		return names
	}
	return places
}

func (c *comparer) compareLists(at manifest.Path, name string, before, after version, earlier, later []string) {
	// An item put into a list without names would move all that follow it.
	if len(earlier) != len(later) && len(earlier) > 0 && len(later) > 0 && (earlier[0] == "0" || later[0] == "0") {
		c.add(at, name, before, after)
		return
	}
	places := map[string]int{}
	for i, item := range earlier {
		places[item] = i + 1
	}
	var kept []string
	for i, item := range later {
		if c.compare(at.Then(i), name+"["+item+"]", before.below(places[item]-1), after.below(i)); places[item] > 0 {
			kept = append(kept, item)
		}
		delete(places, item)
	}
	for i, item := range earlier {
		if places[item] > 0 {
			c.compare(at.Then(i), name+"["+item+"]", before.below(i), version{})
		}
	}
	if was := slices.DeleteFunc(slices.Clone(earlier), func(item string) bool { return places[item] > 0 }); !slices.Equal(was, kept) {
		order := func(names []string) version { return version{strings.Join(names, ", "), strings.Join(names, ", ")} }
		c.add(at, name, order(earlier), order(later))
	}
}

var dataFields = []string{"data", "binaryData", "stringData"}

// keysOf returns what a Pod would read under each key, and how that may be shown.
func keysOf(o *Object, v version) map[string]version {
	values := map[string]version{}
	for _, field := range dataFields {
		for key, value := range manifest.Map(o.Fields[field]) {
			text := fmt.Sprint(value)
			shown := manifest.Get(v.shown, field, key)
			isPlain := reflect.DeepEqual(shown, value)
			if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && (field == "binaryData" || field == "data" && o.Kind() == "Secret") {
				text = string(decoded)
			}
			switch {
			case o.Kind() == "Secret" && !o.Unmasked:
				shown = credential.Mask
			case !utf8.ValidString(text):
				shown = fmt.Sprintf("%d bytes, not text", len(text))
			case isPlain:
				shown = text
			}
			values[key] = version{text, shown}
		}
	}
	return values
}

func (p *Pair) compareKeys(before, after version) []Field {
	earlier, later := keysOf(p.Before, before), keysOf(p.After, after)
	var c comparer
	keys := slices.AppendSeq(slices.Collect(maps.Keys(earlier)), maps.Keys(later))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if earlier[key].real == later[key].real {
			continue
		}
		c.add(manifest.Path{"data", key}, "", earlier[key], later[key])
		field := &c.found[len(c.found)-1]
		field.Name, field.Unmasked = key, p.After.Unmasked
		if !field.Unmasked && slices.Contains(slices.Concat(p.Before.Copied, p.After.Copied), key) {
			field.Name = credential.Mask
		}
	}
	return c.found
}

// asText returns a text of several lines as it is, and a map or list as YAML.
func asText(value any) (text string, isLong bool) {
	switch value := value.(type) {
	case nil:
		return "", false
	case string:
		return value, strings.Contains(strings.TrimSuffix(value, "\n"), "\n")
	}
	encoded, _ := yaml.Marshal(value) // it came from JSON
	return string(encoded), strings.Count(string(encoded), "\n") > 1
}

// Fields compares two maps that hold no Secret.
func Fields(before, after map[string]any) (fields []changes.FieldChange) {
	c := comparer{isSkipped: func(manifest.Path) bool { return false }}
	c.compare(nil, "", version{before, before}, version{after, after})
	for _, field := range c.found {
		fields = append(fields, field.Describe())
	}
	return fields
}
