package trace

import (
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/field"
)

// Mention is a field that holds a name of a generated object, or that is meant to name some ConfigMap or Secret.
type Mention struct {
	From    *Object
	Path    field.Path
	Written string // before references were rewritten
	Name    string // the part of Written that is a name: all of it, or its end in --config=name and namespace/name
	Refers  string // the kind that the field is meant for, if it can be told

	node *yaml.Node
}

// Built returns what the field holds in the output. The library rewrites a field in place.
func (m Mention) Built() string { return m.node.Value }

func appendMentions(mentions []Mention, from *Object, generated map[string]bool) []Mention {
	const longestMention = 400
	field.Walk(from.YNode(), nil, func(path field.Path, node *yaml.Node) {
		text := node.Value
		if text == "" || len(text) > longestMention || len(path) < 2 || isOwn(from, path) {
			return
		}
		name, refers := text, path.Refers()
		if !generated[name] {
			name = text[strings.LastIndexAny(text, "=/")+1:]
		}
		if generated[name] || refers != "" {
			mentions = append(mentions, Mention{from, slices.Clone(path), text, name, refers, node})
		}
	})
	return mentions
}

// isOwn reports the fields in which an object describes itself.
func isOwn(from *Object, path field.Path) bool {
	if path[0].Key == "metadata" {
		return path[1].Key != "annotations" || strings.HasPrefix(path[len(path)-1].Key, konfig.ConfigAnnoDomain)
	}
	return from.GetKind() == "Secret"
}
