package generatorlint

import (
	"regexp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeRawPluginInput is given for a template that prints a plugin's input, which is not a plain value.
const CodeRawPluginInput api.Code = "raw-plugin-input"

var printedInput = regexp.MustCompile(`\{\{-?\s*(\.generator\.input\.parameters\.\w+)\s*-?\}\}`)

func rawPluginInput(s subject) []api.Diagnostic {
	set := s.Object()
	for path, value := range manifest.Leaves(set.Get("spec")) {
		text := manifest.Text(value)
		if found := printedInput.FindStringSubmatchIndex(text); found != nil && s.goTemplate {
			expression := text[found[2]:found[3]]
			return one(api.Diagnostic{
				Severity: api.Warning, Code: CodeRawPluginInput, Position: set.Within(found[2], len(expression), manifest.Path{"spec"}.Then(path...)...),
				Message: expression + " prints a list of bytes: Argo CD gives a plugin's input to templates as raw JSON",
				Hint:    "Write " + expression + " | toJson | fromJson.",
			})
		}
	}
	return nil
}
