package generatorlint

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes about a merge.
const (
	CodeAbsentMergeKey    api.Code = "absent-merge-key"
	CodeNestedMergeKey    api.Code = "nested-merge-key"
	CodeUnmatchedOverride api.Code = "unmatched-override"
	CodeMergeLeak         api.Code = "merge-leak"
)

func (s subject) mergeKeys() []string {
	written, _ := s.Runs[0].Spec["mergeKeys"].([]any)
	keys := make([]string, min(len(written), 20))
	for i := range keys {
		keys[i], _ = written[i].(string)
	}
	return keys
}

func absentMergeKeys(s subject) (diagnostics []api.Diagnostic) {
	for i, key := range s.mergeKeys() {
		var lacking []*generator.Row
		for _, child := range s.Children {
			for row := range child.Rows() {
				if _, present := row.Params[key]; !present && row.ReachedMerge() {
					lacking = append(lacking, row)
				}
			}
		}
		if len(lacking) == 0 || s.failsFor(key) {
			continue
		}
		first := lacking[0]
		d := api.Diagnostic{
			Severity: api.Warning, Code: CodeAbsentMergeKey, Position: s.At("mergeKeys", i), Hint: generator.AbsentKeyHint(key, first),
			Message: fmt.Sprintf("the merge key %s is absent from %s", key, generator.Labels(lacking)),
			Related: []api.Related{{Message: "a row of child " + first.Node.ID + " that lacks it", Position: first.At()}},
		}
		if _, nested := generator.Leaf(first.Params, key); nested {
			d.Code, d.Message, d.Related = CodeNestedMergeKey, fmt.Sprintf("the merge key %s is nested, and Argo CD does not look into maps for it", key), nil
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// failsFor reports whether a child's rows collide for lack of a key, which the error then explains.
func (s subject) failsFor(key string) bool {
	for _, child := range s.Children {
		for row := range child.Rows() {
			if _, present := row.Params[key]; !present && row.Failed() && row.Params != nil {
				return true
			}
		}
	}
	return false
}

// unmatchedOverrides speaks only of rows that someone wrote out for a purpose. That a selector's rows find no partner
// is how a merge is used.
func unmatchedOverrides(s subject) (diagnostics []api.Diagnostic) {
	if len(s.Runs) > 1 || len(s.Runs[0].Rows) == 0 {
		return nil
	}
	keys := s.mergeKeys()
	if len(absentMergeKeys(s)) > 0 {
		return nil // that is why
	}
	printed := func(row *generator.Row) string {
		values := make([]any, len(keys))
		for i, key := range keys {
			values[i] = row.Params[key]
		}
		return fmt.Sprint(values)
	}
	var bases map[string]bool
	for _, child := range s.Children[1:] {
		var unmatched []*generator.Row
		for row := range child.Rows() {
			if row.IsDropped() && row.ReachedMerge() && (child.Kind == "list" || child.Kind == generator.Git) {
				unmatched = append(unmatched, row)
			}
		}
		if len(unmatched) == 0 {
			continue
		}
		if bases == nil {
			bases = map[string]bool{}
			for row := range s.Rows() {
				bases[printed(row.Parts[0])] = true
			}
		}
		d := api.Diagnostic{Severity: api.Note, Code: CodeUnmatchedOverride, Hint: "A merge adds no rows: only its first child gives them."}
		if at := slices.IndexFunc(unmatched, func(row *generator.Row) bool { return bases[printed(row)] }); at >= 0 {
			unmatched = unmatched[at : at+1]
			d.Severity, d.Hint = api.Warning, `Keys are compared as JSON, so 1 is not "1", nor true "true". Write the key alike in both children.`
		}
		d.Position = unmatched[0].At()
		d.Message = fmt.Sprintf("the merge drops %s: %s", generator.Labels(unmatched), unmatched[0].Reason())
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func mergeLeaks(s subject) []api.Diagnostic {
	var changed []*generator.Row
	for row := range s.Rows() {
		if len(row.Leaks) > 0 {
			changed = append(changed, row)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Warning, Code: CodeMergeLeak, Position: s.At(),
		Message: fmt.Sprintf("an override for another row also changes %s in %s", spelling.List(changed[0].Leaks), generator.Labels(changed)),
		Hint: "The rows of a matrix share the nested maps of its first child, and a merge writes into them. " +
			"Make the parameter a top-level one, or let the matrix's second child give the map.",
	})
}
