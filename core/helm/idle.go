package helm

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/internal/spelling"
)

// maxTrials bounds the extra renders of one chart.
const maxTrials = 5

// findIdle looks for overrides that change nothing. One whose keys the chart does not declare is a suspect, and
// rendering without it settles the matter.
func (r *run) findIdle(with *rendering) {
	if r.ForKustomize || len(r.Values)+len(r.Parameters) == 0 {
		return
	}
	declared, trials := r.declared(), 0
	try := func(field, subject string, own map[string]any, layers []source.Values, parameters []source.Parameter) {
		unknown := undeclared(own, declared)
		if trials >= maxTrials || unknown == nil || field == "" {
			return
		}
		trials++
		if without, err := r.template(layers, parameters, &chance{seed: 1}); err == nil && slices.Equal(without.documents, with.documents) {
			r.output.Idle = append(r.output.Idle, source.Idle{Field: field, Message: subject + " changes nothing", Hint: advise(unknown, declared)})
		}
	}
	for i, layer := range r.Values {
		subject := "helm." + layer.Field
		if layer.File != "" {
			subject = "the values file " + path.Base(layer.File)
		}
		own, _ := r.merge(r.Values[i:i+1], nil) // it has been read once
		try(layer.Field, subject, own, slices.Delete(slices.Clone(r.Values), i, i+1), r.Parameters)
	}
	for i, p := range r.Parameters {
		own, _ := r.merge(nil, r.Parameters[i:i+1])
		try(p.Field, "the parameter "+p.Name, own, r.Values, slices.Delete(slices.Clone(r.Parameters), i, i+1))
	}
}

// declared returns the default values, with those of subcharts under their names and aliases.
func (r *run) declared() map[string]any {
	c, err := r.load(r.Chart)
	if err != nil || r.addDependencies(c) != nil {
		return nil
	}
	values, _ := util.CoalesceValues(c, nil) // it has been rendered
	for _, d := range slices.DeleteFunc(slices.Clone(c.Metadata.Dependencies), func(d *chart.Dependency) bool { return d.Alias == "" }) {
		values[d.Alias] = util.CoalesceTables(manifest.Map(values[d.Alias]), manifest.Map(values[d.Name]))
	}
	return values
}

// undeclared returns the first path of some values that leaves the declared ones, if every path does.
func undeclared(values, declared map[string]any) (first manifest.Path) {
	for at := range manifest.Leaves(values) {
		known := declared
		depth := slices.IndexFunc(at, func(step any) bool {
			key, _ := step.(string)
			inner, has := known[key]
			isOpen := len(known) == 0 // an empty map, a list or a scalar takes anything
			known = manifest.Map(inner)
			return !has && !isOpen
		})
		if depth < 0 && len(declared) > 0 {
			return nil
		}
		if first == nil {
			first = slices.Clone(at[:max(depth, 0)+1])
		}
	}
	return first
}

func advise(unknown manifest.Path, declared map[string]any) string {
	parent, key := unknown[:len(unknown)-1], fmt.Sprint(unknown[len(unknown)-1])
	hint := "The chart has no value " + unknown.Dotted() + "."
	if nearest, found := spelling.Nearest(key, slices.Sorted(maps.Keys(manifest.Map(declared, parent...)))); found {
		return hint + " Did you mean " + parent.Then(nearest).Dotted() + "?"
	}
	for at := range manifest.Leaves(declared) {
		if before, _, found := strings.Cut(at.Dotted()+".", "."+unknown.Dotted()+"."); found {
			return hint + " Did you mean " + before + "." + unknown.Dotted() + "?"
		}
	}
	return hint
}
