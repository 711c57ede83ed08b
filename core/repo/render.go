package repo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNoApplications is given when a repository has nothing for Argo CD.
const CodeNoApplications api.Code = "no-applications"

// RenderOptions are those of [Render]. An empty filter takes all.
type RenderOptions struct {
	Options
	Applications []string `json:"applications,omitempty"` // only these are rendered
	Clusters     []string `json:"clusters,omitempty"`
	Kinds        []string `json:"kinds,omitempty"`       // in any case
	Brief        bool     `json:"brief,omitempty"`       // leave out Objects, and give only their Origins
	YAML         bool     `json:"yaml,omitempty"`        // write each object in its Origin too
	ShowSecrets  bool     `json:"showSecrets,omitempty"` // without it, the values of Secrets are masked
}

// ShowsSecrets tells the engine to mask nothing in the result.
func (o RenderOptions) ShowsSecrets() bool { return o.ShowSecrets }

// Rendering is the result of [Render].
type Rendering struct {
	Roots        []Root        `json:"roots"`
	Applications []Application `json:"applications"` // a parent before its children
	Needs        []Need        `json:"needs"`        // all that is remote, available or not
}

// Root is a file or folder that is taken to be applied by hand.
type Root struct {
	Name     string `json:"name"`
	Instance string `json:"instance,omitempty"`
	Built    bool   `json:"built,omitempty"`
}

// Status says whether an Application's objects are known.
type Status string

// The values of [Status].
const (
	StatusRendered    Status = "rendered"
	StatusFailed      Status = "failed"       // Argo CD cannot render it either
	StatusNotRendered Status = "not-rendered" // something that it needs is not available
)

// Application is one Application with what it deploys.
type Application struct {
	Name      string       `json:"application"`
	Status    Status       `json:"status"`
	Reason    string       `json:"reason,omitempty"` // why it is not rendered
	Advice    string       `json:"advice,omitempty"` // what to supply or mend
	Instance  string       `json:"instance,omitempty"`
	Cluster   string       `json:"cluster"`
	Namespace string       `json:"namespace,omitempty"` // the destination's
	Set       string       `json:"set,omitempty"`       // the ApplicationSet that generates it
	Row       string       `json:"row,omitempty"`       // what it is generated for
	Parent    string       `json:"parent,omitempty"`    // the Application that renders it, or its set
	Position  api.Position `json:"position"`
	Sources   []Source     `json:"sources"`
	// Objects are as the repo-server gives them: the destination's namespace is not filled in, and hooks are there.
	Objects []map[string]any `json:"objects" conceal:"never"`
	Origins []Origin         `json:"origins"` // one for each object
}

// Source is one source of an Application.
type Source struct {
	Tool     string `json:"tool,omitempty"` // directory, kustomize, helm or plugin
	URL      string `json:"url"`
	Revision string `json:"revision,omitempty"`
	Path     string `json:"path,omitempty"`
	Chart    string `json:"chart,omitempty"`
	Folder   string `json:"folder,omitempty"` // where it was read
}

// Origin names an object, and says where it comes from.
type Origin struct {
	Kind      string       `json:"kind"`
	Name      string       `json:"name"`
	Namespace string       `json:"namespace,omitempty"` // that it is applied to
	Stem      string       `json:"stem,omitempty"`      // a generated name without its suffix
	Hook      string       `json:"hook,omitempty"`
	Source    int          `json:"source"` // an index into Sources
	Position  api.Position `json:"position"`
	Random    []string     `json:"random,omitempty"`  // the paths of the values that differ on each render
	Uses      []string     `json:"uses,omitempty"`    // the ConfigMaps and Secrets of a workload, as Kind/name
	Selects   []string     `json:"selects,omitempty"` // the workloads of a Service, as Kind/name
	YAML      string       `json:"yaml,omitempty" conceal:"never"`
}

// Need is something remote that a source uses.
type Need struct {
	Kind    string `json:"kind"` // chart, git or file
	URL     string `json:"url"`
	Name    string `json:"name,omitempty"`
	Version string `json:"version,omitempty"` // a version, a range or a revision
	Fixed   bool   `json:"fixed"`             // the version always means the same
	AtHand  bool   `json:"atHand"`
	Place   string `json:"place,omitempty"` // where the cache keeps it
}

func render(w *api.Workspace, o RenderOptions) (*Rendering, []api.Diagnostic) {
	f, diagnostics := follow(w, o.Options)
	if f == nil {
		return nil, diagnostics
	}
	result := &Rendering{}
	var names, clusters []string
	for _, in := range f.instances {
		var picked []*chain.Application
		for _, a := range in.Applications {
			names, clusters = append(names, a.Name), append(clusters, a.Cluster())
			if takes(o.Applications, a.Name) && takes(o.Clusters, a.Cluster()) {
				picked = append(picked, a)
			}
		}
		if in.Render(picked); w.Waiting() {
			continue
		}
		for _, root := range in.Roots {
			if result.addNeeds(in, root.Needs); root.Deploys() {
				result.Roots = append(result.Roots, Root{root.Name, in.Name, root.IsBuilt()})
			}
		}
		result.addNeeds(in, in.GeneratorNeeds)
		for _, a := range picked {
			result.Applications = append(result.Applications, describe(a, o))
			for _, s := range a.Sources() {
				result.addNeeds(in, s.Needs)
			}
		}
		diagnostics = append(diagnostics, problems(in, picked)...)
	}
	if len(result.Roots) == 0 && !api.HasErrors(diagnostics) {
		return nil, append(diagnostics, api.Diagnostic{
			Severity: api.Error, Code: CodeNoApplications, Message: "no Application or ApplicationSet was found in " + f.reader.Dir,
			Hint: "Name what is applied by hand with --root. For a plain Kustomize tree, use genscope kustomize.",
		})
	}
	unknown := slices.Concat(notAmong("Application", o.Applications, names), notAmong("cluster", o.Clusters, clusters))
	return result, slices.Concat(unknown, diagnostics, f.reader.Note(f.instances[0].Options.Repositories))
}

