package repo

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/change"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/reposerver"
	"github.com/genscope/genscope/core/internal/argocd/syncing"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/objectdiff"
	"github.com/genscope/genscope/core/internal/source"
)

// comparer collects what a change does, one Argo CD after another.
type comparer struct {
	*sides
	result  *Comparison
	entries []*entry
	scanned map[string]bool // the texts whose credentials are noted
	byHand  []*entry
	gone    map[applicationID]*entry // the Applications that are no longer made, deleted or not

	diagnostics                    []api.Diagnostic
	earlierProblems, laterProblems []api.Diagnostic
}

type applicationID struct{ instance, namespace, name string }

func idOf(a *chain.Application) applicationID {
	return applicationID{a.Instance.Name, a.Namespace, a.Name}
}

// entry is one Application that the change affects. It lacks a side where the Application does not exist.
type entry struct {
	changes.Change
	before, after *chain.Application
	later         *chain.Instance
	isOwnChange   bool // the Application itself changes, and not only what it renders
	isSurvivor    bool // after is the earlier Application, which stays, on the later files
	edits         *objectdiff.Edits
	objects       []*objectEntry
}

func byName(in *chain.Instance) map[applicationID]*chain.Application {
	all := make(map[applicationID]*chain.Application, len(in.Applications))
	for _, a := range slices.Backward(in.Applications) {
		all[idOf(a)] = a
	}
	return all
}

func (c *comparer) compareInstances(pair instancePair) {
	earlier, later := byName(pair.before), byName(pair.after)
	entries := c.ownChanges(pair, earlier, later)
	seen := map[applicationID]bool{}
	for _, e := range entries {
		for _, a := range []*chain.Application{e.before, e.after} {
			if a != nil {
				seen[idOf(a)] = true
			}
		}
	}
	for _, a := range pair.before.Applications {
		if id := idOf(a); !seen[id] && !pair.after.Withholds(a) {
			seen[id] = true
			e := &entry{before: a, after: later[id], later: pair.after}
			e.Change = changes.Change{Action: changes.Update, Name: a.Name, Namespace: a.Namespace, Cluster: a.Cluster(), Happens: true}
			if a.Generated != nil {
				e.Set = a.Generated.Set.Name
			}
			if e.after == nil { // its ApplicationSet fails or is not in the input
				e.after, e.isSurvivor = pair.after.Adopt(a), true
			}
			entries = append(entries, e)
		}
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool {
		e.Instance = pair.after.Name
		return !c.isTouched(e) && !e.isOwnChange
	})
	var sources [2][]*chain.Application
	for _, e := range entries {
		for i, a := range []*chain.Application{e.before, e.after} {
			if a != nil && e.edits != nil {
				sources[i] = append(sources[i], a)
			}
		}
	}
	chain.RenderBoth(pair.before, pair.after, sources[0], sources[1])
	if c.after.w.Waiting() {
		return
	}
	for _, e := range entries {
		if e.edits != nil {
			c.compareObjects(e)
		}
		switch {
		case e.isOwnChange:
			c.entries = append(c.entries, e)
		case e.NotCompared != "" || e.Refused != "" || e.Broken != "" || slices.ContainsFunc(e.objects, func(o *objectEntry) bool { return o.pair.Differs() }):
			c.entries = append(c.entries, e)
			c.result.Unchanged--
		}
	}
	c.compareTopRoot(pair)
	c.findGaps(pair)
	c.earlierProblems = slices.Concat(c.earlierProblems, c.standing(pair.before), pair.before.SharedObjects())
	c.laterProblems = slices.Concat(c.laterProblems, c.standing(pair.after), pair.after.SharedObjects())
}

