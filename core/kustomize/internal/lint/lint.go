// Package lint warns where Kustomize is silent and the result is probably not what was meant.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// The codes of what Kustomize does in silence.
const (
	CodeEnvQuotes          api.Code = "env-quotes-kept"
	CodeEnvComment         api.Code = "env-comment-kept"
	CodeEnvSpaces          api.Code = "env-spaces-kept"
	CodeEnvLineEnds        api.Code = "env-line-ends"
	CodeMergeIntoPlain     api.Code = "merge-into-plain"
	CodeEnvMultiline       api.Code = "env-multiline-value"
	CodeInvalidKey         api.Code = "invalid-config-key"
	CodeComponentOverrides api.Code = "component-overrides-overlay"
	CodeImmutableLost      api.Code = "immutable-lost"
	CodeSecretTypeLost     api.Code = "secret-type-lost"
	CodeSecretKeyMissing   api.Code = "secret-key-missing"
	CodeConfigTooLarge     api.Code = "config-too-large"
	CodeFileReplaced       api.Code = "merge-replaces-file"
	CodeUnknownBehavior    api.Code = "unknown-behavior"
)

// subject is one ConfigMap or Secret.
type subject struct {
	*trace.Object
	trace  *trace.Trace
	masker *mask.Masker
}

var checks = []func(subject) []api.Diagnostic{
	envValues,
	envLineEnds,
	invalidKeys,
	unknownBehavior,
	componentOverrides,
	lostSettings,
	replacedFiles,
	mergeIntoPlain,
	requiredKeys,
	tooLarge,
}

// Check looks at a build that succeeded.
func Check(t *trace.Trace, masker *mask.Masker) (diagnostics []api.Diagnostic) {
	for _, o := range t.Built {
		if !o.IsConfig() {
			continue
		}
		s := subject{Object: o, trace: t, masker: masker}
		for _, check := range checks {
			diagnostics = append(diagnostics, check(s)...)
		}
	}
	diagnostics = slices.Concat(diagnostics, unreplacedVars(t), fluxVariables(t, masker))
	if !t.Plan.Incomplete() && !slices.ContainsFunc(t.Sources, isPlaceholder) { // or the target may be in what is left out
		diagnostics = slices.Concat(diagnostics, unmatchedTargets(t), unmatchedImages(t))
	}
	for _, layer := range t.Plan.Layers {
		if d, found := manifest.Pasted(t.Plan.Name(layer.File.Path), layer.File.Content); found {
			diagnostics = append(diagnostics, d)
		}
	}
	return diagnostics
}

func (s subject) String() string { return s.GetKind() + " " + s.Names[0] }

func (s subject) key(name string) string { return s.masker.Key(s.GetKind(), name) }

// warn makes a warning about the object as a whole.
func warn(code api.Code, at api.Position, hint, format string, arguments ...any) api.Diagnostic {
	return api.Diagnostic{Severity: api.Warning, Code: code, Position: at, Hint: hint, Message: fmt.Sprintf(format, arguments...)}
}

// onKey keeps a Secret's value out of a warning that points at the line of one of its keys, whatever the file is called.
func (s subject) onKey(key string, d api.Diagnostic) api.Diagnostic {
	return s.masker.OnKey(s.GetKind(), key, d)
}

// generators returns the steps of the generators that had a part in the object.
func (s subject) generators() (steps []*library.Step) {
	for _, event := range s.History {
		if event.IsGenerator() {
			steps = append(steps, event.Step)
		}
	}
	return steps
}

// isPlaceholder finds a resource of comments alone, which another tool fills in, as flux bootstrap does.
func isPlaceholder(file *survey.File) bool {
	for line := range strings.Lines(file.Content) {
		if line = strings.TrimSpace(line); line != "" && line != "---" && line[0] != '#' {
			return false
		}
	}
	return true
}
