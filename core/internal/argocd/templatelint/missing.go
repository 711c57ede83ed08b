package templatelint

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes that give the reason for a missing parameter. Each is an error or a warning, as Argo CD fails or goes on.
const (
	CodeNeedsIndex     api.Code = "needs-index"
	CodeSecretDataKey  api.Code = "secret-data-key"
	CodeValuesInValues api.Code = "values-in-values"
)

// NoLocalSecret starts the hint for a label or annotation that is read from the cluster without a Secret.
const NoLocalSecret = "The implicit in-cluster has no Secret, so it has no labels or annotations."

// gap is a parameter that a template reads and a parameter set lacks.
type gap struct {
	render.Site
	span   gotemplate.Span
	keys   []string // with goTemplate: false, one: the whole tag
	params map[string]any
	parent any // the last value on the way,
	depth  int // and which key it lacks
}

// findGap follows keys into params, and reports whether they lead nowhere.
func findGap(site render.Site, span gotemplate.Span, keys []string, params map[string]any) (gap, bool) {
	g := gap{Site: site, span: span, keys: keys, params: params}
	return g, g.follow(params, 0)
}

func (g *gap) follow(value any, depth int) bool {
	if depth == len(g.keys) {
		return false
	}
	if g.keys[depth] == gotemplate.Each {
		items := reflect.ValueOf(value)
		for i := 0; items.Kind() == reflect.Slice && i < items.Len(); i++ {
			if g.follow(items.Index(i).Interface(), depth+1) {
				return true
			}
		}
		return false
	}
	if inner, found := funcs.Lookup(value, g.keys[depth]); found && (depth == len(g.keys)-1 || !hasDottedKey(value, g.keys[depth:])) {
		return g.follow(inner, depth+1)
	}
	g.parent, g.depth = value, depth
	return true
}

func hasDottedKey(parent any, keys []string) bool {
	_, found := funcs.Lookup(parent, strings.Join(keys, "."))
	return found && len(keys) > 1
}

// KeysOf returns the sorted keys of either kind of map that parameters are made of.
func KeysOf(value any) []string {
	switch value := value.(type) {
	case map[string]any:
		return slices.Sorted(maps.Keys(value))
	case map[string]string:
		return slices.Sorted(maps.Keys(value))
	}
	return nil
}

// subject names a parameter set as its owner would.
func subject(params map[string]any) string {
	name, _ := params["name"].(string)
	if _, isCluster := params["nameNormalized"]; isCluster {
		return "cluster " + name
	}
	if name != "" {
		return "the parameter set named " + name
	}
	return "the parameter set"
}

// advise gives a diagnostic the likeliest reason for a gap, and reports whether it found more than that it is missing.
func (s *Set) advise(d *api.Diagnostic, g gap) bool {
	missing, last := g.keys[g.depth], g.keys[len(g.keys)-1]
	if g.depth == 0 && (len(g.keys) == 1 || missing == "data") {
		if at, found := s.secretKey(strings.TrimPrefix(last, "data.")); found {
			d.Code, d.Related = CodeSecretDataKey, []api.Related{{Message: "the data key", Position: at}}
			d.Hint = "Only name, server and project come from a Secret's data. Make this one a label or an annotation, and read it under metadata."
			return true
		}
	}
	switch {
	case g.depth == 0 && slices.Contains(helmObjects, missing):
		d.Code = manifest.CodeHelmTemplate
		d.Hint = fmt.Sprintf(".%s is Helm's. If this file is a chart's template, use helm template CHART | genscope appset -. To pass the braces on, write {{`{{ … }}`}}.", missing)
	case g.IsGeneratorValue() && (g.keys[0] == "values" || strings.HasPrefix(g.keys[0], "values.")):
		d.Code, d.Hint = CodeValuesInValues, "All of a generator's values are rendered before any is added, so one cannot use another. Repeat the text, or combine them in the template."
	case hasDottedKey(g.parent, g.keys[g.depth:]):
		s.adviseIndex(d, g.Site, g.span, strings.Join(g.keys[g.depth:], "."))
	case s.adviseCombining(d, g):
	case g.params["name"] == "in-cluster" && g.params["metadata"] == nil && strings.HasPrefix(g.keys[0], "metadata") &&
		!slices.ContainsFunc(KeysOf(g.params), func(key string) bool { return strings.HasPrefix(key, "metadata.") }):
		d.Hint = NoLocalSecret + " Give it a Secret, or leave it out with a selector."
	case g.depth == 0 && isFlatList(g.params) && !g.IsGeneratorValue():
		d.Hint = "flatList gives one parameter set, which has only the list clusters. Loop over it with {{range .clusters}}…{{end}}, which needs goTemplate."
	case g.depth > 0 && g.keys[g.depth-1] == "metadata" && (missing == "labels" || missing == "annotations"):
		d.Hint = fmt.Sprintf(`There is no map at all when a Secret has no %s, as for %s. Write index (index .metadata %q | default dict) "KEY" | default "…".`, missing, subject(g.params), missing)
	default:
		return s.adviseSpelling(d, g) || s.adviseMatrix(d, g)
	}
	return true
}

func isFlatList(params map[string]any) bool {
	_, hasList := params["clusters"].([]map[string]any)
	return hasList && len(params) == 1
}

