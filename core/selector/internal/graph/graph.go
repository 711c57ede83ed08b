// Package graph works out who selects whom: which Pods and Pod templates each Service, controller and policy selects.
package graph

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector/internal/inventory"
)

// Namespace is one namespace's part of the graph. None of these selectors reaches into another.
type Namespace struct {
	Name      string     `json:"name"`
	Selectors []Selector `json:"selectors"`
	Pods      []Pods     `json:"pods"`
}

// Selector is an object that selects Pods.
type Selector struct {
	inventory.Ref
	Selector string    `json:"selector"`          // as a -l string; "" when Meaning says it all
	Meaning  string    `json:"meaning,omitempty"` // of an empty, absent, generated or invalid selector, for this kind
	Selects  []int     `json:"selects"`           // indexes into the namespace's Pods
	Warnings []Warning `json:"warnings,omitempty"`
}

// Warning ties a diagnostic to the selector that it is about.
type Warning struct {
	Code api.Code `json:"code"`
	Hint string   `json:"hint"`
}

// Pods is one Pod, or those that a workload's template would make.
type Pods struct {
	inventory.Ref
	Template bool              `json:"template"`
	Labels   map[string]string `json:"labels"`
}

// Every selector can select every Pod, so both the search and the answer need a bound.
const (
	maxComparisons = 20_000_000
	maxLinks       = 1_000_000
	maxHintWork    = 400_000
)

type builder struct {
	scopes                       []*scope
	comparisons, links, hintWork int
	diagnostics                  []api.Diagnostic
}

// Build returns the namespaces that have any selectors or Pods, by name, and the warnings. Past a limit it returns nil.
func Build(items []inventory.Item) ([]Namespace, []api.Diagnostic) {
	b := &builder{scopes: group(items)}
	namespaces := make([]Namespace, len(b.scopes))
	for _, s := range b.scopes {
		for _, chooser := range s.choosers {
			chooser.selected = s.find(chooser.selection, &b.comparisons)
			if b.links += len(chooser.selected); b.links > maxLinks || b.comparisons > maxComparisons {
				return nil, []api.Diagnostic{tooDense(s.name)}
			}
		}
	}
	for i, s := range b.scopes {
		namespaces[i].Name = s.name
		for _, chooser := range s.choosers {
			namespaces[i].Selectors = append(namespaces[i].Selectors, Selector{
				Ref: chooser.Ref, Selector: chooser.selector.String(), Meaning: chooser.meaning, Selects: chooser.selected, Warnings: b.warn(s, chooser),
			})
		}
		for _, t := range s.targets {
			namespaces[i].Pods = append(namespaces[i].Pods, Pods{Ref: t.Ref, Template: t.kind != "Pod", Labels: t.Labels(t.PodLabels())})
		}
	}
	return namespaces, b.diagnostics
}

func group(items []inventory.Item) []*scope {
	byName := map[string]*scope{}
	for _, item := range items {
		name := item.Namespace()
		if byName[name] == nil {
			byName[name] = newScope(name)
		}
		byName[name].add(item)
	}
	var scopes []*scope
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if s := byName[name]; len(s.choosers)+len(s.targets) > 0 {
			scopes = append(scopes, s)
		}
	}
	return scopes
}

func tooDense(namespace string) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Error,
		Code:     api.CodeLimitExceeded,
		Message: fmt.Sprintf("the selectors in namespace %s pass the limit of %d links or %d comparisons",
			namespace, maxLinks, maxComparisons),
		Hint: "Give fewer manifests at a time.",
	}
}
