package report

import (
	"cmp"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/view"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// Parameters is the appset.parameters operation.
func Parameters(w *api.Workspace, o view.ParametersOptions) (*view.ParameterTable, []api.Diagnostic) {
	type listed struct {
		set *expand.Set
		row *generator.Row
	}
	x := expand.Of(w, o.Settings)
	sets, refusal := pickSets(x, o.Set)
	if refusal != nil {
		return nil, refusal
	}
	var rows []listed
	for _, s := range sets {
		nodes := s.Generators
		if o.Generator != "" {
			n, refusal := pickGenerator(x, s, o.Generator)
			if refusal != nil {
				return nil, refusal
			}
			nodes = []*generator.Node{n}
		} else if o.Dropped {
			nodes = slices.Collect(generator.Walk(nodes))
		}
		for _, n := range nodes {
			for row := range n.Rows() {
				if !o.Dropped || row.IsDropped() {
					rows = append(rows, listed{s, row})
				}
			}
		}
	}
	table, size := &view.ParameterTable{Total: len(rows)}, newAllowance(w)
	for _, item := range within(rows, o.Range) {
		described := describeRow(item.set, item.row, size)
		if o.YAML && item.row.Params != nil {
			described.YAML = asYAML(item.row.Params)
		}
		if !size.spend(len(described.YAML)) {
			return nil, size.refusal()
		}
		table.Rows = append(table.Rows, described)
	}
	return table, failures(x)
}

func describeRow(s *expand.Set, row *generator.Row, size *allowance) view.ParameterSet {
	described := view.ParameterSet{Origin: origin(row), Set: s.ID, Dropped: row.Reason()}
	combined := row.Node.Kind == generator.Matrix || row.Node.Kind == generator.Merge
	if combined {
		for leaf := range row.Leaves() {
			described.Parts = append(described.Parts, origin(leaf))
		}
		slices.SortStableFunc(described.Parts, func(a, b view.Origin) int { return compareIDs(a.Generator, b.Generator) })
	}
	for _, v := range row.Values() {
		p := view.Parameter{Name: v.Name(), Expression: expression(v, s.GoTemplate), Type: typeOf(v.Value), Value: shown(v.Value, size)}
		if p.Leaked = combined && v.From == nil; combined && !p.Leaked {
			p.From = v.From.Node.ID
		}
		for _, lost := range v.Overrides {
			p.Overrides = append(p.Overrides, view.Override{Generator: lost.Row.Node.ID, Value: shown(lost.Value, size)})
		}
		if described.Parameters = append(described.Parameters, p); !size.spend(cellBytes + 2*len(p.Name)) {
			break
		}
	}
	return described
}

func origin(row *generator.Row) view.Origin {
	return view.Origin{Generator: row.Node.ID, Label: row.Label(), Position: row.At()}
}

// compareIDs puts 1.2 before 1.10.
func compareIDs(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// expression returns what a template writes to read a parameter.
func expression(v generator.Value, goTemplate bool) string {
	if !goTemplate {
		if _, isText := v.Value.(string); !isText || len(v.Keys) > 1 {
			return ""
		}
		return "{{" + v.Keys[0] + "}}"
	}
	odd := slices.IndexFunc(v.Keys, func(key string) bool { return !identifier.MatchString(key) })
	if odd < 0 {
		return "{{ ." + v.Name() + " }}"
	}
	words := []string{"{{ index", "." + strings.Join(v.Keys[:odd], ".")}
	for _, key := range v.Keys[odd:] {
		words = append(words, strconv.Quote(key))
	}
	return strings.Join(words, " ") + " }}"
}

func typeOf(value any) string {
	switch reflect.ValueOf(value).Kind() {
	case reflect.Invalid:
		return "null"
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Slice:
		return "list"
	case reflect.Map:
		return "map"
	}
	return "number"
}

// shown writes a value for a table, and charges for all of it, even the part that is cut.
func shown(value any, size *allowance) string {
	const longest = 4000
	text, isText := value.(string)
	if !isText {
		var encoded strings.Builder
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(value) // parameters are JSON values
		text = strings.TrimSuffix(encoded.String(), "\n")
	}
	size.spend(len(text))
	return spelling.Shorten(text, longest)
}
