package repo

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/flux"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// unit is objects that are applied together: an Application's, an overlay's, or those of a folder that nothing uses.
type unit struct {
	name       string // for Affects; "" for plain files
	cluster    string // units with the same one can select each other's Pods
	namespace  string // of the objects that name none
	objects    []*manifest.Object
	build      *source.Kustomize          // if it has yet to be built
	at         api.Position               // of what asks for the build
	isPartial  bool                       // some of its objects are not known
	hasBadData bool                       // its build has said, with a better place and hint, what is wrong with a ConfigMap or Secret
	mentions   func(words ...string) bool // whether one of the files that it is made from holds all the words
	// isUnused says that nothing here applies it, so it may be an example, or be completed elsewhere.
	isUnused bool
}

// notAtHand are the warnings of render that say what genscope lacks, and nothing about the repository.
var notAtHand = []api.Code{chain.CodeNotRendered, chain.CodeIncompleteRoot, generator.CodeMissingRepository, generator.CodeMissingFixture}

func asNotes(diagnostics []api.Diagnostic) []api.Diagnostic {
	for i, d := range diagnostics {
		if slices.Contains(notAtHand, d.Code) && d.Severity == api.Warning {
			diagnostics[i].Severity = api.Note
		}
	}
	return diagnostics
}

// use notes the files that something reads, and returns a search of them.
func (c *checker) use(inputs *reposerver.Inputs) (mentions func(words ...string) bool) {
	for name := range inputs.Files {
		c.used[c.reader.FromDir(name)] = true
	}
	return func(words ...string) bool {
		for _, file := range inputs.Files {
			isValues := !strings.Contains(file.Content, "argoproj.io/v1alpha1")
			if isValues && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(file.Content, word) }) {
				return true
			}
		}
		return false
	}
}

func (c *checker) applications() (units []*unit) {
	for _, in := range c.instances {
		c.coverage.Sets += len(in.Expansion.Sets)
		failed, uses := map[api.Position]bool{}, map[string]int{}
		for _, a := range in.Applications {
			for _, s := range a.Sources() {
				uses[source.Identity(s.URL)]++
			}
		}
		for _, a := range in.Applications {
			name := strings.TrimPrefix(in.Name+"/"+a.Name, "/")
			diagnostics := asNotes(a.Diagnostics())
			for i, d := range diagnostics {
				if failed[d.Position] = failed[d.Position] || d.Severity == api.Error; a.Generated != nil {
					in.Expansion.Fleet.Doubt(&diagnostics[i])
				}
				if url := c.doubtfulRepository(a, uses); url != "" && d.Code == reposerver.CodeSourceFailed {
					diagnostics[i].Severity = api.Note
					diagnostics[i].Hint = url + " was only taken to be this repository, and may be a fork. Say which with --repo URL=DIR."
				}
			}
			if a.Status() == chain.NotRendered || a.Status() == chain.Failed && !api.HasErrors(diagnostics) {
				c.coverage.NotRendered++
			} else {
				c.coverage.Applications++
			}
			c.problems.add(name, diagnostics...)
			units = append(units, c.application(a, name)...)
		}
		general := slices.DeleteFunc(problems(in, nil), func(d api.Diagnostic) bool { return d.Severity == api.Warning && failed[d.Position] })
		for _, d := range asNotes(general) {
			if !in.Expansion.Fleet.Given() && strings.HasPrefix(d.Hint, templatelint.NoLocalSecret) {
				d.Severity = api.Note // the Secrets are kept elsewhere, and that cluster's may be among them
			}
			c.problems.add("", d)
			c.problems.affect(d, in)
		}
	}
	return units
}

// doubtfulRepository returns the URL of a source that fails, if the folder is taken for it and for another that more
// sources name.
func (c *checker) doubtfulRepository(a *chain.Application, uses map[string]int) string {
	held := c.reader.Checkouts.Held()
	for _, s := range a.Sources() {
		own := source.Identity(s.URL)
		if s.Failed() && slices.Contains(held, own) && slices.ContainsFunc(held, func(other string) bool { return uses[other] > uses[own] }) {
			return own
		}
	}
	return ""
}

