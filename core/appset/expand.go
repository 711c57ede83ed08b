package appset

import (
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Range picks a part of a long list. The zero value is all of it.
type Range struct {
	Offset int `json:"offset,omitempty"`
	Limit  int `json:"limit,omitempty"` // 0 is no limit
}

// Outcome picks the rows of a table by what became of them. The empty one picks all.
type Outcome string

// The values of [Outcome].
const (
	Matched   Outcome = "matched"   // it is selected, used or applied
	Unmatched Outcome = "unmatched" // it is left out
	Failed    Outcome = "failed"    // it ran into an error, or Argo CD would not apply it
)

func (o Outcome) picks(matched, failed bool) bool {
	return o == "" || o == Failed && failed || !failed && (o == Matched && matched || o == Unmatched && !matched)
}

// Filter picks Applications. An empty field picks all.
type Filter struct {
	Set     string  `json:"set,omitempty"`     // the ID of an ApplicationSet
	Cluster string  `json:"cluster,omitempty"` // the name of the destination cluster
	Name    string  `json:"name,omitempty"`    // the Application's whole name
	Search  string  `json:"search,omitempty"`  // a part of its name or its cluster's, in any case
	Only    Outcome `json:"only,omitempty"`
}

// Options are those of [Expand].
type Options struct {
	Settings
	Filter
	Range     Range `json:"range,omitzero"`      // of the Applications that the filter picks
	Manifests bool  `json:"manifests,omitempty"` // fill in Application.Manifest
	YAML      bool  `json:"yaml,omitempty"`      // fill in Application.YAML
}

// Result sums up what the ApplicationSets generate.
type Result struct {
	Settings     []Setting     `json:"settings"`
	Clusters     int           `json:"clusters"`          // in the fleet, with the local cluster
	Selected     int           `json:"selected"`          // clusters that an Application's parameter set came from
	Targeted     int           `json:"targeted"`          // clusters that are the destination of an Application
	Samples      int           `json:"samples,omitempty"` // clusters of a sample fleet
	Sets         []Set         `json:"sets"`
	Total        int           `json:"total"`             // Applications that the filter picks
	Applications []Application `json:"applications"`      // those in the range, in the order generated
	Needs        *Needs        `json:"needs,omitempty"`   // only when a cluster generator has no Secret to read
	Unbuilt      []string      `json:"unbuilt,omitempty"` // the folders whose kustomization changes an ApplicationSet that was read raw
}

// Needs is what the ApplicationSets read from cluster Secrets.
type Needs struct {
	Labels      []string `json:"labels"`
	Annotations []string `json:"annotations"`
	Secret      string   `json:"secret"` // the YAML of a Secret that has them, and that the first selector matches
	Fleet       api.File `json:"fleet"`  // a sample fleet, with a match for each generator and one miss
}

// Setting is one of Argo CD's settings, as it was used.
type Setting struct {
	Name    string `json:"name"` // the option: namespace, policy, policyOverride or newGitFileGlobbing
	Value   string `json:"value"`
	Assumed bool   `json:"assumed"` // the request did not give it
}

// Set is one ApplicationSet.
type Set struct {
	ID           string       `json:"id"` // its name, made unique
	Name         string       `json:"name"`
	Namespace    string       `json:"namespace"`
	Position     api.Position `json:"position"`
	GoTemplate   bool         `json:"goTemplate"`
	Policy       string       `json:"policy"`               // in force: sync, create-only, create-update or create-delete
	Failed       bool         `json:"failed"`               // Argo CD would create, change and delete nothing
	Incomplete   bool         `json:"incomplete,omitempty"` // it failed only because a repository or a fixture was not given
	Applications int          `json:"applications"`
	Blocked      int          `json:"blocked,omitempty"`   // Applications that Argo CD would not create or update
	Generators   []Generator  `json:"generators"`          // depth first: each matrix or merge is followed by its children
	Steps        []Step       `json:"steps,omitempty"`     // of a RollingSync
	Unstepped    int          `json:"unstepped,omitempty"` // Applications that no step takes
	Fragment     *Fragment    `json:"fragment,omitempty"`  // it is written only in part
}

// Fragment describes a [Set] that is written only in part, as in a manual or a chat.
type Fragment struct {
	// NoTemplate says that the generators give parameter sets, and there is nothing to make Applications from.
	NoTemplate bool `json:"noTemplate,omitempty"`
	// Parameters is the YAML that a template with no generator was rendered with. [Settings] can give others.
	Parameters string `json:"parameters,omitempty"`
}

// Generator is one generator of an ApplicationSet, at any depth.
type Generator struct {
	ID       string       `json:"id"`               // 1 is the first generator, and 1.2 its second child
	Parent   string       `json:"parent,omitempty"` // the ID of its matrix or merge
	Kind     string       `json:"kind"`             // as written: clusters, list, git, matrix, merge, …
	Summary  string       `json:"summary"`          // its selector, patterns or merge keys
	Position api.Position `json:"position"`
	Runs     int          `json:"runs"`    // more than 1 for a matrix's second child that uses the first's parameters
	Rows     int          `json:"rows"`    // parameter sets that were used, over all runs
	Dropped  int          `json:"dropped"` // parameter sets that were not
	Failed   bool         `json:"failed,omitempty"`
}

// Step is one step of a RollingSync.
type Step struct {
	Selector     string       `json:"selector"` // empty when it takes every Application
	Position     api.Position `json:"position"`
	Applications int          `json:"applications"`
	Names        []string     `json:"names"`     // of the first twenty
	MaxUpdate    int          `json:"maxUpdate"` // how many are synced at once
}

// Application is one generated Application.
type Application struct {
	Name      string `json:"name"`
	Set       string `json:"set"`                 // the ID of its ApplicationSet
	Generator string `json:"generator"`           // the ID of its generator
	Row       string `json:"row"`                 // the label of its parameter set
	Cluster   string `json:"cluster"`             // the destination cluster's name, or the destination as written
	Namespace string `json:"namespace,omitempty"` // the destination's
	Step      int    `json:"step,omitempty"`      // of a RollingSync, from 1; -1 if no step takes it
	Blocked   string `json:"blocked,omitempty"`   // why Argo CD would not create or update this one
	Paths     []Path `json:"paths,omitempty"`     // those in an available repository

	Manifest map[string]any `json:"manifest,omitempty" conceal:"never"`
	YAML     string         `json:"yaml,omitempty" conceal:"never"`
}

// Path is a source's path or one of its valueFiles.
type Path struct {
	Field     string `json:"field"` // spec.source.path, spec.sources[0].helm.valueFiles[1]
	Path      string `json:"path"`  // from the repository's root
	Name      string `json:"name"`  // as the request's files name it
	Exists    bool   `json:"exists"`
	Optional  bool   `json:"optional,omitempty"`  // under ignoreMissingValueFiles
	Kustomize bool   `json:"kustomize,omitempty"` // a folder with a kustomization, which the kustomize operation can build
}

func summarize(w *api.Workspace, o Options) (*Result, []api.Diagnostic) {
	x := o.expansion(w)
	if len(x.Sets)+len(x.Ignored) == 0 {
		return nil, withMissingSet(x)
	}
	picked, refusal := pickApplications(x, o.Filter)
	if refusal != nil {
		return nil, refusal
	}
	result := &Result{Settings: describeSettings(x), Clusters: len(x.Fleet.All()), Total: len(picked), Needs: (*Needs)(x.Needs), Unbuilt: x.Unbuilt}
	result.Selected, result.Targeted = countClusters(x)
	result.Samples = x.SampleClusters()
	for _, s := range x.Sets {
		result.Sets = append(result.Sets, describeSet(s))
	}
	picked = within(picked, o.Range)
	result.Applications = make([]Application, len(picked))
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

func pickApplications(x *expand.Expansion, f Filter) (picked []*expand.Application, refusal []api.Diagnostic) {
	sets, refusal := pickSets(x, f.Set)
	for _, s := range sets {
		for _, a := range s.Applications {
			if (f.Name == "" || a.Name == f.Name) && (f.Cluster == "" || destination(a) == f.Cluster) &&
				f.Only.picks(true, a.Fault.Message != "") &&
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
		for _, c := range s.ClustersWithoutApplications() {
			from[c] = true
		}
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

func describeSettings(x *expand.Expansion) []Setting {
	given, used := x.Settings, x.Installation
	return []Setting{
		{Name: "namespace", Value: x.Fleet.Namespace, Assumed: given.Namespace == ""},
		{Name: "policy", Value: used.PolicyFor(""), Assumed: used.Policy == ""},
		{Name: "policyOverride", Value: strconv.FormatBool(used.MayOverride), Assumed: given.PolicyOverride == nil},
		{Name: "newGitFileGlobbing", Value: strconv.FormatBool(used.NewGitFileGlobbing), Assumed: !used.NewGitFileGlobbing},
	}
}

func describeSet(s *expand.Set) Set {
	described := Set{
		ID: s.ID, Name: s.Name, Namespace: s.Namespace, Position: s.At(), GoTemplate: s.GoTemplate, Policy: s.Policy,
		Failed: s.Failed, Incomplete: s.Incomplete, Applications: len(s.Applications),
	}
	if f := s.Fragment; f != nil {
		described.Fragment = &Fragment{NoTemplate: f.NoTemplate, Parameters: f.Parameters}
	}
	for n := range generator.Walk(s.Generators) {
		described.Generators = append(described.Generators, describeGenerator(n))
	}
	for _, step := range s.Steps {
		var names []string
		for _, a := range within(step.Applications, Range{Limit: 20}) {
			names = append(names, a.Name)
		}
		described.Steps = append(described.Steps, Step{
			Selector: step.Selector.String(), Position: s.Object.At(step.Path...), Applications: len(step.Applications), Names: names, MaxUpdate: step.MaxUpdate,
		})
	}
	for _, a := range s.Applications {
		if a.Fault.Message != "" {
			described.Blocked++
		}
		if a.Step < 0 {
			described.Unstepped++
		}
	}
	return described
}

func describeGenerator(n *generator.Node) Generator {
	described := Generator{ID: n.ID, Kind: n.Kind, Summary: n.Summary(), Position: n.At(), Runs: len(n.Runs)}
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

func describeApplication(a *expand.Application) Application {
	described := Application{
		Name: a.Name, Set: a.Set.ID, Generator: a.Row.Node.ID, Row: a.Row.Label(), Cluster: destination(a),
		Namespace: a.Text("spec", "destination", "namespace"), Step: a.Step, Blocked: a.Fault.Message,
	}
	for _, p := range a.Paths {
		described.Paths = append(described.Paths, Path{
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
