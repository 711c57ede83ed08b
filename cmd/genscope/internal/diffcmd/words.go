package diffcmd

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/settings"
	"github.com/genscope/genscope/internal/spelling"
)

// summary counts the changes in one line. It says that nothing changes only when all was compared.
func summary(c *repo.Comparison) string {
	unknown := c.NotCompared + len(c.Gaps) + len(c.Unknown)
	switch {
	case c.Total == 0 && len(c.Failed)+unknown > 0:
		return fmt.Sprintf("The rest is the same: %d unchanged", c.Unchanged)
	case c.Total == 0:
		return fmt.Sprintf("No Application changes, %d unchanged", c.Unchanged)
	}
	text := fmt.Sprintf("%d created, %d changed, %d deleted", c.Created, c.Changed, c.Deleted)
	if c.Deleted > 0 {
		text += fmt.Sprintf(" (%d with deployed resources)", c.Destroyed)
	}
	broken, losses, rolled := 0, 0, 0
	for _, change := range c.Changes {
		if change.Broken != "" {
			broken++
		}
	}
	for _, o := range c.Objects {
		if o.Fate.IsLoss() {
			losses++
		}
		if o.Rollout == changes.RollsOut {
			rolled++
		}
	}
	add := func(count int, words string) {
		if count > 0 {
			text += fmt.Sprintf(", %d %s", count, words)
		}
	}
	add(c.Held, "not applied")
	add(broken, "broken")
	add(unknown, "not compared")
	if text += fmt.Sprintf(", %d unchanged", c.Unchanged); len(c.Objects) > 0 {
		text += fmt.Sprintf(". Objects: %d differ", len(c.Objects))
		add(losses, "lost")
		add(rolled, "rolling out")
	}
	return text
}

// setback is an ApplicationSet or a root of which no change is listed, and why.
type setback struct{ name, reason string }

func setbacks(c *repo.Comparison) (all []setback) {
	for _, gap := range c.Gaps {
		reason := "is not compared, since " + gap.Reason
		if gap.IsRemoved {
			reason = "is removed, and its Applications are unknown, since " + gap.Reason
		}
		if gap.Approved != "" {
			reason += ". Approved: " + gap.Approved
		}
		all = append(all, setback{repocmd.Title(gap.Instance, gap.Name), sentences(reason, gap.Advice)})
	}
	for _, name := range c.Failed {
		all = append(all, setback{"ApplicationSet " + name, "fails after the change, so Argo CD creates, changes and deletes nothing for it"})
	}
	for _, name := range c.Unknown {
		all = append(all, setback{"ApplicationSet " + name, "is not compared, because a repository or a fixture was not given"})
	}
	return all
}

func sentences(first, second string) string { return strings.TrimSuffix(first+". "+second, ". ") }

func approvalText(a settings.Approval) string {
	return strings.TrimPrefix(a.Object+" of "+repocmd.Title(a.Instance, a.Application), " of ")
}

// group is the changes that read the same, but for their Applications' names.
type group struct {
	changes.Change
	names []string
}

func groups(c *repo.Comparison) (all []*group) {
	byIndex := map[int]*group{}
	for i, change := range c.Changes {
		name := change.Name
		if change.IsByHand {
			name = "applied by hand"
		} else if change.NewName != "" {
			name += " → " + change.NewName
		}
		if change.Like == nil {
			byIndex[i] = &group{change, []string{name}}
			all = append(all, byIndex[i])
		} else {
			byIndex[*change.Like].names = append(byIndex[*change.Like].names, name)
		}
	}
	return all
}

// isOnlyUnknown says whether all that can be said of an Application is that it was not compared.
func (g *group) isOnlyUnknown() bool {
	return g.NotCompared != "" && g.Action == changes.Update && g.Happens && len(g.Fields) == 0
}

// verb says what becomes of the Application.
func (g *group) verb() string {
	switch {
	case g.isOnlyUnknown():
		return "not compared"
	case g.Broken != "" && g.Action == changes.Update:
		return "broken"
	case g.AtRisk:
		return "at risk of being deleted"
	case g.Action == changes.Rename && g.Happens:
		return "renamed (deleted and created)"
	case g.Action == changes.Rename:
		return "renamed (created, and the old one stays)"
	case g.Action == changes.Recreate:
		return "deleted and created again"
	}
	word := map[changes.Action]string{changes.Create: "created", changes.Update: "changed", changes.Delete: "deleted"}[g.Action]
	if !g.Happens {
		return "not " + word
	}
	return word
}

// cause adds the place of the edit, where the change is followed to objects and the words do not name it.
func (g *group) cause() string {
	if len(g.Objects) == 0 && g.NotCompared == "" || g.Position.File == "" || strings.Contains(g.Cause, g.Position.File) {
		return g.Cause
	}
	return g.Cause + " (" + shell.Place(g.Position) + ")"
}

// remark is one thing to say of a change, under a label.
type remark struct{ label, text string }

func (g *group) remarks() (all []remark) {
	add := func(label, text string) {
		if text != "" {
			all = append(all, remark{label, text})
		}
	}
	add(map[bool]string{true: "note", false: "held"}[g.Happens], g.Reason)
	add("approved", g.Approved)
	add("Argo CD cannot render it", brokenReason(g.Change))
	add("the sync fails", g.Refused)
	if !g.isOnlyUnknown() && g.NotCompared != "" {
		add("objects not compared", sentences(g.NotCompared, g.Supply))
	}
	for _, note := range g.Notes {
		add("note", note)
	}
	return all
}

// brokenReason prefers genscope's own sentence to a tool's words, if those are many. The error has them all.
func brokenReason(change changes.Change) string {
	const most = 200
	reason, _, _ := strings.Cut(change.Broken, "\n")
	if advice, _, _ := strings.Cut(change.Supply, "\n"); len(reason) > most && advice != "" {
		return advice
	}
	return spelling.Shorten(reason, most)
}
