package complete

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/generator"
)

func (r *request) goTemplate() bool { return r.object.Get("spec", "goTemplate") == true }

func (r *request) generators() []*generator.Node { return r.expansion().Generate(r.object) }

// parameters returns the sets that Argo CD renders the text at the cursor with.
func (r *request) parameters() (sets []map[string]any) {
	if len(r.path) < 2 || !slices.Contains([]any{"template", "templatePatch", "generators"}, r.path[1]) {
		return nil
	}
	for n := range generator.Walk(r.generators()) {
		within, isWithin := cutPath(r.path, n.Path)
		switch {
		case r.path[1] != "generators" || isWithin && within[0] == "template":
			if n.Parent == nil {
				sets = append(sets, r.setsOf(n)...)
			}
		case isWithin && within[0] == "values":
			for _, params := range r.setsOf(n) {
				params = maps.Clone(params)
				maps.DeleteFunc(params, func(key string, _ any) bool { return key == "values" || strings.HasPrefix(key, "values.") })
				sets = append(sets, eachCluster(params)...)
			}
		case isWithin && n.Kind == generator.Matrix && len(within) > 2 && within[1] == 1 && len(n.Children) > 0 && n.Children[0].Index == 0:
			sets = append(sets, r.setsOf(n.Children[0])...)
		}
	}
	return sets
}

// eachCluster opens a flatList, whose values are rendered for each cluster.
func eachCluster(params map[string]any) []map[string]any {
	members, isFlatList := params["clusters"].([]map[string]any)
	if !isFlatList {
		return []map[string]any{params}
	}
	members = slices.Clone(members)
	for i := range members {
		members[i] = maps.Clone(members[i])
		delete(members[i], "values")
	}
	return members
}

func cutPath(path, prefix []any) (rest []any, found bool) {
	if len(path) <= len(prefix) || !slices.Equal(path[:len(prefix)], prefix) {
		return nil, false
	}
	return path[len(prefix):], true
}

// setsOf returns what a generator gives: its kept rows, or else its dropped ones, or else what its kind always has.
func (r *request) setsOf(n *generator.Node) []map[string]any {
	var kept, dropped []map[string]any
	for row := range n.Rows() {
		if row.Params != nil && row.IsDropped() {
			dropped = append(dropped, row.Params)
		} else if row.Params != nil {
			kept = append(kept, row.Params)
		}
	}
	switch {
	case kept != nil:
		return kept
	case dropped != nil:
		return dropped
	}
	standIn := r.standIn(n)
	for _, child := range n.Children {
		for _, params := range r.setsOf(child)[:1] {
			maps.Copy(standIn, params)
		}
	}
	return []map[string]any{standIn}
}

// alwaysGiven lists each kind's parameters, for when no cluster, repository or fixture is available.
var alwaysGiven = map[string]string{
	"clusters":                "name nameNormalized server project",
	"clusterDecisionResource": "name server",
	"git":                     "path.path path.basename path.basenameNormalized",
	"scmProvider":             "organization repository repository_id url branch branchNormalized sha short_sha short_sha_7 labels",
	"pullRequest":             "number title author branch target_branch branch_slug target_branch_slug head_sha head_short_sha head_short_sha_7",
}

func (r *request) standIn(n *generator.Node) map[string]any {
	names, params := strings.Fields(alwaysGiven[n.Kind]), map[string]any{}
	if n.Kind == generator.Git && n.Spec["directories"] == nil {
		names = append(names, "path.filename", "path.filenameNormalized")
	}
	if prefix, isPrefixed := n.Spec["pathParamPrefix"].(string); isPrefixed {
		for i := range names {
			names[i] = prefix + "." + names[i]
		}
	}
	values, _ := n.Spec["values"].(map[string]any)
	for key := range values {
		names = append(names, "values."+key)
	}
	for _, name := range names {
		if !r.goTemplate() {
			params[strings.Replace(name, "path.path", "path", 1)] = ""
			continue
		}
		holder, keys := params, strings.Split(name, ".")
		for _, key := range keys[:len(keys)-1] {
			if _, isMap := holder[key].(map[string]any); !isMap {
				holder[key] = map[string]any{}
			}
			holder = holder[key].(map[string]any)
		}
		holder[keys[len(keys)-1]] = ""
	}
	if n.Spec["flatList"] == true {
		return map[string]any{"clusters": []map[string]any{params}}
	}
	return params
}

// leavesOf counts the parameters of the generator entry at a path, as the selector beside it sees them.
func (r *request) leavesOf(entry []any) census {
	leaves := census{noun: "parameter set"}
	var flatten func(prefix string, value any)
	flatten = func(prefix string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, item := range value {
				flatten(prefix+key+".", item)
			}
		case map[string]string:
			for key, item := range value {
				leaves.add(prefix+key, item)
			}
		case string, bool, float64:
			leaves.add(strings.TrimSuffix(prefix, "."), fmt.Sprint(value))
		}
	}
	for n := range generator.Walk(r.generators()) {
		if !slices.Equal(n.Path[:len(n.Path)-1], entry) {
			continue
		}
		for row := range n.Rows() {
			flatten("", row.Params)
		}
	}
	return leaves
}

// mergeKeys offers the parameters of a merge's first child. Only those at the top can be keys.
func (r *request) mergeKeys(merge []any) (items []Item) {
	for n := range generator.Walk(r.generators()) {
		if slices.Equal(n.Path, merge) && len(n.Children) > 0 {
			union := shapeOf(r.setsOf(n.Children[0]))
			for _, key := range slices.Sorted(maps.Keys(union.keys)) {
				items = append(items, Item{Label: key, Insert: key, Detail: union.keys[key].describe(union.count), Kind: "parameter"})
			}
		}
	}
	return items
}
