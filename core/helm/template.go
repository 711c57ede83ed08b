package helm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	release "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"helm.sh/helm/v4/pkg/strvals"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/source"
)

// rendering is what helm template prints, in its order.
type rendering struct{ documents []document }

type document struct{ template, text string }

func (r *rendering) yaml() string {
	var text strings.Builder
	for _, d := range r.documents {
		text.WriteString("---\n" + d.text + "\n")
	}
	return text.String()
}

// template takes the steps of helm template, in its order.
func (r *run) template(layers []source.Values, parameters []source.Parameter, random *chance) (*rendering, error) {
	values, err := r.merge(layers, parameters)
	if err != nil {
		return nil, err
	}
	r.w.Conceal(credential.In(values)...)
	c, err := r.prepare(values)
	if err != nil {
		return nil, err
	}
	capabilities, err := r.capabilities()
	if err != nil {
		return nil, err
	}
	options := common.ReleaseOptions{Name: r.Release, Namespace: cmp.Or(r.Namespace, "default"), Revision: 1, IsInstall: true}
	top, err := util.ToRenderValuesWithSchemaValidation(c, values, options, capabilities, true)
	if err != nil {
		return nil, err
	}
	if merged, _ := top["Values"].(common.Values); !r.SkipSchema {
		if err := checkSchemas(c, merged); err != nil {
			return nil, err
		}
	}
	if wanted := c.Metadata.KubeVersion; wanted != "" && !chartutil.IsCompatibleRange(wanted, capabilities.KubeVersion.String()) {
		return nil, fmt.Errorf("chart requires kubeVersion: %s which is incompatible with Kubernetes %s", wanted, capabilities.KubeVersion.Version)
	}
	files, err := engine.Engine{CustomTemplateFuncs: random.functions()}.Render(c, top)
	if err != nil {
		return nil, err
	}
	return r.sort(c, files)
}

func (r *run) prepare(values map[string]any) (*chart.Chart, error) {
	c, err := r.load(r.Chart)
	if err != nil {
		return nil, err
	}
	if kind := c.Metadata.Type; kind != "" && kind != "application" {
		return nil, fmt.Errorf("%s charts are not installable", kind)
	}
	if err := r.addDependencies(c); err != nil {
		return nil, err
	}
	if err := chartutil.ValidateReleaseName(r.Release); err != nil {
		return nil, fmt.Errorf("release name check failed: release name %q: %w", r.Release, err)
	}
	if err := chartutil.ProcessDependencies(c, values); err != nil {
		return nil, fmt.Errorf("chart dependencies processing failed: %w", err)
	}
	return c, nil
}

func (r *run) merge(layers []source.Values, parameters []source.Parameter) (values map[string]any, err error) {
	values = map[string]any{}
	for _, layer := range layers {
		if layer.File != "" {
			if layer.Text, err = source.Read(r.w, layer.File); err != nil {
				return nil, err
			}
		}
		own, err := loader.LoadValues(strings.NewReader(layer.Text))
		if err != nil {
			return nil, fileError{layer.File, fmt.Errorf("failed to parse %s: %w", cmp.Or(layer.File, "the values"), err)}
		}
		values = loader.MergeMaps(values, own)
	}
	for _, p := range parameters {
		switch {
		case p.File != "":
			err = strvals.ParseIntoFile(p.Name+"=file", values, func([]rune) (any, error) { return source.Read(r.w, p.File) })
		case p.ForceString:
			err = strvals.ParseIntoString(p.Name+"="+p.Value, values)
		default:
			err = strvals.ParseInto(p.Name+"="+p.Value, values)
		}
		if err != nil {
			return nil, fmt.Errorf("failed parsing --set data: %w", err)
		}
	}
	return values, nil
}

func (r *run) sort(c *chart.Chart, files map[string]string) (*rendering, error) {
	size := 0
	for _, text := range files {
		size += len(text)
	}
	if limit := r.w.Limits().OutputBytes; size > limit {
		return nil, errors.Join(api.ErrTooMuchInput, fmt.Errorf("the chart renders %d bytes, and the limit is %d", size, limit))
	}
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, "NOTES.txt") })
	hooks, manifests, err := releaseutil.SortManifests(files, nil, releaseutil.InstallOrder)
	if err != nil {
		return nil, err
	}
	var sorted rendering
	for _, crd := range c.CRDObjects() {
		if !r.SkipCRDs {
			sorted.documents = append(sorted.documents, document{crd.Filename, string(crd.File.Data)})
		}
	}
	for _, m := range manifests {
		sorted.documents = append(sorted.documents, document{m.Name, m.Content})
	}
	for _, hook := range hooks {
		if !r.SkipHooks && (!r.SkipTests || !slices.Contains(hook.Events, release.HookTest)) {
			sorted.documents = append(sorted.documents, document{hook.Path, hook.Manifest})
		}
	}
	return &sorted, nil
}
