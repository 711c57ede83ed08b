package kustomizecmd

import (
	"strings"

	"github.com/genscope/genscope/core/kustomize"
)

// fenceFor returns more backticks than text has in a row, so that the text cannot end its own code block or span.
func fenceFor(text string, atLeast int) string {
	fence := strings.Repeat("`", atLeast)
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence
}

func code(text string) string {
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func differenceMarkdown(d *kustomize.Difference) string {
	var p page
	heading := func(text string, items int) {
		if items > 0 {
			p.WriteString("\n### " + text + "\n\n")
		}
	}
	p.Line("**%s**", summary(d))
	heading("Workloads", len(d.Workloads))
	for _, workload := range d.Workloads {
		p.Line("- %s **%s**", code(title(workload.Object)), rollouts[string(workload.Rollout)])
		for _, reason := range workload.Reasons {
			p.Line("  - %s", code(reason))
		}
	}
	heading("Objects", len(d.Changes))
	for _, change := range d.Changes {
		p.Line("- %s %s", change.Change, code(headline(change)))
		if text := strings.Join(details(change), "\n"); text != "" {
			fence := fenceFor(text, 3)
			p.Block("  ", fence+"diff\n"+text+"\n"+fence)
		}
	}
	left := leftBehind(d)
	heading("Left behind, unless the apply prunes", len(left))
	for _, object := range left {
		p.Line("- %s", code(object))
	}
	return p.String()
}
