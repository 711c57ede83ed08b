package selector

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
)

// Hover gives the selector that is written at a line, with what it selects. It serves the page alone, so it is not among
// the [Operations].
var Hover = api.Define("select.hover", hoverAt)

// HoverOptions are the options of [Hover].
type HoverOptions struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func hoverAt(w *api.Workspace, o HoverOptions) (*Link, []api.Diagnostic) {
	items, _ := inventory.Read(w)
	g, _ := graph.Build(items)
	file, _ := w.File(o.File)
	lines := strings.Split(file.Text, "\n")
	if g == nil || o.Line > len(lines) {
		return nil, nil
	}
	for _, link := range slices.Backward(g.Links) {
		if link.Object.File() != o.File || link.Object.Get(link.Field...) == nil {
			continue
		}
		at := link.Object.KeyAt(link.Field...)
		endsBlock := func(line string) bool { return len(line)-len(strings.TrimLeft(line, " -")) < at.Column }
		if at.Line > 0 && at.Line <= o.Line && !slices.ContainsFunc(lines[at.Line:o.Line], endsBlock) {
			found := linkOf(link)
			return &found, nil
		}
	}
	return nil, nil
}
