package diffcmd

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/appset"
)

// summary counts the changes in one line.
func summary(c *appset.Comparison) string {
	if c.Total == 0 && len(c.Failed)+len(c.Unknown) > 0 {
		return fmt.Sprintf("No change in the other ApplicationSets, %d unchanged", c.Unchanged)
	}
	if c.Total == 0 {
		return fmt.Sprintf("No Application changes, %d unchanged", c.Unchanged)
	}
	text := fmt.Sprintf("%d created, %d changed, %d deleted", c.Created, c.Changed, c.Deleted)
	if c.Deleted > 0 {
		text += fmt.Sprintf(" (%d with deployed resources)", c.Destroyed)
	}
	if c.Held > 0 {
		text += fmt.Sprintf(", %d not applied", c.Held)
	}
	return fmt.Sprintf("%s, %d unchanged", text, c.Unchanged)
}

// setback is an ApplicationSet of which no change is listed, and why.
type setback struct{ name, reason string }

func setbacks(c *appset.Comparison) (all []setback) {
	for _, name := range c.Failed {
		all = append(all, setback{name, "fails after the change, so Argo CD creates, changes and deletes nothing for it"})
	}
	for _, name := range c.Unknown {
		all = append(all, setback{name, "is not compared, because a repository or a fixture was not given"})
	}
	return all
}

// verb says what becomes of the Application.
func verb(change appset.Change) string {
	switch {
	case change.AtRisk:
		return "at risk of being deleted"
	case change.Action == appset.ActionRename && change.Happens:
		return "renamed (deleted and created)"
	case change.Action == appset.ActionRename:
		return "renamed (created, and the old one stays)"
	case change.Action == appset.ActionRecreate:
		return "deleted and created again"
	}
	word := map[appset.Action]string{appset.ActionCreate: "created", appset.ActionUpdate: "changed", appset.ActionDelete: "deleted"}[change.Action]
	if !change.Happens {
		return "not " + word
	}
	return word
}

// reasonLabel tells why a change is held from a remark on one that happens.
func reasonLabel(change appset.Change) string {
	if change.Happens {
		return "note"
	}
	return "held"
}

// valueText writes a field's value on one line, and quotes a string only where it could be misread.
func valueText(value any) string {
	if value == nil {
		return "(none)"
	}
	if text, isText := value.(string); isText && text != "" && !json.Valid([]byte(text)) && !strings.ContainsAny(text, " \t\n\"(") {
		return text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

// changedLines returns the lines that differ in a field of several lines, such as helm.values, each after - or +.
func changedLines(field appset.FieldChange) (changed []string) {
	old, _ := field.Before.(string)
	next, _ := field.After.(string)
	if old == "" || next == "" || !strings.Contains(old+next, "\n") {
		return nil
	}
	before, after := strings.Split(old, "\n"), strings.Split(next, "\n")
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for _, line := range before {
		changed = append(changed, "- "+line)
	}
	for _, line := range after {
		changed = append(changed, "+ "+line)
	}
	return changed
}
