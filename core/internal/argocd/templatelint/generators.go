package templatelint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of generators that are not written as they were meant.
const (
	CodeEmptyGenerator api.Code = "empty-generator"
	CodeNotCombined    api.Code = "generators-not-combined"
)

// emptyGenerators finds the entries whose generator is null. The API server drops it, and the entry gives nothing.
func (s *Set) emptyGenerators(list manifest.Path) (diagnostics []api.Diagnostic, entries []manifest.Path) {
	for i, entry := range s.Object.List(list...) {
		fields, path := manifest.Map(entry), list.Then(i)
		for _, kind := range KeysOf(fields) {
			t := schema.Generator.At(kind)
			if t == nil || kind == "selector" {
				continue
			}
			if fields[kind] != nil {
				below, nested := s.emptyGenerators(path.Then(kind, "generators"))
				diagnostics, entries = append(diagnostics, below...), append(entries, nested...)
				continue
			}
			diagnostics, entries = append(diagnostics, s.emptyGenerator(path, kind, t)), append(entries, path)
		}
	}
	return diagnostics, entries
}

func (s *Set) emptyGenerator(entry manifest.Path, kind string, t *schema.Type) api.Diagnostic {
	d := api.Diagnostic{
		Severity: api.Warning, Code: CodeEmptyGenerator, Position: s.Object.KeyAt(entry.Then(kind)...),
		Message: kind + " is empty, so Argo CD finds no generator in this entry", Hint: "Give it its fields, indented under it.",
	}
	strays := slices.DeleteFunc(KeysOf(s.Object.Map(entry...)), func(key string) bool { return t.Field(key) == nil })
	switch {
	case len(strays) > 0:
		d.Hint = fmt.Sprintf("Indent %s under %s.", spelling.List(strays), kind)
		var edits []api.Edit
		for _, key := range strays {
			if at := s.Object.KeyAt(entry.Then(key)...); at.Line > d.Line && len(strays) == len(s.Object.Map(entry...))-1 {
				edits = append(edits, s.Object.Indent(2, entry.Then(key)...)...)
			} else {
				return d
			}
		}
		if d.Fix = api.Guess("Indent under "+kind, edits); kind == generator.Clusters {
			d.Hint += " For every cluster, write clusters: {}."
		}
	case kind == generator.Clusters:
		d.Hint, d.Fix = "For every cluster, write clusters: {}.", api.Guess("Write clusters: {}", s.Object.Set("{}", entry.Then(kind)...))
	}
	return d
}

// gives reports whether a generator's first row has a parameter.
func (s *Set) gives(n *generator.Node, keys []string) bool {
	if !s.GoTemplate() {
		keys = []string{strings.Join(keys, ".")}
	}
	row := firstRow(n)
	if row == nil {
		return false
	}
	_, isMissing := findGap(render.Site{}, gotemplate.Span{}, keys, row.Params)
	return !isMissing
}

func firstRow(n *generator.Node) *generator.Row {
	for row := range n.Rows() {
		if row.Params != nil && (!row.IsDropped() || row.Failed()) {
			return row
		}
	}
	return nil
}

// adviseCombining explains a gap in the template if two generators each give a parameter that the other lacks.
func (s *Set) adviseCombining(d *api.Diagnostic, g gap) bool {
	const mostCompared = 10
	if g.GeneratorDepth() > 0 || len(s.generators) < 2 {
		return false
	}
	nodes, reads := s.generators[:min(len(s.generators), mostCompared)], s.Reads()
	for _, giver := range nodes {
		for _, other := range nodes {
			if !s.gives(giver, g.keys) || s.gives(other, g.keys) {
				continue
			}
			at := slices.IndexFunc(reads, func(r render.Reference) bool {
				return r.Source[1] == "template" && s.gives(other, r.Keys) && !s.gives(giver, r.Keys)
			})
			if at >= 0 {
				s.notCombined(d, giver, other, strings.Join(g.keys, "."), strings.Join(reads[at].Keys, "."))
				return true
			}
		}
	}
	return false
}

func (s *Set) notCombined(d *api.Diagnostic, giver, other *generator.Node, given, lacked string) {
	d.Code, d.Related = CodeNotCombined, []api.Related{{Message: "gives " + given, Position: giver.At()}, {Message: "gives " + lacked, Position: other.At()}}
	d.Hint = fmt.Sprintf("Generators side by side run one after the other, and are not combined: %s comes from generator %s, and %s from generator %s. ",
		given, giver.ID, lacked, other.ID)
	if key := generator.PairingKey(giver, other); key != "" {
		d.Hint += "To pair the rows that have the same " + key + ", put both in a merge with mergeKeys: [" + key + "]."
		return
	}
	if d.Hint += "To combine each row of one with each of the other, put both in a matrix."; len(s.generators) == 2 {
		d.Fix = api.Guess("Put both in a matrix", s.Object.Nest("- matrix:\n    generators:", 6, "spec", "generators"))
	}
}

// causes are the codes that leave a tag, or <no value>, in an Application.
var causes = []api.Code{
	CodeUnresolvedTag, CodeWrongSyntax, CodeNoValue, CodeNeedsIndex, CodeSecretDataKey, CodeValuesInValues, CodeNotCombined, manifest.CodeHelmTemplate,
}

// WithoutConsequences drops what only follows from another diagnostic, such as a name that is invalid for a tag left in it.
func WithoutConsequences(diagnostics []api.Diagnostic, consequences ...api.Code) []api.Diagnostic {
	caused, combining := map[string]bool{}, map[api.Position]bool{}
	for _, d := range diagnostics {
		caused[d.File] = caused[d.File] || slices.Contains(causes, d.Code)
	}
	return slices.DeleteFunc(diagnostics, func(d api.Diagnostic) bool {
		if d.Code == CodeNotCombined {
			said := combining[d.Related[0].Position] && combining[d.Related[1].Position]
			combining[d.Related[0].Position], combining[d.Related[1].Position] = true, true
			return said
		}
		return caused[d.File] && slices.Contains(consequences, d.Code) && HasLeftover(d.Message)
	})
}

// HasLeftover reports whether a text holds a tag, or what a missing parameter prints.
func HasLeftover(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "<no value>")
}
