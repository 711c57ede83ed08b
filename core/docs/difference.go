package docs

import (
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// difference is one place where a page and the real result disagree. A side that has nothing there is nil.
type difference struct {
	path          manifest.Path
	written, real any
}

func isScalar(value any) bool {
	switch value.(type) {
	case nil, map[string]any, []any:
		return false
	}
	return true
}

func differences(path manifest.Path, written, real any) (found []difference) {
	writtenMap, isMap := written.(map[string]any)
	writtenList, isList := written.([]any)
	realMap, staysMap := real.(map[string]any)
	realList, staysList := real.([]any)
	switch {
	case isMap && staysMap:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(writtenMap)), maps.Keys(realMap))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			found = append(found, differences(path.Then(key), writtenMap[key], realMap[key])...)
		}
	case isList && staysList:
		for i := range max(len(writtenList), len(realList)) {
			found = append(found, differences(path.Then(i), manifest.Get(writtenList, i), manifest.Get(realList, i))...)
		}
	case isMap || isList || staysMap || staysList || written != real:
		found = []difference{{path, written, real}}
	}
	return found
}

// inOrderOf pairs each written item with the real one that is most like it, and returns the real ones in that order.
// For a part, it returns only what is written of them. Otherwise the rest follow.
func inOrderOf(written, real []any, isPart bool) []any {
	type pair struct {
		written, real, faults int
		part                  any
	}
	var pairs []pair
	const mostPairs = 250_000
	for i, item := range written {
		for j := range real {
			if len(written)*len(real) <= mostPairs || i == j {
				if kind := manifest.Text(item, "kind"); kind == "" || kind == manifest.Text(real[j], "kind") {
					part := partOf(item, real[j])
					pairs = append(pairs, pair{i, j, len(differences(nil, item, part)), part})
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return a.faults - b.faults })
	ordered, taken := make([]any, len(written)), make([]bool, len(real))
	for _, p := range pairs {
		if ordered[p.written] == nil && !taken[p.real] {
			if ordered[p.written], taken[p.real] = real[p.real], true; isPart {
				ordered[p.written] = p.part
			}
		}
	}
	for j, item := range real {
		if !taken[j] && !isPart {
			ordered = append(ordered, item)
		}
	}
	return ordered
}

// partOf returns as much of a real value as the written one shows. A key such as values.env also reaches into maps.
func partOf(written, real any) any {
	switch written := written.(type) {
	case map[string]any:
		if manifest.Map(real) == nil {
			return real
		}
		part := map[string]any{}
		for key, value := range written {
			found := manifest.Get(real, key)
			if first, rest, isDotted := strings.Cut(key, "."); found == nil && isDotted {
				found = manifest.Get(partOf(map[string]any{rest: value}, manifest.Get(real, first)), rest)
			}
			if found != nil {
				part[key] = partOf(value, found)
			}
		}
		return part
	case []any:
		if items, isList := real.([]any); isList {
			return slices.DeleteFunc(inOrderOf(written, items, true), func(item any) bool { return item == nil })
		}
	case nil:
		return nil // a key whose value is left out
	case string:
		if strings.Trim(written, ".…") == "" && written != "" && written != "." {
			return written
		}
	}
	return real
}
