package diffcmd

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/repocmd"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/settings"
)

func asText(c *repo.Comparison) string {
	var p shell.Page
	for _, a := range c.NewApprovals {
		p.Line("! a new approval lets the deletion of %s pass: %s", approvalText(a), a.Reason)
	}
	if len(c.SettingsChanges) > 0 {
		p.Line("! the settings in %s change", settings.FileName)
		p.Lines("    ", fieldLines(c.SettingsChanges))
	}
	for _, s := range setbacks(c) {
		p.Line("! %s %s", s.name, s.reason)
	}
	for _, g := range groups(c) {
		writeGroup(&p, g, c)
	}
	if p.Len() > 0 {
		p.Line("")
	}
	p.Line("%s", summary(c))
	return p.String()
}

func writeGroup(p *shell.Page, g *group, c *repo.Comparison) {
	names := repocmd.Title(g.Instance, strings.Join(g.names, ", "))
	switch {
	case g.isOnlyUnknown():
		p.Line("? %s: not compared: %s", names, sentences(g.NotCompared, g.Supply))
	case !g.Happens:
		p.Line("= %s: %s", names, g.verb())
	default:
		p.Line("%s %s: %s", signs[g.Action], names, g.verb())
	}
	isToldByObjects := len(g.Fields) == 0 && g.Action == changes.Update && len(g.Objects) > 1 &&
		!slices.ContainsFunc(g.Objects, func(i int) bool { return c.Objects[i].Cause == "" || c.Objects[i].Cause == g.Cause })
	if g.Cause != "" && !isToldByObjects {
		p.Line("    cause: %s", g.cause())
	}
	for _, r := range g.remarks() {
		p.Line("    %s: %s", r.label, r.text)
	}
	if g.Resources != "" {
		p.Line("    resources on %s: %s, since %s", g.Cluster, g.Resources, g.ResourcesReason)
	}
	for _, field := range g.Fields {
		ignored := ""
		if field.Ignored != "" {
			ignored = " (not applied: " + field.Ignored + ")"
		}
		if field.Hunks == nil {
			p.Line("    %s: %s → %s%s", field.Path, valueText(field.Before), valueText(field.After), ignored)
			continue
		}
		p.Line("    %s:%s", field.Path, ignored)
		p.Lines("      ", hunkLines(field.Hunks, false))
	}
	p.Lines("    ", objectLines(g.Change, c.Objects))
	if g.Advice != "" {
		p.Line("    %s", g.Advice)
	}
}
