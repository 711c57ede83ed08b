package survey

import (
	"cmp"
	"fmt"
)

const (
	defaultResources = 3000
	maxLayers        = 1000 // counting a base each time it is reached
	maxNesting       = 50
	maxSteps         = 10_000
	// MaxKeys bounds one map. The library searches a map from its start for each key that it sets.
	MaxKeys = 20_000
)

// cost is what the library will go through for a layer. It builds a base anew each time that it is listed, so a few
// small files can ask for exponential work.
type cost struct{ layers, resources, steps, bytes, values int }

func (c *cost) add(other cost) {
	c.layers += other.layers
	c.resources += other.resources
	c.steps += other.steps
	c.bytes += other.bytes
	c.values += other.values
}

// MaxResources returns how many objects one build may hold.
func (p *Plan) MaxResources() int { return cmp.Or(p.Limits.Resources, defaultResources) }

//nolint:staticcheck // deprecated fields are still built
func (p *Plan) charge(layer *Layer) {
	k := &layer.Spec
	generators := len(k.ConfigMapGenerator) + len(k.SecretGenerator)
	layer.cost.add(cost{
		layers:    1,
		resources: generators,
		steps: generators + len(layer.Plugins) + len(k.Patches) + len(k.PatchesJson6902) + len(k.PatchesStrategicMerge) +
			len(k.Labels) + len(k.Images) + len(k.ImageTags) + len(k.Replicas) + len(k.Replacements) + len(k.Vars) +
			len(k.Configurations) + len(k.Crds) + len(k.HelmCharts),
		bytes: len(layer.File.Content),
	})
	p.charged(layer)
}

// charged refuses a layer whose cost so far is past a limit.
func (p *Plan) charged(layer *Layer) {
	for _, measure := range []struct {
		amount, limit int
		what          string
	}{
		{layer.cost.resources, p.MaxResources(), "resources"},
		{max(layer.cost.layers, len(p.Layers)), maxLayers, "kustomizations"},
		{layer.cost.steps, maxSteps, "generators, patches and other steps"},
		{layer.cost.bytes, p.Limits.OutputBytes, "bytes of YAML"},
		{layer.cost.values, p.Limits.YAMLNodes, "keys and values"},
	} {
		if measure.amount > measure.limit {
			_ = p.Refuse(p.Start(layer.File), fmt.Sprintf("the build has more than %d %s", measure.limit, measure.what),
				"A base counts each time it is listed. Build a smaller overlay, or list each base once.")
		}
	}
}

// CheckObjects refuses a file of objects that is too large to build.
func (p *Plan) CheckObjects(file *File) error {
	if err := p.check(file); err != nil || file.cost.resources <= p.MaxResources() {
		return err
	}
	return p.Refuse(p.Start(file), fmt.Sprintf("the build has more than %d resources", p.MaxResources()), "Build a smaller overlay.")
}
