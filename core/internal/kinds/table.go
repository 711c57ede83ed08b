package kinds

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed table.txt
var tableText string

// table is table.txt, whose heading gives its format.
type table struct {
	byName       map[string][]*Kind
	served       []*Kind
	lines        map[string]string // by the name of the type that they declare
	types        map[string]*Type
	metadataOnly *Type
}

var load = sync.OnceValue(func() *table {
	t := &table{byName: map[string][]*Kind{}, lines: map[string]string{}, types: map[string]*Type{
		"any": anyType, "string": {Form: Text}, "bytes": {Form: Bytes}, "bool": {Form: Bool}, "int32": {Form: Int32},
		"int64": {Form: Int64}, "quantity": {Form: Quantity}, "intOrString": {Form: IntOrString},
	}}
	var kinds [][]string
	for line := range strings.Lines(tableText) {
		switch words := strings.SplitN(strings.TrimSpace(line), " ", 3); words[0] {
		case "kind":
			kinds = append(kinds, strings.Fields(line)[1:])
		case "named", "struct":
			t.lines[words[1]] = line
		}
	}
	t.metadataOnly = t.openType("")
	for _, words := range kinds {
		t.addKind(words[0], words[1], words[2], words[3], words[4])
	}
	return t
})

func (t *table) addKind(apiVersion, name, scope, state, goType string) {
	k := &Kind{APIVersion: apiVersion, Name: name, Scope: Namespaced, Served: state == "served", Type: t.metadataOnly}
	if scope == "cluster" {
		k.Scope = ClusterScoped
	}
	if !k.Served {
		k.RemovedIn = strings.TrimPrefix(state, "optional")
		t.byName[name] = append(t.byName[name], k)
		return
	}
	if k.Type = t.openType(name); goType != "-" {
		k.Type = t.resolve(goType)
	}
	// The table is sorted, so this prefers autoscaling/v2 to autoscaling/v1, and the core group to any other.
	t.byName[name], t.served = slices.Insert(t.byName[name], 0, k), append(t.served, k)
}

func (t *table) openType(name string) *Type {
	open := &Type{Name: name, Form: Struct, Open: true, rule: rules[name]}
	t.addFields(open, []string{"metadata=meta.ObjectMeta"})
	return open
}

func (t *table) resolve(name string) *Type {
	if known := t.types[name]; known != nil {
		return known
	}
	resolved := &Type{}
	t.types[name] = resolved
	switch words := strings.Fields(t.lines[name]); {
	case strings.HasPrefix(name, "[]"):
		*resolved = Type{Form: List, Item: t.resolve(name[2:])}
	case strings.HasPrefix(name, "{}"):
		*resolved = Type{Form: Map, Item: t.resolve(name[2:])}
	case words[0] == "named":
		*resolved = *t.resolve(words[2])
		resolved.Name, resolved.rule = name, rules[name]
	default:
		*resolved = Type{Name: name, Form: Struct, rule: rules[name]}
		t.addFields(resolved, words[2:])
	}
	return resolved
}

func (t *table) addFields(to *Type, words []string) {
	to.byName = make(map[string]*Field, len(words))
	for _, word := range words {
		name, rest, _ := strings.Cut(word, "=")
		parts := strings.Split(rest, ",")
		goType, isPointer := strings.CutPrefix(parts[0], "*")
		field := &Field{Name: name, Type: t.resolve(goType), Pointer: isPointer}
		for _, part := range parts[1:] {
			if field.retainKeys = part == "retain"; !field.retainKeys {
				field.mergeKey = part
			}
		}
		if name == "" {
			to.Fields = append(to.Fields, field.Type.Fields...)
		} else {
			to.Fields = append(to.Fields, field)
		}
	}
	for _, field := range to.Fields {
		to.byName[field.Name] = field
	}
}
