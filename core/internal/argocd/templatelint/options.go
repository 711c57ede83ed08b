package templatelint

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeUnknownOption marks an entry of goTemplateOptions that makes text/template panic.
const CodeUnknownOption api.Code = "unknown-template-option"

func unknownOptions(s *Set) (diagnostics []api.Diagnostic) {
	options, _ := s.Spec["goTemplateOptions"].([]any)
	for i, option := range options {
		if !s.GoTemplate() || slices.Contains(gotemplate.Options, option.(string)) {
			continue
		}
		diagnostic := api.Diagnostic{
			Severity: api.Error, Code: CodeUnknownOption, Position: s.Object.At("spec", "goTemplateOptions", i),
			Message: fmt.Sprintf("unrecognized option: %s. This would crash Argo CD's ApplicationSet controller", option),
			Hint:    fmt.Sprintf("The options are %s.", spelling.List(gotemplate.Options)),
		}
		if meant, isNear := spelling.Nearest(option.(string), gotemplate.Options); isNear {
			diagnostic.Fix = s.replace(diagnostic.Position, option.(string), meant)
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}