// affect gives a problem in the text of an ApplicationSet the Applications that it generates.
func (l *problemList) affect(d api.Diagnostic, in *chain.Instance) {
	var within *expand.Set
	for _, s := range in.Expansion.Sets {
		if start := s.Object.At("kind"); start.File == d.File && start.Line <= d.Line && (within == nil || start.Line > within.Object.At("kind").Line) {
			within = s
		}
	}
	for i := 0; within != nil && d.Severity != api.Note && d.Code != chain.CodeSharedObject && i < len(within.Applications); i++ {
		l.add(strings.TrimPrefix(in.Name+"/"+within.Applications[i].Name, "/"), d)
	}
}

// application returns its objects. Of one that lacks a chart or a remote base, it returns what can be built without.
func (c *checker) application(a *chain.Application, name string) (units []*unit) {
	whole := &unit{name: name, cluster: a.Instance.Name + " " + a.Server(), namespace: a.Text("spec", "destination", "namespace")}
	whole.isPartial = a.Status() != chain.Rendered
	for _, s := range a.Sources() {
		if mentions := c.use(a.Instance.Server.Inputs(s)); whole.mentions == nil || s.Unmet() != nil {
			whole.mentions = mentions
		}
		if build := s.Kustomization(); build != nil && s.Unmet() != nil && !s.Failed() {
			part := *whole
			part.build, part.at = build, s.At()
			units = append(units, &part)
		} else if !s.Failed() {
			c.report(whole, s.Diagnostics...)
		}
	}
	for _, o := range a.Objects() {
		if !chain.IsNeverApplied(o.Hook()) {
			whole.objects = append(whole.objects, o.Manifest())
		}
	}
	return append(units, whole)
}

// overlays returns what Flux builds, and then the kustomizations that nothing else is built on.
func (c *checker) overlays() []*unit {
	in := c.instances[0]
	root := c.reader.Around(c.reader.Dir)
	build := func(folder, options string) *source.Kustomize {
		setup := in.Server.Setup
		if setup.Root = root; root == "" && strings.Contains(options, "LoadRestrictionsNone") {
			setup.Root = c.reader.Dir
		}
		return &source.Kustomize{Setup: setup, Dir: folder, BuildOptions: "--enable-helm " + options, Rendered: in.Options.Rendered}
	}
	inputs := func(folder string) *reposerver.Inputs {
		return in.Server.Folders.Kustomization(cmp.Or(root, c.reader.Dir), folder)
	}
	files := c.kustomizations()
	units := c.fluxUnits(func(folder string) *source.Kustomize {
		c.use(inputs(folder))
		return build(folder, "--load-restrictor LoadRestrictionsNone")
	})
	hasDeployer := len(units)+c.coverage.Applications+c.coverage.NotRendered > 0
	options := in.Server.BuildOptions
	if len(units) > 0 {
		options = "--load-restrictor LoadRestrictionsNone"
	}
	// An overlay reads all that its bases do, so it comes before them.
	slices.SortStableFunc(files, func(a, b string) int { return len(inputs(path.Dir(b)).Files) - len(inputs(path.Dir(a)).Files) })
	for _, file := range files {
		if folder := path.Dir(file); !c.used[c.reader.FromDir(file)] {
			isBase := slices.ContainsFunc(strings.Split(c.reader.FromDir(folder), "/"), func(part string) bool { return part == "base" || part == "bases" })
			units = append(units, &unit{
				name: folder, cluster: folder, build: build(folder, options), at: c.w.Start(file),
				mentions: c.use(inputs(folder)), isUnused: isBase && hasDeployer && !c.isRoot(folder),
			})
		}
	}
	c.coverage.Overlays = len(units)
	return units
}

