package patch_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/patch"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/argocd/schema/schematest"
)

var limits = api.Limits{YAMLNodes: 100_000}

func apply(application map[string]any, text string) (map[string]any, error) {
	parsed, err := patch.Parse(text, limits)
	if err != nil {
		return nil, err
	}
	return parsed.Apply(application)
}

func applyWithLibrary(goType reflect.Type, original, text []byte) (patched map[string]any, err error) {
	result := reflect.New(goType).Interface()
	if err := json.Unmarshal(text, reflect.New(goType).Interface()); err != nil {
		return nil, err
	}
	merged, err := strategicpatch.StrategicMergePatch(original, text, result)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(merged, result); err != nil {
		return nil, err
	}
	return patched, schematest.Convert(result, &patched)
}

// spoil adds nulls, directives and values of the wrong type.
func spoil(random *rand.Rand, value any) {
	if items, isList := value.([]any); isList {
		for _, item := range items {
			spoil(random, item)
		}
	}
	fields, _ := value.(map[string]any)
	keys := slices.Sorted(maps.Keys(fields))
	for _, key := range keys {
		spoil(random, fields[key])
		_, isList := fields[key].([]any)
		switch roll := random.IntN(400); {
		case roll < 30:
			fields[key] = nil
		case roll < 38:
			fields["$patch"] = []string{"replace", "replace", "replace", "delete", "merge"}[random.IntN(5)]
		case roll < 44:
			fields["$retainKeys"] = keys[random.IntN(2):]
		case roll < 45:
			fields[key] = 7
		case roll < 100 && isList:
			delete(fields, key)
			fields["$deleteFromPrimitiveList/"+key] = []any{"a"}
		}
	}
}

func TestAgreesWithStrategicMergePatch(t *testing.T) {
	random, goType, applied := rand.New(rand.NewPCG(3, 4)), schematest.GoType(schema.Application), 0
	for range 3000 {
		application, _ := schema.Application.Read(schematest.Random(random, schema.Template).(map[string]any))
		// The library shuffles a list that repeats an entry, by an accident of its slices.
		if metadata := application["metadata"].(map[string]any); metadata["finalizers"] != nil {
			metadata["finalizers"] = []any{"c", "x", "a", "b"}[random.IntN(4):]
		}
		change := schematest.Random(random, schema.Template)
		spoil(random, change)
		original, _ := json.Marshal(application)
		text, _ := json.Marshal(change)

		want, wantErr := applyWithLibrary(goType, original, text)
		got, err := apply(application, string(text))
		if after, _ := json.Marshal(application); string(after) != string(original) {
			t.Fatalf("%s changed its input", text)
		}
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%s\non %s\nfails with %v, want %v", text, original, err, wantErr)
		}
		if err != nil {
			continue
		}
		applied++
		want["spec"].(map[string]any)["project"] = application["spec"].(map[string]any)["project"]
		var plain map[string]any
		if err := schematest.Convert(got, &plain); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, plain); diff != "" {
			t.Fatalf("%s\non %s:\n%s", text, original, diff)
		}
	}
	if applied < 1000 {
		t.Errorf("only %d patches applied, which proves little", applied)
	}
}

func TestErrorsAreArgoCDs(t *testing.T) {
	application := map[string]any{"metadata": map[string]any{}, "spec": map[string]any{
		"project": "p", "source": map[string]any{"helm": map[string]any{"valuesObject": map[string]any{"image": map[string]any{}}}},
	}}
	for text, want := range map[string]string{
		"a: b: c":                            `error while converting template to json "a: b: c": yaml: mapping values are not allowed`,
		"metadata: {annotations: {wave: 2}}": `invalid templatePatch "{\"metadata\":{\"annotations\":{\"wave\":2}}}": json: cannot unmarshal number into Go struct field ObjectMeta.metadata.annotations of type string`,
		"just words":                         `json: cannot unmarshal string into Go value of type v1alpha1.Application`,
		"{spec: {}}":                         `invalid templatePatch "{spec: {}}": invalid character 's'`,
		"spec: {source: {helm: {valuesObject: {image: {tag: v2}}}}}": `unable to find api field in struct RawExtension for the json field "image"`,
	} {
		if _, err := apply(application, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s fails with %v, want %s", text, err, want)
		}
	}
}
