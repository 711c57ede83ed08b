package change

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/generator"
)

// explainer finds causes. It keeps its indexes between steps, so that explaining all of them takes linear time.
type explainer struct {
	*plan
	gone, come *direction
	edits      map[[2]*generator.Node]*edit
}

func newExplainer(p *plan) *explainer {
	return &explainer{
		plan: p, edits: map[[2]*generator.Node]*edit{},
		gone: newDirection(p.before, p.after, true), come: newDirection(p.after, p.before, false),
	}
}

func (e *explainer) explain(s *step) cause {
	switch {
	case s.old != nil && s.old.isWritten, s.next != nil && s.next.isWritten:
		return e.whyWritten(s)
	case s.old == nil:
		return e.whyCreated(s.next)
	case s.next == nil:
		return e.whyDeleted(s.old)
	case s.old.owner == "" && s.Action == changes.Update:
		return cause{fmt.Sprintf("it has no owner, and the ApplicationSet %s takes it over", s.next.owner), s.next.set.expanded.At}
	case s.old.owner != s.next.owner && s.old.owner != "":
		return cause{fmt.Sprintf("it moves from the ApplicationSet %s to %s", s.old.owner, s.next.owner), s.next.set.expanded.At}
	case s.Action == changes.Rename:
		return e.whyRenamed(s.old, s.next)
	case s.old.live != nil && len(s.Fields) > 0:
		return cause{fmt.Sprintf("the live Application differs from what %s generates", s.next.owner), s.next.set.expanded.At}
	case len(s.Fields) == 0:
		return e.whyInvalid(s.next)
	}
	return e.whyChanged(s.old, s.next, s.Fields)
}

func (e *explainer) whyCreated(next *application) cause {
	row, earlier := next.row(), e.before.counterpart(next)
	switch old := e.before.byID[next.id]; {
	case old != nil && old.owner == next.owner:
		return cause{"it is now valid", next.set.expanded.At}
	case e.isLive || len(e.before.sets) == 0 && len(e.before.applications) > 0:
		return cause{fmt.Sprintf("%s generates it for %s", next.owner, row.Label()), row.At}
	case earlier == nil:
		return cause{fmt.Sprintf("the ApplicationSet %s is new", next.owner), next.set.expanded.At}
	case earlier.failed:
		return cause{fmt.Sprintf("the ApplicationSet %s no longer fails", next.owner), next.set.expanded.At}
	}
	if found := e.come.absence(row, next.set, earlier); found.text != "" {
		return found
	}
	if old := e.come.successor(next, earlier); old != nil {
		return prefixed("it takes the place of "+old.name+": ", e.whyRenamed(old, next))
	}
	return cause{fmt.Sprintf("%s now gives these parameters for %s", describeNode(row.Node), row.Label()), row.At}
}

func (e *explainer) whyDeleted(old *application) cause {
	owner := e.after.counterpart(old)
	switch {
	case old.owner == "":
		return cause{"no ApplicationSet generates it", func() api.Position { return old.live.At("metadata", "name") }}
	case owner == nil:
		removal := e.removal(old.set.expanded.Object)
		if removal.Cause != "" {
			removal.Cause = fmt.Sprintf("the ApplicationSet %s is removed: %s", old.owner, removal.Cause)
		}
		return removal.cause(cause{fmt.Sprintf("the ApplicationSet %s is removed", old.owner), old.set.expanded.At})
	case old.live != nil:
		return e.whyLiveDeleted(old, owner)
	}
	if found := e.gone.absence(old.row(), old.set, owner); found.text != "" {
		return found
	}
	if next := e.gone.successor(old, owner); next != nil {
		return prefixed(next.name+" takes its place: ", e.whyRenamed(old, next))
	}
	for _, other := range owner.expanded.Applications {
		if other.Row.Label() == old.row().Label() && other.Name != old.name { // the name that it now gets is taken
			next := &application{id: id{owner.namespace, other.Name}, owner: owner.name, set: owner, generated: other}
			return prefixed(fmt.Sprintf("%s now gets the name %s, which another has too: ", other.Row.Label(), other.Name), e.whyRenamed(old, next))
		}
	}
	return cause{fmt.Sprintf("%s no longer gives these parameters for %s", describeNode(old.row().Node), old.row().Label()), old.row().At}
}