// standing returns what an instance has to say, less the errors that do not keep the sides from being compared.
func (c *comparer) standing(in *chain.Instance) (diagnostics []api.Diagnostic) {
	for _, d := range in.Diagnostics {
		if d.Severity == api.Error {
			d.Severity = api.Warning
		}
		if d.Code != chain.CodeMissingRoot {
			diagnostics = append(diagnostics, d)
		}
	}
	unreadable := change.Unreadable(in.Expansion)
	for _, d := range in.Expansion.Diagnostics {
		if slices.ContainsFunc(unreadable, func(other api.Diagnostic) bool { return other.Position == d.Position && other.Code == d.Code }) {
			d.Severity = api.Warning
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// ownChanges returns the Applications that are themselves created, changed or deleted. Whether a child goes depends on
// whether its parent does, so it plans again until that is settled.
func (c *comparer) ownChanges(pair instancePair, earlier, later map[applicationID]*chain.Application) (entries []*entry) {
	sides := change.Sides{Before: pair.before.Expansion, After: pair.after.Expansion, WithWritten: true, MayStartEmpty: len(c.pairs) > 1 || pair.before.Deploys()}
	if pair == c.pairs[0] {
		sides.Live = c.live
	}
	isNested := false
	sides.Removal = func(o *manifest.Object) change.Removal {
		parent := pair.before.Producer(o)
		if parent == nil {
			return c.removalByHand(pair, o)
		}
		isNested = true
		return c.removal(o, parent)
	}
	for settled := false; !settled; {
		comparison, diagnostics := change.Compare(c.after.w, sides, 0, 0)
		entries, settled = nil, true
		for _, own := range comparison.Changes {
			id := applicationID{pair.after.Name, own.Namespace, own.Name}
			if pair.after.Withholds(earlier[id]) || pair.before.Withholds(later[id]) {
				continue
			}
			e := &entry{Change: own, before: earlier[id], later: pair.after, isOwnChange: true}
			e.after = later[applicationID{id.instance, cmp.Or(own.NewNamespace, own.Namespace), cmp.Or(own.NewName, own.Name)}]
			switch {
			case own.Action == changes.Create:
				e.before, e.after = nil, map[bool]*chain.Application{true: e.after}[own.Happens]
			case own.Action != changes.Rename && !own.Happens && e.before != nil:
				e.after, e.isSurvivor = pair.after.Adopt(e.before), true
			case own.Action == changes.Delete:
				e.after = nil
			}
			if known := c.gone[id]; own.Action != changes.Create && own.Action != changes.Update {
				settled = settled && (!isNested || known != nil && known.Happens == e.Happens)
				c.gone[id] = e
			}
			entries = append(entries, e)
		}
		if settled {
			c.diagnostics = append(c.diagnostics, diagnostics...)
			c.result.Unchanged += comparison.Unchanged
			c.result.Failed, c.result.Unknown = append(c.result.Failed, comparison.Failed...), append(c.result.Unknown, comparison.Unknown...)
		}
	}
	return entries
}

// removal says what becomes of an Application or ApplicationSet that the later side lacks.
func (c *comparer) removal(o *manifest.Object, parent *chain.Application) change.Removal {
	if parent == nil {
		return change.Removal{}
	}
	var object *chain.Object
	for _, each := range parent.Objects() {
		if each.Manifest() == o {
			object = each
		}
	}
	var now *chain.Application
	for _, pair := range c.pairs {
		if pair.before == parent.Instance {
			now = pair.after.Find(parent.Namespace, parent.Name)
		}
	}
	removal := change.Removal{Parent: parent.Name}
	fate, reason := changes.Stays, "its parent "+parent.Name+" stays"
	switch gone := c.gone[idOf(parent)]; {
	case object == nil:
	case gone != nil && gone.Happens && gone.Resources == changes.ResourcesDeleted:
		removal.Cause = "its parent " + parent.Name + " is deleted"
		fate, reason = syncing.Cascaded(object, gone.later)
	case gone != nil && gone.Happens:
		removal.Cause, reason = "its parent "+parent.Name+" is deleted", "it is orphaned, since its parent's resources are kept"
	case now != nil:
		now.Instance.Render([]*chain.Application{now})
		removal.Cause = parent.Name + " no longer renders it"
		fate, reason = syncing.Removed(object, now)
		if text, at := c.editsOf(parent, now).Cause(&objectdiff.Pair{Before: diffable(object)}); text != "" {
			removal.Cause, removal.At = removal.Cause+": "+text, at
		}
	}
	removal.Stays, removal.AtRisk, removal.Reason = fate == changes.Stays, fate == changes.Waits || fate == changes.AtRisk, reason
	return removal
}

func projectOf(a *chain.Application) map[string]any {
	if known := a.Instance.Project(a.ProjectName()); known != nil {
		return known.Map("spec")
	}
	return nil
}

// renderedBy returns all that an Application's objects depend on, other than files.
func renderedBy(a *chain.Application) []any {
	in := a.Instance
	facts := []any{a.Name, a.Server(), a.Text("spec", "destination", "namespace"), a.ProjectName(), projectOf(a), in.Server.Setup.KubeVersion, in.Server.Setup.APIVersions}
	for _, field := range reposerver.Fields(a.Manifest) {
		facts = append(facts, manifest.Get(a.Manifest, field...))
	}
	for _, s := range a.Sources() {
		if facts = append(facts, s.Tool, s.Failed()); s.Tool == reposerver.Kustomize {
			facts = append(facts, strings.Fields(in.Server.BuildOptions))
		}
	}
	return append(facts, in.Server.Setting("resource.exclusions"), in.Server.Setting("resource.inclusions"))
}

// isTouched says whether an Application has to be rendered to tell what it deploys, and if so finds the edits.
func (c *comparer) isTouched(e *entry) bool {
	if e.before == nil || e.after == nil {
		if e.before != nil || e.after != nil {
			e.edits = &objectdiff.Edits{}
		}
		return e.edits != nil
	}
	// A comment can break a manifest or a chart, so whether it means anything is left to the render.
	if edits := c.editsOf(e.before, e.after); !edits.IsEmpty() || edits.AreCosmetic || edits.ReadsOtherFiles || !sameRendering(e.before, e.after) ||
		e.Action == changes.Rename || e.Action == changes.Recreate {
		e.edits = edits
	}
	return e.edits != nil
}

func (c *comparer) editsOf(before, after *chain.Application) *objectdiff.Edits {
	var inputs [2][]*reposerver.Inputs
	for i, a := range []*chain.Application{before, after} {
		for _, s := range a.Sources() {
			inputs[i] = append(inputs[i], a.Instance.Server.Inputs(s))
		}
	}
	return c.edits(inputs[0], inputs[1])
}

// edits compares files by their paths from each side's checkout. One that a side does not read and still has is no edit.
func (c *comparer) edits(before, after []*reposerver.Inputs) *objectdiff.Edits {
	files := [2]map[string]objectdiff.File{{}, {}}
	both := [2]side{c.before, c.after}
	for i, inputs := range [2][]*reposerver.Inputs{before, after} {
		for _, in := range inputs {
			for name, file := range in.Files {
				files[i][both[i].reader.FromCheckout(name)] = objectdiff.File{Start: both[i].w.Start(name), Content: file.Content, IsYAML: file.IsYAML}
			}
		}
	}
	isSame := len(files[0]) == len(files[1])
	for i := range files {
		maps.DeleteFunc(files[i], func(key string, file objectdiff.File) bool {
			if _, isRead := files[1-i][key]; isRead {
				return false
			}
			isSame = false
			content, err := both[1-i].w.Tree().Read(both[1-i].reader.InCheckout(key))
			return err == nil && content == file.Content
		})
	}
	edits := objectdiff.FindEdits(files[0], files[1], c.after.w.Limits())
	edits.ReadsOtherFiles = !isSame
	return edits
}

// findGaps notes the ApplicationSets and roots that the change affects, and whose Applications are not known.
func (c *comparer) findGaps(pair instancePair) {
	find := func(in *chain.Instance, like *expand.Set) *expand.Set {
		at := slices.IndexFunc(in.Expansion.Sets, func(s *expand.Set) bool { return s.Name == like.Name && s.Namespace == like.Namespace })
		if at < 0 {
			return nil
		}
		return in.Expansion.Sets[at]
	}
	add := func(gap Gap) {
		gap.Instance = pair.after.Name
		c.result.Gaps = append(c.result.Gaps, gap)
	}
	const noFleet, giveFleet = "no cluster is known", "Give the clusters with --fleet, or with fleet in .genscope.yaml."
	for _, s := range pair.before.Expansion.Sets {
		if reason := whyUnknown(pair.before, s); reason != "" && find(pair.after, s) == nil && !c.removal(s.Object, pair.before.Producer(s.Object)).Stays {
			add(Gap{Name: "ApplicationSet " + s.Name, IsRemoved: true, Reason: reason, Position: s.At(), Advice: map[string]string{noFleet: giveFleet}[reason]})
		}
	}
	for _, s := range pair.after.Expansion.Sets {
		earlier := find(pair.before, s)
		switch {
		case earlier != nil && earlier.Failed && !earlier.Incomplete && !reflect.DeepEqual(earlier.Object.Fields, s.Object.Fields) && len(c.live) == 0:
			add(Gap{Name: "ApplicationSet " + s.Name, Reason: "it fails before the change", Position: s.At()})
		case whyUnknown(pair.after, s) != noFleet || len(s.Applications) > 0 || len(c.live) > 0:
		case earlier == nil || !reflect.DeepEqual(earlier.Object.Fields["spec"], s.Object.Fields["spec"]) ||
			!c.edits(pair.before.Reach(earlier), pair.after.Reach(s)).IsEmpty():
			add(Gap{Name: "ApplicationSet " + s.Name, Reason: noFleet, Advice: giveFleet, Position: s.At()})
		}
	}
	for _, root := range pair.after.Roots {
		if !root.IsBuilt() || !root.Matters() {
			continue
		}
		earlier := pair.before.Root(c.after.reader.FromDir(root.Name))
		if earlier == nil {
			continue
		}
		reason, advice := root.WhyIncomplete()
		if reason == "" {
			reason, advice = earlier.WhyIncomplete()
		}
		if root.Withholds || earlier.Withholds || reason != "" && !c.edits(pair.before.InputsOf(earlier), pair.after.InputsOf(root)).IsEmpty() {
			add(Gap{Name: "root " + path.Clean(root.Name), Reason: reason, Advice: advice, Position: c.after.w.Start(root.Name)})
		}
	}
}

// whyUnknown says why an ApplicationSet may have more Applications than were generated, or "".
func whyUnknown(in *chain.Instance, s *expand.Set) string {
	for n := range generator.Walk(s.Generators) {
		if n.Kind == generator.Clusters && !in.Expansion.Fleet.Given() {
			return "no cluster is known"
		}
	}
	if s.Failed {
		return "its generators give no answer here"
	}
	return ""
}

func sameRendering(a, b *chain.Application) bool {
	return reflect.DeepEqual(renderedBy(a), renderedBy(b))
}

// removalByHand names the edit that takes an object out of a root's build.
func (c *comparer) removalByHand(pair instancePair, o *manifest.Object) (removal change.Removal) {
	before := pair.before.RootOf(o)
	if before == nil || !before.IsBuilt() {
		return removal
	}
	if after := pair.after.Root(c.before.reader.FromDir(before.Name)); after != nil {
		removed := &objectdiff.Object{Object: &source.Object{Fields: o.Fields, File: o.File()}}
		if text, at := c.edits(pair.before.InputsOf(before), pair.after.InputsOf(after)).Cause(&objectdiff.Pair{Before: removed}); text != "" {
			removal.Cause, removal.At = after.Name+" no longer builds it: "+text, at
		}
	}
	return removal
}
