package selector

import (
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
)

// Graph works out what each selector among the manifests selects, and warns of the doubtful.
var Graph = api.Define("select.graph", buildGraph)

// GraphOptions are the options of [Graph].
type GraphOptions struct{}

// GraphResult is the answer of [Graph].
type GraphResult struct {
	Namespaces []Namespace `json:"namespaces"` // by name; an object without one is in "default"
	Links      []Link      `json:"links"`      // those of the objects whose kind has no namespace
}

// Namespace is one namespace's part of who selects whom.
type Namespace struct {
	Name      string     `json:"name"`
	Selectors []Selector `json:"selectors"`
	Pods      []Pods     `json:"pods"`
	Links     []Link     `json:"links"`
}

// Selector is a Service, controller, policy or budget, with the Pods of its own namespace that it is about.
type Selector struct {
	Ref
	Selector string    `json:"selector"`          // as a -l string; "" when Meaning says it all
	Meaning  string    `json:"meaning,omitempty"` // of an empty, absent, generated or invalid selector, for this kind
	Selects  []int     `json:"selects"`           // indexes into the namespace's Pods
	Warnings []Warning `json:"warnings,omitempty"`
}

// Link is any other selector: a policy's peer, a monitor's, a webhook's, or one inside a Pod template.
type Link struct {
	Ref
	Part     string     `json:"part"`              // which of the object's selectors: ingress rule 1, peer 2
	Field    []any      `json:"field"`             // where it is written, for [Locate]
	Words    string     `json:"words"`             // Services with app=shop in every namespace
	Target   string     `json:"target"`            // what it chooses among: Pods, Services, Nodes; "" for an ipBlock
	Count    int        `json:"count"`             // of what it selects
	Selects  []Selected `json:"selects"`           // the first 100
	Unknown  bool       `json:"unknown,omitempty"` // the input has none of the target where it looks
	Warnings []Warning  `json:"warnings,omitempty"`
}

// Selected is an object that a [Link] selects.
type Selected struct {
	Ref
	Template bool `json:"template"` // it is the object's Pods that are selected
}

// Warning ties a diagnostic to the selector that it is about.
type Warning struct {
	Code api.Code `json:"code"`
	Hint string   `json:"hint"`
}

// Pods is one Pod, or those that a workload's template would make.
type Pods struct {
	Ref
	Template bool              `json:"template"`
	Labels   map[string]string `json:"labels"`
}

func podsOf(pods *inventory.Pods) Pods {
	return Pods{Ref: Ref(pods.Ref), Template: pods.Kind != "Pod", Labels: pods.Labels(pods.PodLabels())}
}

func buildGraph(w *api.Workspace, _ GraphOptions) (*GraphResult, []api.Diagnostic) {
	items, diagnostics := inventory.Read(w)
	g, warnings := graph.Build(items)
	if diagnostics = append(diagnostics, warnings...); g == nil {
		return nil, diagnostics
	}
	byName, places := map[string]*Namespace{"": {}}, map[*inventory.Pods]int{}
	home := func(item inventory.Item) *Namespace {
		if byName[item.Namespace()] == nil {
			byName[item.Namespace()] = &Namespace{Name: item.Namespace()}
		}
		return byName[item.Namespace()]
	}
	for _, pods := range g.Pods {
		n := home(pods.Item)
		places[pods], n.Pods = len(n.Pods), append(n.Pods, podsOf(pods))
	}
	for _, link := range g.Links {
		n := home(link.Item)
		if link.Part != "" {
			n.Links = append(n.Links, linkOf(link))
			continue
		}
		s := Selector{Ref: Ref(link.Ref), Selector: link.Selector.String(), Meaning: link.Meaning, Warnings: warningsOf(link)}
		for _, subject := range link.Selects {
			s.Selects = append(s.Selects, places[subject.Pods])
		}
		n.Selectors = append(n.Selectors, s)
	}
	result := &GraphResult{Links: byName[""].Links}
	for _, name := range slices.Sorted(maps.Keys(byName))[1:] {
		result.Namespaces = append(result.Namespaces, *byName[name])
	}
	return result, diagnostics
}

func linkOf(link *graph.Link) Link {
	const listed = 100
	l := Link{
		Ref: Ref(link.Ref), Part: link.Part, Field: link.Field, Words: link.Words(), Target: string(link.Target),
		Count: len(link.Selects), Unknown: link.Unknown, Warnings: warningsOf(link),
	}
	for _, subject := range link.Selects[:min(len(link.Selects), listed)] {
		l.Selects = append(l.Selects, Selected{Ref(subject.Ref), subject.IsTemplate()})
	}
	return l
}

func warningsOf(link *graph.Link) (warnings []Warning) {
	for _, d := range link.Warnings {
		warnings = append(warnings, Warning{d.Code, d.Hint})
	}
	return warnings
}
