package chain

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeCompetingRoots is given when roots make the same Applications, and so cannot all be applied to one Argo CD.
const CodeCompetingRoots api.Code = "competing-roots"

// Competitors returns the folders or files, from the reader's own, whose roots make what those of another make too.
func (in *Instance) Competitors() []string {
	if len(in.Options.Roots) > 0 {
		return nil // the user has said that they belong together
	}
	first, scopes := map[identity]*Root{}, map[string]bool{}
	claim := func(id identity, root *Root, isGenerated bool) {
		other := cmp.Or(first[id], root)
		if first[id] = other; other == root || root.isNamed || other.isNamed {
			return
		}
		// Two ApplicationSets of one folder that generate one name are one Argo CD's mistake.
		if areNeighbours := path.Dir(root.file) == path.Dir(other.file); !isGenerated || !areNeighbours {
			a, b := parting(in.place(root), in.place(other))
			scopes[a], scopes[b] = true, true
		}
	}
	for _, o := range in.Expansion.Objects {
		if deploys(o) {
			claim(in.identity(o), in.rootOf[o], false)
		}
	}
	for _, s := range in.Expansion.Sets {
		for _, a := range s.Applications {
			if root := in.rootOf[s.Object]; root != nil {
				claim(identity{"Application", s.Namespace, a.Name}, root, true)
			}
		}
	}
	return slices.Sorted(maps.Keys(scopes))
}

// parting returns two paths as far as the first level at which they differ, or whole if one lies within the other.
func parting(a, b string) (string, string) {
	left, right := strings.Split(a, "/"), strings.Split(b, "/")
	for i := range min(len(left), len(right)) {
		if left[i] != right[i] {
			return path.Join(left[:i+1]...), path.Join(right[:i+1]...)
		}
	}
	return a, b
}

// Split returns the instance as several: one for the roots in each scope, after one for all the others. Each sees the
// clusters and projects of those others.
func (in *Instance) Split(scopes []string) []*Instance {
	if len(scopes) == 0 {
		return in.All()
	}
	roots := map[string][]*Root{}
	for _, root := range in.Roots {
		scope := ""
		for _, each := range scopes { // in order, so the deepest counts
			if _, isInside := source.Below(each, in.place(root)); isInside && !root.isNamed {
				scope = each
			}
		}
		roots[scope] = append(roots[scope], root)
	}
	var split []*Instance
	var shared []*manifest.Object
	for _, scope := range append([]string{""}, scopes...) {
		part := &Instance{Name: scope, IsGuessed: scope != "", Options: in.Options, reader: in.reader, writtenOptions: in.writtenOptions}
		part.Roots = append(roots[scope], &Root{Objects: shared, isNamed: true})
		inputs := expand.Inputs{Layout: in.inputs.Layout}
		if scope == "" {
			inputs.Diagnostics = in.inputs.Diagnostics
			part.Diagnostics = slices.DeleteFunc(slices.Clone(in.Diagnostics), func(d api.Diagnostic) bool { return d.Code != CodeNotListed })
		}
		if part.follow(inputs, 0); scope == "" {
			shared = part.context()
		}
		split = append(split, part.All()...)
	}
	split[0].Diagnostics = append(split[0].Diagnostics, in.competition(scopes, roots[""]))
	return split
}

func (in *Instance) competition(scopes []string, others []*Root) api.Diagnostic {
	var fleet, roots []string
	for _, root := range others {
		if name := in.reader.FromDir(root.Name); root.Deploys() {
			roots = append(roots, name)
		} else if slices.ContainsFunc(root.Objects, func(o *manifest.Object) bool { return expand.Concerns(o.Fields) }) {
			fleet = append(fleet, name)
		}
	}
	snippet := "instances:\n"
	for _, scope := range scopes {
		snippet += fmt.Sprintf("  - {name: %q, roots: [%[1]q]}\n", scope)
	}
	if roots != nil {
		snippet += "  - {name: others, roots: " + quoted(roots) + "}\n"
	}
	if fleet != nil {
		snippet = "fleet: " + quoted(fleet) + "\n" + snippet
	}
	return api.Diagnostic{
		Severity: api.Warning, Code: CodeCompetingRoots, Snippet: snippet,
		Message: spelling.List(scopes) + " make the same Applications, so each is taken for an Argo CD of its own",
		Hint:    "Say which roots belong together in .genscope.yaml:",
	}
}

func quoted(names []string) string {
	return strings.ReplaceAll(fmt.Sprintf("%q", names), `" "`, `", "`)
}
