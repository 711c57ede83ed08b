package kinds

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/genscope/genscope/core/internal/manifest"
)

type fields = map[string]any

// Stored returns an object as the API server would store it: with its defaults, with each quantity in its usual form,
// and without the nulls and empty values that its Go type cannot tell from absent ones. What does not fit the type is
// kept as it is. The object is not changed.
func Stored(object map[string]any) map[string]any {
	stored, _ := TypeOf(object).stored(object).(fields)
	return stored
}

// Updated is [Stored] for an object that replaces live. A Service keeps its address if it names none.
func Updated(object, live map[string]any) map[string]any {
	stored := Stored(object)
	if spec := manifest.Map(stored, "spec"); BuiltIn(stored) == "Service" && spec["type"] != "ExternalName" {
		fill(spec, "clusterIP", manifest.Get(live, "spec", "clusterIP"))
	}
	return stored
}

func (t *Type) stored(value any) any {
	switch typed := value.(type) {
	case fields:
		if t.Form == Struct || t.Form == Map {
			return t.storedFields(typed)
		}
	case []any:
		if t.Form == List {
			items := make([]any, len(typed))
			for i, item := range typed {
				items[i] = t.Item.stored(item)
			}
			return items
		}
	case nil:
		if t.Form == Struct {
			return t.storedFields(nil)
		}
		if t.Form == Text {
			return ""
		}
	default:
		if t.Form != Quantity {
			break
		}
		if quantity, err := ParseQuantity(value); err == nil {
			return quantity.String()
		}
	}
	return value
}

func (t *Type) storedFields(given fields) fields {
	stored := make(fields, len(given))
	put := func(key string, field *Field, value any) {
		if value = field.Type.stored(value); field.Pointer || !field.Type.isZero(value) {
			stored[key] = value
		}
	}
	for key, value := range given {
		if value != nil {
			put(key, t.below(key), value)
		}
	}
	for _, field := range t.Fields {
		// A struct that is no pointer is always there, so it gets its defaults even if it is not written.
		if given[field.Name] == nil && !field.Pointer && field.Type.Form == Struct && field.Name != "status" {
			put(field.Name, field, nil)
		}
	}
	for key, value := range t.rule.defaults {
		if stored[key] == nil {
			put(key, t.below(key), value)
		}
	}
	if t.rule.derive != nil {
		t.rule.derive(stored)
	}
	return stored
}

func (t *Type) isZero(value any) bool {
	switch value := value.(type) {
	case fields:
		return len(value) == 0 && t.Form != Any
	case []any:
		return len(value) == 0 && t.Form != Any
	}
	return t.Form != Any && (value == "" || value == false || value == int64(0) || t.Form == Quantity && value == "0")
}

// ParseQuantity reads a quantity such as 500m, written as text or as a number.
func ParseQuantity(value any) (resource.Quantity, error) {
	text := strings.TrimSpace(fmt.Sprint(value))
	// The library works out ten to the power that it is given, however long that takes.
	const longest, longestExponent = 100, len("e+308")
	if at := strings.IndexAny(text, "eE"); len(text) > longest || at >= 0 && len(text)-at > longestExponent {
		return resource.Quantity{}, resource.ErrFormatWrong
	}
	return resource.ParseQuantity(text)
}

// Comparable returns a stored value in a form that is equal to another's when the API server takes the two to be equal.
func (t *Type) Comparable(stored any) any {
	switch typed := stored.(type) {
	case fields:
		same := make(fields, len(typed))
		for key, value := range typed {
			same[key] = t.below(key).Type.Comparable(value)
		}
		return same
	case []any:
		same := make([]any, len(typed))
		for i, item := range typed {
			same[i] = t.item().Comparable(item)
		}
		return same
	}
	if t.Form == Quantity {
		if quantity, err := ParseQuantity(stored); err == nil {
			return resource.NewDecimalQuantity(*quantity.AsDec(), resource.DecimalExponent).String()
		}
	}
	return stored
}

// Difference returns the path of the first place where two stored values differ, if they do.
func (t *Type) Difference(before, now any) (path manifest.Path, differ bool) {
	return difference(t.Comparable(before), t.Comparable(now))
}

func difference(before, now any) (path manifest.Path, differ bool) {
	switch before := before.(type) {
	case fields:
		now, isMap := now.(fields)
		keys := slices.Sorted(maps.Keys(overlay(before, now)))
		for i := 0; isMap && i < len(keys); i++ {
			if path, differ := difference(before[keys[i]], now[keys[i]]); differ {
				return slices.Insert(path, 0, any(keys[i])), true
			}
		}
		return nil, !isMap
	case []any:
		now, isList := now.([]any)
		for i := range min(len(before), len(now)) {
			if path, differ := difference(before[i], now[i]); differ {
				return slices.Insert(path, 0, any(i)), true
			}
		}
		return nil, !isList || len(before) != len(now)
	}
	return nil, before != now
}

func overlay(base, top fields) fields {
	both := make(fields, len(base)+len(top))
	maps.Copy(both, base)
	maps.Copy(both, top)
	return both
}
