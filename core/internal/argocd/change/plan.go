package change

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// plan is what the controller does, before any of it is explained.
type plan struct {
	before, after *side
	fleet         *cluster.Fleet // as it is after the change
	isLive        bool           // the earlier side shows the Applications that ApplicationSets own
	rivals        []*application // generated after the change, under a name that another ApplicationSet has first
	removal       func(*manifest.Object) Removal
	applied       map[id]bool // the Applications that are written out after the change
	halted        map[*set]*application
	steps         []*step
	unchanged     int
	notes         []api.Diagnostic
}

// step is a change with the Applications that it is about. One of the two may be nil.
type step struct {
	changes.Change
	old, next *application
}

func newPlan(w *api.Workspace, sides Sides) (*plan, []api.Diagnostic) {
	before, after, live := sides.Before, sides.After, sides.Live
	p := &plan{before: newSide(before), after: newSide(after), fleet: after.Fleet, removal: sides.Removal, applied: map[id]bool{}}
	if p.removal == nil {
		p.removal = func(*manifest.Object) Removal { return Removal{} }
	}
	if before.Fleet.Given() {
		p.fleet = p.fleet.Whole()
	}
	p.isLive = slices.ContainsFunc(live, isOwned)
	if !p.isLive {
		p.before.addGenerated(nil)
	}
	for _, object := range live {
		p.before.addUnlessTaken(p.before.read(object))
	}
	var written []*application
	if sides.WithWritten {
		for _, a := range p.before.written(before) {
			p.before.addUnlessTaken(a)
		}
		written = p.after.written(after)
	}
	p.rivals = p.after.addGenerated(p.before)
	for _, s := range p.after.sets {
		s.ignoreRules = readIgnoreRules(w, s.expanded.Object)
		if p.isUnknown(s) {
			s.failed = true
		}
	}
	p.findHalts()
	for _, next := range slices.Concat(p.after.applications, p.rivals) {
		if !next.set.failed {
			p.write(next)
		}
	}
	for _, next := range written {
		if !p.applied[next.id] && p.after.byID[next.id] == nil {
			p.applied[next.id] = true
			p.apply(next)
		}
	}
	others := p.deleteRest(w)
	p.pairRenames()
	slices.SortStableFunc(p.steps, func(a, b *step) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	})
	return p, append(p.notes, notCompared(others)...)
}

// isUnknown says whether either version of an ApplicationSet lacks a repository or a fixture.
func (p *plan) isUnknown(s *set) bool {
	return s.expanded.Incomplete || !p.isLive && slices.ContainsFunc(p.before.setsByID[s.id], func(old *set) bool { return old.expanded.Incomplete })
}

func (s *step) rank() int {
	rank := slices.Index([]changes.Action{changes.Delete, changes.Recreate, changes.Rename, changes.Update, changes.Create}, s.Action)
	if !s.Happens {
		rank += 10
	}
	return rank
}

func (p *plan) add(action changes.Action, old, next *application) *step {
	subject := cmp.Or(old, next)
	s := &step{changes.Change{Action: action, Name: subject.name, Namespace: subject.namespace, Set: subject.owner, Happens: true}, old, next}
	if old != nil && next != nil && old.owner != next.owner {
		s.NewSet = next.owner
	}
	p.steps = append(p.steps, s)
	return s
}

func (s *step) hold(reason string) { s.Happens, s.Reason = false, reason }

// write decides what becomes of an Application that is generated after the change.
func (p *plan) write(next *application) {
	old := p.before.byID[next.id]
	switch {
	case p.after.byID[next.id] != next:
		p.add(changes.Create, nil, next).hold(next.fault.Message)
	case old == nil, old.fault.Code != "" && next.fault.Code == "":
		s := p.add(changes.Create, nil, next)
		if next.fault.Code != "" {
			s.hold(next.fault.Message)
		} else if old != nil {
			s.Reason = "Argo CD skipped it before, and updates it if it exists: " + old.fault.Message
		}
	case old.owner == next.owner:
		p.update(old, next)
	default:
		p.takeOver(old, next)
	}
}

func (p *plan) update(old, next *application) {
	fields := updatedFields(old, next)
	isAdopted := old.owner != next.owner
	if len(fields) == 0 && !isAdopted && (next.fault.Code == "" || old.fault.Code != "") {
		p.unchanged++
		return
	}
	s := p.add(changes.Update, old, next)
	switch s.Fields = fields; {
	case next.fault.Code != "":
		s.hold(next.fault.Message)
	case next.set.expanded.CannotUpdate:
		s.hold("every update fails, since the jq of ignoreApplicationDifferences does not compile")
	case isAdopted: // under any policy, since the controller takes what it does not own for missing
	case !allowsUpdate(next.set.policy):
		s.hold(next.set.describePolicy() + " updates nothing")
	case !slices.ContainsFunc(fields, isApplied):
		s.hold(whyIgnored(fields))
	case next.set.ownPolicy != "" && !allowsUpdate(next.set.ownPolicy):
		s.Reason = next.set.overruled()
	}
}

