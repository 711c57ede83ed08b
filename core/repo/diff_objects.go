package repo

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/syncing"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/objectdiff"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/internal/workload"
)

// objectEntry is one object that differs, or a workload that stays as it is while its configuration changes.
type objectEntry struct {
	changes.Object
	pair          *objectdiff.Pair
	before, after *chain.Object
}

func diffable(o *chain.Object) *objectdiff.Object {
	return &objectdiff.Object{Object: o.Object, Namespace: o.Namespace, Copied: o.Copied, At: o.At}
}

func (c *comparer) compareObjects(e *entry) {
	if !c.areRendered(e) {
		return
	}
	c.concealValues(e)
	rendered := map[*objectdiff.Object]*chain.Object{}
	objectsOf := func(a *chain.Application) (objects []*objectdiff.Object) {
		if a == nil {
			return nil
		}
		for _, o := range a.Objects() {
			objects = append(objects, diffable(o))
			rendered[objects[len(objects)-1]] = o
		}
		return objects
	}
	before, after := objectsOf(e.before), objectsOf(e.after)
	var pairs []*objectdiff.Pair
	if e.isDeleted() || e.before != nil && e.after != nil && (e.before.Server() != e.after.Server() || e.Action == changes.Rename) {
		pairs = slices.Concat(objectdiff.Compare(before, nil), objectdiff.Compare(nil, after))
	} else {
		pairs = objectdiff.Compare(before, after)
	}
	for _, pair := range pairs {
		if pair.Differs() || pair.Rollout != "" {
			e.objects = append(e.objects, c.describe(e, pair, rendered[pair.Before], rendered[pair.After]))
		}
	}
	e.takeNamespacesAlong()
	e.explain()
	if e.after != nil {
		c.judgeSync(e)
		c.diagnostics = append(c.diagnostics, selectorWarnings(pairs)...)
	}
}

func (e *entry) isDeleted() bool { return e.isOwnChange && e.Happens && e.Resources != "" }

// areRendered says whether both sides' objects are known, and notes why not.
func (c *comparer) areRendered(e *entry) bool {
	status := func(a *chain.Application) chain.Status {
		if a == nil {
			return chain.Rendered
		}
		return a.Status()
	}
	before, after := status(e.before), status(e.after)
	if before == chain.Rendered && after == chain.Rendered {
		if e.before != nil {
			c.earlierProblems = append(c.earlierProblems, e.before.Diagnostics()...)
		}
		if e.after != nil {
			c.laterProblems = append(c.laterProblems, e.after.Diagnostics()...)
		}
		return true
	}
	if e.before != nil && e.after != nil && before == after && e.edits.IsEmpty() && !e.edits.ReadsOtherFiles && sameRendering(e.before, e.after) {
		return false // only comments or layout differ
	}
	e.explainByInputs()
	switch blamed := e.after; {
	case after == chain.Failed && e.isSurvivor && e.isOwnChange:
		e.Notes = append(e.Notes, "it can no longer be rendered, so its objects stay as they are")
	case after == chain.Failed && before != chain.Failed:
		e.Broken, e.Supply, _ = e.after.Why()
		c.diagnostics = append(c.diagnostics, e.after.Diagnostics()...)
	case e.isDeleted() && after == chain.Rendered && (e.Resources == changes.ResourcesKept || !e.before.Instance.HasCheckouts()):
	default:
		if after == chain.Rendered {
			blamed = e.before
		}
		reason, advice, _ := blamed.Why()
		reason, _, _ = strings.Cut(reason, "\n")
		e.NotCompared, e.Supply = reason, advice
		if blamed.Status() == chain.Failed {
			e.NotCompared, e.Supply = map[bool]string{true: "it fails on both sides: ", false: "it fails before the change: "}[after == chain.Failed]+reason, ""
		}
	}
	return false
}

func (c *comparer) describe(e *entry, pair *objectdiff.Pair, before, after *chain.Object) *objectEntry {
	for _, o := range []*chain.Object{before, after} {
		if o != nil && o.Kind != "Secret" && before != nil && after != nil {
			c.after.w.Conceal(credential.In(map[string]any(o.Fields))...)
		}
	}
	o := &objectEntry{pair.Describe(), pair, before, after}
	either := cmp.Or(after, before)
	o.Application, o.Instance, o.Hook = either.Application.Name, e.Instance, either.Hook()
	o.Cause, o.Position = e.edits.Cause(pair)
	switch {
	case after == nil && e.Resources == changes.ResourcesDeleted:
		o.Fate, o.FateReason = syncing.Cascaded(before, e.later)
	case after == nil && (e.isDeleted() || e.Action == changes.Rename):
		o.Fate = changes.Stays
	case after == nil:
		o.Fate, o.FateReason = syncing.Removed(before, e.after)
	case o.Hook != "":
		o.Fate, o.FateReason, o.Rollout, o.Reasons = "", "", "", nil // a hook is deleted and made anew
	case pair.Refusal != "" && syncing.IsForced(before, after):
		o.Fate, o.FateReason, o.Rollout = changes.Recreated, "it has Force=true, and "+pair.Refusal, ""
	case pair.Refusal != "":
		e.Refused = cmp.Or(e.Refused, fmt.Sprintf("%s: %s", after.Key, pair.Refusal))
	}
	if after == nil && before.IsCRD() && o.Fate.IsLoss() {
		o.FateReason = "every object of its kind goes with it"
	}
	return o
}