// adviseMatrix adds which parameters a child of a matrix or merge is rendered with.
func (s *Set) adviseMatrix(d *api.Diagnostic, g gap) bool {
	switch {
	case g.depth > 0 || !g.InSecondChild() && (!g.IsGeneratorValue() || g.GeneratorDepth() <= 3):
		return false
	case !g.InSecondChild() && g.Path[g.GeneratorDepth()-3] == generator.Matrix:
		d.Hint += " The values of a matrix's first child cannot read its second. Swap the two, or combine them in the template."
	case !g.InSecondChild():
		d.Hint += " The values of a merge's child cannot read another child. Combine them in the template."
	case !g.IsGeneratorValue():
		d.Hint += " A matrix renders all of its second child, a nested matrix too, with its first child's parameters alone."
		if g.GeneratorDepth() > 6 {
			d.Hint += " Make the nested matrix the first child."
		}
	case s.GoTemplate() && strings.Count(g.Text, "{{") > 1:
		d.Hint += " One value cannot mix the parameters of a matrix's two children: combine them in the template."
	default:
		return false
	}
	return true
}

func (s *Set) adviseSpelling(d *api.Diagnostic, g gap) bool {
	missing, candidates, prefix, noun := g.keys[g.depth], KeysOf(g.parent), "", "parameters"
	if g.depth > 0 {
		noun = "keys under " + strings.Join(g.keys[:g.depth], ".")
	}
	for _, group := range []string{"metadata.labels.", "metadata.annotations.", "values."} {
		if rest, inGroup := strings.CutPrefix(missing, group); inGroup {
			missing, prefix, candidates = rest, group, withPrefixCut(candidates, group)
			noun = strings.TrimSuffix(strings.TrimPrefix(group, "metadata."), ".")
		}
	}
	if g.depth > 0 && slices.Contains([]string{"labels", "annotations", "values"}, g.keys[g.depth-1]) {
		noun = g.keys[g.depth-1]
	}
	if d.Hint = fmt.Sprintf("%s has no %s.", subject(g.params), noun); len(candidates) > 0 {
		d.Hint = fmt.Sprintf("%s has the %s %s.", subject(g.params), noun, spelling.List(candidates))
	}
	d.Hint = strings.ToUpper(d.Hint[:1]) + d.Hint[1:]
	if home := s.elsewhere(g.params, missing); home != "" && g.depth == len(g.keys)-1 && !slices.Contains(g.keys, gotemplate.Each) {
		d.Hint += fmt.Sprintf(" Did you mean %s?", home)
		if written := g.Expression(g.span); !s.GoTemplate() {
			d.Fix = s.rewrite(g.Site, g.span, strings.Replace(written, g.keys[0], home, 1))
		} else if written == "."+strings.Join(g.keys, ".") {
			d.Fix = s.rewrite(g.Site, g.span, home)
		}
		return true
	}
	meant, isNear := spelling.Nearest(missing, candidates)
	if isNear {
		if d.Hint += fmt.Sprintf(" Did you mean %q?", prefix+meant); !s.GoTemplate() || gotemplate.IsIdentifier(meant) || !strings.Contains(g.Expression(g.span), "."+missing) {
			d.Fix = s.replace(s.position(g.Site, g.span), missing, meant)
		}
	}
	return isNear
}

func withPrefixCut(keys []string, prefix string) (cut []string) {
	for _, key := range keys {
		if rest, has := strings.CutPrefix(key, prefix); has {
			cut = append(cut, rest)
		}
	}
	return cut
}

// elsewhere returns the parameter that has this very name under another of the usual prefixes, or "".
func (s *Set) elsewhere(params map[string]any, name string) string {
	for _, group := range [][]string{{}, {"values"}, {"metadata", "labels"}, {"metadata", "annotations"}, {"path"}} {
		keys := slices.Concat(group, []string{name})
		if tag := strings.Join(keys, "."); !s.GoTemplate() {
			if _, isText := params[tag].(string); isText {
				return tag
			}
		} else if _, isMissing := findGap(render.Site{}, gotemplate.Span{}, keys, params); !isMissing && gotemplate.IsIdentifier(name) {
			return "." + tag
		}
	}
	return ""
}

// adviseIndex rewrites the expression at span, which ends in a key that is no Go identifier.
func (s *Set) adviseIndex(d *api.Diagnostic, site render.Site, span gotemplate.Span, key string) {
	holder := strings.TrimSuffix(site.Expression(span), "."+key)
	if holder == "" {
		holder = "."
	}
	expression := fmt.Sprintf("index %s %q", holder, key)
	if before := strings.TrimRight(site.Text[:span.Offset], "- "); !strings.HasSuffix(before, "{{") && !strings.HasSuffix(before, "(") {
		expression = "(" + expression + ")"
	}
	d.Code, d.Fix = CodeNeedsIndex, s.rewrite(site, span, expression).SafeIf(true)
	d.Hint = "A key with a dot, a hyphen or a slash needs index: " + expression
}

// secretKey says where a cluster Secret has an extra data key of that name.
func (s *Set) secretKey(key string) (api.Position, bool) {
	for _, c := range s.fleet.Clusters {
		if slices.Contains(c.ExtraKeys, key) {
			for _, field := range []string{"stringData", "data"} {
				if c.Object.Get(field, key) != nil {
					return c.Object.KeyAt(field, key), true
				}
			}
			return c.At(), true
		}
	}
	return api.Position{}, false
}
