package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/patch"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
)

// ResourcesFinalizer makes Argo CD delete an Application's resources along with it.
const ResourcesFinalizer = "resources-finalizer.argocd.argoproj.io"

var (
	templatePath = []any{"spec", "template"}
	patchPath    = []any{"spec", "templatePatch"}
)

// Template is the compiled Application template of one generator.
type Template struct {
	renderer *Renderer
	own      any // the generator's own template, or nil
	ownPath  []any
	written  map[string]any // the Application before rendering
	compiled tree
	patch    *site
}

// Template compiles the template for the generator at a path, such as spec.generators[0].clusters.
func (r *Renderer) Template(generator []any) *Template {
	t := &Template{renderer: r, ownPath: append(slices.Clone(generator), "template")}
	t.own = manifest.Get(map[string]any{"spec": r.Spec()}, t.ownPath...)
	merged := schema.Template.Fill(t.own, r.Spec()["template"]).(map[string]any)
	t.written = map[string]any{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": merged["metadata"], "spec": merged["spec"]}

	application := t.written
	if manifest.Get(merged, "metadata", "finalizers") == nil && manifest.Get(r.Spec(), "syncPolicy", "preserveResourcesOnDeletion") != true {
		application = withMetadata(application, "finalizers", []any{ResourcesFinalizer})
	}
	if manifest.Get(merged, "metadata", "namespace") == nil {
		application = withMetadata(application, "namespace", r.namespace) // saves a copy for each Application
	}
	t.compiled = r.compile(schema.Application, application, t.source)
	_ = r.session.meter.Count(t.compiled.bytes) // Render reports a refusal
	if text, given := r.Spec()["templatePatch"].(string); given {
		t.patch = r.site(text, patchPath, false)
	}
	return t
}

func withMetadata(application map[string]any, key string, value any) map[string]any {
	metadata := maps.Clone(application["metadata"].(map[string]any))
	if metadata[key] = value; value == "" {
		delete(metadata, key)
	}
	application = maps.Clone(application)
	application["metadata"] = metadata
	return application
}

// source returns where a place in the merged template is written.
func (t *Template) source(path []any) []any {
	for i := range path {
		own, ownType := manifest.Get(t.own, path[:i+1]...), schema.Template.At(path[:i+1]...)
		if own == nil || ownType.Kind != schema.Any && ownType.Kind != schema.Struct && schema.IsZero(own) {
			return slices.Concat(templatePath, path)
		}
		if ownType.Kind != schema.Struct && ownType.Kind != schema.Map {
			break
		}
	}
	return slices.Concat(t.ownPath, path)
}

// Render returns the Application for one parameter set, which it does not change. Parts of the answer are shared with
// other answers, so never change it either.
func (t *Template) Render(params map[string]any) (map[string]any, error) {
	application, _, err := t.render(params)
	return application, err
}

func (t *Template) render(params map[string]any) (application map[string]any, applied *patch.Patch, err error) {
	r := t.renderer
	if r.session.meter.Count(t.compiled.steps) != nil || r.session.meter.Emit(t.compiled.bytes) != nil {
		return nil, nil, r.failure(Site{Path: templatePath}, params, nil)
	}
	in := r.newInput(params, t.compiled.mutates || t.patch != nil && t.patch.mutates())
	value := t.compiled.value
	if len(params) == 0 {
		value = t.written
	} else if t.compiled.root != nil {
		if value, err = r.build(t.compiled.root, in); err != nil {
			return nil, nil, err
		}
	}
	if application = value.(map[string]any); t.patch != nil {
		if application, applied, err = t.applyPatch(application, in); err != nil {
			return nil, nil, err
		}
	}
	if namespace, _ := application["metadata"].(map[string]any)["namespace"].(string); namespace != r.namespace {
		application = withMetadata(application, "namespace", r.namespace)
	}
	return application, applied, nil
}

// parsedPatch is kept by its text, which is often the same for many Applications.
type parsedPatch struct {
	*patch.Patch
	size budget.Size
	err  error
}

func (t *Template) applyPatch(application map[string]any, in input) (map[string]any, *patch.Patch, error) {
	r := t.renderer
	text, err := r.execute(t.patch, in, r.missingKey)
	if err != nil {
		return nil, nil, fmt.Errorf("error replacing values in templatePatch: %w", err)
	}
	r.notices.confirm(t.patch, text)
	parsed := r.parsePatch(text)
	meter := r.session.meter
	var patched map[string]any
	if err = parsed.err; err == nil && meter.Emit(max(parsed.size.Bytes+parsed.size.Values-len(text), 0)) == nil &&
		meter.Count(t.compiled.bytes/4+8*parsed.size.Values) == nil {
		patched, err = parsed.Apply(application)
	}
	if err != nil || meter.Err() != nil {
		failure := r.failure(t.patch.Site, in.original, err)
		failure.Rendered = text
		return nil, nil, failure
	}
	r.notePatch(t.patch, parsed.Patch, application)
	return patched, parsed.Patch, nil
}

func (r *Renderer) parsePatch(text string) parsedPatch {
	const mostKept = 64
	parsed, known := r.patches[text]
	if known {
		return parsed
	}
	meter := r.session.meter
	if parsed.err = meter.Spend(200 + 3*len(text)); parsed.err == nil {
		parsed.Patch, parsed.err = patch.Parse(text, meter.Limits())
	}
	if limit := (*manifest.LimitError)(nil); errors.As(parsed.err, &limit) {
		parsed.err = meter.Refuse("in the rendered templatePatch, %s", limit.Reason)
	} else if parsed.err == nil {
		parsed.size = budget.Measure(parsed.Fields)
		parsed.err = meter.Spend(20 * parsed.size.Values)
	}
	if len(r.patches) < mostKept && meter.Err() == nil {
		r.patches[text] = parsed
	}
	return parsed
}
