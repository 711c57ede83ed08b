package diffcmd

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/appset"
)

var signs = map[appset.Action]string{
	appset.ActionCreate: "+", appset.ActionUpdate: "~", appset.ActionDelete: "-", appset.ActionRename: "±", appset.ActionRecreate: "±",
}

func asText(c *appset.Comparison) string {
	var text strings.Builder
	line := func(format string, values ...any) {
		text.WriteString(shell.Printable(fmt.Sprintf(format, values...)) + "\n")
	}
	for _, set := range setbacks(c) {
		line("! ApplicationSet %s %s", set.name, set.reason)
	}
	for _, change := range c.Changes {
		sign, name := signs[change.Action], change.Name
		if !change.Happens {
			sign = "="
		}
		if change.NewName != "" {
			name += " → " + change.NewName
		}
		line("%s %s: %s", sign, name, verb(change))
		line("    cause: %s", change.Cause)
		if change.Reason != "" {
			line("    %s: %s", reasonLabel(change), change.Reason)
		}
		if change.Resources != "" {
			line("    resources on %s: %s, since %s", change.Cluster, change.Resources, change.ResourcesReason)
		}
		for _, field := range change.Fields {
			remark := ""
			if field.Ignored != "" {
				remark = " (not applied: " + field.Ignored + ")"
			}
			changed := changedLines(field)
			if changed == nil {
				line("    %s: %s → %s%s", field.Path, valueText(field.Before), valueText(field.After), remark)
				continue
			}
			line("    %s:%s", field.Path, remark)
			for _, each := range changed {
				line("      %s", each)
			}
		}
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String() + summary(c) + "\n"
}
