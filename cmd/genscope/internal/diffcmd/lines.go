package diffcmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/internal/spelling"
)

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

// plainText leaves a text without quotes, unless the other version would then read the same.
func plainText(value, other any) string {
	if text, isText := value.(string); isText && text != "" && strings.TrimSpace(text) == text && text != fmt.Sprint(other) {
		return text
	}
	return valueText(value)
}

// hunkLines writes each line after its sign. Only the changed ones are shown, unless context is wanted.
func hunkLines(hunks []changes.Hunk, withContext bool) (lines []string) {
	for _, hunk := range hunks {
		if withContext && hunk.AfterLine > 1 || len(lines) > 0 {
			lines = append(lines, fmt.Sprintf("@@ line %d", hunk.AfterLine))
		}
		for _, line := range hunk.Lines {
			if withContext || line[0] != ' ' {
				lines = append(lines, line[:1]+" "+line[1:])
			}
		}
	}
	return lines
}

// fieldLines writes what differs in an object, with its version labels in one line.
func fieldLines(fields []changes.FieldChange) (lines []string) {
	noise := 0
	for _, f := range fields {
		switch {
		case f.IsNoise:
			noise++
		case f.Hunks != nil:
			lines = slices.Concat(lines, []string{"~ " + f.Path + ":"}, hunkLines(f.Hunks, true))
		case f.Before == nil:
			lines = append(lines, fmt.Sprintf("+ %s: %s", f.Path, plainText(f.After, nil)))
		case f.After == nil:
			lines = append(lines, fmt.Sprintf("- %s: %s", f.Path, plainText(f.Before, nil)))
		case valueText(f.Before) == valueText(f.After):
			lines = append(lines, fmt.Sprintf("~ %s: %v → %v", f.Path, f.Before, f.After)) // both are masked
		default:
			lines = append(lines, fmt.Sprintf("~ %s: %s → %s", f.Path, plainText(f.Before, f.After), plainText(f.After, f.Before)))
		}
	}
	if noise > 0 {
		lines = append(lines, "~ "+spelling.Count(noise, "version label"))
	}
	return lines
}

var (
	rollouts = map[changes.Rollout]string{
		changes.RollsOut: "rolls out", changes.NoRestart: "will NOT restart", changes.NextRun: "changes at its next run", changes.RolloutFails: "is REFUSED",
	}
	fates = map[changes.Fate]string{
		changes.Pruned: "is pruned", changes.Deleted: "is deleted", changes.Recreated: "is deleted and created again",
		changes.AtRisk: "may be deleted", changes.Waits: "is not deleted yet", changes.Stays: "stays", changes.Refused: "is REFUSED",
	}
	signs = map[changes.Action]string{changes.Create: "+", changes.Update: "~", changes.Delete: "-", changes.Rename: "±", changes.Recreate: "±"}
)

// objectName has the suffix of a generated object.
func objectName(o changes.Object) string {
	return o.Kind + "/" + cmp.Or(o.AfterName, o.BeforeName, o.Name)
}

// outcome says what becomes of an object, after its name.
func outcome(o changes.Object) string {
	text := cmp.Or(fates[o.Fate], rollouts[o.Rollout], map[changes.Action]string{
		changes.Create: "is created", changes.Update: "changes", changes.Delete: "is no longer built",
	}[o.Action])
	switch {
	case o.Fate == "" && o.Action == changes.Update && o.BeforeName != o.AfterName:
		text = "replaces " + cmp.Or(o.BeforeName, o.Name)
	case o.Fate.IsLoss() && o.Kind == "PersistentVolumeClaim":
		text += ", with its data"
	}
	if o.Hook != "" {
		text += " (hook " + o.Hook + ")"
	}
	if reason := cmp.Or(o.FateReason, strings.Join(o.Reasons, "; ")); reason != "" {
		text += ": " + reason
	}
	return text
}

// objectLines writes an Application's objects. Those whose only change is a version label share a line, and so do
// those that are simply created, past the first few.
func objectLines(change changes.Change, all []changes.Object) (lines []string) {
	const mostCreated = 20
	noise, created := 0, 0
	for _, i := range change.Objects {
		o := all[i]
		if o.Action == changes.Create && o.Fate == "" {
			created++
		}
		if o.IsNoise && o.Fate == "" {
			noise++
			continue
		}
		if o.Action == changes.Create && o.Fate == "" && created > mostCreated {
			continue
		}
		sign := map[changes.Fate]string{changes.Stays: "=", changes.Waits: "=", changes.Refused: "!"}[o.Fate]
		lines = append(lines, fmt.Sprintf("%s %s %s", cmp.Or(sign, signs[o.Action]), objectName(o), outcome(o)))
		var details []string
		if o.Approved != "" && change.Approved == "" {
			details = append(details, "approved: "+o.Approved)
		}
		if o.Cause != "" && o.Cause != change.Cause {
			details = append(details, "cause: "+o.Cause)
		}
		if o.Kind != "Application" { // it has a change of its own
			details = append(details, fieldLines(slices.DeleteFunc(slices.Clone(o.Fields), func(f changes.FieldChange) bool {
				told := fmt.Sprintf(" %v becomes %v", f.Before, f.After)
				return slices.ContainsFunc(o.Reasons, func(reason string) bool { return strings.HasSuffix(reason, told) })
			}))...)
		}
		for _, line := range details {
			lines = append(lines, "    "+line)
		}
	}
	if created > mostCreated {
		lines = append(lines, fmt.Sprintf("+ %d more objects are created", created-mostCreated))
	}
	if noise > 0 {
		lines = append(lines, "~ only version labels change in "+spelling.Count(noise, "object"))
	}
	return lines
}
