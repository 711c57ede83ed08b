package graph

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
)

// CodeSelectsNothing is given for a selector that matches nothing in the input, and probably should.
const CodeSelectsNothing api.Code = "selects-nothing"

// selectsNothing always speaks for a Service, a policy or a budget, which is of no use without its Pods. Any other
// selector is often about what was not pasted, so it takes a likely suspect.
func selectsNothing(b *builder, link *Link) *api.Diagnostic {
	if link.rule.controls || link.rule.quiet || len(link.Selector) == 0 || len(link.Selects) > 0 || len(link.Warnings) > 0 {
		return nil
	}
	all, searched := b.suspects(link, link.Target, link.Selector, link.scope)
	if slices.ContainsFunc(all, func(s suspect) bool { return waitsForVariable(link.Selector, s.Subject) }) {
		return nil
	}
	d := &api.Diagnostic{Code: CodeSelectsNothing, Message: fmt.Sprintf("%s selects no %s", link.Title(), link.Target)}
	if where := link.place(); where != "" {
		d.Message += " in " + where
	}
	few := accused(all, isLikely)
	b.blame(d, link, link.Selector, few)
	// Several namespaces often hold the same application, so a slip in this one is the likelier cause.
	if found := b.findForHint(link, everywhere); len(found) > 0 && (len(few) == 0 || few[0].Ref.Name != found[0].Ref.Name) && b.isOutOfSight(link, found[0]) {
		d.Hint = strings.TrimSpace(fmt.Sprintf("%s %s matches, but it is in namespace %s, and %s.", d.Hint, found[0].Ref, found[0].Namespace(), link.reach()))
		d.Related = append(d.Related, b.labelsOf(found[0]))
	}
	if d.Hint != "" {
		return d
	}
	switch maker, isMade := b.operatedBy(link); {
	case isMade && link.Part == "":
		d.Severity, d.Hint = api.Note, fmt.Sprintf("An operator probably makes them, for %s.", maker.Ref)
		return d
	case isMade:
		return nil
	case link.Part == "":
		link.noSuspect = true
		return b.withoutSuspect(d, link, all, searched)
	}
	// A peer in the policy's own namespace, beside other Pods than those that the policy is about.
	if o, _ := link.origin.(*peerOrigin); o != nil && link.Where == "" &&
		slices.ContainsFunc(all, func(s suspect) bool { return !slices.Contains(s.selectedBy, o.policy) }) {
		d.Severity, d.Hint = api.Note, "No workload in the input looks like the one meant. If it is not among these manifests, all is well."
		return d
	}
	return nil
}

// operatedBy finds a custom resource that seems to stand for the Pods which a link is after, as a Prometheus does.
func (b *builder) operatedBy(link *Link) (maker inventory.Item, found bool) {
	if b.hintWork += len(b.custom) * len(link.Selector); link.Target != Pods || b.hintWork > maxHintWork {
		return maker, false
	}
	asksFor := func(value string) bool {
		return slices.ContainsFunc(link.Selector, func(r match.Requirement) bool { return wantsValue(&r) && slices.Contains(r.Values, value) })
	}
	for _, item := range b.custom {
		isSized := item.Object.Get("spec", "replicas") != nil || item.Object.Get("spec", "instances") != nil
		if link.scope.has(item.Namespace()) && (asksFor(strings.ToLower(item.Ref.Kind)) || isSized && asksFor(item.Ref.Name)) {
			return item, true
		}
	}
	return maker, false
}

func (b *builder) withoutSuspect(d *api.Diagnostic, link *Link, all []suspect, searched bool) *api.Diagnostic {
	free := slices.DeleteFunc(slices.Clone(all), func(s suspect) bool { return s.served })
	switch {
	case link.Unknown:
		d.Severity, d.Hint = api.Note, "The input has no Pods or workloads in that namespace."
	case !searched:
		d.Hint = "Compare the selector with the labels of the Pod template."
	case len(free) > 0 && (len(free) <= 2 || free[0].rank() > free[2].rank()):
		b.blame(d, link, link.Selector, accused(free, func(suspect) bool { return true }))
		d.Hint += " The resemblance is slight, so the workload meant may be missing from the input."
	default:
		d.Hint = "No workload there looks like the one meant, so it may be missing from the input."
	}
	return d
}

// isOutOfSight reports whether it is certain that a link does not look where a subject is.
func (b *builder) isOutOfSight(link *Link, subject *Subject) bool {
	return link.scope.also == nil || b.namespaces[subject.Namespace()] != nil
}

func (l *Link) place() string {
	if l.Where == "" && len(l.scope.names) == 1 && l.scope.names[0] != "" {
		return "namespace " + l.scope.names[0]
	}
	return l.Where
}

func (l *Link) reach() string {
	switch {
	case l.Part == "":
		return "a selector looks only in its own"
	case l.Where == "":
		return "with no namespace selector this looks only in its own"
	}
	return "this looks only in " + l.Where
}

func (b *builder) findForHint(link *Link, s scope) (found []*Subject) {
	if b.hintWork <= maxHintWork {
		found, _ = b.find(link, s, &b.hintWork)
	}
	return found
}

// selectsNoNamespace finds a peer's namespaceSelector that is a slip for a Namespace of the input.
func selectsNoNamespace(b *builder, link *Link) *api.Diagnostic {
	o, _ := link.origin.(*peerOrigin)
	if o == nil || o.peer == nil || len(o.peer.Namespaces.Selector) == 0 || !link.Unknown {
		return nil
	}
	selector := o.peer.Namespaces.Selector
	if b.hintWork += len(b.namespaces); b.hintWork > maxHintWork || slices.ContainsFunc(slices.Collect(maps.Values(b.namespaces)), selector.Matches) {
		return nil
	}
	all, _ := b.suspects(link, Namespaces, selector, only(""))
	few := accused(all, isLikely)
	if len(few) == 0 {
		return nil
	}
	d := &api.Diagnostic{
		Code: CodeSelectsNothing, Message: link.Title() + " selects no namespace",
		Position: b.at(link.Item, link.Field.Then("namespaceSelector")),
	}
	b.blame(d, link, selector, few)
	return d
}

// MayLackInput reports whether a warning that the link selects nothing names no likely suspect, so that what it selects
// may just be missing from the input.
func (l *Link) MayLackInput() bool { return l.noSuspect }
