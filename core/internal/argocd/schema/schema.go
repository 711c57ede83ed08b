// Package schema knows the fields of an ApplicationSet and an Application. Argo CD holds both in Go structs, so unknown
// fields vanish and most zero values are the same as none; one table gives that behaviour to plain JSON values.
package schema

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Kind is the shape of a value.
type Kind int

// The kinds. Any is free-form JSON.
const (
	String Kind = iota
	Bool
	Int
	IntOrString
	Any
	List
	Map
	Struct
)

// Type describes a value.
type Type struct {
	Kind    Kind
	Name    string   // of a Struct
	Fields  []*Field // of a Struct, in Argo CD's order
	Item    *Type    // of a List or a Map
	Choices []string // of a String that may hold only these
}

// Field is one field of a struct.
type Field struct {
	Name      string
	Type      *Type
	Required  bool
	KeepsZero bool // a pointer in Argo CD: false, 0 and "" differ from absent
	unchecked bool // stored as raw JSON, and decoded by the controller
}

//go:embed fields.txt
var table string

// The types that other packages start from.
var (
	types = parseTable(table)

	ApplicationSet = types["ApplicationSet"]
	Application    = types["Application"]
	Template       = types["ApplicationSetTemplate"]
	Generator      = types["Generator"]
)

// Field returns the field of a struct with exactly that name, or nil.
func (t *Type) Field(name string) *Field {
	for _, field := range t.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// FieldNames returns the names of a struct's fields.
func (t *Type) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// At returns the type at a path of keys (string) and list indexes (int), or nil if there is no such place.
func (t *Type) At(path ...any) *Type {
	for _, step := range path {
		key, isKey := step.(string)
		switch {
		case t.Kind == Any:
		case t.Kind == Map && isKey, t.Kind == List && !isKey:
			t = t.Item
		case t.Field(key) != nil:
			t = t.Field(key).Type
		default:
			return nil
		}
	}
	return t
}

// String names the type as a user would: "list of strings".
func (t *Type) String() string {
	if t.Kind == List && t.Item.Kind == String {
		return "list of strings"
	}
	return [...]string{"string", "boolean", "integer", "integer or string", "any value", "list", "map", "map"}[t.Kind]
}

func parseTable(text string) map[string]*Type {
	text = regexp.MustCompile(`(?m)^#.*$`).ReplaceAllString(text, "")
	named := map[string]*Type{
		"string": {Kind: String}, "bool": {Kind: Bool}, "int": {Kind: Int}, "intOrString": {Kind: IntOrString}, "any": {Kind: Any},
	}
	words, name := map[string][]string{}, ""
	for word := range strings.FieldsSeq(text) {
		if heading, isHeading := strings.CutSuffix(word, ":"); isHeading {
			name, named[heading] = heading, &Type{Kind: Struct, Name: heading}
		} else {
			words[name] = append(words[name], word)
		}
	}
	for name := range words {
		named[name].Fields = parseFields(name, words, named)
	}
	return named
}

func parseFields(name string, words map[string][]string, named map[string]*Type) (fields []*Field) {
	for _, word := range words[name] {
		if inlined, isInlined := strings.CutPrefix(word, "+"); isInlined {
			fields = slices.Concat(fields, parseFields(inlined, words, named))
			continue
		}
		mark := word[len(word)-1]
		name, typeName, _ := strings.Cut(strings.TrimRight(word, "!*~"), "=")
		fields = append(fields, &Field{
			Name: name, Type: parseType(typeName, named), Required: mark == '!', KeepsZero: mark == '*', unchecked: mark == '~',
		})
	}
	return fields
}

func parseType(name string, named map[string]*Type) *Type {
	switch {
	case name == "":
		return named["string"]
	case strings.HasPrefix(name, "[]"):
		return &Type{Kind: List, Item: parseType(name[2:], named)}
	case strings.HasPrefix(name, "{}"):
		return &Type{Kind: Map, Item: parseType(name[2:], named)}
	case strings.Contains(name, "|"):
		return &Type{Kind: String, Choices: strings.Split(name, "|")}
	}
	return named[name]
}

// Fill returns own with its empty parts taken from base, as mergo fills one struct from another: structs and maps join,
// and anything else is taken whole from one side. Both come from [Type.Read], and neither is changed.
func (t *Type) Fill(own, base any) any {
	switch {
	case base == nil:
		return own
	case own == nil, t.Kind != Any && IsZero(own) && t.Kind != Struct:
		return base
	case t.Kind != Struct && t.Kind != Map:
		return own
	}
	filled := maps.Clone(own.(map[string]any))
	for key, value := range base.(map[string]any) {
		filled[key] = t.At(key).Fill(filled[key], value)
	}
	return filled
}
