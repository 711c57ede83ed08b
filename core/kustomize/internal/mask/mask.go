// Package mask keeps the values of Secrets out of built objects, explanations and the library's error texts.
package mask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/model"
)

// Mask stands for a value of any length. It is not base64, so a masked Secret cannot be applied by mistake.
const Mask = "••••••"

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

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
	values := slices.SortedFunc(slices.Values(b.Copied), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= minSearchedLength {
			pairs = append(pairs, value, Mask)
		}
	}
	m.copies = strings.NewReplacer(pairs...)
	for _, step := range b.Steps {
		if step.Makes() != "Secret" {
			continue
		}
		for _, source := range step.KeySources() {
			if line := source.Env; line != nil && m.keys[line.Key] == "" && (line.Continues || isStray(line.Text, line.Key)) {
				m.keys[line.Key] = fmt.Sprintf("%s%d", Mask, len(m.keys)+1)
			}
		}
	}
	return m
}

// isStray reports a line that is more likely a value, or a piece of one, than a key.
func isStray(text, key string) bool {
	const longestLikelyWord = 32
	return !strings.Contains(text, "=") && key != strings.ToUpper(key) || len(key) > longestLikelyWord && !strings.ContainsAny(key, "_.- ")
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
		return Mask
	}
	return m.copies.Replace(text)
}

// Value returns what a key holds as it may be shown.
func (m *Masker) Value(kind string, value field.Value) *model.Value {
	switch content := value.Content(); {
	case m.Hides(kind):
		return &model.Value{Text: Mask, Masked: true}
	case !utf8.ValidString(content):
		return &model.Value{Text: fmt.Sprintf("%d bytes, not text", len(content)), Binary: true}
	default:
		return &model.Value{Text: m.Text(content)}
	}
}

// Field returns the text at a path of any object as it may be shown.
func (m *Masker) Field(kind string, path field.Path, text string) string {
	if m.Hides(kind) && len(path) > 0 && (slices.Contains(field.DataFields, path[0].Key) || path[len(path)-1].Key == lastApplied) {
		return Mask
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
