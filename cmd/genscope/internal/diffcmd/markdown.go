package diffcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/settings"
)

const (
	maxListed   = 10 // fields or losses in a cell
	maxNames    = 50
	maxSetbacks = 20
)

// asMarkdown writes a pull request comment. What can loosen the gate comes first and then the losses, so those are cut last.
func asMarkdown(c *repo.Comparison) string {
	var text comment
	text.add("", "### Argo CD Applications\n\n**"+summary(c)+"**\n")
	for _, a := range c.NewApprovals {
		text.section("approvals", "\n**This change approves deletions.**\n\n", fmt.Sprintf("- %s: %s\n", code(approvalText(a)), prose(a.Reason)))
	}
	if len(c.SettingsChanges) > 0 {
		text.add("changed settings", "\n**This change edits the settings in `"+settings.FileName+"`.**\n\n"+fenced("", fieldLines(c.SettingsChanges)))
	}
	for i, s := range setbacks(c) {
		line := fmt.Sprintf("\n> %s %s.\n", code(s.name), prose(strings.TrimSuffix(s.reason, ".")))
		if i >= maxSetbacks {
			text.leaveOut("ApplicationSets that fail or are not compared")
		} else {
			text.add("ApplicationSets that fail or are not compared", line)
		}
	}
	all := groups(c)
	for _, g := range all {
		text.section("changes", "\n| Application | Change | Cause | Details |\n|---|---|---|---|\n", row(g, c.Objects))
	}
	for _, g := range all {
		if lines := objectLines(g.Change, c.Objects); lines != nil {
			text.add("lists of objects", fmt.Sprintf("\n<details><summary>Objects</summary>\n\n%s\n\n%s\n</details>\n", g.title(), fenced("", lines)))
		}
	}
	return text.String()
}

func (g *group) title() string {
	var names []string
	for _, name := range g.names[:min(len(g.names), maxNames)] {
		old, next, isRenamed := strings.Cut(repocmd.Title(g.Instance, name), " → ")
		if names = append(names, code(old)); isRenamed {
			names[len(names)-1] += " → " + code(next)
		}
	}
	if len(g.names) > maxNames {
		names = append(names, fmt.Sprintf("and %d more", len(g.names)-maxNames))
	}
	return strings.Join(names, ", ")
}

func row(g *group, objects []changes.Object) string {
	what := g.verb()
	var details []string
	if g.Resources != "" {
		what = "**" + what + "**"
		details = append(details, fmt.Sprintf("Its resources on %s are **%s**, since %s.", code(g.Cluster), g.Resources, prose(g.ResourcesReason)))
	}
	if g.isOnlyUnknown() {
		details = append(details, prose(sentences(g.NotCompared, g.Supply)))
	}
	var notable, fields []string
	for _, i := range g.Objects {
		switch o := objects[i]; {
		case o.Fate.IsLoss() || o.Fate == changes.Refused:
			notable = append(notable, fmt.Sprintf("**%s** %s", code(objectName(o)), prose(outcome(o))))
		case o.Fate != "" && g.Resources == "" || o.Rollout != "":
			notable = append(notable, code(objectName(o))+" "+prose(outcome(o)))
		}
	}
	for _, r := range g.remarks() {
		details = append(details, strings.ToUpper(r.label[:1])+r.label[1:]+": "+prose(strings.TrimSuffix(r.text, "."))+".")
	}
	for _, field := range g.Fields {
		fields = append(fields, fieldText(field))
	}
	details = slices.Concat(details, firstFew(notable, "objects"), firstFew(fields, "fields"))
	if rest := len(g.Objects) - len(notable); rest > 0 && g.Resources == "" {
		details = append(details, fmt.Sprintf("%d of its objects differ", len(g.Objects)))
	}
	if g.Advice != "" {
		details = append(details, prose(g.Advice))
	}
	return fmt.Sprintf("| %s | %s | %s | %s |\n", g.title(), what, prose(g.cause()), strings.Join(details, "<br>"))
}

func firstFew(items []string, noun string) []string {
	if len(items) <= maxListed {
		return items
	}
	return append(items[:maxListed], fmt.Sprintf("and %d more %s", len(items)-maxListed, noun))
}

func fieldText(field changes.FieldChange) string {
	text := fmt.Sprintf("%s: %s → %s", code(field.Path), code(valueText(field.Before)), code(valueText(field.After)))
	if field.Hunks != nil {
		lines := hunkLines(field.Hunks, false)
		for i := range lines[:min(len(lines), maxListed)] {
			lines[i] = code(lines[i])
		}
		text = code(field.Path) + ":<br>" + strings.Join(firstFew(lines, "lines"), "<br>")
	}
	if field.Ignored != "" {
		text += " (not applied: " + field.Ignored + ")"
	}
	return text
}
