package appset

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNoApplicationSet is given when there is nothing to expand.
const CodeNoApplicationSet = expand.CodeNoApplicationSet

// within returns the part of a list that a range picks.
func within[T any](items []T, r Range) []T {
	items = items[min(max(r.Offset, 0), len(items)):]
	if r.Limit > 0 {
		items = items[:min(r.Limit, len(items))]
	}
	return items
}

func mentions(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

func search(clusters []*cluster.Cluster, part string) []*cluster.Cluster {
	if part == "" {
		return clusters
	}
	return slices.DeleteFunc(slices.Clone(clusters), func(c *cluster.Cluster) bool {
		key, value, isLabel := strings.Cut(part, "=")
		held, has := c.Labels[key]
		return !mentions(c.Title(), part) && (!isLabel || !has || !strings.HasPrefix(held, value))
	})
}

// failures returns the errors alone, for the operations that show a detail. The appset operation has the rest.
func failures(x *expand.Expansion) []api.Diagnostic {
	return slices.DeleteFunc(slices.Clone(withMissingSet(x)), func(d api.Diagnostic) bool { return d.Severity != api.Error })
}

// withMissingSet returns the expansion's diagnostics, and says so if there is no ApplicationSet and no other error.
func withMissingSet(x *expand.Expansion) []api.Diagnostic {
	if len(x.Sets)+len(x.Ignored) > 0 || api.HasErrors(x.Diagnostics) {
		return x.Diagnostics
	}
	d := api.Diagnostic{
		Severity: api.Error, Code: CodeNoApplicationSet, Message: "the input has no ApplicationSet",
		Hint: "Add a document with kind: ApplicationSet, or just its spec, a generator or its template.",
	}
	return append(slices.Clone(x.Diagnostics), d)
}

// pickSets returns the set with an ID, or all of them for "".
func pickSets(x *expand.Expansion, id string) ([]*expand.Set, []api.Diagnostic) {
	if id == "" {
		return x.Sets, nil
	}
	ids := make([]string, len(x.Sets))
	for i, s := range x.Sets {
		if ids[i] = s.ID; s.ID == id {
			return x.Sets[i : i+1], nil
		}
	}
	return nil, unknown(x, "ApplicationSet", id, ids)
}

func pickGenerator(x *expand.Expansion, s *expand.Set, id string) (*generator.Node, []api.Diagnostic) {
	var ids []string
	for n := range generator.Walk(s.Generators) {
		if ids = append(ids, n.ID); n.ID == id {
			return n, nil
		}
	}
	return nil, unknown(x, "generator", id, ids)
}

func unknown(x *expand.Expansion, noun, id string, known []string) []api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: api.CodeBadRequest, Message: fmt.Sprintf("there is no %s %q", noun, id)}
	if len(known) > 0 {
		d.Hint = "The input has " + spelling.List(known) + "."
	}
	return append(failures(x), d)
}

// allowance bounds the size of a table, which can be far greater than that of the Applications.
type allowance struct{ limit, spent int }

func newAllowance(w *api.Workspace) *allowance { return &allowance{limit: w.Limits().OutputBytes} }

// cellBytes is about what a cell costs beyond its text.
const cellBytes = 60

func (a *allowance) spend(bytes int) bool {
	a.spent += bytes
	return a.spent <= a.limit
}

func (a *allowance) refusal() []api.Diagnostic {
	return []api.Diagnostic{{
		Severity: api.Error, Code: api.CodeLimitExceeded, Message: fmt.Sprintf("the answer would be larger than %d bytes", a.limit),
		Hint: "Ask for a range of the rows, or for one cluster or Application.",
	}}
}

func asYAML(value any) string {
	text, _ := yaml.Marshal(value) // it holds only maps, lists and scalars
	return string(text)
}
