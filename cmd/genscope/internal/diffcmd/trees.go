package diffcmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/kustomize"
)

// compareTrees prints what applying the kustomization in one folder over that in another would do.
func (r *request) compareTrees() (err error) {
	o := r.options
	flags := strings.Fields(*cmp.Or(o.KustomizeOptions, new("")))
	options := kustomize.DiffOptions{BeforeDir: r.before, FailOn: o.FailOn, Options: kustomize.Options{
		Dir: r.after, EnableHelm: slices.Contains(flags, "--enable-helm"), Charts: o.Charts, Cache: cmp.Or(o.Cache, o.DefaultCache),
	}}
	if strings.Contains(strings.Join(flags, " "), "LoadRestrictionsNone") {
		options.LoadRestrictor = "LoadRestrictionsNone"
	}
	difference, diagnostics := shell.Run(r.sh, kustomize.Diff, r.sh.Workspace(), options)
	switch {
	case difference == nil:
	case r.output == "json":
		api.FillEmpty(difference)
		err = r.sh.PrintJSON(difference)
	case r.output == "markdown":
		err = r.sh.Print(treesMarkdown(difference))
	default:
		err = r.sh.PrintDiff(treesText(difference))
	}
	return cmp.Or(r.sh.Report(diagnostics), err)
}

func title(o kustomize.Object) string {
	return o.Kind + " " + strings.TrimPrefix(o.Namespace+"/"+o.Name, "/")
}

func treesSummary(d *kustomize.Difference) string {
	if len(d.Changes) == 0 {
		return "No changes."
	}
	counts := map[kustomize.ChangeKind]int{}
	for _, change := range d.Changes {
		counts[change.Change]++
	}
	return fmt.Sprintf("%d created, %d changed, %d renamed, %d deleted, %d unchanged.",
		counts[kustomize.Created], counts[kustomize.Changed], counts[kustomize.Renamed], counts[kustomize.Deleted], d.Unchanged)
}

// leftBehind lists the objects that stay in the cluster unless the apply prunes.
func leftBehind(d *kustomize.Difference) (objects []string) {
	for _, change := range d.Changes {
		if old := change.Object; change.Change == kustomize.Deleted || change.OldName != "" {
			old.Name = cmp.Or(change.OldName, old.Name)
			objects = append(objects, title(old))
		}
	}
	return objects
}

func treeHeadline(change kustomize.Change) string {
	if change.OldName == "" {
		return title(change.Object)
	}
	old := change.Object
	old.Name = change.OldName
	return title(old) + " → " + change.Name
}

func treeDetails(o changes.Object) []string {
	lines := fieldLines(o.Fields)
	if o.Fate == changes.Refused {
		lines = append(lines, "! "+o.FateReason)
	}
	if o.Cause != "" {
		lines = append(lines, "cause: "+o.Cause)
	}
	return lines
}

func treesText(d *kustomize.Difference) string {
	var p shell.Page
	for i, change := range d.Changes {
		p.Line("%s %s", change.Change, treeHeadline(change))
		p.Lines("  ", treeDetails(d.Objects[i]))
	}
	if len(d.Workloads) > 0 {
		p.Line("")
	}
	for _, workload := range d.Workloads {
		p.Line("%s %s", title(workload.Object), rollouts[changes.Rollout(workload.Rollout)])
		p.Lines("  ", workload.Reasons)
	}
	if left := leftBehind(d); len(left) > 0 {
		p.Line("")
		p.Line("Left behind, unless the apply prunes")
		p.Lines("  ", left)
	}
	if len(d.Changes) > 0 {
		p.Line("")
	}
	p.Line("%s", treesSummary(d))
	return p.String()
}

func treesMarkdown(d *kustomize.Difference) string {
	var c comment
	c.add("", "**"+treesSummary(d)+"**\n")
	for _, object := range leftBehind(d) {
		c.section("objects that are left behind", "\n### Left behind, unless the apply prunes\n\n", "- "+code(object)+"\n")
	}
	for _, workload := range d.Workloads {
		text := fmt.Sprintf("- %s **%s**\n", code(title(workload.Object)), rollouts[changes.Rollout(workload.Rollout)])
		for _, reason := range workload.Reasons {
			text += "  - " + code(reason) + "\n"
		}
		c.section("workloads", "\n### Workloads\n\n", text)
	}
	for i, change := range d.Changes {
		text := fmt.Sprintf("- %s %s\n", change.Change, code(treeHeadline(change)))
		c.section("objects", "\n### Objects\n\n", text+fenced("  ", treeDetails(d.Objects[i])))
	}
	return c.String()
}
