package diffcmd

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/internal/spelling"
)

const (
	// GitHub refuses a comment of more than 65,536 characters. The rest is room for the caller's own words.
	maxComment  = 60_000
	maxCell     = 400
	maxFields   = 10
	maxSetbacks = 20
)

// asMarkdown writes a pull request comment. The changes come with the deletions first, so those are cut last.
func asMarkdown(c *appset.Comparison) string {
	var text strings.Builder
	fmt.Fprintf(&text, "### Argo CD Applications\n\n**%s**\n", summary(c))
	for i, set := range setbacks(c) {
		if i == maxSetbacks {
			fmt.Fprintf(&text, "\nAnd %d more ApplicationSets fail or are not compared.\n", len(c.Failed)+len(c.Unknown)-i)
			break
		}
		fmt.Fprintf(&text, "\n> ApplicationSet %s %s.\n", code(set.name), set.reason)
	}
	if len(c.Changes) > 0 {
		text.WriteString("\n| Application | Change | Cause | Details |\n|---|---|---|---|\n")
	}
	for i, change := range c.Changes {
		next := row(change)
		if text.Len()+len(next) > maxComment-200 {
			fmt.Fprintf(&text, "\n%d more changes do not fit here. `genscope diff` lists them all.\n", len(c.Changes)-i)
			break
		}
		text.WriteString(next)
	}
	return text.String()
}

func row(change appset.Change) string {
	name, what := code(change.Name), verb(change)
	if change.NewName != "" {
		name += " → " + code(change.NewName)
	}
	var details []string
	if change.Resources != "" {
		what = "**" + what + "**"
		details = append(details, fmt.Sprintf("Its resources on %s are **%s**, since %s.", code(change.Cluster), change.Resources, prose(change.ResourcesReason)))
	}
	if change.Reason != "" {
		label := reasonLabel(change)
		details = append(details, strings.ToUpper(label[:1])+label[1:]+": "+prose(change.Reason)+".")
	}
	for i, field := range change.Fields {
		if i == maxFields {
			details = append(details, fmt.Sprintf("and %d more fields", len(change.Fields)-i))
			break
		}
		details = append(details, fieldText(field))
	}
	return fmt.Sprintf("| %s | %s | %s | %s |\n", name, what, prose(change.Cause), strings.Join(details, "<br>"))
}

func fieldText(field appset.FieldChange) string {
	text := fmt.Sprintf("%s: %s → %s", code(field.Path), code(valueText(field.Before)), code(valueText(field.After)))
	if changed := changedLines(field); changed != nil {
		text = code(field.Path) + ":"
		for _, line := range changed[:min(len(changed), maxFields)] {
			text += "<br>" + code(line)
		}
		if len(changed) > maxFields {
			text += "<br>…"
		}
	}
	if field.Ignored != "" {
		text += " (not applied: " + field.Ignored + ")"
	}
	return text
}

func cell(text string) string { return shell.Printable(spelling.Shorten(text, maxCell)) }

// code writes the user's text as a code span that it cannot end, within a table cell that it cannot end.
func code(text string) string {
	text = strings.ReplaceAll(cell(text), "|", `\|`)
	if text == "" {
		return "(none)"
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// active matches a word that GitHub could take for markup, a link, a mention, an issue or an emoji.
var active = regexp.MustCompile("\\S*(?:[\\\\`*\\[\\]<>&|~$@#]|\\b_|_\\b|:\\S|www\\.|GH-\\d)\\S*")

// prose leaves plain words as they are, and makes code of the others: no escape stops a mention or an automatic link.
func prose(text string) string { return active.ReplaceAllStringFunc(cell(text), code) }
