package selector

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/query"
)

// Select explains a selector, and lists the objects that it matches.
var Select = api.Define("select", selectObjects)

// Options are the options of [Select].
type Options struct {
	Selector      string `json:"selector,omitempty"`      // as after kubectl's -l; the empty one matches everything
	FieldSelector string `json:"fieldSelector,omitempty"` // on metadata.name and metadata.namespace
	YAML          bool   `json:"yaml,omitempty"`          // Selector may also be matchLabels and matchExpressions, a map, or nodeSelectorTerms
	Pods          bool   `json:"pods,omitempty"`          // judge only Pods, and workloads by their Pod templates

	All       bool   `json:"all,omitempty"`       // list the objects that do not match too
	Explain   bool   `json:"explain,omitempty"`   // give each row its verdicts
	Manifests bool   `json:"manifests,omitempty"` // give each row its object
	Search    string `json:"search,omitempty"`    // list only the objects with this in their kind, namespace, name or labels
	Only      Filter `json:"only,omitempty"`      // in place of All
	Offset    int    `json:"offset,omitempty"`    // rows to pass over
	Limit     int    `json:"limit,omitempty"`     // the most rows to list; 0 means all
}

// Filter keeps the rows with one outcome. The empty one keeps all.
type Filter string

// The filters.
const (
	OnlyMatched   Filter = "matched"
	OnlyUnmatched Filter = "unmatched"
)

func (f Filter) keeps(matched bool) bool { return f == "" || matched == (f == OnlyMatched) }

func mentions(item inventory.Item, labels map[string]string, search string) bool {
	if search = strings.ToLower(strings.TrimSpace(search)); search == "" {
		return true
	}
	text := fmt.Sprintf("%s %s/%s %s", item.Ref.Kind, item.Namespace(), item.Ref.Name, match.FormatLabels(labels))
	return strings.Contains(strings.ToLower(text), search)
}

// Result is the answer of [Select].
type Result struct {
	Selector     Explanation `json:"selector"`
	Requirements []string    `json:"requirements"` // the selector's, then the field selector's: one for each verdict
	Total        int         `json:"total"`        // objects judged
	Matched      int         `json:"matched"`
	Found        int         `json:"found"`  // rows, before Offset and Limit
	Offset       int         `json:"offset"` // of the first row
	Rows         []Row       `json:"rows"`   // in input order
}

// Row is one object as the selector saw it.
type Row struct {
	Ref
	Labels   map[string]string `json:"labels"`
	Matched  bool              `json:"matched"`
	Verdicts []Verdict         `json:"verdicts,omitempty"`
	Manifest map[string]any    `json:"manifest,omitempty" conceal:"never"` // a Secret is without its values
}

func selectObjects(w *api.Workspace, o Options) (*Result, []api.Diagnostic) {
	q, diagnostics := query.Read(w, query.Source{Name: selectorName, Text: o.Selector}, o.YAML)
	fields, fieldFaults := query.ReadFields(query.Source{Name: fieldSelectorName, Text: o.FieldSelector})
	items, readFaults := inventory.Read(w)
	if diagnostics = slices.Concat(diagnostics, fieldFaults, readFaults); q == nil || fieldFaults != nil {
		return nil, diagnostics
	}
	result := &Result{Selector: explanationOf(q), Offset: max(o.Offset, 0)}
	for _, r := range result.Selector.Requirements {
		result.Requirements = append(result.Requirements, r.Text)
	}
	result.Requirements = append(result.Requirements, fields.Strings()...)
	if !o.All && o.Only == "" {
		o.Only = OnlyMatched
	}
	keys := map[string]bool{}
	for item, path := range judged(items, o.Pods, q.Form == query.NodeTerms) {
		if len(diagnostics) < mostDiagnosed {
			diagnostics = append(diagnostics, item.LabelsNotText(path)...)
		}
		row := Row{Ref: Ref(item.Ref), Labels: item.Labels(path)}
		for key := range row.Labels {
			keys[key] = true
		}
		row.Matched = q.Matches(row.Name, row.Labels) && (len(fields) == 0 || fields.Matches(fieldsOf(item)))
		if result.Total++; row.Matched {
			result.Matched++
		}
		if !o.Only.keeps(row.Matched) || !mentions(item, row.Labels, o.Search) {
			continue
		}
		if result.Found++; result.Found > result.Offset && (o.Limit <= 0 || len(result.Rows) < o.Limit) {
			result.Rows = append(result.Rows, row)
		}
	}
	rowBytes := len(o.Selector) + len(o.FieldSelector) + verdictBytes*len(result.Requirements)
	if o.Explain && rowBytes*len(result.Rows) > w.Limits().OutputBytes {
		return nil, append(diagnostics, tooManyVerdicts(w.Limits()))
	}
	for i, row := range result.Rows {
		result.Rows[i] = o.detail(row, items[row.Index], q, fields)
	}
	return result, append(diagnostics, q.Lint(func(key string) bool { return keys[key] })...)
}

// judged yields the objects that a selector is tried on, each with the path of the labels that count.
func judged(items []inventory.Item, pods, nodes bool) iter.Seq2[inventory.Item, []any] {
	return func(yield func(inventory.Item, []any) bool) {
		for _, item := range items {
			path := inventory.OwnLabels()
			if pods && !nodes {
				path = item.PodLabels()
			}
			if path != nil && (!nodes || item.Kind == "Node") && !yield(item, path) {
				return
			}
		}
	}
}

func (o Options) detail(row Row, item inventory.Item, q *query.Query, fields match.Selector) Row {
	if o.Explain {
		row.Verdicts = verdicts(q.Selector, row.Labels)
		for _, term := range q.Terms {
			verdict := Verdict{Requirement: cmp.Or(slices.Concat(term.Labels, term.Fields).String(), "{}")}
			verdict.Matched, verdict.Reason = term.Explain(row.Name, row.Labels)
			row.Verdicts = append(row.Verdicts, verdict)
		}
		row.Verdicts = append(row.Verdicts, verdicts(fields, fieldsOf(item))...)
	}
	if o.Manifests {
		row.Manifest = item.WithoutCredentials()
	}
	return row
}

func fieldsOf(item inventory.Item) map[string]string {
	return map[string]string{query.NameField: item.Ref.Name, query.NamespaceField: item.Namespace()}
}

// verdictBytes is about what a verdict takes beside its requirement.
const verdictBytes = 150

func tooManyVerdicts(limits api.Limits) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Error,
		Code:     api.CodeLimitExceeded,
		Message:  fmt.Sprintf("the reasons for so many objects and requirements would pass the limit of %d bytes", limits.OutputBytes),
		Hint:     "Explain fewer objects at a time.",
	}
}
