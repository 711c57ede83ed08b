package generatorlint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeShadowedParameter is given when a matrix's first child hides a parameter of its second.
const CodeShadowedParameter api.Code = "shadowed-parameter"

// CodeRowWithoutFile is given when a matrix drops some rows because the file that each names is not there.
const CodeRowWithoutFile api.Code = "row-without-file"

// It is a note, since a second child may hold defaults on purpose. One row shows it as well as all.
func shadowedParameters(s subject) []api.Diagnostic {
	if !s.goTemplate || len(s.Runs[0].Rows) == 0 {
		return nil
	}
	row := s.Runs[0].Rows[0]
	first, second := row.Parts[0].Node, row.Parts[1].Node
	if key := generator.PairingKey(first, second); key != "" && len(second.Runs) == 1 && len(s.Runs[0].Rows) > 1 {
		return one(api.Diagnostic{
			Severity: api.Warning, Code: CodeShadowedParameter, Position: second.At(),
			Message: fmt.Sprintf("both children of the matrix give %s, and it also combines the rows that differ in it", key),
			Hint:    fmt.Sprintf("To pair only the rows with the same %s, use a merge with mergeKeys: [%[1]s].", key),
		})
	}
	var shadowed []string
	for _, value := range row.Values() {
		if len(value.Overrides) > 0 && slices.Contains(slices.Collect(row.Parts[1].Leaves()), value.Overrides[len(value.Overrides)-1].Row) &&
			slices.Contains(slices.Collect(row.Parts[0].Leaves()), value.From) {
			shadowed = append(shadowed, value.Name())
		}
	}
	if len(shadowed) == 0 {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Note, Code: CodeShadowedParameter, Position: row.Parts[1].Node.At(),
		Message: fmt.Sprintf("both children of the matrix give %s, and the first child's value wins", spelling.List(shadowed)),
		Hint:    "To have both, rename one, or set pathParamPrefix on a git generator.",
	})
}

// It is a note, since a file for each cluster is also how an add-on is switched on.
func rowsWithoutFile(s subject) []api.Diagnostic {
	advice := generator.OptionalFileHint(s.Node)
	if advice == "" || len(s.Runs[0].Rows) == 0 {
		return nil
	}
	var dropped []*generator.Row
	for row := range s.Children[0].Rows() {
		if row.IsDropped() && strings.Contains(row.Reason(), advice) {
			dropped = append(dropped, row)
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Note, Code: CodeRowWithoutFile, Position: s.Children[1].At("files"), Hint: "A" + advice[1:] + ".",
		Message: "there is no such file for " + generator.Labels(dropped) + ", and so no Application",
	})
}