// takeNamespacesAlong knows that no guard saves an object from the deletion of its Namespace.
func (e *entry) takeNamespacesAlong() {
	for _, namespace := range e.objects {
		if namespace.Kind != "Namespace" || !namespace.Fate.IsLoss() {
			continue
		}
		namespace.FateReason = "all that is in it goes too"
		for _, o := range e.objects {
			if o.Namespace == namespace.Name && o.after == nil && !o.Fate.IsLoss() && !chain.IsNeverApplied(o.Hook) {
				o.Fate, o.FateReason = changes.Deleted, "its Namespace is deleted"
			}
		}
	}
}

// explain gives an Application that is itself unchanged the causes of its objects' changes.
func (e *entry) explain() {
	if e.isOwnChange {
		return
	}
	const listed = 3
	var causes []string
	for _, o := range e.objects {
		if o.Cause != "" && !slices.Contains(causes, o.Cause) {
			causes, e.Position = append(causes, o.Cause), cmp.Or(e.Position, o.Position)
		}
	}
	if e.Cause = strings.Join(causes[:min(len(causes), listed)], "; "); len(causes) > listed {
		e.Cause += fmt.Sprintf("; and %d more", len(causes)-listed)
	}
	e.explainByInputs()
}

// explainByInputs gives a cause where no object has one.
func (e *entry) explainByInputs() {
	if e.Cause == "" {
		e.Cause, e.Position = e.edits.Summary()
	}
	if e.Cause != "" || e.isOwnChange {
		return
	}
	e.Cause = "Argo CD's settings, or the files that it reads, change"
	if project := e.later.Project(e.after.ProjectName()); project != nil && !reflect.DeepEqual(projectOf(e.before), projectOf(e.after)) {
		e.Cause, e.Position = "the AppProject "+project.Name()+" changes", project.At("spec")
		if refusals := e.after.Refusals(); len(refusals) > 0 {
			e.Position = project.At("spec", refusals[0].Rule)
		}
	}
}

// judgeSync says whether a sync starts, and whether the project lets it.
func (c *comparer) judgeSync(e *entry) {
	differing := slices.DeleteFunc(slices.Clone(e.objects), func(o *objectEntry) bool { return !o.pair.Differs() })
	refusals := e.after.Refusals()
	if len(refusals) > 0 && (len(differing) > 0 || e.before == nil || len(e.before.Refusals()) == 0) {
		e.Refused = refusals[0].Message
	}
	if e.before != nil && e.after.ProjectName() != "default" && e.later.Project(e.after.ProjectName()) == nil && e.before.Instance.Project(e.after.ProjectName()) != nil {
		e.Refused = fmt.Sprintf("application references project %s which does not exist", e.after.ProjectName())
	}
	for _, refusal := range refusals {
		if at := slices.IndexFunc(differing, func(o *objectEntry) bool { return o.after == refusal.Object && o.after != nil }); at >= 0 {
			differing[at].Fate, differing[at].FateReason = changes.Refused, refusal.Message
		}
	}
	switch {
	case len(differing) == 0 || e.before == nil:
	case !slices.ContainsFunc(differing, func(o *objectEntry) bool { return o.Hook == "" }):
		e.Notes = append(e.Notes, "only hooks change, and that starts no sync: they run with the next one")
	case !syncing.IsAutomated(e.after):
		e.Notes = append(e.Notes, "it has no automated sync, so it is OutOfSync until someone syncs it")
	}
}

func selectorWarnings(pairs []*objectdiff.Pair) []api.Diagnostic {
	return workload.SelectorWarnings(objectdiff.Updates(pairs))
}

// findMoves joins an object that one Application no longer renders with another that now does.
func (c *comparer) findMoves() {
	type place struct {
		server, instance string
		chain.Key
	}
	placeOf := func(o *chain.Object) place {
		at := place{server: o.Application.Server(), Key: o.Key}
		if at.server == cluster.LocalServer { // each Argo CD has its own
			at.instance = o.Application.Instance.Name
		}
		return at
	}
	takers := map[place]*objectEntry{}
	for _, e := range c.entries {
		for _, o := range e.objects {
			if o.before == nil {
				takers[placeOf(o.after)] = o
			}
		}
	}
	for _, e := range c.entries {
		for _, o := range e.objects {
			if o.after != nil || o.Hook != "" {
				continue
			}
			switch taker := takers[placeOf(o.before)]; {
			case taker == nil:
			case e.after != nil && taker.after.Application == e.after && o.Fate.IsLoss():
				o.FateReason = "it is then created anew, by " + taker.Application
			case o.Fate.IsLoss():
				o.Fate, o.FateReason = changes.AtRisk, fmt.Sprintf("it moves to %s, and is deleted if %s goes first", taker.Application, o.Application)
			default:
				o.FateReason = "it moves to " + taker.Application
			}
		}
	}
}

