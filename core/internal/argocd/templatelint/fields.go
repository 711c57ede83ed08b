package templatelint

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes about fields.
const (
	CodeUnknownField api.Code = "unknown-appset-field"
	CodeMissingField api.Code = "missing-appset-field"
	CodeInvalidField api.Code = "invalid-appset-field"
)

// fields describes the places where the ApplicationSet does not fit its definition.
func (s *Set) fields(problems []schema.Problem) (diagnostics []api.Diagnostic) {
	for _, problem := range problems {
		switch problem.Fault {
		case schema.UnknownField:
			diagnostics = append(diagnostics, s.unknownField(problem.Path))
		case schema.MissingField:
			if !slices.ContainsFunc(problems, func(other schema.Problem) bool { return explainsMissing(other, problem) }) {
				diagnostics = append(diagnostics, s.missingField(problem))
			}
		default:
			diagnostics = append(diagnostics, s.invalidField(problem))
		}
	}
	return diagnostics
}

func lastKey(path []any) string {
	key, _ := path[len(path)-1].(string)
	return key
}

// explainsMissing reports whether a missing field is there, misspelled or misplaced, and so has its warning already.
func explainsMissing(unknown, missing schema.Problem) bool {
	_, isNear := spelling.Nearest(lastKey(unknown.Path), []string{lastKey(missing.Path)})
	return unknown.Fault == schema.UnknownField && (isNear || lastKey(unknown.Path) == lastKey(missing.Path))
}

func (s *Set) unknownField(path []any) api.Diagnostic {
	hint, meant := s.adviseOnField(schema.ApplicationSet, path)
	at := s.Object.KeyAt(path...)
	diagnostic := api.Diagnostic{
		Severity: api.Warning, Code: CodeUnknownField, Position: at, Hint: hint,
		Message: fmt.Sprintf("unknown field %q, which Argo CD never sees", manifest.Path(path).String()),
	}
	if generators := s.exclusion(path); len(generators) > 0 {
		diagnostic.Hint, diagnostic.Snippet = exclusionHint(generators), generators.Generators()
		return diagnostic
	}
	if meant != "" && s.Object.Get(append(slices.Clone(path[:len(path)-1]), meant)...) == nil {
		diagnostic.Fix = s.replace(at, lastKey(path), meant).SafeIf(strings.EqualFold(lastKey(path), meant))
	}
	return diagnostic
}

// adviseOnField says what an unknown field was meant to be, or where it belongs.
func (s *Set) adviseOnField(root *schema.Type, path []any) (hint, meant string) {
	name, parent := lastKey(path), root.At(path[:len(path)-1]...)
	if parent == nil {
		return "", ""
	}
	meant, isNear := spelling.Nearest(name, parent.FieldNames())
	if isNear && spelling.Distance(strings.ToLower(name), strings.ToLower(meant)) <= 1 {
		return fmt.Sprintf("Did you mean %q?", meant), meant
	}
	if parent.Name == "GrandchildGenerator" && (name == "matrix" || name == "merge") {
		return "matrix and merge nest only one level deep. For a fourth generator, make both children of the outer one a matrix.", ""
	}
	// The nearest home first: each step up or down counts one.
	for distance := 1; distance <= 4; distance++ {
		for up := 0; up <= min(distance, len(path)-1); up++ {
			above := path[:len(path)-1-up]
			if home := s.findHome(root.At(above...), name, distance-up, slices.Clone(above)); home != nil {
				return fmt.Sprintf("It belongs at %s. Check the indentation.", manifest.Path(home).String()), ""
			}
		}
	}
	if isNear {
		return fmt.Sprintf("Did you mean %q?", meant), meant
	}
	return fmt.Sprintf("The fields here are %s.", spelling.List(parent.FieldNames())), ""
}

// findHome looks for a field exactly depth structs below t. It enters no list, and no generator that is not there.
func (s *Set) findHome(t *schema.Type, name string, depth int, path []any) []any {
	if depth == 0 && t.Field(name) != nil {
		return append(path, name)
	}
	for _, field := range t.Fields {
		isOtherGenerator := strings.HasSuffix(field.Type.Name, "Generator") && s.Object.Map(path...) != nil && !slices.Contains(KeysOf(s.Object.Map(path...)), field.Name)
		if depth == 0 || isOtherGenerator {
			continue
		}
		if home := s.findHome(field.Type, name, depth-1, append(path, field.Name)); home != nil {
			return home
		}
	}
	return nil
}

func (s *Set) missingField(problem schema.Problem) api.Diagnostic {
	hint := "The API server refuses the ApplicationSet without it."
	if site := (render.Site{Path: problem.Path}); site.GeneratorDepth() > 0 && slices.Contains(problem.Path, "template") {
		empty := `""`
		if problem.Type.Kind == schema.Struct {
			empty = "{}"
		}
		hint = fmt.Sprintf("The API server wants it even in a generator's template. Write %s: %s, which overrides nothing.", lastKey(problem.Path), empty)
	}
	return api.Diagnostic{
		Severity: api.Warning, Code: CodeMissingField, Position: s.Object.KeyAt(problem.Path...), Hint: hint,
		Message: manifest.Path(problem.Path).String() + ": Required value",
	}
}