func (c *checker) isRoot(name string) bool {
	return slices.ContainsFunc(c.instances, func(in *chain.Instance) bool {
		return slices.ContainsFunc(in.Roots, func(root *chain.Root) bool { return root.Name == name && root.Deploys() })
	})
}

// kustomizations returns those among the files, less components, and those that are built on a file that was named.
func (c *checker) kustomizations() (found []string) {
	for _, file := range c.files() {
		if slices.Contains(kustomization.FileNames(), path.Base(file.Name)) {
			objects := manifest.Read(c.w, file).Objects
			if len(objects) == 0 || objects[0].Kind() != "Component" && !flux.IsKustomization(objects[0].APIVersion(), objects[0].Kind()) {
				found = append(found, file.Name)
			}
		} else if file.Role == api.RoleInput {
			layout := kustomization.Read(c.w, []string{path.Dir(file.Name)})
			for _, folder := range layout.Tops(file.Name) {
				found = append(found, layout.File(folder))
			}
			if patched := layout.PatchOf(file.Name); patched != nil {
				found = append(found, layout.File(patched.Folder))
			}
		}
	}
	return found
}

// files returns the workspace's, less those of charts and of the store.
func (c *checker) files() []api.File {
	all, charts := c.w.Files(), map[string]bool{}
	for _, file := range all {
		if path.Base(file.Name) == "Chart.yaml" {
			charts[path.Dir(file.Name)] = true
		}
	}
	return slices.DeleteFunc(all, func(file api.File) bool {
		return file.Role != api.RoleInput && (isBelowAny(file.Name, charts) && !slices.Contains(kustomization.FileNames(), path.Base(file.Name)) || c.instances[0].IsStored(file.Name))
	})
}

func isBelowAny(name string, folders map[string]bool) bool {
	for at := name; at != path.Dir(at); {
		if at = path.Dir(at); folders[at] {
			return true
		}
	}
	return false
}

// fluxUnits follows each Flux Kustomization, as it is written, whose path is in this repository.
func (c *checker) fluxUnits(build func(folder string) *source.Kustomize) (units []*unit) {
	objects, _ := manifest.ReadFiles(c.w, c.files(), flux.Group) // whatever builds them reports their faults
	for _, o := range objects {
		folder := path.Join(c.reader.Dir, o.Text("spec", "path"))
		if !flux.IsKustomization(o.APIVersion(), o.Kind()) || o.Text("spec", "sourceRef", "kind") == "" || path.Join(".", o.Text("spec", "path")) == "." {
			continue
		}
		hasKustomization := slices.ContainsFunc(kustomization.FileNames(), func(name string) bool {
			_, err := c.w.Tree().Locate(path.Join(folder, name))
			return err == nil
		})
		if !hasKustomization {
			c.applied = append(c.applied, folder)
			continue
		}
		u := &unit{name: c.reader.FromDir(folder), cluster: folder, build: build(folder), at: o.At("spec", "path")}
		overrides := &u.build.Overrides
		overrides.Namespace, overrides.NamePrefix, overrides.NameSuffix = o.Text("spec", "targetNamespace"), o.Text("spec", "namePrefix"), o.Text("spec", "nameSuffix")
		overrides.IgnoreMissingComponents = o.Get("spec", "ignoreMissingComponents") == true
		for _, patch := range o.List("spec", "patches") {
			overrides.Patches = append(overrides.Patches, manifest.Map(patch))
		}
		for _, component := range o.List("spec", "components") {
			overrides.Components = append(overrides.Components, manifest.Text(component))
			build(path.Join(folder, manifest.Text(component)))
		}
		units = append(units, u)
	}
	return units
}

