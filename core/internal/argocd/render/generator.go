package render

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/manifest"
)

type compiledGenerator struct {
	tree
	spec map[string]any
}

// Generator renders a matrix's second child, the entry at path, with one parameter set of the first. It changes
// neither, and what holds no template is shared with other answers.
func (r *Renderer) Generator(spec, params map[string]any, path []any) (map[string]any, error) {
	if len(params) == 0 {
		return spec, nil
	}
	key := manifest.Path(path).String()
	compiled := r.generators[key]
	// A child of a nested matrix arrives anew for each row of the outer one.
	if reflect.ValueOf(compiled.spec).Pointer() != reflect.ValueOf(spec).Pointer() {
		path := slices.Clone(path)
		compiled = compiledGenerator{r.compile(schema.Generator, spec, func(below []any) []any { return slices.Concat(path, below) }), spec}
		compiled.steps += compiled.bytes / 64
		r.generators[key] = compiled
		_ = r.session.meter.Count(compiled.bytes) // a refusal is seen below
	}
	if r.session.meter.Count(compiled.steps) != nil {
		return nil, r.failure(templatelint.Site{Path: path}, params, nil)
	}
	if compiled.root == nil {
		return compiled.value.(map[string]any), nil
	}
	r.notices.inGenerator = len(path)
	defer func() { r.notices.inGenerator = 0 }()
	rendered, err := r.build(compiled.root, r.newInput(params, compiled.mutates))
	if err != nil {
		return nil, fmt.Errorf("failed to replace parameters in generator: %w", err)
	}
	return rendered.(map[string]any), nil
}
