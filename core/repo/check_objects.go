package repo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/flux"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/refusal"
	"github.com/genscope/genscope/core/internal/validation"
)

// judge looks at each object as the API server would, and then at the selectors of each cluster.
func (c *checker) judge(units []*unit) {
	verdicts, clusters := map[*manifest.Object][]api.Diagnostic{}, map[string][]*unit{}
	accidents := map[string][]api.Diagnostic{}
	for _, u := range units {
		clusters[u.cluster] = append(clusters[u.cluster], u)
		c.coverage.Objects += len(u.objects)
		for _, item := range inventory.Of(u.objects, u.namespace) {
			o := item.Object
			if _, known := verdicts[o]; !known {
				c.w.Conceal(credential.In(o.Fields)...)
				verdicts[o] = validate(item)
			}
			if _, known := accidents[o.File()]; !known {
				accidents[o.File()] = c.accidents(o.File())
			}
			if c.report(u, accidents[o.File()]...); !u.hasBadData || item.Kind != "ConfigMap" && item.Kind != "Secret" {
				c.report(u, verdicts[o]...)
			}
		}
	}
	judged := map[string][]selectorWarning{}
	for _, name := range slices.Sorted(maps.Keys(clusters)) {
		// Most clusters of a fleet get the same objects.
		var key strings.Builder
		for _, u := range clusters[name] {
			fmt.Fprintln(&key, u.namespace, u.isPartial)
			for _, o := range u.objects {
				fmt.Fprintf(&key, "%p", o)
			}
		}
		warnings, known := judged[key.String()]
		if !known {
			warnings = judgeSelectors(clusters[name], verdicts)
			judged[key.String()] = warnings
		}
		for _, warning := range warnings {
			c.report(clusters[name][warning.unit], warning.Diagnostic)
		}
	}
	c.fluxVariables(units)
}

func validate(item inventory.Item) []api.Diagnostic {
	diagnostics := refusal.ChangedKeys(item)
	if versions := kinds.Versions(item.Ref.Kind); len(versions) > 0 && !versions[0].Served && versions[0].RemovedIn == "" {
		return diagnostics // the kind is new, so the cluster may be of a later release, or have it turned on
	}
	if refused, _ := validation.Judge(item.Object.Fields, nil); refused != nil {
		diagnostics = append(diagnostics, refusal.Diagnose(item.Object, refused)...)
	}
	return diagnostics
}

// accidents finds valid YAML that is probably not what was meant, in a file that objects come from.
func (c *checker) accidents(name string) (warnings []api.Diagnostic) {
	file, isOurs := c.w.File(name)
	read := manifest.Read(c.w, file)
	if !isOurs || api.HasErrors(read.Diagnostics) || strings.Contains(name, "templates/") {
		return nil
	}
	if d, found := manifest.Pasted(name, file.Content()); found {
		warnings = append(warnings, d)
	}
	return append(warnings, read.Diagnostics...)
}

type selectorWarning struct {
	api.Diagnostic
	unit int
}

func judgeSelectors(units []*unit, verdicts map[*manifest.Object][]api.Diagnostic) (warnings []selectorWarning) {
	var items []inventory.Item
	var owners []int
	type identity struct{ kind, namespace, name string }
	seen, incomplete := map[identity]bool{}, map[string]bool{}
	for i, u := range units {
		incomplete[u.namespace] = incomplete[u.namespace] || u.isPartial
		for _, item := range inventory.Of(u.objects, u.namespace) {
			if id := (identity{item.Ref.Kind, item.Namespace(), item.Ref.Name}); !seen[id] {
				item.Ref.Index = len(items)
				seen[id], items, owners = true, append(items, item), append(owners, i)
			}
		}
	}
	g, refused := graph.Build(items)
	if g == nil {
		return []selectorWarning{{refused[0], 0}}
	}
	spanned := map[api.Position]bool{}
	for _, link := range g.Links {
		for _, d := range link.Warnings {
			for _, related := range d.Related {
				spanned[related.Position] = spanned[related.Position] || d.Code == graph.CodeSpansWorkloads
			}
		}
	}
	for _, link := range g.Links {
		owner := owners[link.Ref.Index]
		for _, d := range link.Warnings {
			if d.Code == graph.CodeSelectsNothing && (d.Severity == api.Note || link.MayLackInput() && (units[owner].isPartial || incomplete[link.Namespace()])) {
				continue
			}
			isSaid := d.Code == graph.CodeControllersOverlap && len(d.Related) > 0 && spanned[d.Related[0].Position]
			if !isSaid && !api.HasErrors(verdicts[link.Object]) { // a fault in the object comes first
				warnings = append(warnings, selectorWarning{d, owner})
			}
		}
	}
	return warnings
}

// fluxVariables looks across builds, since the variables of a cluster are usually kept apart from what uses them.
func (c *checker) fluxVariables(units []*unit) {
	users := map[[2]string]string{}
	for _, u := range units {
		for _, o := range u.objects {
			if !flux.IsKustomization(o.APIVersion(), o.Kind()) {
				continue
			}
			for _, from := range o.List("spec", "postBuild", "substituteFrom") {
				users[[2]string{manifest.Text(from, "kind"), manifest.Text(from, "name")}] = o.Name()
			}
			for _, key := range flux.RefusedKeys(o.Map("spec", "postBuild", "substitute")) {
				if !o.IsBuilt() { // a build has said it
					c.report(u, flux.Refusal(key, o.Name(), o.KeyAt("spec", "postBuild", "substitute", key)))
				}
			}
		}
	}
	for _, u := range units {
		for _, o := range u.objects {
			user := users[[2]string{o.Kind(), o.Name()}]
			for _, field := range []string{"data", "stringData"} {
				for _, key := range flux.RefusedKeys(o.Map(field)) {
					at := o.KeyAt(field, key)
					isSaid := len(c.problems.atLine[problemLine{flux.CodeVariableName, at.File, at.Line}]) > 0
					if user != "" && !isSaid && (o.Kind() != "Secret" || credential.IsKeyOf(key+"=")) {
						c.report(u, flux.Refusal(key, user, at))
					}
				}
			}
		}
	}
}