// compareTopRoot compares what a side's own kustomization builds beside the objects for Argo CD.
func (c *comparer) compareTopRoot(pair instancePair) {
	before, after := pair.before.Root("."), pair.after.Root(".")
	if before == nil || after == nil || before.Output == nil || after.Output == nil {
		return
	}
	others := func(w *api.Workspace, output *source.Output) (objects []*objectdiff.Object) {
		for i := range output.Objects {
			if o := &output.Objects[i]; !expand.Concerns(o.Fields) {
				namespace := manifest.Text(o.Fields["metadata"], "namespace")
				objects = append(objects, &objectdiff.Object{Object: o, Namespace: namespace, Copied: output.Copied, At: o.Manifest(w).At})
			}
		}
		return objects
	}
	e := &entry{edits: c.edits(pair.before.InputsOf(before), pair.after.InputsOf(after))}
	e.Change = changes.Change{Action: changes.Update, Instance: pair.after.Name, Happens: true, IsByHand: true}
	for _, p := range objectdiff.Compare(others(c.before.w, before.Output), others(c.after.w, after.Output)) {
		if p.Differs() {
			o := &objectEntry{Object: p.Describe(), pair: p}
			o.Cause, o.Position = e.edits.Cause(p)
			e.objects = append(e.objects, o)
		}
	}
	if e.Cause, e.Position = e.edits.Summary(); e.objects != nil {
		c.byHand = append(c.byHand, e)
	}
}

func (o *objectEntry) rank() int {
	switch {
	case o.Fate.IsLoss() && o.HoldsData:
		return 0
	case o.Fate.IsLoss():
		return 1
	case o.Fate != "":
		return 2
	case o.IsNoise:
		return 5
	case o.Rollout != "":
		return 4
	}
	return 3
}

func (e *entry) has(test func(*objectEntry) bool) bool { return slices.ContainsFunc(e.objects, test) }

func (e *entry) rank() int {
	for rank, holds := range []bool{
		e.isDeleted() && e.has(func(o *objectEntry) bool { return o.rank() == 0 }), e.isDeleted(),
		e.has(func(o *objectEntry) bool { return o.rank() == 0 }), e.has(func(o *objectEntry) bool { return o.rank() == 1 }),
		e.Broken+e.Refused != "", e.NotCompared != "" && e.Happens, e.Happens,
	} {
		if holds {
			return rank
		}
	}
	return 10
}

// signature is the same for two changes that read alike, but for the Applications' names and clusters.
func (e *entry) signature() string {
	own := e.Change
	own.Name, own.Objects, own.Position = "", nil, api.Position{}
	if !e.isDeleted() {
		own.Cluster = ""
	}
	objects := make([]changes.Object, len(e.objects))
	for i, o := range e.objects {
		objects[i] = o.Object
		objects[i].Application, objects[i].Namespace = "", ""
	}
	text, _ := json.Marshal([]any{own, objects}) // it holds only what came from JSON
	return string(text)
}

// safeWay says how to make a deletion without the loss.
func (e *entry) safeWay() string {
	const keep = "first set syncPolicy.preserveResourcesOnDeletion in the ApplicationSet, in a change of its own"
	const unfinalize = "first take the resources finalizer off it, in a change of its own"
	first := map[bool]string{true: keep, false: unfinalize}[e.Set != ""]
	switch {
	case e.Approved != "":
	case e.Resources == changes.ResourcesDeleted && e.Action == changes.Rename && e.Set != "":
		return "To rename it safely, " + first + ". Or name the Application after something that does not change."
	case e.Resources == changes.ResourcesDeleted && e.Action != changes.Delete:
		return "To do this safely, " + first + "."
	case e.Resources == changes.ResourcesDeleted && len(e.objects) > 0:
		return "To keep its objects, " + first + "."
	case e.has(func(o *objectEntry) bool {
		return o.Approved == "" && (o.Fate == changes.AtRisk || o.Fate == changes.Pruned && o.HoldsData)
	}):
		return "To keep an object, first annotate it with argocd.argoproj.io/sync-options: Prune=false, in a change of its own."
	}
	return ""
}

// concealValues notes the credentials in values files, since a chart can put one under any name.
func (c *comparer) concealValues(e *entry) {
	for _, a := range []*chain.Application{e.before, e.after} {
		for i := 0; a != nil && i < len(a.Sources()); i++ {
			for _, file := range a.Instance.Server.Inputs(a.Sources()[i]).Files {
				if file.IsYAML && !strings.Contains("\n"+file.Content, "\nkind:") && !c.scanned[file.Content] {
					c.scanned[file.Content] = true
					c.after.w.Conceal(credential.In(file.Content)...)
				}
			}
		}
	}
}
