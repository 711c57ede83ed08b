package generator

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
)

// passing returns a text for a fixture to offer that a field of the first filter takes: the usual one if it does.
func passing(filters []filter, field, usual string) string {
	if len(filters) == 0 {
		return usual
	}
	pattern := filters[0].patterns[field]
	if pattern == nil || pattern.MatchString(usual) {
		return usual
	}
	parsed, _ := syntax.Parse(pattern.String(), syntax.Perl) // it has been compiled
	if made := textOf(parsed); len(made) < 100 && pattern.MatchString(made) {
		return made
	}
	return usual
}

// textOf returns a short text that a regular expression is likely to match.
func textOf(r *syntax.Regexp) string {
	switch r.Op {
	case syntax.OpLiteral:
		return string(r.Rune)
	case syntax.OpCharClass:
		for _, usual := range "a1" {
			if matched, _ := regexp.MatchString(r.String(), string(usual)); matched {
				return string(usual)
			}
		}
		return string(r.Rune[:min(len(r.Rune), 1)])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpStar, syntax.OpPlus:
		if r.Sub[0].Op == syntax.OpAnyCharNotNL {
			return "example"
		}
		return textOf(r.Sub[0])
	case syntax.OpCapture, syntax.OpAlternate:
		return textOf(r.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(textOf(r.Sub[0]), r.Min) // the parser bounds nested counts at 1,000
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range r.Sub {
			text.WriteString(textOf(part))
		}
		return text.String()
	}
	return ""
}

// pluginOutput makes up what the templates read and nothing but the plugin can give.
func (c *call) pluginOutput() map[string]any {
	given := []string{"generator", "values"}
	if c.node.Parent != nil {
		given = append(given, "name", "nameNormalized", "server", "project", "metadata", "path")
	}
	reads := slices.DeleteFunc(c.renderer.Reads(), func(read render.Reference) bool {
		return len(read.Keys) == 0 || slices.Contains(given, read.Keys[0]) || c.row != nil && manifest.Get(c.row.Params, read.Keys[0]) != nil
	})
	return render.Sample(reads, c.goTemplate)
}

// AssumeProvider names a service in the spec of an scmProvider or a pullRequest generator that leaves it out.
func AssumeProvider(spec map[string]any) {
	if name, _ := provider(spec); name != "" {
		return
	}
	mentioned := slices.IndexFunc(providers, func(name string) bool { _, has := spec[name]; return has })
	spec[providers[max(mentioned, 0)]] = map[string]any{}
}
