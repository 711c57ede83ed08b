package failure

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/internal/spelling"
)

var (
	unknownField = regexp.MustCompile(`unknown field "(.*)"`)
	wrongType    = regexp.MustCompile(`cannot unmarshal (\w+) into Go (?:struct field|value of type) (\S+)`)
)

func invalidKustomization(f *failure, _ []string) {
	if f.layer == nil {
		return
	}
	f.Position = f.plan.At(f.layer)
	written := f.plan.Written(f.layer)
	switch {
	case strings.Contains(f.words, "is empty"):
		f.Hint = "List something, such as resources or a configMapGenerator."
	case f.layer.Err == nil:
		f.Position, f.Hint = f.plan.At(f.layer, "kind"), "Write kind: Kustomization with v1beta1, or kind: Component with v1alpha1, of kustomize.config.k8s.io."
	case f.blameSyntax(f.layer.File):
		f.Related = nil
	case written == nil:
		f.Hint = "A kustomization is a map, with fields such as resources."
	default:
		fault, found := firstFault(written.Fields, reflect.TypeFor[types.Kustomization](), nil, f.layer.Err.Error())
		if f.Hint = "Check the fields against Kustomize's reference."; found {
			f.Position, f.Hint = written.KeyAt(fault.path...), fault.hint
		}
	}
}

type fault struct {
	path []any
	hint string
}

// firstFault walks a kustomization beside the library's type for it, to the field that the library's words are about.
func firstFault(value any, wanted reflect.Type, path []any, words string) (fault, bool) {
	for wanted.Kind() == reflect.Pointer {
		wanted = wanted.Elem()
	}
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	switch kind := wanted.Kind(); {
	case value == nil:
	case isList && kind == reflect.Slice:
		for i, item := range items {
			if found, is := firstFault(item, wanted.Elem(), append(slices.Clip(path), i), words); is {
				return found, true
			}
		}
	case isMap && (kind == reflect.Struct || kind == reflect.Map):
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if found, is := faultInField(fields[key], wanted, append(slices.Clip(path), key), words); is {
				return found, true
			}
		}
	case kind == reflect.Int64, reflect.TypeOf(value).Kind() == kind:
	case wrongType.MatchString(words):
		return fault{path, typeHint(kind, isMap)}, true
	}
	return fault{}, false
}

func faultInField(value any, parent reflect.Type, path []any, words string) (fault, bool) {
	if parent.Kind() == reflect.Map {
		return firstFault(value, parent.Elem(), path, words)
	}
	key := path[len(path)-1].(string)
	var known []string
	for _, field := range reflect.VisibleFields(parent) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if strings.EqualFold(name, key) {
			return firstFault(value, field.Type, path, words)
		}
		if name != "" {
			known = append(known, name)
		}
	}
	if nearest, found := spelling.Nearest(key, known); found {
		return fault{path, fmt.Sprintf("Did you mean %q?", nearest)}, lastGroup(unknownField, words) == key
	}
	return fault{path, "Check its indentation. The fields here are " + spelling.List(known) + "."}, lastGroup(unknownField, words) == key
}

func typeHint(wanted reflect.Kind, isMap bool) string {
	switch {
	case wanted == reflect.String && isMap:
		return `Text is wanted here. Quote a value that holds ": ", and write a literal as KEY=VALUE.`
	case wanted == reflect.String:
		return "Text is wanted here. Put the value in quotes."
	case wanted == reflect.Slice:
		return `A list is wanted here. Start each item with "- ".`
	case wanted == reflect.Bool:
		return "Write true or false, without quotes."
	}
	return "A map of fields is wanted here."
}

func wrongList(f *failure, groups []string) {
	f.blameEntry(groups[2])
	if f.Hint = "It is a Kustomization: list it under resources, or give it kind: Component."; groups[1] != "" {
		f.Hint = "It is a Component: list it under components."
	}
}
