package kustomizecmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// CodeObjectDeleted is the gate of --fail-on delete.
const CodeObjectDeleted api.Code = "object-deleted"

// Diff prints what applying the kustomization in one folder over that in another would do. format is text, json or
// markdown. A generated object that only gets a new suffix does not count as deleted.
func Diff(sh *shell.Shell, before, after, format string, failOnDelete bool) error {
	options := kustomize.DiffOptions{Options: kustomize.Options{Dir: after}, BeforeDir: before}
	difference, diagnostics := shell.Run(sh, kustomize.Diff, sh.Workspace(), options)
	if difference == nil {
		return sh.Report(diagnostics)
	}
	for _, change := range difference.Changes {
		if failOnDelete && change.Change == "deleted" {
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Error, Code: CodeObjectDeleted, Position: change.At,
				Message: fmt.Sprintf("%s is no longer built", title(change.Object)), Hint: "If that is meant, run without --fail-on delete.",
			})
		}
	}
	write := differenceText
	if format == "markdown" {
		write = differenceMarkdown
	}
	return finish(sh, format, difference, func() string { return write(difference) }, diagnostics)
}

func title(o kustomize.Object) string {
	if o.Namespace == "" {
		return o.Kind + " " + o.Name
	}
	return o.Kind + " " + o.Namespace + "/" + o.Name
}

func summary(d *kustomize.Difference) string {
	if len(d.Changes) == 0 {
		return "No changes."
	}
	counts := map[string]int{}
	for _, change := range d.Changes {
		counts[string(change.Change)]++
	}
	return fmt.Sprintf("%d created, %d changed, %d renamed, %d deleted, %d unchanged.",
		counts["created"], counts["changed"], counts["renamed"], counts["deleted"], d.Unchanged)
}

var rollouts = map[string]string{
	"rolls-out": "rolls out", "no-restart": "will NOT restart", "next-run": "changes at its next run", "refused": "is REFUSED",
}

// leftBehind lists the objects that stay in the cluster unless the apply prunes.
func leftBehind(d *kustomize.Difference) (objects []string) {
	for _, change := range d.Changes {
		if old := change.Object; change.Change == "deleted" || change.OldName != "" {
			old.Name = cmp.Or(change.OldName, old.Name)
			objects = append(objects, title(old))
		}
	}
	return objects
}

// details returns one line for each key and field that differs, and the lines that differ in a file.
func details(change kustomize.Change) (lines []string) {
	describe := func(name string, before, after *kustomize.Value) {
		switch {
		case before == nil:
			lines = append(lines, fmt.Sprintf("+ %s: %s", name, brief(after)))
		case after == nil:
			lines = append(lines, fmt.Sprintf("- %s: %s", name, brief(before)))
		case brief(before) == before.Text && brief(after) == after.Text, before.Binary || after.Binary || before.Text == "" || after.Text == "":
			lines = append(lines, fmt.Sprintf("~ %s: %s → %s", name, brief(before), brief(after)))
		default:
			lines = slices.Concat(lines, []string{"~ " + name + ":"}, onlyIn("-   ", before.Text, after.Text), onlyIn("+   ", after.Text, before.Text))
		}
	}
	for _, key := range change.Keys {
		describe(key.Key, key.Before, key.After)
	}
	for _, field := range change.Fields {
		describe(field.Path, valueOf(field.Before), valueOf(field.After))
	}
	if change.Refused != "" {
		lines = append(lines, "! refused: "+change.Refused)
	}
	return lines
}

func valueOf(text *string) *kustomize.Value {
	if text == nil {
		return nil
	}
	return &kustomize.Value{Text: *text}
}

func onlyIn(mark, text, other string) (lines []string) {
	shared := map[string]int{}
	for line := range strings.Lines(other) {
		shared[line]++
	}
	for line := range strings.Lines(text) {
		if shared[line]--; shared[line] < 0 {
			lines = append(lines, mark+strings.TrimRight(line, "\r\n"))
		}
	}
	return lines
}

func headline(change kustomize.Change) string {
	if change.OldName == "" {
		return title(change.Object)
	}
	old := change.Object
	old.Name = change.OldName
	return title(old) + " → " + change.Name
}

func differenceText(d *kustomize.Difference) string {
	var p page
	for _, change := range d.Changes {
		p.Line("%s %s", change.Change, headline(change))
		p.Block("  ", strings.Join(details(change), "\n"))
	}
	if len(d.Workloads) > 0 {
		p.Line("")
	}
	for _, workload := range d.Workloads {
		p.Line("%s %s", title(workload.Object), rollouts[string(workload.Rollout)])
		p.Block("  ", strings.Join(workload.Reasons, "\n"))
	}
	if left := leftBehind(d); len(left) > 0 {
		p.Line("")
		p.Line("Left behind, unless the apply prunes")
		p.Block("  ", strings.Join(left, "\n"))
	}
	if len(d.Changes) > 0 {
		p.Line("")
	}
	p.Line("%s", summary(d))
	return p.String()
}