// build fills in the objects of the units that are kustomizations, side by side.
func (c *checker) build(units []*unit) {
	units = slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.build == nil || !api.Offers(source.KustomizeOp) })
	calls := make([]api.Call, len(units))
	for i, u := range units {
		u.build.Partial = true
		calls[i] = api.NewCall(source.KustomizeOp, u.build)
	}
	for i, reply := range api.AskAll[source.Output](c.w, calls) {
		u, diagnostics := units[i], slices.Clone(reply.Diagnostics)
		for i := range diagnostics {
			diagnostics[i].Position = cmp.Or(diagnostics[i].Position, u.at)
		}
		if c.report(u, diagnostics...); reply.Result == nil {
			u.isPartial = true
			continue
		}
		if need := reply.Result.Unmet(); need != nil && !u.isPartial {
			u.isPartial = true
			c.coverage.Incomplete++
			c.report(u, api.Diagnostic{
				Severity: api.Note, Code: chain.CodeIncompleteRoot, Position: cmp.Or(need.At, u.at), Hint: chain.Supply(*need),
				Message: fmt.Sprintf("%s is checked without %s, which is not available", u.name, need),
			})
		}
		for i := range reply.Result.Objects {
			u.objects = append(u.objects, reply.Result.Objects[i].Manifest(c.w))
		}
	}
}

var (
	isManifest = regexp.MustCompile(`(?m)^\W*apiVersion\W`)
	isTemplate = regexp.MustCompile(`\{\{|\{%|<%|#@|%\{`)
)

// looseFiles returns, by folder, the manifests that nothing renders. What lies below a kustomization that does not list
// it is passed over, since it may be a patch.
func (c *checker) looseFiles(areAll bool) (units []*unit) {
	files, kustomized, byFolder := c.files(), map[string]bool{}, map[string]*unit{}
	for _, file := range files {
		if slices.Contains(kustomization.FileNames(), path.Base(file.Name)) {
			kustomized[path.Dir(file.Name)] = true
		}
	}
	for _, file := range files {
		isRoot := c.isRoot(file.Name)
		isApplied := isRoot || file.Role == api.RoleInput ||
			slices.ContainsFunc(c.applied, func(folder string) bool { _, is := source.Below(folder, file.Name); return is })
		mayBePatch := kustomized[path.Dir(file.Name)] || !isApplied && (isBelowAny(file.Name, kustomized) || strings.Contains(c.reader.FromDir(file.Name), "patch"))
		if c.used[c.reader.FromDir(file.Name)] || file.Role != api.RoleInput && (mayBePatch || !isManifest.MatchString(file.Content())) {
			continue
		}
		objects, diagnostics := manifest.ReadFiles(c.w, []api.File{file})
		if api.HasErrors(diagnostics) && file.Role != api.RoleInput && isTemplate.MatchString(file.Content()) {
			continue
		}
		folder := path.Dir(file.Name)
		if byFolder[folder] == nil {
			byFolder[folder] = &unit{cluster: folder, isUnused: !areAll && !isApplied}
			units = append(units, byFolder[folder])
		}
		objects = slices.DeleteFunc(slices.Clone(objects), func(o *manifest.Object) bool {
			return o.Kind() == "" || o.APIVersion() == "" && file.Role != api.RoleInput || strings.HasPrefix(o.APIVersion(), "kustomize.config.k8s.io/")
		})
		if len(objects) > 0 && !isRoot {
			c.coverage.Files++
		}
		byFolder[folder].objects = append(byFolder[folder].objects, objects...)
		c.report(byFolder[folder], diagnostics...)
	}
	return units
}

// badData are the warnings of a build for what the API server refuses.
var badData = []api.Code{"invalid-config-key", "secret-key-missing", "config-too-large"}

// report notes a unit's problems. What nothing applies cannot fail a sync, so it has no errors.
func (c *checker) report(u *unit, diagnostics ...api.Diagnostic) {
	for _, d := range diagnostics {
		if slices.Contains(badData, d.Code) {
			d.Severity, u.hasBadData = api.Error, true
		}
		if u.isUnused && d.Severity == api.Error && d.Code != api.CodeLimitExceeded {
			d.Severity = api.Warning
		}
		c.problems.add(u.name, d)
	}
}
