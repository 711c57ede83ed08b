package change

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/change/jq"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeUnsupportedJQ is given for an ignore rule that the comparison cannot follow.
const CodeUnsupportedJQ api.Code = "unsupported-jq"

// ignoreRule is one pointer or expression of ignoreApplicationDifferences.
type ignoreRule struct {
	name string // of the one Application that it is for, or ""
	find func(application any) [][]any
}

func readIgnoreRules(object *manifest.Object) (rules []ignoreRule, diagnostics []api.Diagnostic) {
	const field = "ignoreApplicationDifferences"
	for i := range object.List("spec", field) {
		name := object.Text("spec", field, i, "name")
		for j := range object.List("spec", field, i, "jsonPointers") {
			rules = append(rules, ignoreRule{name, pointer(object.Text("spec", field, i, "jsonPointers", j))})
		}
		for j := range object.List("spec", field, i, "jqPathExpressions") {
			at := []any{"spec", field, i, "jqPathExpressions", j}
			path, err := jq.Parse(object.Text(at...))
			if err == nil {
				rules = append(rules, ignoreRule{name, path.Find})
				continue
			}
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Warning, Code: CodeUnsupportedJQ, Position: object.At(at...),
				Message: fmt.Sprintf("this jq expression is left out of the comparison: %v", err),
				Hint:    "Fields that Argo CD ignores may be shown as changed. Paths, [], pipes and select with ==, != or a string test are followed.",
			})
		}
	}
	return rules, diagnostics
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~").Replace

func pointer(text string) func(any) [][]any {
	steps := strings.Split(text, "/")[1:]
	return func(value any) [][]any {
		var path []any
		for _, step := range steps {
			path = append(path, unescapePointer(step))
			if _, isList := value.([]any); isList {
				if index, err := strconv.Atoi(step); err == nil {
					path[len(path)-1] = index
				}
			}
			if value = manifest.Get(value, path[len(path)-1]); value == nil {
				return nil
			}
		}
		return [][]any{path}
	}
}

// written returns what an Application holds once the controller has patched it. The controller takes the ignored
// fields out of both sides and sends the rest as a JSON merge patch. So an ignored field is lost after all when
// something else in its list changes, or when the template lacks the map that holds it.
func written(rules []ignoreRule, name string, live, wanted map[string]any) map[string]any {
	var from, to any = live, wanted
	for _, rule := range rules {
		if rule.name == "" || rule.name == name {
			from, to = without(from, rule.find(from)), without(to, rule.find(to))
		}
	}
	fromFields, _ := from.(map[string]any)
	toFields, _ := to.(map[string]any)
	return patched(live, fromFields, toFields)
}

// without returns a copy of value that lacks what is at the paths.
func without(value any, paths [][]any) any {
	below, removed := map[any][][]any{}, map[any]bool{}
	for _, path := range paths {
		switch len(path) {
		case 0:
		case 1:
			removed[path[0]] = true
		default:
			below[path[0]] = append(below[path[0]], path[1:])
		}
	}
	if len(below)+len(removed) == 0 {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		kept := make(map[string]any, len(value))
		for key, item := range value {
			if !removed[key] {
				kept[key] = without(item, below[key])
			}
		}
		return kept
	case []any:
		kept := []any{}
		for i, item := range value {
			if !removed[i] {
				kept = append(kept, without(item, below[i]))
			}
		}
		return kept
	}
	return value
}

// patched applies to live the merge patch that turns from into to.
func patched(live, from, to map[string]any) map[string]any {
	result := make(map[string]any, len(live))
	maps.Copy(result, live)
	for key, old := range from {
		// An empty Go map or list is left out of the JSON, and an empty struct is not.
		_, isMap := old.(map[string]any)
		if _, stays := to[key]; !stays && (isMap && !freeForm[key] || !same(old, nil)) {
			delete(result, key)
		}
	}
	for key, wanted := range to {
		oldMap, wasMap := from[key].(map[string]any)
		wantedMap, isMap := wanted.(map[string]any)
		switch liveMap, _ := live[key].(map[string]any); {
		case isMap && (wasMap || from[key] == nil):
			result[key] = patched(liveMap, oldMap, wantedMap)
		case !same(map[string]any{key: from[key]}, map[string]any{key: wanted}):
			result[key] = wanted
		}
	}
	return result
}

// The annotations and finalizers that the controller never takes from an Application.
var (
	alwaysPreserved = []string{"notified.notifications.argoproj.io", "argocd.argoproj.io/refresh", "argocd.argoproj.io/hydrate"}
	hookFinalizers  = []string{"pre-delete-finalizer.argocd.argoproj.io", "post-delete-finalizer.argocd.argoproj.io"}
)

// preserve returns wanted with the live values of the labels or annotations that have one of the keys.
func preserve(live, wanted map[string]any, field string, keys []string) map[string]any {
	for _, key := range keys {
		if value := manifest.Get(live, "metadata", field, key); value != nil {
			wanted = with(wanted, value, "metadata", field, key)
		}
	}
	return wanted
}

func isHookFinalizer(finalizer any) bool {
	name, _ := finalizer.(string)
	return slices.ContainsFunc(hookFinalizers, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
