package change

import (
	"cmp"
	"fmt"
	"slices"
)

func allowsUpdate(policy string) bool { return policy == "sync" || policy == "create-update" }
func allowsDelete(policy string) bool { return policy == "sync" || policy == "create-delete" }

// fate is what becomes of an Application that its ApplicationSet no longer generates.
type fate struct {
	deleted  bool
	atRisk   bool   // it counts as deleted, and may not be
	orphaned bool   // it stays, and loses its owner
	reason   string // why it stays, or what is surprising about its deletion
}

// fate applies the deletion rules of Argo CD's controller, and of Kubernetes' garbage collector.
func (p *plan) fate(old *application) fate {
	next := p.after.counterpart(old)
	switch {
	case old.isWritten:
		return p.writtenFate(old)
	case old.owner == "":
		return fate{orphaned: true, reason: "it has no owner reference, and an ApplicationSet deletes only what it owns"}
	case next == nil && old.set == nil:
		return fate{reason: "its ApplicationSet is not in the input"}
	case next == nil:
		removal, after := p.removal(old.set.expanded.Object), afterRemoval(old.set)
		if removal.Stays {
			return fate{reason: "its ApplicationSet stays: " + removal.Reason}
		}
		if removal.AtRisk {
			return fate{deleted: true, atRisk: true, reason: "for its ApplicationSet, " + removal.Reason}
		}
		return after
	case next.failed:
		return fate{reason: fmt.Sprintf("the ApplicationSet %s fails", next.name)}
	case !allowsDelete(next.policy) && !next.deletionIsOpen():
		return fate{reason: next.describePolicy() + " deletes nothing"}
	case p.halted[next] != nil:
		return fate{reason: "the controller stops before it deletes, for as long as it cannot write " +
			cmp.Or(p.halted[next].name, "an Application without a name")}
	case next.deletionIsOpen():
		return next.openFate()
	case next.ownPolicy != "" && !allowsDelete(next.ownPolicy):
		return fate{deleted: true, reason: next.overruled()}
	}
	return fate{deleted: true}
}

// afterRemoval covers an ApplicationSet that is itself deleted. The garbage collector then follows the owner
// references, whatever the policy. Only a finalizer gives the controller the time to take them off.
func afterRemoval(removed *set) fate {
	switch {
	case allowsDelete(removed.policy) && removed.hasFinalizer && removed.deletionIsOpen():
		return removed.openFate()
	case allowsDelete(removed.policy) && removed.ownPolicy != "" && !allowsDelete(removed.ownPolicy):
		return fate{deleted: true, reason: removed.overruled()}
	case allowsDelete(removed.policy):
		return fate{deleted: true}
	case !removed.hasFinalizer && removed.deletesInReverse: // whether the controller has that option is not known
		return fate{deleted: true, atRisk: true, reason: removed.describePolicy() +
			" protects it only if progressive syncs are on, since deletionOrder: Reverse then gives the ApplicationSet a finalizer"}
	case !removed.hasFinalizer:
		return fate{deleted: true, reason: removed.describePolicy() + " does not protect it, since the ApplicationSet has no finalizer"}
	}
	return fate{deleted: true, atRisk: true, reason: removed.describePolicy() +
		" and the ApplicationSet's finalizer save it only from a deletion in the background, and a parent Application prunes in the foreground"}
}

// deletionIsOpen says that the two policies disagree, and that nothing tells which counts.
func (s *set) deletionIsOpen() bool {
	return s.overrideIsOpen && s.ownPolicy != "" && allowsDelete(s.ownPolicy) != allowsDelete(s.policy)
}

func (s *set) openFate() fate {
	return fate{deleted: true, atRisk: true, reason: fmt.Sprintf("the controller's policy %s overrules applicationsSync: %s, unless it is given as an "+
		"argument. Say which with --enable-policy-override", s.policy, s.ownPolicy)}
}

func (s *set) describePolicy() string {
	if s.policy == s.ownPolicy {
		return "applicationsSync: " + s.policy
	}
	return "the controller's policy " + s.policy
}

func (s *set) overruled() string {
	return fmt.Sprintf("the controller's policy %s overrules applicationsSync: %s", s.policy, s.ownPolicy)
}

// findHalts works out which ApplicationSets never reach their deletions, because an earlier write fails. One that
// wants another's Application waits for that one to delete it, and two that wait for each other wait for ever.
func (p *plan) findHalts() {
	p.halted = map[*set]*application{}
	waits, waiters := map[*set]int{}, map[*set][]*set{}
	for _, next := range slices.Concat(p.after.applications, p.rivals) {
		old := p.before.byID[next.id]
		switch {
		case next.set.failed:
		case p.haltsAlone(old, next):
			waits[next.set]++ // and nothing ends the wait
			p.halted[next.set] = next
		case old != nil && old.owner != "" && old.owner != next.owner && next.fault.Code == "":
			owner := p.after.counterpart(old)
			if owner == nil && old.set != nil {
				continue // removed, so the Application is deleted or free
			}
			if waits[next.set]++; p.halted[next.set] == nil {
				p.halted[next.set] = next
			}
			if owner != nil && !owner.failed && allowsDelete(owner.policy) {
				waiters[owner] = append(waiters[owner], next.set)
			}
		}
	}
	var free []*set
	for _, s := range p.after.sets {
		if waits[s] == 0 {
			free = append(free, s)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, waiter := range waiters[free[i]] {
			if waits[waiter]--; waits[waiter] == 0 {
				delete(p.halted, waiter)
				free = append(free, waiter)
			}
		}
	}
}

// haltsAlone says whether the controller tries a write that is refused.
func (p *plan) haltsAlone(old, next *application) bool {
	exists := old != nil && old.owner == next.owner && !old.fault.Halts()
	if exists && next.fault.Code == "" && next.set.expanded.CannotUpdate && allowsUpdate(next.set.policy) {
		return true
	}
	return next.fault.Halts() && (!exists || allowsUpdate(next.set.policy))
}
