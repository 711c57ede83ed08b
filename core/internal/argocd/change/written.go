package change

import (
	"cmp"
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Removal is what becomes of an Application or an ApplicationSet that the later side lacks. The zero value is for one
// that is applied by hand, and so is taken to be deleted by hand.
type Removal struct {
	Parent        string
	Stays, AtRisk bool
	Reason        string
	Cause         string
	At            api.Position
}

func (r Removal) cause(otherwise cause) cause {
	if r.At.File != "" {
		otherwise.at = func() api.Position { return r.At }
	}
	return cause{cmp.Or(r.Cause, otherwise.text), otherwise.at}
}

// written returns the Applications that are written out in the files, and not generated.
func (s *side) written(x *expand.Expansion) (all []*application) {
	for _, object := range x.Objects {
		if expand.IsApplication(object.Fields) && object.Get("spec", "destination") != nil && !isOwned(object) {
			a := s.read(object)
			a.isWritten, all = true, append(all, a)
		}
	}
	return all
}

// apply decides what becomes of an Application that is written out after the change.
func (p *plan) apply(next *application) {
	old := p.before.byID[next.id]
	switch {
	case old == nil:
		p.add(changes.Create, nil, next)
	case old.owner != "" && p.fate(old).deleted:
		p.delete(changes.Recreate, old, next, p.fate(old))
	default:
		before, after := significant(old.fields), significant(next.fields)
		if old.live != nil && !old.isWritten {
			before["metadata"] = after["metadata"] // the cluster adds to a live one's
		}
		if fields := describeFields(differences(before, after)); len(fields) > 0 {
			p.add(changes.Update, old, next).Fields = fields
		} else {
			p.unchanged++
		}
	}
}

func (p *plan) writtenFate(old *application) fate {
	removal := p.removal(old.live)
	if p.after.byID[old.id] != nil && (removal.Parent == "" || removal.Stays) {
		return fate{orphaned: true}
	}
	return fate{deleted: !removal.Stays, atRisk: removal.AtRisk, reason: removal.Reason}
}

// whyWritten explains a step in which either version is written out.
func (e *explainer) whyWritten(s *step) cause {
	name := func(a *application) func() api.Position {
		return func() api.Position { return a.live.At("metadata", "name") }
	}
	switch {
	case s.old == nil:
		return cause{"the Application is new", name(s.next)}
	case s.next == nil:
		return e.removal(s.old.live).cause(cause{"the Application is removed", name(s.old)})
	case !s.next.isWritten:
		return cause{fmt.Sprintf("it is no longer written out, and the ApplicationSet %s generates it", s.next.owner), s.next.set.expanded.At}
	case s.old.owner != "":
		return cause{fmt.Sprintf("%s no longer generates it, and it is written out", s.old.owner), name(s.next)}
	case s.Action == changes.Rename:
		return cause{"its name or namespace is edited", name(s.next)}
	}
	var at manifest.Path
	for _, d := range differences(significant(s.old.fields), significant(s.next.fields)) {
		if at == nil && manifest.Path(d.path).String() == s.Fields[0].Path {
			at = d.path
		}
	}
	return cause{"the Application is edited", func() api.Position { return s.next.live.At(at...) }}
}
