package lesson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// ask reads the index'th response into result. If the shell has not brought that yet, it adds the request to the needs:
// ApplicationSets and Kustomize are too large to share a WebAssembly module with lessons.
func (t *trial) ask(index int, op string, options map[string]any, result any) (_ []api.Diagnostic, answered bool) {
	if index >= len(t.responses) {
		encoded, _ := json.Marshal(options) // it holds only text and booleans
		t.Needs = append(t.Needs, api.Request{Op: op, Files: t.Files, Options: encoded})
		return nil, false
	}
	encoded, err := json.Marshal(t.responses[index].Result)
	if err == nil {
		err = json.Unmarshal(encoded, result)
	}
	if err != nil {
		return []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: "the response of " + op + " cannot be read: " + err.Error()}}, true
	}
	return t.responses[index].Diagnostics, true
}

// runAppSet shows a field of each Application that Argo CD would create.
func runAppSet(t *trial) observer {
	var result struct {
		Applications []struct {
			Manifest      map[string]any
			YAML, Blocked string
		}
	}
	diagnostics, answered := t.ask(0, "appset", map[string]any{"manifests": true, "yaml": true}, &result)
	var documents []string
	var objects []any
	for _, application := range result.Applications {
		if application.Blocked == "" {
			documents, objects = append(documents, application.YAML), append(objects, application.Manifest)
		}
	}
	if t.YAML = strings.Join(documents, "---\n"); !answered || !t.report(diagnostics) {
		return nil
	}
	return func(look string) []string {
		if look == "count" {
			return []string{strconv.Itoa(len(objects))}
		}
		return valuesAt(objects, cmp.Or(look, "metadata.name"))
	}
}

// runKustomize shows KIND.FIELD of each object of that kind.
func runKustomize(t *trial) observer {
	var result struct{ YAML string }
	diagnostics, answered := t.ask(0, "kustomize", map[string]any{"dir": t.Input}, &result)
	if t.YAML = result.YAML; !answered || !t.report(diagnostics) {
		return nil
	}
	built := manifest.Read(api.NewWorkspace(t.limits), api.File{Name: t.Input, Text: result.YAML})
	return func(look string) []string {
		kind, path, _ := strings.Cut(look, ".")
		var objects []any
		for _, object := range built.Objects {
			if kind == "" || object.Kind() == kind {
				objects = append(objects, object.Fields)
			}
		}
		return valuesAt(objects, cmp.Or(path, "metadata.name"))
	}
}

// valuesAt follows a dotted path, through every item of a list. A key may have dots of its own, and a map at the end
// gives key=value pairs.
func valuesAt(value any, path string) (values []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			values = append(values, valuesAt(item, path)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if rest, below := strings.CutPrefix(path, key+"."); below {
				values = append(values, valuesAt(value[key], rest)...)
			} else if path == key {
				values = append(values, valuesAt(value[key], "")...)
			} else if path == "" {
				values = append(values, fmt.Sprintf("%s=%v", key, value[key]))
			}
		}
	default:
		if path == "" {
			values = []string{strings.TrimSpace(fmt.Sprint(value))}
		}
	}
	return values
}