func takes(filter []string, value string) bool {
	return len(filter) == 0 || slices.ContainsFunc(filter, func(wanted string) bool { return strings.EqualFold(wanted, value) })
}

func notAmong(noun string, wanted, known []string) (diagnostics []api.Diagnostic) {
	for _, name := range wanted {
		if len(known) > 0 && takes(known, name) {
			continue
		}
		d := api.Diagnostic{Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no %s %q", noun, name)}
		if nearest, found := spelling.Nearest(name, known); found {
			d.Hint = fmt.Sprintf("Did you mean %q?", nearest)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// problems returns all that is to be said of an instance and some of its Applications, each cause once.
func problems(in *chain.Instance, applications []*chain.Application) []api.Diagnostic {
	var own []api.Diagnostic
	for _, a := range applications {
		own = append(own, a.Diagnostics()...)
	}
	own = foldAlike(own)
	var generated []api.Diagnostic
	for _, d := range in.Expansion.Diagnostics {
		if d.Code == generator.CodeMissingRepository && d.File != "" || d.Code == generator.CodeMissingFixture {
			d.Severity = api.Warning // it is not available, and Argo CD would have it
		}
		isToldBetter := func(other api.Diagnostic) bool { return other.Severity == api.Error && other.Position == d.Position }
		if d.Severity != api.Warning || !slices.ContainsFunc(own, isToldBetter) {
			generated = append(generated, d)
		}
	}
	return slices.Concat(in.Diagnostics, generated, own, in.SharedObjects())
}

// foldAlike keeps a few of the diagnostics that one line of a template gives for every cluster, and counts the others.
func foldAlike(all []api.Diagnostic) (kept []api.Diagnostic) {
	const most = 3
	type cause struct {
		api.Code
		api.Position
	}
	counts, last := map[cause]int{}, map[cause]int{}
	for _, d := range all {
		key := cause{d.Code, d.Position}
		if counts[key]++; counts[key] <= most {
			last[key], kept = len(kept), append(kept, d)
		}
	}
	for key, count := range counts {
		if d := &kept[last[key]]; count > most {
			d.Hint = strings.TrimSpace(fmt.Sprintf("%s\nNot listed: %d more of this kind from this line.", d.Hint, count-most))
		}
	}
	return kept
}

func (r *Rendering) addNeeds(in *chain.Instance, needs []source.Need) {
	for _, n := range needs {
		need := Need{n.Kind, n.URL, n.Name, n.Version, n.Kind == source.File || source.IsFixed(n.Version), n.AtHand, ""}
		if in.Options.Store.Cache != "" {
			need.Place = in.Options.Store.Place(n)
		}
		if n.Kind != source.Plugin && !slices.Contains(r.Needs, need) {
			r.Needs = append(r.Needs, need)
		}
	}
}

func describe(a *chain.Application, o RenderOptions) Application {
	described := Application{
		Name: a.Name, Status: Status(a.Status()), Instance: a.Instance.Name, Cluster: a.Cluster(),
		Namespace: a.Text("spec", "destination", "namespace"), Position: a.Definition().At("metadata", "name"),
		Objects: []map[string]any{}, Origins: []Origin{},
	}
	described.Reason, described.Advice, _ = a.Why()
	if a.Generated != nil {
		described.Set, described.Row = a.Generated.Set.Name, a.Generated.Row.Label()
	}
	if a.Parent != nil {
		described.Parent = a.Parent.Name
	}
	for _, s := range a.Sources() {
		described.Sources = append(described.Sources, Source{s.Tool, s.URL, s.Revision, s.Path, s.Chart, s.Folder})
	}
	objects := a.Objects()
	for _, object := range objects {
		if !takes(o.Kinds, object.Kind) {
			continue
		}
		origin := Origin{
			Kind: object.Kind, Name: cmp.Or(object.Name, object.Manifest().Text("metadata", "generateName")), Namespace: object.Namespace,
			Stem: object.Stem, Hook: object.Hook(), Random: object.Random, Source: slices.Index(a.Sources(), object.Source),
			Position: object.At("metadata", "name"), Uses: object.Uses(), Selects: object.Selects(objects),
		}
		fields := map[string]any(object.Fields)
		if !o.ShowSecrets && (!o.Brief || o.YAML) {
			fields = object.Masked()
		}
		if o.YAML {
			text, _ := yaml.Marshal(fields) // it came from JSON
			origin.YAML = string(text)
		}
		if described.Origins = append(described.Origins, origin); !o.Brief {
			described.Objects = append(described.Objects, fields)
		}
	}
	return described
}
