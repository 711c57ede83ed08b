package templatelint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes about goTemplate: false.
const (
	CodeUnresolvedTag api.Code = "unresolved-tag"
	CodeWrongSyntax   api.Code = "wrong-template-syntax"
)

var (
	plainTag   = regexp.MustCompile(`^\w[\w./\[\]-]*$`)
	firstField = regexp.MustCompile(`(?:^|[\s($])\.(\w+)`)
	keywords   = []string{"end", "else", "break", "continue"}
)

// unresolvedTag tells a mistake from braces that are meant for Helm, Prometheus or Grafana. In a field that may hold
// those, a tag has to look like one of Argo CD's.
func unresolvedTag(s *Set, f render.Finding, d *api.Diagnostic) bool {
	tag := strings.TrimSpace(f.Printed[len("{{") : len(f.Printed)-len("}}")])
	isGo := strings.HasPrefix(tag, ".") || strings.HasPrefix(tag, "index .")
	if meant := respelled(tag); meant != strings.TrimPrefix(tag, ".") && (!isGo || s.ResolvesTags) && plainTag.MatchString(meant) &&
		(hasParameter(f.Params, meant) || !isGo && strings.HasPrefix(meant, "metadata.") || !mayPassBracesOn(f.Site)) {
		d.Code, d.Message = CodeUnresolvedTag, fmt.Sprintf("%s is left as written %s", f.Printed, howOften(f))
		d.Hint = "Without goTemplate a tag is the parameter's whole name, with no brackets, quotes, escapes or index: {{" + meant + "}}."
		d.Fix = s.rewrite(f.Site, f.Span, "{{"+meant+"}}").SafeIf(f.Params[meant] != nil)
		return true
	}
	if !plainTag.MatchString(tag) || slices.Contains(keywords, tag) {
		return goSyntaxInTag(s, f, d, tag)
	}
	d.Code, d.Message = CodeUnresolvedTag, fmt.Sprintf("%s is left as written %s", f.Printed, howOften(f))
	if _, present := f.Params[tag]; present {
		d.Hint = "Without goTemplate only a string can be filled in, and this parameter is something else. Quote it where it is defined, or set goTemplate: true."
		return true
	}
	g, _ := findGap(f.Site, f.Span, []string{tag}, f.Params)
	hasReason := s.advise(d, g)
	group, _, isGrouped := strings.Cut(tag, ".")
	isArgos := isGrouped && hasParameter(f.Params, group) || slices.Contains([]string{"metadata", "values", "path"}, group) && isGrouped
	// {{namespace}} or {{cluster}} in a dashboard's legend is near many a parameter, so nearness proves little there.
	return !mayPassBracesOn(f.Site) || isArgos || f.Count < f.Runs || hasReason && (d.Code != CodeUnresolvedTag || isWholeValue(f))
}

func isWholeValue(f render.Finding) bool {
	return f.Site.Text == f.Printed && !strings.Contains(strings.ToLower(lastKey(f.Site.Path)), "legend")
}

func hasParameter(params map[string]any, name string) bool {
	return slices.ContainsFunc(KeysOf(params), func(key string) bool { return key == name || strings.HasPrefix(key, name+".") })
}

func goSyntaxInTag(s *Set, f render.Finding, d *api.Diagnostic, tag string) bool {
	field := firstField.FindStringSubmatch(tag)
	name, _, isPiped := strings.Cut(tag, "|")
	namesParameter := field != nil && hasParameter(f.Params, field[1]) || isPiped && hasParameter(f.Params, strings.TrimSpace(name))
	if helmAction.MatchString(f.Printed) || helmEscape.MatchString(f.Printed) || field == nil && !isPiped && mayPassBracesOn(f.Site) ||
		mayPassBracesOn(f.Site) && (!namesParameter || s.ResolvesTags && !isPiped && !strings.HasPrefix(tag, ".metadata.") && !strings.HasPrefix(tag, ".values.")) {
		return false
	}
	d.Code, d.Message = CodeWrongSyntax, fmt.Sprintf("%s is Go template syntax, but goTemplate is off, so it is left as written", f.Printed)
	d.Hint = "Set goTemplate: true in the ApplicationSet's spec."
	if _, isTag := f.Params[strings.TrimPrefix(tag, ".")].(string); isTag && s.ResolvesTags {
		d.Hint = "The other tags here are written for goTemplate: false, with no leading dot."
		d.Fix = s.rewrite(f.Site, f.Span, strings.Replace(f.Printed, ".", "", 1)).SafeIf(true)
	} else if s.ResolvesTags {
		d.Hint = "With goTemplate: false there are no functions or conditions. Set goTemplate: true, and start every parameter with a dot."
	} else {
		d.Fix = s.turnGoTemplateOn()
	}
	return true
}

