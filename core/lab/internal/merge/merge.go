// Package merge is the three-way merge of kubectl apply, for the kinds that the lab has. The real one, strategicpatch,
// is too large for a browser; a test compares the two.
package merge

import (
	"fmt"
	"maps"
	"slices"
)

// listKeys names the lists that merge item by item, and the field that identifies an item. Others are replaced whole.
var listKeys = map[string][]string{
	"containers":                {"name"},
	"initContainers":            {"name"},
	"env":                       {"name"},
	"volumes":                   {"name"},
	"imagePullSecrets":          {"name"},
	"schedulingGates":           {"name"},
	"resourceClaims":            {"name"},
	"volumeMounts":              {"mountPath"},
	"volumeDevices":             {"devicePath"},
	"hostAliases":               {"ip"},
	"topologySpreadConstraints": {"topologyKey"},
	"ports":                     {"containerPort", "port"},
}

// ThreeWay returns live with what file sets, and without what last set and file no longer does. It changes none of the
// three, and shares with them the parts that it does not change.
func ThreeWay(last, file, live map[string]any) map[string]any {
	merged := make(map[string]any, len(live))
	maps.Copy(merged, live)
	for key := range last {
		if _, kept := file[key]; !kept {
			delete(merged, key)
		}
	}
	for key, wanted := range file {
		switch wanted := wanted.(type) {
		case nil:
			delete(merged, key)
		case map[string]any:
			merged[key] = mergeMap(key, as[map[string]any](last[key]), wanted, as[map[string]any](live[key]))
		case []any:
			merged[key] = mergeList(key, as[[]any](last[key]), wanted, as[[]any](live[key]))
		default:
			merged[key] = wanted
		}
	}
	return merged
}

func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func mergeMap(field string, last, file, live map[string]any) map[string]any {
	merged := ThreeWay(last, file, live)
	// A strategy and a volume are unions: what the file does not name goes, so that two members never meet.
	if field == "volumes" || field == "strategy" && len(file) > 0 {
		maps.DeleteFunc(merged, func(key string, _ any) bool { return file[key] == nil })
	}
	return merged
}

// mergeList keeps the file's order. An item that only the cluster has stays before those that it came before.
func mergeList(field string, last, file, live []any) []any {
	keys := listKeys[field]
	if keys == nil {
		return file
	}
	inLast, inFile, inLive := index(last, keys), index(file, keys), index(live, keys)
	if len(inFile) < len(file) {
		return file // with a key twice, as for TCP and UDP on one port, there is no telling the items apart
	}
	theirs := slices.DeleteFunc(slices.Clone(live), func(item any) bool {
		id := identity(item, keys)
		return inLast[id].fields != nil || inFile[id].fields != nil
	})
	merged := make([]any, 0, len(file)+len(theirs))
	for _, item := range file {
		id := identity(item, keys)
		for len(theirs) > 0 && inLive[identity(theirs[0], keys)].at < inLive[id].at {
			merged, theirs = append(merged, theirs[0]), theirs[1:]
		}
		if fields, isMap := item.(map[string]any); isMap {
			item = mergeMap(field, inLast[id].fields, fields, inLive[id].fields)
		}
		merged = append(merged, item)
	}
	return append(merged, theirs...)
}

type entry struct {
	at     int
	fields map[string]any
}

func index(items []any, keys []string) map[string]entry {
	entries := make(map[string]entry, len(items))
	for at, item := range items {
		entries[identity(item, keys)] = entry{at, as[map[string]any](item)}
	}
	return entries
}

func identity(item any, keys []string) string {
	for _, key := range keys {
		if value := as[map[string]any](item)[key]; value != nil {
			return fmt.Sprint(value)
		}
	}
	return ""
}