func (s *Set) invalidField(problem schema.Problem) api.Diagnostic {
	path, got := manifest.Path(problem.Path).String(), manifest.SchemaType(problem.Value)
	diagnostic := api.Diagnostic{Severity: api.Error, Code: CodeInvalidField, Position: s.Object.At(problem.Path...)}
	wanted := [...]string{
		schema.String: "string", schema.Bool: "boolean", schema.Int: "integer", schema.IntOrString: "integer,string",
		schema.List: "array", schema.Map: "object", schema.Struct: "object",
	}[problem.Type.Kind]
	diagnostic.Message = fmt.Sprintf("%s: Invalid value: %q: %s in body must be of type %s: %q", path, got, path, wanted, got)
	_, written, _ := s.around(diagnostic.Position)
	switch text, isText := problem.Value.(string); {
	case problem.Fault == schema.WrongChoice:
		diagnostic.Message = fmt.Sprintf(`%s: Unsupported value: %q: supported values: "%s"`, path, text, strings.Join(problem.Type.Choices, `", "`))
		if meant, isNear := spelling.Nearest(text, problem.Type.Choices); isNear {
			diagnostic.Hint, diagnostic.Fix = fmt.Sprintf("Did you mean %q?", meant), s.replace(diagnostic.Position, text, meant).SafeIf(strings.EqualFold(text, meant))
		}
	case strings.Contains(text, "{{"):
		diagnostic.Hint = "Only a string can hold a template. Set this field in spec.templatePatch, which is rendered as one text."
	case problem.Type.Kind == schema.String && got != "object" && got != "array":
		diagnostic.Hint = "Put it in quotes, or YAML reads it as a number or a boolean."
		diagnostic.Fix = s.replace(diagnostic.Position, written, strconv.Quote(written)).SafeIf(true)
	case isText && (problem.Type.Kind == schema.Bool && (text == "true" || text == "false") || problem.Type.Kind == schema.Int && isDigits(text)):
		diagnostic.Hint, diagnostic.Fix = "Remove the quotes.", s.replace(diagnostic.Position, written, text).SafeIf(true)
	case problem.Type.Kind == schema.List:
		diagnostic.Hint = `This is a list: start each item with "- ".`
	case lastKey(problem.Path) == "values" && got == "object" && problem.Type.Kind == schema.String:
		diagnostic.Hint = `Helm's values is one text: write "values: |", or use valuesObject.`
	default:
		diagnostic.Hint = fmt.Sprintf("This field holds one %s.", problem.Type)
	}
	return diagnostic
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// CodeUnknownOption marks an entry of goTemplateOptions that makes text/template panic.
const CodeUnknownOption api.Code = "unknown-template-option"

func unknownOptions(s *Set) (diagnostics []api.Diagnostic) {
	options, _ := s.Spec()["goTemplateOptions"].([]any)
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
			diagnostic.Fix = s.replace(diagnostic.Position, option.(string), meant).SafeIf(strings.EqualFold(option.(string), meant))
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return diagnostics
}

// CodeIneffectiveOverride marks a false, 0 or empty value in a generator's template that loses to the main template.
const CodeIneffectiveOverride api.Code = "ineffective-override"

// An empty string is let be: the API server demands some fields even here, and "" is how to leave them alone.
func ineffectiveOverrides(s *Set) (diagnostics []api.Diagnostic) {
	var compare func(t *schema.Type, own any, generator, path []any)
	compare = func(t *schema.Type, own any, generator, path []any) {
		base := manifest.Get(s.Spec()["template"], path...)
		if fields, isMap := own.(map[string]any); isMap && t.Kind != schema.Any {
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				if t.At(key) != nil {
					compare(t.At(key), fields[key], generator, append(slices.Clip(path), key))
				}
			}
		} else if own != nil && own != "" && t.Kind != schema.Any && schema.IsZero(own) && !schema.IsZero(base) {
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Warning, Code: CodeIneffectiveOverride, Position: s.Object.At(slices.Concat(generator, path)...),
				Message: fmt.Sprintf("%s: %v in a generator's template counts as empty, so the main template's value stays", lastKey(path), own),
				Hint:    "Leave the field out of the main template and set it for the generators that want it, or set it in templatePatch.",
				Related: []api.Related{{Message: "the value that stays", Position: s.Object.At(slices.Concat([]any{"spec", "template"}, path)...)}},
			})
		}
	}
	for i := range s.Object.List("spec", "generators") {
		for _, field := range schema.Generator.Fields {
			generator := []any{"spec", "generators", i, field.Name, "template"}
			if own := s.Object.Map(generator...); own != nil {
				compare(schema.Template, own, generator, nil)
			}
		}
	}
	return diagnostics
}
