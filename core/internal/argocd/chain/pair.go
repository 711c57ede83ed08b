package chain

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Share makes two sides agree on which repository they are. A path must show it: without one, a new Application of
// somebody else's repository would seem to be broken.
func Share(before, after *Reader) { NewCheckouts(before, after).wantsProof = true }

// RenderBoth renders some Applications of each side, all side by side.
func RenderBoth(before, after *Instance, earlier, later []*Application) {
	reposerver.RenderBoth(before.Server, after.Server, try(earlier), try(later))
}

func try(applications []*Application) (sources []*reposerver.Source) {
	for _, a := range applications {
		a.isTried, sources = true, append(sources, a.Sources()...)
	}
	return sources
}

// Find returns an Application by its name, or nil.
func (in *Instance) Find(namespace, name string) *Application {
	if at := slices.IndexFunc(in.Applications, func(a *Application) bool { return a.Name == name && a.Namespace == namespace }); at >= 0 {
		return in.Applications[at]
	}
	return nil
}

// ProducedBy returns what an Application of another version renders here for Argo CD itself. Of several with its name,
// the one below the same root counts. The instance may be nil.
func (in *Instance) ProducedBy(other *Application) []*manifest.Object {
	if in == nil {
		return nil
	}
	if in.namesakes == nil {
		in.namesakes = map[[2]string][]*Application{}
		for _, each := range in.All() {
			for _, a := range each.Applications {
				name := [2]string{a.Namespace, a.Name}
				in.namesakes[name] = append(in.namesakes[name], a)
			}
		}
	}
	namesakes := in.namesakes[[2]string{other.Namespace, other.Name}]
	at := max(0, slices.IndexFunc(namesakes, func(a *Application) bool { return a.rootPlace() == other.rootPlace() }))
	if len(namesakes) == 0 || namesakes[at].Status() != Rendered {
		return nil
	}
	return namesakes[at].Produced()
}

func (a *Application) rootPlace() string { return a.Instance.place(a.root) }

// LacksWhat says whether an Application that cannot be rendered here produces something in another version.
func (in *Instance) LacksWhat(other *Instance) bool {
	return slices.ContainsFunc(in.Applications, func(a *Application) bool {
		if len(other.ProducedBy(a)) == 0 {
			return false
		}
		in.Render([]*Application{a})
		return a.Status() != Rendered && a.Produced() == nil
	})
}

// Adopt returns an Application of another version as it would be in this one, if it stayed in the cluster.
func (in *Instance) Adopt(a *Application) *Application {
	return &Application{Name: a.Name, Namespace: a.Namespace, Manifest: a.Manifest, Instance: in, Generated: a.Generated, Object: a.Object}
}

// Empty returns an Argo CD with this one's clusters and projects, and no Application.
func (in *Instance) Empty(name string) *Instance {
	empty := &Instance{Name: name, Options: in.Options, reader: in.reader, Roots: []*Root{{Objects: in.context(), isNamed: true}}}
	empty.follow(expand.Inputs{Layout: in.inputs.Layout}, 0)
	return empty
}

// Deploys says whether the instance has an Application or an ApplicationSet.
func (in *Instance) Deploys() bool {
	return len(in.Expansion.Sets) > 0 || slices.ContainsFunc(in.Expansion.Objects, deploys) ||
		slices.ContainsFunc(in.Roots, func(root *Root) bool { return root.Withholds })
}

// Withholds says whether an Application of another version may be lacking here only because its root does not build.
func (in *Instance) Withholds(a *Application) bool {
	if a == nil {
		return false
	}
	isCause := func(root *Root) bool { return root.Withholds && in.place(root) == a.rootPlace() }
	return slices.ContainsFunc(in.Roots, isCause) && in.Find(a.Namespace, a.Name) == nil
}

// Root returns the root at a path from the reader's folder, or nil.
func (in *Instance) Root(name string) *Root {
	if at := slices.IndexFunc(in.Roots, func(root *Root) bool { return root.Name != "" && in.place(root) == name }); at >= 0 {
		return in.Roots[at]
	}
	return nil
}

// Matters says whether a root's build decides which Applications there are.
func (root *Root) Matters() bool { return root.isNamed || root.Deploys() }

// WhyIncomplete says what keeps a root from being built whole, and what to do about it.
func (root *Root) WhyIncomplete() (reason, advice string) {
	if root.Failure != nil {
		reason, _, _ = strings.Cut(root.Failure.Message, "\n")
		return "it does not build: " + reason, ""
	}
	if need := (&source.Output{Needs: root.Needs}).Unmet(); need != nil {
		return need.String() + " is not available", Supply(*need)
	}
	return "", ""
}

// InputsOf returns the files that a root's build can read.
func (in *Instance) InputsOf(root *Root) []*reposerver.Inputs {
	return []*reposerver.Inputs{in.Server.Folders.Kustomization(in.reader.top(root.Name), root.Name)}
}

// top returns the checkout around a folder, or else the top of the tree.
func (r *Reader) top(folder string) string {
	found, _ := r.Workspace.Tree().Locate(folder) // one that is missing has no files
	volume, _, _ := strings.Cut(found.Name, "/")
	return cmp.Or(r.Around(folder), volume+"/")
}

// Reach returns the files that an ApplicationSet's Applications could read, whatever their parameters are.
func (in *Instance) Reach(s *expand.Set) (inputs []*reposerver.Inputs) {
	template := s.Object.Map("spec", "template")
	for _, field := range reposerver.Fields(template) {
		own := manifest.Map(template, field...)
		root := in.Server.Checkout(manifest.Text(own, "repoURL"))
		if strings.Contains(manifest.Text(own, "repoURL"), "{{") {
			root = in.reader.candidate(in.Options.Repositories)
		}
		if root == "" || own["chart"] != nil {
			continue
		}
		folder := fixedPart(manifest.Text(own, "path"))
		inputs = append(inputs, in.Server.Folders.Everything(root, path.Join(root, folder)))
		for _, file := range manifest.List(own, "helm", "valueFiles") {
			inputs = append(inputs, in.Server.Folders.Everything(root, path.Join(root, folder, path.Dir(fixedPart(manifest.Text(file))+"/x"))))
		}
	}
	return inputs
}

// fixedPart returns the folders of a path that come before its first pattern, template or variable.
func fixedPart(pattern string) string {
	if open := strings.IndexAny(pattern, "*?[{$"); open >= 0 {
		pattern = path.Dir(pattern[:open] + "x")
	}
	return path.Join(".", pattern)
}

// FromCheckout names a file alike on both sides: by its repository and its path there.
func (r *Reader) FromCheckout(name string) string {
	best, key := "", name
	for identity, folder := range r.checkouts {
		if within, isInside := source.Below(folder, name); isInside && (len(folder) > len(best) || folder == best && identity+"\n"+within < key) {
			best, key = folder, identity+"\n"+within
		}
	}
	if best == "" {
		return "\n" + r.FromDir(name)
	}
	return key
}

// InCheckout is the reverse of [Reader.FromCheckout].
func (r *Reader) InCheckout(key string) string {
	identity, within, _ := strings.Cut(key, "\n")
	return path.Join(cmp.Or(r.checkouts[identity], r.Dir), within)
}
