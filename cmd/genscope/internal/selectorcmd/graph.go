package selectorcmd

import (
	"cmp"
	"math"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/selector"
)

func describeGraph(graph *selector.GraphResult) string {
	var parts []string
	for _, namespace := range graph.Namespaces {
		var out outline
		out.add(0, "Namespace %s", namespace.Name)
		links := namespace.Links
		for _, s := range namespace.Selectors {
			links = out.addLinks(links, s.Index, namespace.Name)
			out.add(1, "%s (%s)", s.Ref, cmp.Or(s.Meaning, s.Selector))
			for _, index := range s.Selects {
				out.add(2, "→ %s", podsName(namespace.Pods[index].Ref, namespace.Pods[index].Template))
			}
			if len(s.Selects) == 0 {
				out.add(2, "→ nothing")
			}
			for ; len(links) > 0 && links[0].Index == s.Index; links = links[1:] {
				out.addLink(links[0], namespace.Name)
			}
		}
		out.addLinks(links, math.MaxInt, namespace.Name)
		if len(namespace.Selectors)+len(namespace.Links) == 0 {
			out.add(1, "Nothing here selects Pods.")
		}
		parts = append(parts, out.String())
	}
	if len(graph.Links) > 0 {
		var out outline
		out.add(0, "Cluster-wide")
		out.addLinks(graph.Links, math.MaxInt, "")
		parts = append(parts, out.String())
	}
	return cmp.Or(strings.Join(parts, "\n"), "The input has no Pods, and nothing that selects them.\n")
}

// outline is a page of indented lines.
type outline struct{ shell.Page }

func (o *outline) add(depth int, format string, args ...any) {
	o.Line(strings.Repeat("  ", depth)+format, args...)
}

// addLinks writes the links of the objects before an index, each object under its name, and returns the rest.
func (o *outline) addLinks(links []selector.Link, before int, home string) []selector.Link {
	for last := -1; len(links) > 0 && links[0].Index < before; links = links[1:] {
		if links[0].Index != last {
			o.add(1, "%s", links[0].Ref)
		}
		o.addLink(links[0], home)
		last = links[0].Index
	}
	return links
}

func (o *outline) addLink(link selector.Link, home string) {
	const listed = 20
	o.add(2, "%s: %s", link.Part, link.Words)
	for _, selected := range link.Selects[:min(len(link.Selects), listed)] {
		if selected.Namespace == home {
			selected.Namespace = ""
		}
		o.add(3, "→ %s", podsName(qualified(selected.Ref), selected.Template))
	}
	switch {
	case link.Count > listed:
		o.add(3, "→ and %d more", link.Count-listed)
	case link.Count > 0 || link.Target == "":
	case link.Unknown:
		o.add(3, "→ no such %s in the input", link.Target)
	default:
		o.add(3, "→ nothing")
	}
}

func podsName(ref selector.Ref, template bool) string {
	if template {
		return "the Pods of " + ref.String()
	}
	return ref.String()
}
