package library

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/filters/replacement"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/field"
)

// The probe is a plugin that changes nothing. It runs after every layer, which no builtin plugin does.
const (
	probeName   = "genscope-probe"
	probeConfig = "{apiVersion: builtin, kind: AnnotationsTransformer, metadata: {name: " + probeName + "}}"
)

var missedTarget = regexp.MustCompile(`no matches for|no resource matches|nothing selected by|does not match a config|unable to find`)

// transformer wraps one of the library's.
type transformer struct {
	plugin resmap.TransformerPlugin
	step   *Step
}

func (t *transformer) Config(helpers *resmap.PluginHelpers, config []byte) error {
	if t.step = begin(t.plugin, helpers, config); t.step == nil {
		return t.plugin.Config(helpers, config)
	}
	if err := t.step.checkPatches(); err != nil {
		return err
	}
	if err := t.plugin.Config(t.step.fence(helpers), config); err != nil && !t.step.incomplete {
		return t.step.blame(err)
	}
	return nil
}

// checkPatches measures the YAML that a patch transformer holds in strings.
func (s *Step) checkPatches() (err error) {
	var config any
	if !s.IsPatch() || yaml.Unmarshal(s.Config, &config) != nil {
		return nil
	}
	for _, value := range manifest.Leaves(config) {
		if err := s.build.Plan.CheckInline(manifest.Text(value), func() api.Position { return s.At() }); err != nil {
			return err
		}
	}
	return nil
}

// IsPatch reports whether the step applies patches of any kind.
func (s *Step) IsPatch() bool { return strings.HasPrefix(s.Kind, "Patch") }

func (t *transformer) Transform(objects resmap.ResMap) error {
	if t.step == nil {
		return t.plugin.Transform(objects)
	}
	b := t.step.build
	b.observer.Resumed()
	b.observer.Transforming(t.step, objects.Resources())
	if strings.Contains(string(t.step.Config), probeName) {
		b.observer.Layered(objects.Resources())
		return nil
	}
	b.last = t.step
	if t.step.incomplete && t.step.Kind != "PatchStrategicMergeTransformer" {
		return nil
	}
	if t.step.Kind == "ImageTagTransformer" {
		t.step.noteImage(objects.Resources())
	}
	if err := t.step.forgive(t.run(objects)); err != nil {
		return t.step.blame(err)
	}
	b.observer.Transformed(t.step, objects.Resources())
	if t.step.IsPatch() {
		return b.weigh(objects.Resources(), &weight{})
	}
	return nil
}

func (t *transformer) run(objects resmap.ResMap) error {
	if t.step.Kind != "NamespaceTransformer" {
		return t.plugin.Transform(meteredMap{objects, t.step})
	}
	if err := t.plugin.Transform(unsearchedMap{objects}); err != nil {
		return err
	}
	seen := make(map[string]bool, objects.Size())
	for _, r := range objects.Resources() {
		if r.IsNilOrEmpty() {
			continue
		}
		id := r.CurId()
		id.Namespace = id.EffectiveNamespace()
		if seen[id.String()] {
			return fmt.Errorf("namespace transformation produces ID conflict: %+v", objects.GetMatchingResourcesByCurrentId(r.CurId().Equals))
		}
		seen[id.String()] = true
	}
	return nil
}

// unsearchedMap spares the namespace step its search of all objects after each one. One pass finds a conflict afterwards.
type unsearchedMap struct{ resmap.ResMap }

func (unsearchedMap) GetMatchingResourcesByCurrentId(resmap.IdMatcher) []*resource.Resource { //nolint:revive,staticcheck // the library's name
	return make([]*resource.Resource, 1)
}

// forgive lets a step miss its target when that may be in a part that was left out.
func (s *Step) forgive(err error) error {
	if b := s.build; err != nil && b.Plan.Refusal == nil && b.Plan.Incomplete() && missedTarget.MatchString(err.Error()) {
		if !slices.Contains(b.Forgiven, s) {
			b.Forgiven = append(b.Forgiven, s)
		}
		return nil
	}
	return err
}

// meteredMap applies replacements one at a time, since each can double an object, and notes what a step looks for.
type meteredMap struct {
	resmap.ResMap
	step *Step
}

func (m meteredMap) ApplyFilter(filter kio.Filter) error {
	all, isReplacements := filter.(replacement.Filter)
	if !isReplacements {
		return m.ResMap.ApplyFilter(filter)
	}
	b := m.step.build
	for _, one := range all.Replacements {
		if source := one.Source; source != nil {
			b.noteCopies(m, source.Kind, source.FieldPath, cmp.Or(source.Options, &types.FieldOptions{}).Delimiter)
		}
		if err := b.checkGrowth(m.Resources(), one); err != nil {
			return err
		}
		if err := m.ResMap.ApplyFilter(replacement.Filter{Replacements: []types.Replacement{one}}); err == nil {
			m.noteTargets(one)
		} else if err := m.step.forgive(err); err != nil {
			return err
		}
		if err := b.weigh(m.Resources(), &weight{}); err != nil {
			return err
		}
	}
	return nil
}

// noteCopies records the values that a field path reads from Secrets, and the parts that a delimiter cuts them into.
func (b *Build) noteCopies(objects resmap.ResMap, kind, fieldPath, delimiter string) {
	if kind != "Secret" && kind != "" {
		return
	}
	for _, object := range objects.Resources() {
		if object.GetKind() != "Secret" {
			continue
		}
		for _, entry := range field.Data(&object.RNode) {
			rest, reads := strings.CutPrefix(strings.TrimPrefix(fieldPath, "."), entry.Field)
			if reads && (rest == "" || strings.Contains(strings.ReplaceAll(rest, `\`, ""), entry.Key.Value)) {
				b.Copied = append(b.Copied, entry.Value.Value)
				if delimiter != "" {
					b.Copied = append(b.Copied, strings.Split(entry.Value.Value, delimiter)...)
				}
			}
		}
	}
}
