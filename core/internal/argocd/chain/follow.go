package chain

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeEndlessApplications is given when Applications go on making new ones.
const CodeEndlessApplications api.Code = "application-cycle"

const (
	maxRounds       = 40
	maxSpokeDepth   = 3
	maxApplications = 100_000
)

// identity is what makes two objects one in a cluster.
type identity struct{ kind, namespace, name string }

func (in *Instance) identity(o *manifest.Object) identity {
	return identity{o.Kind(), cmp.Or(o.Namespace(), in.Expansion.Fleet.Namespace), o.Name()}
}

// follow expands and renders, round after round, until what is produced stays the same. A root that another produces
// is dropped on the way, and an object that a root's own descendants produce replaces the one applied by hand.
func (in *Instance) follow(inputs expand.Inputs, depth int) {
	r := in.reader
	in.Server, in.producers, in.rootOf = r.server(in.Options), map[*manifest.Object]*Application{}, map[*manifest.Object]*Root{}
	replaced := map[*manifest.Object]*manifest.Object{}
	var produced []*manifest.Object
	var abroad map[string][]*manifest.Object
	for round := 0; ; round++ {
		objects := in.objects(replaced, produced)
		for _, o := range objects {
			if deploys(o) {
				r.Checkouts.learn(o.Fields, in.Options.Repositories, r)
			}
		}
		settings := in.Options.Settings
		settings.Repositories, in.GeneratorNeeds = r.Checkouts.forGenerators(r, in.Options)
		if in.Expansion != nil && slices.Equal(objects, inputs.Objects) && slices.Equal(settings.Repositories, in.Expansion.Settings.Repositories) {
			break
		}
		if round == maxRounds || len(in.Applications) > maxApplications {
			in.Diagnostics = append(in.Diagnostics, endless(in.Applications[len(in.Applications)-1]))
			break
		}
		inputs.Objects = objects
		in.Expansion = expand.Of(r.Workspace, settings, inputs)
		in.listApplications()
		in.Render(slices.DeleteFunc(slices.Clone(in.Applications), func(a *Application) bool { return !a.mayConcernArgoCD() }))
		if r.Workspace.Waiting() {
			return
		}
		in.dropProducedRoots()
		produced, abroad = in.collect(replaced)
	}
	for _, a := range in.Applications {
		a.Parent = in.producers[a.Definition()]
	}
	for _, root := range in.Roots {
		in.Diagnostics = append(in.Diagnostics, root.diagnostics(r.Workspace)...)
	}
	for _, name := range slices.Sorted(maps.Keys(abroad)) {
		if depth < maxSpokeDepth {
			in.followSpoke(name, abroad[name], inputs, depth)
		}
	}
}

func endless(last *Application) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Error, Code: CodeEndlessApplications, Position: last.At("metadata", "name"),
		Message: fmt.Sprintf("Applications go on making new ones, and were followed as far as %s", last.Name),
		Hint:    fmt.Sprintf("Look for a source that renders its own Application under a new name. The limits are %d levels and %d Applications.", maxRounds, maxApplications),
	}
}

func (in *Instance) objects(replaced map[*manifest.Object]*manifest.Object, produced []*manifest.Object) (objects []*manifest.Object) {
	for _, root := range in.Roots {
		for _, o := range root.Objects {
			o = cmp.Or(replaced[o], o)
			objects, in.rootOf[o] = append(objects, o), root
		}
	}
	return append(objects, produced...)
}

// dropProducedRoots leaves the candidates that no other root leads to. Of two that produce each other, the one that
// lies deeper goes.
func (in *Instance) dropProducedRoots() {
	r := in.reader
	consumers := map[string][]*Root{}
	for _, a := range in.Applications {
		if a.Status() != Rendered {
			continue
		}
		for _, s := range a.Sources() {
			for name := range in.Server.Inputs(s).Files {
				name = r.FromDir(name)
				consumers[name] = append(consumers[name], a.root)
			}
		}
	}
	for name := range consumers {
		r.Managed[name] = true
	}
	dropped := map[*Root]bool{}
	deepestFirst := func(a, b *Root) int { return cmp.Compare(strings.Count(b.file, "/"), strings.Count(a.file, "/")) }
	for _, root := range slices.SortedStableFunc(slices.Values(in.Roots), deepestFirst) {
		isAnother := func(other *Root) bool { return other != root && !dropped[other] }
		dropped[root] = len(consumers) > 0 && !root.isNamed && slices.ContainsFunc(consumers[r.FromDir(root.file)], isAnother)
	}
	in.Roots = slices.DeleteFunc(slices.Clone(in.Roots), func(root *Root) bool { return dropped[root] })
	for _, root := range in.Roots {
		delete(r.Managed, r.FromDir(root.file)) // a root that manages itself is still applied by hand
	}
}

