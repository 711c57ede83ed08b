package report

import (
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/view"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Summary is the appset operation.
func Summary(w *api.Workspace, o view.Options) (*view.Result, []api.Diagnostic) {
	x := expand.Of(w, o.Settings)
	if len(x.Sets)+len(x.Ignored) == 0 {
		return nil, withMissingSet(x)
	}
	picked, refusal := pickApplications(x, o.Filter)
	if refusal != nil {
		return nil, refusal
	}
	result := &view.Result{Settings: describeSettings(x), Clusters: len(x.Fleet.All()), Total: len(picked), Needs: x.Needs, Unbuilt: x.Unbuilt}
	result.Selected, result.Targeted = countClusters(x)
	for _, s := range x.Sets {
		result.Sets = append(result.Sets, describeSet(s))
	}
	picked = within(picked, o.Range)
	result.Applications = make([]view.Application, len(picked))
	for i, a := range picked {
		if result.Applications[i] = describeApplication(a); o.Manifests {
			result.Applications[i].Manifest = a.Manifest
		}
		if o.YAML {
			result.Applications[i].YAML = asYAML(a.Manifest)
		}
	}
	return result, x.Diagnostics
}

func pickApplications(x *expand.Expansion, f view.Filter) (picked []*expand.Application, refusal []api.Diagnostic) {
	sets, refusal := pickSets(x, f.Set)
	for _, s := range sets {
		for _, a := range s.Applications {
			if (f.Name == "" || a.Name == f.Name) && (f.Cluster == "" || destination(a) == f.Cluster) &&
				(f.Search == "" || mentions(a.Name, f.Search) || mentions(destination(a), f.Search)) {
				picked = append(picked, a)
			}
		}
	}
	return picked, refusal
}

func countClusters(x *expand.Expansion) (selected, targeted int) {
	from, to := map[*cluster.Cluster]bool{}, map[*cluster.Cluster]bool{}
	for _, s := range x.Sets {
		for _, a := range s.Applications {
			for _, c := range a.Row.Clusters() {
				from[c] = true
			}
			if a.Destination != nil {
				to[a.Destination] = true
			}
		}
	}
	return len(from), len(to)
}

func describeSettings(x *expand.Expansion) []view.Setting {
	given, used := x.Settings, x.Installation
	return []view.Setting{
		{Name: "namespace", Value: x.Fleet.Namespace, Assumed: given.Namespace == ""},
		{Name: "policy", Value: used.PolicyFor(""), Assumed: used.Policy == ""},
		{Name: "policyOverride", Value: strconv.FormatBool(used.MayOverride), Assumed: given.PolicyOverride == nil},
		{Name: "newGitFileGlobbing", Value: strconv.FormatBool(used.NewGitFileGlobbing), Assumed: !used.NewGitFileGlobbing},
	}
}

func describeSet(s *expand.Set) view.Set {
	described := view.Set{
		ID: s.ID, Name: s.Name, Namespace: s.Namespace, Position: s.At(), GoTemplate: s.GoTemplate, Policy: s.Policy,
		Failed: s.Failed, Applications: len(s.Applications),
	}
	for n := range generator.Walk(s.Generators) {
		described.Generators = append(described.Generators, describeGenerator(n))
	}
	for _, step := range s.Steps {
		var names []string
		for _, a := range within(step.Applications, view.Range{Limit: 20}) {
			names = append(names, a.Name)
		}
		described.Steps = append(described.Steps, view.Step{
			Selector: step.Selector.String(), Position: s.Object.At(step.Path...), Applications: len(step.Applications), Names: names, MaxUpdate: step.MaxUpdate,
		})
	}
	for _, a := range s.Applications {
		if a.Step < 0 {
			described.Unstepped++
		}
	}
	return described
}

func describeGenerator(n *generator.Node) view.Generator {
	described := view.Generator{ID: n.ID, Kind: n.Kind, Summary: n.Summary(), Position: n.At(), Runs: len(n.Runs)}
	if n.Parent != nil {
		described.Parent = n.Parent.ID
	}
	for _, run := range n.Runs {
		described.Failed = described.Failed || run.Failed
	}
	for row := range n.Rows() {
		if described.Failed = described.Failed || row.Failed(); row.IsDropped() {
			described.Dropped++
		} else {
			described.Rows++
		}
	}
	return described
}

func describeApplication(a *expand.Application) view.Application {
	described := view.Application{
		Name: a.Name, Set: a.Set.ID, Generator: a.Row.Node.ID, Row: a.Row.Label(), Cluster: destination(a),
		Namespace: a.Text("spec", "destination", "namespace"), Step: a.Step, Blocked: a.Fault.Message,
	}
	for _, p := range a.Paths {
		described.Paths = append(described.Paths, view.Path{
			Field: manifest.Path(p.Field).Dotted(), Path: p.Path, Name: p.Name(), Exists: p.Exists, Optional: p.Optional, Kustomize: p.Kustomize,
		})
	}
	return described
}

func destination(a *expand.Application) string {
	if a.Destination != nil {
		return a.Destination.Title()
	}
	return strings.TrimSpace(a.Text("spec", "destination", "name") + " " + a.Text("spec", "destination", "server"))
}
