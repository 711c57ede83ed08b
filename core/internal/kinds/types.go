package kinds

import "strings"

// Form is how a [Type] is written in JSON.
type Form int

// The forms.
const (
	Any Form = iota
	Struct
	List
	Map
	Text
	Bytes // text in base64
	Bool
	Int32
	Int64
	Quantity
	IntOrString
)

// Type is one of the API's Go types.
type Type struct {
	Name   string // core.PodSpec; "" for a list, a map or a plain scalar
	Form   Form
	Item   *Type    // of a list or a map
	Fields []*Field // of a struct, in the order declared
	Open   bool     // the struct has other fields too, which are not known

	byName map[string]*Field
	rule   rule
}

// Field is one field of a struct.
type Field struct {
	Name    string
	Type    *Type
	Pointer bool // so its empty value is not the same as no value

	mergeKey   string // identifies the items of a list that kubectl apply merges; other lists are replaced
	retainKeys bool   // it is a union, of which kubectl apply keeps only the members that the file names
}

var (
	anyType  = &Type{}
	anyField = &Field{Type: anyType}
)

// Field returns a struct's field, or nil.
func (t *Type) Field(name string) *Field { return t.byName[name] }

// below returns what a struct or a map holds under a key.
func (t *Type) below(key string) *Field {
	if field := t.byName[key]; field != nil {
		return field
	}
	if t.Form == Map {
		return &Field{Type: t.Item, Pointer: true}
	}
	return anyField
}

func (t *Type) item() *Type {
	if t.Form == List {
		return t.Item
	}
	return anyType
}

// At returns the type at a path of keys and indexes below t. Where nothing is known, its form is [Any].
func (t *Type) At(path ...any) *Type {
	for _, step := range path {
		if key, isKey := step.(string); isKey {
			t = t.below(key).Type
		} else {
			t = t.item()
		}
	}
	return t
}

var goNames = map[Form]string{
	Text: "string", Bytes: "[]uint8", Bool: "bool", Int32: "int32", Int64: "int64", IntOrString: "int32",
}

// GoName returns the type as the errors of encoding/json name it.
func (t *Type) GoName() string {
	switch group, name, isNamed := strings.Cut(t.Name, "."); {
	case isNamed && strings.Contains(group, "/"):
		return group[strings.IndexByte(group, '/')+1:] + "." + name
	case isNamed:
		return "v1." + name
	case t.Form == List:
		return "[]" + t.Item.GoName()
	case t.Form == Map:
		return "map[string]" + t.Item.GoName()
	}
	return goNames[t.Form]
}