// collect returns what the Applications produce for this Argo CD, and for those of other clusters.
func (in *Instance) collect(replaced map[*manifest.Object]*manifest.Object) (produced []*manifest.Object, abroad map[string][]*manifest.Object) {
	byHand, isRoot := map[identity][]*manifest.Object{}, map[*Root]bool{}
	for _, root := range in.Roots {
		isRoot[root] = true
		for _, o := range root.Objects {
			byHand[in.identity(o)], in.rootOf[o] = append(byHand[in.identity(o)], o), root
		}
	}
	applications := slices.DeleteFunc(slices.Clone(in.Applications), func(a *Application) bool { return !isRoot[a.root] })
	isSpoke := in.spokes(applications, byHand)
	abroad = map[string][]*manifest.Object{}
	seen := map[identity][]*manifest.Object{}
	clear(in.producers)
	for _, a := range applications {
		for _, o := range a.Produced() {
			if isSpoke[a.Cluster()] {
				abroad[a.Cluster()], in.producers[o] = append(abroad[a.Cluster()], o), a
				continue
			}
			id := in.identity(o)
			own := slices.IndexFunc(byHand[id], func(hand *manifest.Object) bool { return in.rootOf[hand] == a.root || in.rootOf[hand].isNamed })
			isRepeat := slices.ContainsFunc(seen[id], func(other *manifest.Object) bool { return other == o || in.rootOf[other] == a.root })
			switch {
			case isRepeat:
				continue
			case own < 0:
				produced, in.producers[o], in.rootOf[o] = append(produced, o), a, a.root
			case !reflect.DeepEqual(o.Fields, byHand[id][own].Fields):
				replaced[byHand[id][own]], in.rootOf[o] = o, in.rootOf[byHand[id][own]]
			}
			seen[id] = append(seen[id], o)
		}
	}
	return produced, abroad
}

// spokes returns the other clusters that are sent Applications. One that is sent a root is this cluster, by another name.
func (in *Instance) spokes(applications []*Application, byHand map[identity][]*manifest.Object) map[string]bool {
	isSpoke, isHome := map[string]bool{}, map[string]bool{}
	for _, a := range applications {
		for _, o := range a.Produced() {
			if deploys(o) {
				isSpoke[a.Cluster()] = true
				isHome[a.Cluster()] = isHome[a.Cluster()] || a.Server() == cluster.LocalServer || byHand[in.identity(o)] != nil
			}
		}
	}
	maps.DeleteFunc(isSpoke, func(name string, _ bool) bool { return isHome[name] })
	return isSpoke
}

// followSpoke lets the other Argo CD see this one's clusters and projects, since it may be the same one after all.
func (in *Instance) followSpoke(name string, objects []*manifest.Object, inputs expand.Inputs, depth int) {
	spoke := &Instance{Name: strings.TrimPrefix(in.Name+"/"+name, "/"), Options: in.Options, reader: in.reader, writtenOptions: in.writtenOptions}
	spoke.Roots = []*Root{{Objects: slices.Concat(in.context(), objects), isNamed: true}}
	inputs.Diagnostics = nil
	spoke.follow(inputs, depth+1)
	spoke.Roots = nil
	for _, o := range objects {
		spoke.producers[o] = in.producers[o]
	}
	for _, a := range spoke.Applications {
		a.Parent = spoke.producers[a.Definition()]
	}
	in.Spokes = append(in.Spokes, spoke)
}

// context returns the clusters, projects and settings.
func (in *Instance) context() []*manifest.Object {
	return slices.DeleteFunc(slices.Clone(in.Expansion.Objects), deploys)
}
