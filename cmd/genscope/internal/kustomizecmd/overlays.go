package kustomizecmd

import (
	"cmp"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

// builtOverlay has no names if its build failed.
type builtOverlay struct {
	Dir    string `json:"dir"`
	Failed bool   `json:"failed"`
	kustomize.Names
}

func (c *command) printOverlays() error {
	found, diagnostics := shell.Run(c.Shell, kustomize.ListOverlays, c.tree, kustomize.OverlayOptions{Dir: c.options.Dir})
	if found == nil {
		return c.Report(diagnostics)
	}
	built := []builtOverlay{}
	for _, overlay := range found.Overlays {
		if overlay.Role != "overlay" {
			continue
		}
		options := c.options
		options.Dir = overlay.Dir
		names, problems := shell.Run(c.Shell, kustomize.ListNames, c.tree, options)
		one := builtOverlay{Dir: overlay.Dir, Failed: api.HasErrors(problems)}
		if !one.Failed {
			one.Names = *names
		}
		built = append(built, one)
		for _, d := range problems {
			if d.Severity != api.Note {
				diagnostics = append(diagnostics, d)
			}
		}
	}
	if len(built) == 0 {
		return c.Fail("no-kustomization", "there is no overlay in or below "+cmp.Or(c.options.Dir, "."), "Name a folder that holds kustomizations.")
	}
	return finish(c.Shell, c.output, built, func() string { return overlaysText(built) }, diagnostics)
}

func overlaysText(built []builtOverlay) string {
	rows := [][]string{{"OVERLAY", "KIND", "NAMESPACE", "NAME"}}
	for _, overlay := range built {
		dir := overlay.Dir
		if overlay.Incomplete {
			dir += " (incomplete)"
		}
		switch {
		case overlay.Failed:
			rows = append(rows, []string{dir, "-", "-", "(does not build)"})
		case len(overlay.Names.Names) == 0:
			rows = append(rows, []string{dir, "-", "-", "(generates nothing)"})
		}
		for _, name := range overlay.Names.Names {
			rows = append(rows, []string{dir, name.Kind, cmp.Or(name.Namespace, "-"), name.Name})
		}
	}
	return shell.Table("", rows)
}
