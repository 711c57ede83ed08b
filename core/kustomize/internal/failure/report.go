// Package failure turns what the library said about a build into diagnostics, with a place and a hint.
package failure

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// The codes of a build that fails, or that leaves something out.
const (
	CodeBuildFailed          api.Code = "kustomize-failed"
	CodeInvalidImage         api.Code = "invalid-image-name"
	CodeNoKustomization      api.Code = "no-kustomization"
	CodeInvalidKustomization api.Code = "invalid-kustomization"
	CodeOutsideRoot          api.Code = "file-outside-root"
	CodeCycle                api.Code = "kustomization-cycle"
	CodeMissingBehavior      api.Code = "missing-behavior"
	CodeNothingToMerge       api.Code = "nothing-to-merge"
	CodeRepeatedKey          api.Code = "repeated-generator-key"
	CodeInvalidSource        api.Code = "invalid-generator-source"
	CodeRepeatedResource     api.Code = "repeated-resource"
	CodePatchFailed          api.Code = "kustomize-patch-failed"
	CodeAmbiguousReference   api.Code = "ambiguous-reference"
	CodeExternalPart         api.Code = "external-part"
	CodeDeprecatedField      api.Code = "deprecated-kustomize-field"
	CodeKustomizeRemark      api.Code = "kustomize-remark"
)

var deprecation = regexp.MustCompile(`'(\w+)' is deprecated\. Please use '\w+' instead\.`)

// Report lists what stopped a build, what it left out, and what the library remarked on.
func Report(b *trace.Trace) (diagnostics []api.Diagnostic) {
	if b.Plan.Refusal != nil {
		return []api.Diagnostic{*b.Plan.Refusal}
	}
	for _, part := range b.Plan.Externals {
		if !part.Supplied {
			diagnostics = append(diagnostics, leftOut(part, b.Plan.Options.SkipExternal))
		}
	}
	if api.HasErrors(diagnostics) {
		return diagnostics // whatever else went wrong may follow from these
	}
	if b.Err != nil {
		diagnostics = append(diagnostics, diagnose(b))
	}
	for _, step := range b.Forgiven {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Note, Code: CodeExternalPart, Position: step.At(),
			Message: fmt.Sprintf("the target of this entry of %s was not found, and may be in a part that was left out", step.Field()),
		})
	}
	for _, remark := range b.Remarks {
		if strings.Contains(remark, "never replaced") && len(b.UnreplacedVars()) > 0 {
			continue // each use has a warning with the cause
		}
		diagnostics = append(diagnostics, api.Diagnostic{Severity: api.Note, Code: CodeKustomizeRemark, Message: mask.New(b.Build).Message(remark)})
	}
	return append(diagnostics, deprecations(b.Plan)...)
}

// NoFolder reports a Dir that is not a folder.
func NoFolder(err error) []api.Diagnostic {
	return []api.Diagnostic{{
		Severity: api.Error, Code: CodeNoKustomization, Message: survey.WithoutLogin(err.Error()),
		Hint: "Name the folder that holds kustomization.yaml. A repository's address is never fetched: clone it first.",
	}}
}

func leftOut(part survey.External, skipped bool) api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: CodeExternalPart, Position: part.At}
	supply := ""
	switch part.Kind {
	case survey.ExternalRemote:
		d.Message, supply = part.ID+" is remote, and genscope never fetches", "the file, or the output of kustomize build"
		d.Excerpt = part.ID // the line may hold a token
		d.Column, d.EndColumn = 0, 0
	case survey.ExternalHelm:
		d.Message, supply = "the Helm chart "+part.ID+" is never rendered: for kustomize you must specify --enable-helm", "the output of helm template"
	case survey.ExternalPlugin:
		kind, _, _ := strings.Cut(part.ID, "/")
		d.Message, supply = "external plugins disabled; unable to load external plugin '"+kind+"'", "the objects that it generates"
	}
	d.Hint = "Build without it (--skip-external), and the result is marked incomplete."
	if skipped {
		d.Severity, d.Message, d.Hint = api.Warning, "the result is incomplete: "+d.Message, "Copy it into the tree for a complete result."
	}
	if part.Suppliable {
		d.Hint += fmt.Sprintf("\nOr supply %s (--rendered '%s=FILE').", supply, strings.ReplaceAll(part.ID, "'", `'\''`))
	}
	return d
}

func deprecations(plan *survey.Plan) (notes []api.Diagnostic) {
	for _, layer := range plan.Layers {
		for _, warning := range *layer.Spec.CheckDeprecatedFields() {
			if parts := deprecation.FindStringSubmatch(warning); parts != nil {
				notes = append(notes, api.Diagnostic{
					Severity: api.Note, Code: CodeDeprecatedField, Message: parts[0], Position: plan.At(layer, parts[1]),
				})
			}
		}
	}
	return notes
}
