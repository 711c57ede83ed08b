package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

// Mention is a field that holds a name of a generated object, or that is meant to name some ConfigMap or Secret.
type Mention struct {
	From    *Object
	Path    field.Path
	Written string // before references were rewritten
	Name    string // the part of Written that is a name: all of it, or its end in --config=name and namespace/name
	Refers  string // the kind that the field is meant for, if it can be told

	Copy *library.NameCopy // set if a replacement wrote the name there

	node *yaml.Node
}

// Built returns what the field holds in the output. The library rewrites a field in place.
func (m Mention) Built() string { return m.node.Value }

// noteMentions finds the names in an object, and the texts that may hold a var.
func (t *Trace) noteMentions(from *Object, generated map[string]bool) {
	const longestMention = 400
	field.Walk(from.YNode(), nil, func(path field.Path, node *yaml.Node) {
		text := node.Value
		if strings.Contains(text, "$(") {
			t.withVars[varText{from, path.String(), text}] = true
		}
		if text == "" || len(text) > longestMention || len(path) < 2 || isOwn(from, path) {
			return
		}
		name, refers := text, path.Refers()
		if !generated[name] {
			name = text[strings.LastIndexAny(text, "=/")+1:]
		}
		var copied *library.NameCopy
		for _, c := range t.NameCopies[from.Resource] {
			if strings.Contains(text, c.Name) && slices.Equal(c.Keys, path.Keys()) && !path.IsLabel() {
				name, copied = c.Name, &c
			}
		}
		if generated[name] || refers != "" {
			t.Mentions = append(t.Mentions, Mention{from, slices.Clone(path), text, name, refers, copied, node})
		}
	})
}

// isOwn reports the fields in which an object describes itself.
func isOwn(from *Object, path field.Path) bool {
	if path[0].Key == "metadata" {
		return path[1].Key != "annotations" || strings.HasPrefix(path[len(path)-1].Key, konfig.ConfigAnnoDomain)
	}
	return from.GetKind() == "Secret"
}

// FieldSpec names the field as an item of a list in Kustomize's configurations.
func (m Mention) FieldSpec(margin string) string {
	keys := m.Path.Keys()
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(key, "/", `\/`)
	}
	spec := map[string]string{"kind": m.From.GetKind(), "path": strings.Join(keys, "/")}
	if group := m.From.GetGvk().Group; group != "" {
		spec["group"] = group
	}
	text, _ := yaml.Marshal([]any{spec}) // only strings
	return margin + strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", "\n"+margin) + "\n"
}

// Configure offers to save a configuration beside the kustomization that is built, and to list it there.
func (t *Trace) Configure(name, configuration string) *api.Fix {
	root, file := t.Plan.Root, name+".yaml"
	for number := 2; slices.Contains(t.Plan.List(root.Dir), file); number++ {
		file = fmt.Sprintf("%s-%d.yaml", name, number)
	}
	written := t.Plan.Written(root)
	if written == nil {
		return nil
	}
	fix := api.Guess("Add "+file+" to configurations", written.Prepend(file, "configurations"))
	if fix != nil {
		fix.Edits = append(fix.Edits, api.Edit{File: t.Plan.Name(root.Dir + "/" + file), Text: configuration})
	}
	return fix
}

type varText struct {
	in         *Object
	path, text string
}

// $$ is how a text keeps its $.
var varUse = regexp.MustCompile(`\$\$|\$\(([^()]+)\)`)

// UnreplacedVars returns the uses of declared vars that are built as they were written. Name is the var's.
func (t *Trace) UnreplacedVars() (uses []Mention) {
	declared := map[string]bool{}
	for _, layer := range t.Plan.Layers {
		for _, v := range layer.Spec.Vars { //nolint:staticcheck // still built
			declared[v.Name] = true
		}
	}
	for i := 0; i < len(t.Built) && len(declared) > 0; i++ {
		field.Walk(t.Built[i].YNode(), nil, func(path field.Path, node *yaml.Node) {
			if !strings.Contains(node.Value, "$(") || !t.withVars[varText{t.Built[i], path.String(), node.Value}] {
				return
			}
			for _, use := range varUse.FindAllStringSubmatch(node.Value, -1) {
				if declared[use[1]] {
					uses = append(uses, Mention{From: t.Built[i], Path: slices.Clone(path), Written: node.Value, Name: use[1], node: node})
					return
				}
			}
		})
	}
	return uses
}
