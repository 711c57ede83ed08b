package templatelint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/manifest"
)

const renderChartFirst = "Render the chart first: helm template CHART | genscope appset -"

var (
	helmObjects   = []string{"Values", "Release", "Chart", "Capabilities", "Files"}
	helmFunctions = []string{"include", "required", "tpl", "lookup"}
	helmAction    = regexp.MustCompile(`\{\{[^{}]*(?:[{\s(]|\$|)\.(?:Values|Release|Chart)\b[^{}]*\}\}|\{\{[-\s]*include "[^{}]*\}\}`)
	// How a chart writes braces that are meant for Argo CD.
	helmEscape = regexp.MustCompile("\\{\\{[-\\s]*(?:printf )?[\"`][^\"`]*\\{\\{")
)

// helmLeftovers finds the first sign that the file is a chart's template, in a field where braces can mean nothing else.
// What a Go template makes of .Values shows when it is rendered.
func helmLeftovers(s *Set) (diagnostics []api.Diagnostic) {
	look := func(site Site) {
		if diagnostics != nil || !strings.Contains(site.Text, "{{") || site.mayPassBracesOn() {
			return
		}
		found := helmEscape.FindStringIndex(site.Text)
		if found == nil && (!s.GoTemplate() || !site.IsRendered()) {
			found = helmAction.FindStringIndex(site.Text)
		}
		if found != nil {
			site.Path = slices.Clone(site.Path)
			diagnostics = []api.Diagnostic{{
				Severity: api.Warning, Code: manifest.CodeHelmTemplate, Hint: renderChartFirst,
				Message:  "this looks like a Helm template that has not been rendered",
				Position: s.position(site, gotemplate.Span{Offset: found[0], Length: found[1] - found[0]}),
			}}
		}
	}
	EachText(s.Object.Get("metadata"), []any{"metadata"}, look)
	EachText(s.Spec, []any{"spec"}, look)
	return diagnostics
}
