package kinds

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Apply is the three-way merge of kubectl apply. It returns live with what file sets, and without what last, the file
// applied before, set and file no longer does. It changes none of the three, and shares their parts.
//
// The real one, strategicpatch, is too large for a browser; a test compares the two.
func Apply(last, file, live map[string]any) map[string]any {
	return TypeOf(file).merge(last, file, live, false)
}

func (t *Type) merge(last, file, live fields, retainKeys bool) fields {
	merged := overlay(live, nil)
	for key := range last {
		if _, kept := file[key]; !kept {
			delete(merged, key)
		}
	}
	for key, wanted := range file {
		field := t.below(key)
		switch wanted := wanted.(type) {
		case nil:
			delete(merged, key)
		case fields:
			retain := field.retainKeys && len(wanted) > 0
			merged[key] = field.Type.merge(manifest.Map(last, key), wanted, manifest.Map(live, key), retain)
		case []any:
			merged[key] = field.mergeList(manifest.List(last, key), wanted, manifest.List(live, key))
		default:
			merged[key] = wanted
		}
	}
	if retainKeys {
		maps.DeleteFunc(merged, func(key string, _ any) bool { return file[key] == nil })
	}
	return merged
}

// mergeList keeps the file's order. An item that only the cluster has stays before those that it came before.
func (f *Field) mergeList(last, file, live []any) []any {
	inFile := f.index(file)
	if f.mergeKey == "" || len(inFile) < len(file) {
		return file // with a key twice, as for TCP and UDP on one port, there is no telling the items apart
	}
	inLast, inLive := f.index(last), f.index(live)
	theirs := slices.DeleteFunc(slices.Clone(live), func(item any) bool {
		id := f.identity(item)
		return inLast[id].fields != nil || inFile[id].fields != nil
	})
	merged := make([]any, 0, len(file)+len(theirs))
	for _, item := range file {
		id := f.identity(item)
		for len(theirs) > 0 && inLive[f.identity(theirs[0])].at < inLive[id].at {
			merged, theirs = append(merged, theirs[0]), theirs[1:]
		}
		if given, isMap := item.(fields); isMap {
			item = f.Type.item().merge(inLast[id].fields, given, inLive[id].fields, f.retainKeys)
		}
		merged = append(merged, item)
	}
	return append(merged, theirs...)
}

type entry struct {
	at     int
	fields fields
}

func (f *Field) index(items []any) map[string]entry {
	entries := make(map[string]entry, len(items))
	for at, item := range items {
		entries[f.identity(item)] = entry{at, manifest.Map(item)}
	}
	return entries
}

func (f *Field) identity(item any) string { return fmt.Sprint(manifest.Get(item, f.mergeKey)) }