// takeOver covers an Application that exists, and that its ApplicationSet does not own yet.
func (p *plan) takeOver(old, next *application) {
	switch fate := p.fate(old); {
	case fate.orphaned:
		p.update(old, next)
	case fate.deleted && next.fault.Code == "":
		p.delete(changes.Recreate, old, next, fate)
	case fate.deleted:
		p.delete(changes.Delete, old, nil, fate)
		p.add(changes.Create, nil, next).hold(next.fault.Message)
	default:
		p.add(changes.Create, nil, next).hold(cmp.Or(next.fault, admission.AlreadyOwned(old.namespace, old.name, old.owner)).Message)
	}
}

func (p *plan) delete(action changes.Action, old, next *application, fate fate) {
	s := p.add(action, old, next)
	if s.Happens, s.AtRisk, s.Reason = fate.deleted, fate.atRisk, fate.reason; !s.Happens {
		return
	}
	s.Resources, s.ResourcesReason = p.resources(old)
	if option := deleteOption(old); option != "" && len(p.notes) < maxPositions && strings.Contains(s.ResourcesReason, "Delete=") {
		p.notes = append(p.notes, expand.ReleaseNote(api.Position{},
			"before Argo CD 3.4, Delete="+option+" on an Application does nothing, and its resources are deleted at once"))
	}
	if old.fault.Code != "" {
		s.Reason = "it may never have been created: " + old.fault.Message
	} else if project := p.lostProject(old); project != "" && s.Resources == changes.ResourcesDeleted {
		s.Reason = strings.TrimPrefix(s.Reason+"; its AppProject "+project+" is removed too, and if that goes first the deletion hangs", "; ")
	}
	if next != nil {
		s.Fields = recreatedFields(old, next)
	}
}

// deleteRest decides what becomes of the Applications that are no longer generated. It returns the live ones that no
// ApplicationSet of the input has a say over.
func (p *plan) deleteRest(w *api.Workspace) (others []*application) {
	stillGiven := map[id]bool{}
	for _, object := range Live(w, true) {
		stillGiven[id{cmp.Or(object.Namespace(), p.fleet.Namespace), object.Name()}] = true
	}
	for _, old := range p.before.applications {
		owner := p.after.counterpart(old)
		switch next := p.after.byID[old.id]; {
		case next != nil && (!next.set.failed || next.owner == old.owner), owner != nil && owner.failed:
		case p.applied[old.id]:
		case old.isWritten:
			p.delete(changes.Delete, old, nil, p.fate(old))
		case old.fault.Code == admission.CodeInvalidName: // it cannot have existed
		case old.owner == "" && (stillGiven[old.id] || len(p.before.sets) > 0 && !p.isLive): // a plain Application, kept in git
		case p.isLive && owner == nil && old.set == nil:
			others = append(others, old)
		default:
			p.delete(changes.Delete, old, nil, p.fate(old))
		}
	}
	return others
}

// pairRenames joins each deletion with a creation that has the same source and destination.
func (p *plan) pairRenames() {
	isDeletion := func(s *step) bool { return s.Action == changes.Delete }
	if !slices.ContainsFunc(p.steps, isDeletion) {
		return
	}
	created := map[string][]*step{}
	for _, s := range p.steps {
		if s.Action == changes.Create && s.Happens {
			key := workload(s.next, p.fleet)
			created[key] = append(created[key], s)
		}
	}
	paired := map[*step]bool{}
	for _, s := range p.steps {
		if !isDeletion(s) || len(created) == 0 {
			continue
		}
		key := workload(s.old, p.before.fleet, p.fleet)
		if candidates := created[key]; len(candidates) > 0 {
			s.Action, s.next, s.NewName = changes.Rename, candidates[0].next, candidates[0].Name
			if s.next.namespace != s.old.namespace {
				s.NewNamespace = s.next.namespace
			}
			if s.Fields = recreatedFields(s.old, s.next); s.next.owner != s.old.owner {
				s.NewSet = s.next.owner
			}
			created[key], paired[candidates[0]] = candidates[1:], true
		}
	}
	p.steps = slices.DeleteFunc(p.steps, func(s *step) bool { return paired[s] })
}

// workload is equal for two Applications that deploy the same thing to the same place, whether they name the cluster or
// its server. The first fleet that knows the destination counts.
func workload(a *application, fleets ...*cluster.Fleet) string {
	server, name := a.destination()
	for _, fleet := range fleets {
		if known := fleet.Destination(server, name); known != nil {
			server, name = known.Server, ""
			break
		}
	}
	spec := significant(a.fields)["spec"]
	key, _ := json.Marshal([]any{ // it came from JSON
		server, name, manifest.Get(spec, "destination", "namespace"),
		manifest.Get(spec, "source"), manifest.Get(spec, "sources"), manifest.Get(spec, "sourceHydrator"),
	})
	return string(key)
}
