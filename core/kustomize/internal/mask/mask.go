// Package mask finds where a build has put the values of Secrets: in built objects, explanations and error texts.
package mask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

// A shorter value is found by chance in too many other texts, so it is masked only where it stands alone.
const minSearchedLength = 4

// Masker knows the secret values of one build. With ShowSecrets only its Message masks anything.
type Masker struct {
	build  *library.Build
	shows  bool
	copies *strings.Replacer
	keys   map[string]string
}

// New returns the masker of a build that has ended.
func New(b *library.Build) *Masker {
	m := &Masker{build: b, shows: b.Plan.Options.ShowSecrets, keys: map[string]string{}}
	values := slices.Clone(b.Copied)
	for _, step := range b.Steps {
		if step.Makes() != "Secret" {
			continue
		}
		values = append(values, step.MisplacedLiterals()...)
		for _, source := range step.KeySources() {
			if m.keys[source.Key] == "" && (source.Env != nil && source.Env.Continues || source.Text != "" && !credential.IsKeyOf(source.Text)) {
				m.keys[source.Key] = fmt.Sprintf("%s%d", credential.Mask, len(m.keys)+1)
			}
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= minSearchedLength {
			pairs = append(pairs, value, credential.Mask)
		}
	}
	m.copies = strings.NewReplacer(pairs...)
	return m
}

// Hiding returns the masker as it would be without ShowSecrets.
func (m Masker) Hiding() *Masker {
	m.shows = false
	return &m
}

// Hides reports whether the values of a kind of object are masked.
func (m *Masker) Hides(kind string) bool { return kind == "Secret" && !m.shows }

// Key returns a key as it may be shown. Kustomize makes keys of the later lines of a value that runs over several.
func (m *Masker) Key(kind, key string) string {
	if !m.Hides(kind) {
		return key
	}
	return cmp.Or(m.keys[key], key)
}

// Text masks what was copied out of Secrets.
func (m *Masker) Text(text string) string {
	switch {
	case m.shows || len(m.build.Copied) == 0 || text == "":
		return text
	case slices.Contains(m.build.Copied, text):
		return credential.Mask
	}
	return m.copies.Replace(text)
}

// Field returns the text at a path of any object as it may be shown.
func (m *Masker) Field(kind string, path field.Path, text string) string {
	if m.Hides(kind) && credential.InSecret(path.Keys(), text) {
		return credential.Mask
	}
	return m.Text(text)
}

// Object masks an object in place.
func (m *Masker) Object(object *yaml.RNode) {
	kind := object.GetKind()
	if m.shows || kind != "Secret" && len(m.build.Copied) == 0 {
		return
	}
	field.Walk(object.YNode(), nil, func(path field.Path, node *yaml.Node) {
		if masked := m.Field(kind, path, node.Value); masked != node.Value && node.Kind == yaml.ScalarNode {
			*node = yaml.Node{Kind: yaml.ScalarNode, Tag: yaml.NodeTagString, Value: masked}
		}
	})
	for _, entry := range field.Data(object) {
		entry.Key.Value = m.Key(kind, entry.Key.Value)
	}
}
