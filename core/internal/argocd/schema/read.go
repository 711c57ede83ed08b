package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Fault is a way in which a value does not fit its type.
type Fault int

// The faults.
const (
	UnknownField Fault = iota
	MissingField
	WrongType
	WrongChoice
)

// Problem is one place where a value does not fit.
type Problem struct {
	Fault Fault
	Path  []any // of the field or item
	Type  *Type // wanted there; for an UnknownField, the struct
	Value any
}

// Read returns a struct as the API server stores it and Argo CD writes it back: without unknown fields, nulls and
// meaningless zeros, and with every value of its field's type. List indexes stay, and free-form parts are shared.
func (t *Type) Read(fields map[string]any) (map[string]any, []Problem) {
	var r reader
	return r.structure(t, fields), r.problems
}

// Decode is like Read for JSON that no API server has seen: a name may be in any case, and no field is required.
func (t *Type) Decode(fields map[string]any) (map[string]any, []Problem) {
	r := reader{unchecked: true}
	return r.structure(t, fields), r.problems
}

// Omits reports whether Argo CD leaves the field out when it holds value.
func (f *Field) Omits(value any) bool {
	return !f.Required && !f.KeepsZero && f.Type.Kind != Struct && IsZero(value)
}

// IsZero reports whether value is null, false, 0 or empty.
func IsZero(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == int64(0)
}

const maxProblems = 100

type reader struct {
	path      []any
	unchecked bool
	problems  []Problem
}

func (r *reader) report(fault Fault, t *Type, value any, below ...any) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, Problem{fault, slices.Concat(r.path, below), t, value})
	}
}

func (r *reader) child(step any, t *Type, value any) any {
	r.path = append(r.path, step)
	value = r.value(t, value)
	r.path = r.path[:len(r.path)-1]
	return value
}

func (r *reader) value(t *Type, value any) any {
	switch typed := value.(type) {
	case nil:
		return t.zero()
	case string:
		if t.Choices != nil && !slices.Contains(t.Choices, typed) {
			r.report(WrongChoice, t, value)
		}
		if t.Kind == String || t.Kind == IntOrString {
			return value
		}
	case bool:
		if t.Kind == Bool {
			return value
		}
	case int64:
		if t.Kind == Int || t.Kind == IntOrString {
			return value
		}
	case []any:
		if t.Kind == List {
			return r.list(t, typed)
		}
	case map[string]any:
		switch t.Kind {
		case Struct:
			return r.structure(t, typed)
		case Map:
			return r.entries(t, typed)
		}
	}
	if t.Kind == Any {
		return value
	}
	r.report(WrongType, t, value)
	if name := manifest.SchemaType(value); t.Kind == String && name != "object" && name != "array" {
		return fmt.Sprint(value) // what was surely meant, so that the rest can be shown
	}
	return t.zero()
}

func (t *Type) zero() any {
	switch t.Kind {
	case Struct:
		return (&reader{unchecked: true}).structure(t, nil)
	case Map:
		return map[string]any{}
	}
	return [...]any{String: "", Bool: false, Int: int64(0), IntOrString: int64(0), Any: nil, List: []any{}}[t.Kind]
}

func (r *reader) list(t *Type, items []any) []any {
	typed := make([]any, len(items))
	for i, item := range items {
		typed[i] = r.child(i, t.Item, item)
	}
	return typed
}

func (r *reader) entries(t *Type, entries map[string]any) map[string]any {
	typed := make(map[string]any, len(entries))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		typed[key] = r.child(key, t.Item, entries[key])
	}
	return typed
}

func (r *reader) structure(t *Type, fields map[string]any) map[string]any {
	fields = r.known(t, fields)
	typed := make(map[string]any, len(fields))
	for _, field := range t.Fields {
		value := fields[field.Name]
		if value == nil && !field.Required {
			continue
		}
		unchecked := r.unchecked
		if value == nil && !unchecked {
			r.report(MissingField, field.Type, nil, field.Name)
		}
		r.unchecked = unchecked || field.unchecked
		if value = r.child(field.Name, field.Type, value); !field.Omits(value) {
			typed[field.Name] = value
		}
		r.unchecked = unchecked
	}
	return typed
}

// known reports the unknown fields. Go's JSON decoder ignores case, so where it reads them it respells them instead.
func (r *reader) known(t *Type, fields map[string]any) map[string]any {
	var unknown []string
	for name := range fields {
		if t.Field(name) == nil {
			unknown = append(unknown, name)
		}
	}
	slices.Sort(unknown)
	if unknown != nil && r.unchecked {
		fields = maps.Clone(fields)
	}
	for _, name := range unknown {
		at := slices.IndexFunc(t.Fields, func(field *Field) bool { return strings.EqualFold(field.Name, name) })
		if at < 0 || !r.unchecked {
			r.report(UnknownField, t, fields[name], name)
		} else if exact := t.Fields[at].Name; fields[exact] == nil || name > exact { // keys arrive sorted, and the last wins
			fields[exact] = fields[name]
		}
	}
	return fields
}