func (s *Set) turnGoTemplateOn() *api.Fix {
	var fix *api.Fix
	if _, given := s.Object.Map("spec")["goTemplate"]; given {
		fix = s.replace(s.Object.At("spec", "goTemplate"), "false", "true")
	} else if at := s.Object.KeyAt("spec", "generators"); at.Line > 0 {
		if indent, _, _ := s.around(at); strings.TrimSpace(indent) == "" {
			fix = s.replace(at, "generators", "goTemplate: true\n"+indent+"generators")
		}
	}
	if fix != nil {
		fix.Title = "Set goTemplate: true"
	}
	return fix
}

var (
	indexCall  = regexp.MustCompile("^index +(\\S+)((?: +(?:\"[^\"]*\"|`[^`]*`|\\d+))+)$")
	indexKey   = regexp.MustCompile(" +[\"`]([^\"`]*)[\"`]")
	indexPlace = regexp.MustCompile(` +(\d+)`)
	writtenKey = regexp.MustCompile(`\[\s*["']([^"']*)["']\s*\]|\[([^\]\d][^\]]*)\]|\.["']([^"']*)["']`)
)

// respelled returns a parameter's name as goTemplate: false has it, from the ways in which other tools write a path.
func respelled(tag string) string {
	if call := indexCall.FindStringSubmatch(tag); call != nil {
		tag = strings.TrimSuffix(call[1], ".") + indexPlace.ReplaceAllString(indexKey.ReplaceAllString(call[2], ".$1"), "[$1]")
	}
	tag = strings.NewReplacer(`\\`, "", `\`, "", "path.segments[", "path[").Replace(writtenKey.ReplaceAllString(tag, ".$1$2$3"))
	return strings.TrimPrefix(tag, ".")
}

// hasTag reports whether the parameters of a Go template hold what a tag of goTemplate: false names.
func hasTag(params map[string]any, tag string) bool {
	if segment := segmentTag.FindStringSubmatch(tag); segment != nil {
		tag = segment[1] + ".segments." + segment[2]
	}
	_, has := generator.Leaf(params, tag)
	return has || params[tag] != nil
}

var segmentTag = regexp.MustCompile(`^(.*path)\[(\d+)\]$`)

// goExpression writes a tag of goTemplate: false as a Go template.
func goExpression(tag string) string {
	if segment := segmentTag.FindStringSubmatch(tag); segment != nil {
		return fmt.Sprintf("index .%s.segments %s", segment[1], segment[2])
	}
	if tag == "path" {
		return ".path.path"
	}
	for _, group := range []string{"metadata.labels", "metadata.annotations", "values"} {
		if key, inGroup := strings.CutPrefix(tag, group+"."); inGroup && !gotemplate.IsIdentifier(key) {
			return fmt.Sprintf("index .%s %q", group, key)
		}
	}
	if strings.ContainsAny(tag, "-/") {
		return fmt.Sprintf("index . %q", tag)
	}
	return "." + tag
}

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
	look := func(site render.Site) {
		if diagnostics != nil || !strings.Contains(site.Text, "{{") || mayPassBracesOn(site) {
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
	render.EachText(s.Object.Get("metadata"), []any{"metadata"}, look)
	render.EachText(s.Spec(), []any{"spec"}, look)
	return diagnostics
}
