package library

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/kio"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/kustomize/kyaml/yaml/merge2"
	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

const helmKind = "HelmChartInflationGenerator"

// chart is one entry of helmCharts. It takes the place of the library's plugin, which would run a helm binary.
type chart struct {
	types.HelmGlobals
	types.HelmChart
	step    *Step
	loader  ifc.Loader
	factory *resmap.Factory
}

func newChart(step *Step, helpers *resmap.PluginHelpers) *chart {
	c := &chart{step: step, loader: helpers.Loader(), factory: helpers.ResmapFactory()}
	if setup := step.build.Plan.Setup; setup.KubeVersion != "" {
		c.KubeVersion, c.ApiVersions = setup.KubeVersion, slices.Clone(setup.APIVersions)
	}
	_ = yaml.Unmarshal(step.Config, c) // the kustomization has been read with the same types
	return c
}

// generate gives the chart's objects, or those that the user supplied, or none if the chart is left out.
func (c *chart) generate() (resmap.ResMap, error) {
	b := c.step.build
	part := survey.External{ID: cmp.Or(c.ReleaseName, c.Name), Kind: survey.ExternalHelm, Suppliable: true, At: c.step.At("name")}
	var file *survey.File
	if _, isSupplied := b.Plan.Options.Rendered[part.ID]; b.Plan.Options.EnableHelm && !isSupplied {
		var err error
		if file, err = c.render(); err != nil {
			return nil, err
		}
	}
	if file == nil {
		file = b.Plan.Leave(part)
	}
	if file == nil {
		return resmap.New(), nil
	}
	if err := b.Plan.CheckObjects(file); err != nil {
		return nil, err
	}
	b.Parsed, b.Sources = append(b.Parsed, file), append(b.Sources, file)
	objects, err := c.factory.NewResMapFromBytes([]byte(file.Content))
	if err != nil { // as the library does, for output that only kyaml's own reader takes
		nodes, unread := kio.FromBytes([]byte(file.Content))
		if unread != nil || len(nodes) == 0 {
			return nil, err
		}
		if objects, err = c.factory.NewResMapFromRNodeSlice(nodes); err != nil {
			return nil, err
		}
	}
	return objects, objects.AnnotateAll(konfig.HelmGeneratedAnnotation, "true")
}

// render returns nil for a chart that is not available.
func (c *chart) render() (*survey.File, error) {
	plan := c.step.build.Plan
	folder, isVendored, err := c.locate()
	if folder == "" {
		return nil, err
	}
	values, err := c.values(folder, isVendored)
	if err != nil {
		return nil, err
	}
	setup := plan.Setup
	setup.KubeVersion, setup.APIVersions = c.KubeVersion, c.ApiVersions
	output, diagnostics, ready := api.Ask[source.Output](plan.Workspace(), api.NewCall(source.HelmOp, source.Helm{
		Setup: setup, Chart: folder, Release: cmp.Or(c.ReleaseName, c.NameTemplate, "release-name"), Namespace: c.Namespace,
		Values: values, SkipCRDs: !c.IncludeCRDs, SkipTests: c.SkipTests, SkipHooks: c.SkipHooks, ForKustomize: true,
	}))
	if !ready {
		return nil, nil
	}
	if output == nil {
		refusal := diagnostics[0]
		refusal.Position = cmp.Or(refusal.Position, c.step.At("name"))
		plan.Refusal = &refusal
		return nil, errors.New(refusal.Message)
	}
	maps.Copy(plan.Random, output.Random)
	return &survey.File{Path: path.Join(c.step.Layer.Dir, "<chart "+c.Name+">"), Content: output.YAML, Chart: c.step.At("name")}, nil
}

func (c *chart) locate() (folder string, isVendored bool, err error) {
	plan := c.step.build.Plan
	if c.Name == "" {
		return "", false, errors.New("chart name cannot be empty")
	}
	home := cmp.Or(c.ChartHome, types.HelmDefaultHome)
	if c.Version != "" && c.Repo != "" {
		home = path.Join(home, c.Name+"-"+c.Version)
	}
	if found, err := plan.Find(c.step.Layer.Dir, path.Join(home, c.Name)); err == nil && found.IsFolder {
		return found.Name, true, nil
	}
	if c.Repo == "" {
		return "", false, fmt.Errorf("no repo specified for pull, no chart found at '%s'", path.Join(home, c.Name))
	}
	return plan.Need(source.Need{Kind: source.Chart, URL: c.Repo, Name: c.Name, Version: c.Version, At: c.step.At("name")}), false, nil
}

func (c *chart) values(folder string, isVendored bool) ([]source.Values, error) {
	var written []byte
	var err error
	switch {
	case len(c.ValuesInline) > 0 && c.ValuesMerge == "replace":
	case c.ValuesFile != "":
		written, err = c.loader.Load(c.ValuesFile)
	case isVendored:
		written, err = c.loader.Load(path.Join(folder, "values.yaml"))
	default:
		written = c.storedDefaults(folder)
	}
	if err == nil && len(c.ValuesInline) > 0 {
		written, err = c.mergeInline(written)
	}
	if err != nil {
		return nil, err
	}
	layers := []source.Values{{Text: string(written)}}
	for _, name := range c.AdditionalValuesFiles {
		if written, err = c.loader.Load(name); err != nil {
			return nil, fmt.Errorf("could not load additionalValuesFile: %w", err)
		}
		layers = append(layers, source.Values{Text: string(written)})
	}
	return layers, nil
}

func (c *chart) storedDefaults(chart string) []byte {
	plan := c.step.build.Plan
	if file := plan.Open(chart, "values.yaml"); file != nil {
		return []byte(file.Content)
	}
	if packed := plan.Open(chart, "."); packed != nil {
		for name, content := range source.Unpacked(packed.Content, plan.Limits) {
			if name == "values.yaml" {
				return []byte(content)
			}
		}
	}
	return nil
}

func (c *chart) mergeInline(written []byte) ([]byte, error) {
	strong, err := kyaml.FromMap(c.ValuesInline)
	if err != nil {
		return nil, err
	}
	weak, err := kyaml.Parse(cmp.Or(string(written), "{}"))
	if err != nil {
		return nil, fmt.Errorf("could not parse values file into rnode: %w", err)
	}
	switch c.ValuesMerge {
	case "merge":
		strong, weak = weak, strong
	case "", "override", "replace":
	default:
		return nil, errors.New("valuesMerge must be one of [merge override replace]")
	}
	merged, err := merge2.Merge(strong, weak, kyaml.MergeOptions{})
	if err != nil || c.ValuesMerge == "replace" {
		return yaml.Marshal(c.ValuesInline)
	}
	return merged.MarshalJSON()
}
