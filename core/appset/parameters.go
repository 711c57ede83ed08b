package appset

import (
	"cmp"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// ParametersOptions are those of [Parameters].
type ParametersOptions struct {
	Settings
	Set       string  `json:"set,omitempty"`       // an ID; by default every ApplicationSet
	Generator string  `json:"generator,omitempty"` // an ID; by default those at the top, whose rows make Applications
	Dropped   bool    `json:"dropped,omitempty"`   // only the dropped rows, and by default those at any depth
	Search    string  `json:"search,omitempty"`    // a part of the row's label, in any case
	Only      Outcome `json:"only,omitempty"`
	Range     Range   `json:"range,omitzero"` // of the rows
	YAML      bool    `json:"yaml,omitempty"` // fill in ParameterSet.YAML
}

// ParameterTable lists the rows of generators, dropped ones too.
type ParameterTable struct {
	Total int            `json:"total"`
	Rows  []ParameterSet `json:"rows"` // those in the range
}

// ParameterSet is one row of a generator.
type ParameterSet struct {
	Origin
	Set        string      `json:"set"`
	Dropped    string      `json:"dropped,omitempty"` // why it makes no Application
	Parts      []Origin    `json:"parts,omitempty"`   // for a matrix or merge: the rows of the innermost children in it
	Parameters []Parameter `json:"parameters"`        // by name
	YAML       string      `json:"yaml,omitempty" conceal:"value"`
}

// Origin names a row of a generator.
type Origin struct {
	Generator string       `json:"generator"` // an ID
	Label     string       `json:"label"`     // prod-eu, apps/web, prod-eu × apps/web
	Position  api.Position `json:"position"`  // of the Secret, list element or file, or else of the generator
}

// Parameter is one value in a parameter set. Maps are opened, and a list is one value.
type Parameter struct {
	Name       string `json:"name"`                 // metadata.labels.env
	Expression string `json:"expression,omitempty"` // what a template writes to get it; empty if it cannot
	Value      string `json:"value" conceal:"Name"` // a string as it is, and anything else as JSON, cut if very long
	Type       string `json:"type"`                 // string, number, boolean, null, list or map

	// For a matrix or merge:
	From      string     `json:"from,omitempty"`                     // the ID of the child that supplied the value
	Leaked    bool       `json:"leaked,omitempty"`                   // a merge meant it for another row, which shares this map
	Overrides []Override `json:"overrides,omitempty" conceal:"Name"` // other values that it won over
}

// Override is a value that lost to another child's.
type Override struct {
	Generator string `json:"generator"`
	Value     string `json:"value" conceal:"value"`
}

func parameterTable(w *api.Workspace, o ParametersOptions) (*ParameterTable, []api.Diagnostic) {
	type listed struct {
		set *expand.Set
		row *generator.Row
	}
	x := o.expansion(w)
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
				isFound := o.Search == "" || mentions(row.Label(), o.Search)
				if isFound && (!o.Dropped || row.IsDropped()) && o.Only.picks(!row.IsDropped(), row.Failed()) {
					rows = append(rows, listed{s, row})
				}
			}
		}
	}
	table, size := &ParameterTable{Total: len(rows)}, newAllowance(w)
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

func describeRow(s *expand.Set, row *generator.Row, size *allowance) ParameterSet {
	described := ParameterSet{Origin: origin(row), Set: s.ID, Dropped: row.Reason()}
	combined := row.Node.Kind == generator.Matrix || row.Node.Kind == generator.Merge
	if combined {
		for leaf := range row.Leaves() {
			described.Parts = append(described.Parts, origin(leaf))
		}
		slices.SortStableFunc(described.Parts, func(a, b Origin) int { return compareIDs(a.Generator, b.Generator) })
	}
	for _, v := range row.Values() {
		p := Parameter{Name: v.Name(), Expression: expression(v, s.GoTemplate), Type: typeOf(v.Value), Value: shown(v.Value, size)}
		if p.Leaked = combined && v.From == nil; combined && !p.Leaked {
			p.From = v.From.Node.ID
		}
		for _, lost := range v.Overrides {
			p.Overrides = append(p.Overrides, Override{Generator: lost.Row.Node.ID, Value: shown(lost.Value, size)})
		}
		if described.Parameters = append(described.Parameters, p); !size.spend(cellBytes + 2*len(p.Name)) {
			break
		}
	}
	return described
}

func origin(row *generator.Row) Origin {
	return Origin{Generator: row.Node.ID, Label: row.Label(), Position: row.At()}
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
