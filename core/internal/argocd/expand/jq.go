package expand

import (
	"context"
	"fmt"

	"github.com/itchyny/gojq"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeInvalidJQ is given for an ignore rule that does not compile.
const CodeInvalidJQ api.Code = "invalid-jq"

const (
	maxJQBytes = 4000 // it also bounds the parser's depth
	maxJQSteps = 1_000_000
)

func compileJQ(expression string) (*gojq.Code, error) {
	if len(expression) > maxJQBytes {
		return nil, fmt.Errorf("genscope reads at most %d bytes of jq", maxJQBytes)
	}
	query, err := gojq.Parse("del(" + expression + ")")
	if err != nil {
		return nil, err
	}
	return gojq.Compile(query)
}

// checkJQ settles whether the set can update anything.
func (s *Set) checkJQ() (diagnostics []api.Diagnostic) {
	const field = "ignoreApplicationDifferences"
	for i := range s.Object.List("spec", field) {
		for j := range s.Object.List("spec", field, i, "jqPathExpressions") {
			at := manifest.Path{"spec", field, i, "jqPathExpressions", j}
			if _, err := compileJQ(s.Object.Text(at...)); err != nil {
				diagnostics = append(diagnostics, api.Diagnostic{
					Severity: api.Warning, Code: CodeInvalidJQ, Position: s.Object.At(at...), Message: "failed to apply ignore differences: " + err.Error(),
					Hint: "Argo CD still creates Applications, but every update fails, and so it never gets as far as deleting one. Correct the expression.",
				})
			}
		}
	}
	s.CannotUpdate = len(diagnostics) > 0
	return diagnostics
}

type jqInput struct {
	Expression string
	Value      any `conceal:"never"`
}

// jqDelete runs apart, since a few steps of jq can fill any memory.
var jqDelete = api.DefineApart("appset.jq", func(_ *api.Workspace, in jqInput) (*jqInput, []api.Diagnostic) {
	code, err := compileJQ(in.Expression)
	if err != nil {
		return nil, nil
	}
	in.Value, _ = code.RunWithContext(&steps{Context: context.Background()}, in.Value).Next()
	if _, isMap := in.Value.(map[string]any); !isMap {
		return nil, nil
	}
	return &in, nil
})

// WithoutJQ returns an Application without what a jq expression finds. As in Argo CD, one that fails finds nothing.
func WithoutJQ(w *api.Workspace, expression string, application any) any {
	if result, _, _ := api.Ask[jqInput](w, api.NewCall(jqDelete.Name(), jqInput{expression, application})); result != nil {
		return result.Value
	}
	return application
}

// steps is a context that ends after so many looks, of which gojq takes one a step.
type steps struct {
	context.Context
	taken int
}

func (s *steps) Done() <-chan struct{} {
	if s.taken++; s.taken < maxJQSteps {
		return nil
	}
	done := make(chan struct{})
	close(done)
	return done
}

func (s *steps) Err() error { return context.Canceled }