// whyLiveDeleted has only the destination to go by, since a live Application does not tell which parameters made it.
func (e *explainer) whyLiveDeleted(old *application, owner *set) cause {
	server, name := old.destination()
	target := e.fleet.Destination(server, name)
	generic := cause{fmt.Sprintf("the ApplicationSet %s no longer generates it", owner.name), owner.expanded.At}
	if target == nil {
		if _, err := e.fleet.Resolve(server, name); err != nil {
			generic.text += fmt.Sprintf(", and %s is no known cluster", cmp.Or(name, server))
		}
		return generic
	}
	reason := owner.expanded.WhyNot(target)
	if reason == "" {
		return generic
	}
	for n := range generator.Walk(owner.expanded.Generators) {
		if n.Kind == generator.Clusters && !n.Overrides() && len(n.Runs) == 1 && len(owner.expanded.Generators) == 1 {
			if found := e.gone.mismatch(target, target, n, n.Runs[0]); found.text != "" {
				return found
			}
		}
	}
	return cause{fmt.Sprintf("%s gives nothing for %s: %s", owner.name, target.Title(), reason), owner.expanded.At}
}

func (e *explainer) whyRenamed(old, next *application) cause {
	at := func() api.Position { return next.generated.At("metadata", "name") }
	if old.namespace != next.namespace {
		text := fmt.Sprintf("the ApplicationSet %s moves from the namespace %s to %s", next.owner, old.namespace, next.namespace)
		return cause{text, func() api.Position { return next.set.expanded.Object.At("metadata", "namespace") }}
	}
	if old.live != nil {
		return cause{fmt.Sprintf("%s generates another name for %s", next.owner, next.row().Label()), at}
	}
	if e.edit(old, next).name {
		return cause{"the template's name changes", at}
	}
	return e.whyChanged(old, next, nil)
}

// whyChanged names the edits of the template, the rows that came or went, and the parameters that changed.
func (e *explainer) whyChanged(old, next *application, fields []changes.FieldChange) cause {
	edit := e.edit(old, next)
	causes := e.changedRows(old, next)
	if len(causes) == 0 {
		causes = changedParameters(old.row(), next.row(), edit)
	}
	if edit.text != "" {
		causes = append(causes, cause{edit.text, func() api.Position { return templateAt(next, fields) }})
	}
	if len(causes) == 0 {
		text := "the template gives another result for the same parameters"
		if unsteady.MatchString(edit.source) {
			text += ", as a random or time function does"
		}
		return cause{text, next.set.expanded.At}
	}
	const listed = 3
	var texts []string
	for _, each := range causes[:min(len(causes), listed)] {
		texts = append(texts, each.text)
	}
	if len(causes) > listed {
		texts = append(texts, fmt.Sprintf("and %d more", len(causes)-listed))
	}
	return cause{strings.Join(texts, "; "), causes[0].at}
}

// changedRows tells of the members of a flatList and the overrides of a merge that only one side has, and of a cluster
// that is renamed.
func (e *explainer) changedRows(old, next *application) (causes []cause) {
	seen := map[string]bool{}
	for _, way := range []struct {
		*direction
		from, to *application
	}{{e.gone, old, next}, {e.come, next, old}} {
		for leaf := range way.from.row().Leaves() {
			for _, row := range append([]*generator.Row{leaf}, leaf.Parts...) {
				if found := way.lostOverride(way.from, way.to, row); found.text != "" {
					if !seen[found.text] {
						seen[found.text], causes = true, append(causes, found)
					}
				} else if found := way.absence(row, way.from.set, way.to.set); found.text != "" && !seen[found.text] {
					seen[found.text], causes = true, append(causes, found)
				}
			}
		}
	}
	return causes
}

func templateAt(next *application, fields []changes.FieldChange) api.Position {
	for _, field := range next.generated.Fields() {
		if len(fields) > 0 && strings.HasPrefix(field.Path, fields[0].Path) && field.Source != nil {
			return next.set.expanded.Object.At(field.Source...)
		}
	}
	return next.set.expanded.Object.At("spec", "template")
}

func prefixed(prefix string, c cause) cause { return cause{prefix + c.text, c.at} }

func describeNode(n *generator.Node) string { return fmt.Sprintf("generator %s (%s)", n.ID, n.Kind) }

var unsteady = regexp.MustCompile(`\b(rand[A-Z]|uuidv4|now\b|gen[A-Z]|shuffle|htpasswd|bcrypt)`)

// whyInvalid explains an Application that is generated as before, and that Argo CD now skips.
func (e *explainer) whyInvalid(next *application) cause {
	for _, other := range next.set.expanded.Applications {
		if other.Name == next.name && other != next.generated {
			return cause{fmt.Sprintf("%s and %s now both get this name", next.row().Label(), other.Row.Label()), other.Row.At}
		}
	}
	return cause{"it is the same, but no longer valid", next.set.expanded.At}
}
