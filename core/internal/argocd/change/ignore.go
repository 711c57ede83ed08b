package change

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// ignoreRule is one pointer or expression of ignoreApplicationDifferences.
type ignoreRule struct {
	name   string // of the one Application that it is for, or ""
	remove func(application any) any
}

func readIgnoreRules(w *api.Workspace, object *manifest.Object) (rules []ignoreRule) {
	for _, entry := range object.List("spec", "ignoreApplicationDifferences") {
		name := manifest.Text(entry, "name")
		for _, pointer := range manifest.List(entry, "jsonPointers") {
			steps := strings.Split(manifest.Text(pointer), "/")[1:]
			rules = append(rules, ignoreRule{name, func(application any) any { return without(application, steps) }})
		}
		for _, expression := range manifest.List(entry, "jqPathExpressions") {
			rules = append(rules, ignoreRule{name, func(application any) any { return expand.WithoutJQ(w, manifest.Text(expression), application) }})
		}
	}
	return rules
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~").Replace

// written returns what an Application holds once the controller has patched it. The controller takes the ignored
// fields out of both sides and sends the rest as a JSON merge patch. So an ignored field is lost after all when
// something else in its list changes, or when the template lacks the map that holds it.
func written(rules []ignoreRule, name string, live, wanted map[string]any) map[string]any {
	var from, to any = live, wanted
	for _, rule := range rules {
		if rule.name == "" || rule.name == name {
			from, to = rule.remove(from), rule.remove(to)
		}
	}
	fromFields, _ := from.(map[string]any)
	toFields, _ := to.(map[string]any)
	return patched(live, fromFields, toFields)
}

// without returns a copy of value that lacks what a JSON pointer's steps lead to.
func without(value any, steps []string) any {
	if len(steps) == 0 {
		return value
	}
	key := unescapePointer(steps[0])
	switch value := value.(type) {
	case map[string]any:
		if len(steps) == 1 || value[key] == nil {
			return with(value, nil, key)
		}
		return with(value, without(value[key], steps[1:]), key)
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(value) && len(steps) == 1 {
			return slices.Concat(value[:i], value[i+1:])
		} else if err == nil && i >= 0 && i < len(value) {
			return slices.Concat(value[:i], []any{without(value[i], steps[1:])}, value[i+1:])
		}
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
