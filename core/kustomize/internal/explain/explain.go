// Package explain tells the story of each generated ConfigMap and Secret from the trace of a build.
package explain

import (
	"strings"

	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

type explainer struct {
	*trace.Trace
	masker *mask.Masker
}

// Names lists the generated objects of a build that succeeded.
func Names(t *trace.Trace) (names []model.Name) {
	for _, o := range t.Built {
		if o.IsGenerated() {
			names = append(names, nameOf(t, o))
		}
	}
	return names
}

func nameOf(t *trace.Trace, o *trace.Object) model.Name {
	name := model.Name{Kind: o.GetKind(), Namespace: o.GetNamespace(), Declared: o.Names[0], Name: o.GetName(), At: t.At(o)}
	if o.Hashed != nil {
		name.Suffix = strings.TrimPrefix(name.Name, o.Stem()+"-")
	}
	return name
}

// Generated explains the generated objects of a build that succeeded.
func Generated(t *trace.Trace, masker *mask.Masker) (all []model.Generated) {
	e := explainer{t, masker}
	references := e.references()
	for _, o := range t.Built {
		if !o.IsGenerated() {
			continue
		}
		g := model.Generated{
			Name: nameOf(t, o), Type: o.Now().Type, Immutable: o.Now().Immutable,
			Steps: e.steps(o), Keys: e.keys(o), References: references[o],
		}
		if o.Hashed != nil {
			g.Hash = e.hash(o, g.Suffix)
		} else {
			g.NoSuffix = e.noSuffix(o)
		}
		all = append(all, g)
	}
	return all
}
