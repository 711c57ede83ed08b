// Package schematest builds real Go structs from the table of fields, so that tests can hold code that works on plain
// values against encoding/json, mergo and strategicpatch.
package schematest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/genscope/genscope/core/internal/argocd/schema"
)

// GoType returns the type that Argo CD declares for t.
func GoType(t *schema.Type) reflect.Type {
	switch {
	case t.Name == "ObjectMeta":
		return reflect.TypeFor[metav1.ObjectMeta]()
	case t.Kind == schema.List:
		return reflect.SliceOf(GoType(t.Item))
	case t.Kind == schema.Map:
		return reflect.MapOf(reflect.TypeFor[string](), GoType(t.Item))
	case t.Kind != schema.Struct:
		return reflect.TypeOf([]any{"", false, int64(0), intstr.IntOrString{}, runtime.RawExtension{}}[t.Kind])
	}
	var fields []reflect.StructField
	for _, field := range t.Fields {
		goType, tag := GoType(field.Type), field.Name
		if !field.Required {
			tag += ",omitempty"
		}
		if field.KeepsZero || !field.Required && (field.Type.Kind == schema.Struct || field.Type.Kind == schema.Any) {
			goType = reflect.PointerTo(goType)
		}
		fields = append(fields, reflect.StructField{Name: "X" + field.Name, Type: goType, Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag))})
	}
	return reflect.StructOf(fields)
}

// Convert sends a value through JSON into target, a pointer.
func Convert(value, target any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}

// Random returns a value of type t, from so few words that two of them often overlap.
func Random(random *rand.Rand, t *schema.Type) any {
	word := func() string { return []string{"", "a", "b", "c"}[random.IntN(4)] }
	switch t.Kind {
	case schema.String:
		return word()
	case schema.Bool:
		return random.IntN(2) == 0
	case schema.Int, schema.IntOrString:
		return int64(random.IntN(2))
	case schema.List:
		items := []any{}
		for range random.IntN(4) {
			items = append(items, Random(random, t.Item))
		}
		return items
	}
	fields := map[string]any{}
	for i := random.IntN(3); i > 0 && t.Kind == schema.Map; i-- {
		fields["k"+word()] = Random(random, t.Item)
	}
	for i := random.IntN(3); i > 0 && t.Kind == schema.Any; i-- {
		fields["k"+word()] = []any{word(), false, []any{word()}, map[string]any{"x": word()}}[random.IntN(4)]
	}
	for _, field := range t.Fields {
		if field.Required && field.Type.Kind == schema.Struct || random.IntN(5) < 2 {
			fields[field.Name] = Random(random, field.Type)
		}
	}
	return fields
}
