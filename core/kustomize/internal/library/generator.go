package library

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// generator wraps one of the library's.
type generator struct {
	plugin resmap.GeneratorPlugin
	step   *Step
	chart  *chart
}

func (g *generator) Config(helpers *resmap.PluginHelpers, config []byte) error {
	if g.step = begin(g.plugin, helpers, config); g.step == nil {
		return g.plugin.Config(helpers, config)
	}
	if g.step.Kind == helmKind {
		g.chart = newChart(g.step, g.step.fence(helpers))
		return nil
	}
	var written struct {
		Metadata types.ObjectMeta
		types.SecretArgs
	}
	_ = yaml.Unmarshal(config, &written) // the plugin reports what is wrong
	written.Name, written.Namespace = cmp.Or(written.Name, written.Metadata.Name), cmp.Or(written.Namespace, written.Metadata.Namespace)
	g.step.Args = written.SecretArgs
	return g.step.blame(g.plugin.Config(g.step.fence(helpers), config))
}

func (g *generator) Generate() (made resmap.ResMap, err error) {
	if g.step == nil {
		return g.plugin.Generate()
	}
	b := g.step.build
	b.observer.Resumed()
	if b.last = g.step; g.step.Kind == helmKind {
		made, err = g.chart.generate()
	} else if err = g.step.countKeys(len(g.step.Args.LiteralSources) + len(g.step.Args.FileSources)); err == nil {
		made, err = g.plugin.Generate()
	}
	if err != nil {
		return nil, g.step.blame(err)
	}
	if err := b.weigh(made.Resources(), &b.generated); err != nil {
		return nil, err
	}
	for _, object := range made.Resources() {
		if slices.Contains(b.creating, g.step.key()) {
			object.SetBehavior(types.BehaviorCreate)
			b.Forgiven = append(b.Forgiven, g.step)
		}
		if g.step.Makes() != "" {
			b.observer.Generated(g.step, object)
		}
	}
	return made, nil
}

// Makes returns ConfigMap or Secret for their generators, and otherwise "".
func (s *Step) Makes() string {
	if kind := strings.TrimSuffix(s.Kind, "Generator"); kind == "ConfigMap" || kind == "Secret" {
		return kind
	}
	return ""
}

// missedMergeTarget reports whether the build failed to merge into an object that a part left out may hold.
func (b *Build) missedMergeTarget() bool {
	return b.Err != nil && b.Plan.Incomplete() && b.Failed != nil && !slices.Contains(b.creating, b.Failed.key()) &&
		strings.Contains(b.Err.Error(), "does not exist; cannot merge or replace")
}

// SharesOptions reports whether a generator is given its layer's generatorOptions.
func (s *Step) SharesOptions() bool {
	return s.Field() != "generators" && s.Layer.Spec.GeneratorOptions != nil
}
