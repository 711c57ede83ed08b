// Package graph works out who selects whom among manifests, and warns of the doubtful.
//
// A new kind of selector is a row in kinds.go, and a new warning is a function in the list in warnings.go.
package graph

import (
	"cmp"
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// Graph is every selector among some objects, with what it selects.
type Graph struct {
	Links []*Link           // in the order of their objects
	Pods  []*inventory.Pods // in order too
}

// Link is one selector of one object.
type Link struct {
	inventory.Item
	Part     string        // which of the object's selectors it is; "" for the one that says which Pods the object is about
	Field    manifest.Path // where it is written
	Target   Target
	Selector match.Selector
	Meaning  string // when the selector does not speak for itself
	Where    string // the namespaces that it looks in, in words; "" for its own, or for a target that has none
	Selects  []*Subject
	Unknown  bool // the input has nothing of the kind that it selects, where it looks
	Warnings []api.Diagnostic

	rule      *rule
	noSuspect bool
	nothing   bool                // it selects nothing, whatever the labels
	scope     scope               // where it looks
	accepts   func(*Subject) bool // what it asks beside Selector; may be nil
	origin    any                 // what a warning needs of the rule that it was read from
}

// Target is what a selector chooses among: Pods, or a kind in the plural.
type Target string

// The targets that the code knows by name.
const (
	Pods       Target = "Pods"
	Namespaces Target = "Namespaces"
	Nodes      Target = "Nodes"
	Services   Target = "Services"
	Objects    Target = "objects" // of any kind, and the Pods of templates
)

// Subject is something that can be selected.
type Subject struct {
	inventory.Item
	Labels map[string]string
	Pods   *inventory.Pods // nil unless it is a Pod, or stands for the Pods of a template

	selectedBy []*Link
}

// String returns "Service web", or "the Pods of Deployment web".
func (s *Subject) String() string {
	if s.IsTemplate() {
		return "the Pods of " + s.Ref.String()
	}
	return s.Ref.String()
}

// IsTemplate reports whether the subject stands for the Pods of a template.
func (s *Subject) IsTemplate() bool { return s.Pods != nil && s.Kind != "Pod" }

// Title returns "Service web", or "nodeSelector of Deployment web".
func (l *Link) Title() string {
	if l.Part == "" || l.rule.only {
		return l.Ref.String()
	}
	return l.Part + " of " + l.Ref.String()
}

// Words says what the link asks for: "Services with app=shop in every namespace".
func (l *Link) Words() string {
	words := cmp.Or(l.Meaning, fmt.Sprintf("%s with %s", l.Target, l.Selector))
	if l.Where != "" && l.rule != &peerRule && !l.nothing {
		words += " in " + l.Where
	}
	return words
}

// Every selector can select every Pod, so both the search and the answer need a bound.
const (
	maxComparisons = 20_000_000
	maxLinks       = 1_000_000
	maxHintWork    = 400_000
)

type builder struct {
	*index
	links       []*Link
	hintWork    int
	diagnostics []api.Diagnostic
}

// Build returns the graph and its warnings. Past a limit it returns nil and an error.
func Build(items []inventory.Item) (*Graph, []api.Diagnostic) {
	b, refusal := connect(items)
	if b == nil {
		return nil, refusal
	}
	for _, link := range b.links {
		b.warn(link)
	}
	return &Graph{b.links, b.pods}, b.diagnostics
}

func connect(items []inventory.Item) (*builder, []api.Diagnostic) {
	b := &builder{index: newIndex(items)}
	var comparisons, drawn int
	for _, item := range items {
		for _, link := range b.linksOf(item) {
			link.Selects, link.Unknown = b.find(link, link.scope, &comparisons)
			for _, subject := range link.Selects {
				subject.selectedBy = append(subject.selectedBy, link)
			}
			if comparisons += 2 * len(link.Selects); link.Part == "" {
				drawn += len(link.Selects)
			}
			if b.links = append(b.links, link); drawn > maxLinks || comparisons > maxComparisons {
				return nil, []api.Diagnostic{{
					Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Give fewer manifests at a time.",
					Message: fmt.Sprintf("at %s, the selectors pass the limit of %d links or %d comparisons", item.Ref, maxLinks, maxComparisons),
				}}
			}
		}
	}
	return b, nil
}
