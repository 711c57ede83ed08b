package settings

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write the settings' JSON schema")

func schemaOf(t reflect.Type) map[string]any {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	schema := map[string]any{"type": schemaTypes[t.Kind()]}
	switch t.Kind() {
	case reflect.Slice:
		schema["items"] = schemaOf(t.Elem())
	case reflect.Map:
		schema["additionalProperties"] = schemaOf(t.Elem())
	case reflect.Struct:
		fields, required := keysOf(t)
		properties := map[string]any{}
		for key, field := range fields {
			properties[key] = schemaOf(field)
		}
		if schema["properties"], schema["additionalProperties"] = properties, false; required != nil {
			schema["required"] = required
		}
	}
	return schema
}

func TestThePublishedSchemaIsThatOfTheSettings(t *testing.T) {
	const name = "../../docs/genscope.schema.json"
	schema := schemaOf(reflect.TypeFor[File]())
	schema["$schema"], schema["title"] = "https://json-schema.org/draft/2020-12/schema", FileName
	want, err := json.MarshalIndent(schema, "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(name, want, 0o644)
	}
	got, unreadable := os.ReadFile(name)
	if diff := cmp.Diff(string(want), string(got)); diff != "" || err != nil || unreadable != nil {
		t.Errorf("run go test ./core/settings -update (%v, %v):\n%s", err, unreadable, diff)
	}
}
