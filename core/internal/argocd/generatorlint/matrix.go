package generatorlint

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeShadowedParameter is given when a matrix's first child hides a parameter of its second.
const CodeShadowedParameter api.Code = "shadowed-parameter"

// It is a note, since a second child may hold defaults on purpose. One row shows it as well as all.
func shadowedParameters(s subject) []api.Diagnostic {
	if !s.goTemplate || len(s.Runs[0].Rows) == 0 {
		return nil
	}
	row := s.Runs[0].Rows[0]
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
