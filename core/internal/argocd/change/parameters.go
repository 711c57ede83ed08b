package change

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// edit is how the templates behind two generators differ.
type edit struct {
	text   string // "" if they do not
	name   bool   // the name's does
	source string // all the present templates, in which to look for the parameters that they use
}

func (e *explainer) edit(old, next *application) *edit {
	key := [2]*generator.Node{old.row().Node, next.row().Node}
	if e.edits[key] != nil {
		return e.edits[key]
	}
	before, after := old.set.expanded.Object, next.set.expanded.Object
	differs := func(path ...any) bool {
		return !reflect.DeepEqual(manifest.Get(before.Get("spec"), path...), manifest.Get(after.Get("spec"), path...))
	}
	ownDiffers := func(path ...any) bool {
		return !reflect.DeepEqual(manifest.Get(key[0].Spec, path...), manifest.Get(key[1].Spec, path...))
	}
	source, _ := json.Marshal([]any{after.Get("spec", "template"), after.Get("spec", "templatePatch"), key[1].Spec["template"]}) // it came from JSON
	found := &edit{name: differs("template", "metadata", "name") || ownDiffers("template", "metadata", "name"), source: string(source)}
	var texts []string
	for _, each := range []struct {
		differs bool
		text    string
	}{
		{differs("template"), "the template changes"},
		{ownDiffers("template"), "the generator's own template changes"},
		{differs("templatePatch"), "the templatePatch changes"},
		{differs("goTemplate") || differs("goTemplateOptions"), "goTemplate or its options change"},
		{old.set.preservesResources != next.set.preservesResources, "preserveResourcesOnDeletion changes"},
		{old.set.rolls != next.set.rolls, "the strategy changes"},
	} {
		if each.differs {
			texts = append(texts, each.text)
		}
	}
	found.text, e.edits[key] = strings.Join(texts, "; "), found
	return found
}

// changedParameters names those that a template mentions. If it mentions none and is the same, any may be to blame.
func changedParameters(old, next *generator.Row, edit *edit) (causes []cause) {
	if reflect.DeepEqual(old.Params, next.Params) {
		return nil
	}
	var c comparer
	c.compare(plain(old.Params), plain(next.Params), true)
	used := slices.DeleteFunc(slices.Clone(c.found), func(d difference) bool { return !strings.Contains(edit.source, lastKey(d.path)) })
	if len(used) == 0 && edit.text == "" {
		used = c.found
	}
	for _, d := range used {
		name := manifest.Path(d.path).Dotted()
		text := fmt.Sprintf("%s of %s changes from %s to %s", name, next.Label(), brief(d.before), brief(d.after))
		if credential.IsCredential(lastKey(d.path), brief(d.after)) {
			text = fmt.Sprintf("%s of %s changes", name, next.Label())
		}
		if d.before == nil {
			text = fmt.Sprintf("%s now has %s", next.Label(), name)
		} else if d.after == nil {
			text = fmt.Sprintf("%s no longer has %s", next.Label(), name)
		}
		causes = append(causes, cause{text, func() api.Position { return parameterAt(next, name) }})
	}
	return causes
}

func lastKey(path []any) string {
	for _, step := range slices.Backward(path) {
		if key, isKey := step.(string); isKey {
			return key
		}
	}
	return ""
}

// plain turns the Go types that Argo CD gives some parameters into JSON's.
func plain(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return plainMap(value)
	case map[string]string:
		return plainMap(value)
	case []any:
		return plainList(value)
	case []string:
		return plainList(value)
	case []map[string]any:
		return plainList(value)
	case nil, string, bool, int64, float64:
		return value
	}
	encoded, _ := json.Marshal(value) // a plugin's input
	decoded, _ := manifest.Decode(string(encoded), api.Limits{YAMLNodes: len(encoded)})
	return decoded
}

func plainMap[T any](fields map[string]T) any {
	copied := make(map[string]any, len(fields))
	for key, item := range fields {
		copied[key] = plain(item)
	}
	return copied
}

func plainList[T any](items []T) any {
	copied := make([]any, len(items))
	for i, item := range items {
		copied[i] = plain(item)
	}
	return copied
}

func brief(value any) string {
	if text, isText := value.(string); isText && text != "" && len(text) <= 60 && !strings.ContainsAny(text, " \n") {
		return text
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return spelling.Shorten(string(encoded), 60)
}

// parameterAt returns where the first row that has a parameter gets it.
func parameterAt(row *generator.Row, name string) api.Position {
	for leaf := range row.Leaves() {
		if key, isLabel := strings.CutPrefix(name, "metadata.labels."); isLabel && leaf.Cluster != nil {
			return leaf.Cluster.LabelAt(key)
		}
		if key, isAnnotation := strings.CutPrefix(name, "metadata.annotations."); isAnnotation && leaf.Cluster != nil {
			return leaf.Cluster.AnnotationAt(key)
		}
		if key, isValue := strings.CutPrefix(name, "values."); isValue && manifest.Get(leaf.Node.Spec, "values", key) != nil {
			return leaf.Node.At("values", key)
		}
		if _, has := generator.Leaf(leaf.Params, name); has {
			return leaf.At()
		}
	}
	return row.At()
}
