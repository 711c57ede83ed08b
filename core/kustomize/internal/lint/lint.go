// Package lint warns where Kustomize is silent and the result is probably not what was meant.
package lint

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// subject is one ConfigMap or Secret.
type subject struct {
	*trace.Object
	trace      *trace.Trace
	masker     *mask.Masker
	references []model.Reference
}

var checks = []func(subject) []api.Diagnostic{
	envValues,
	invalidKeys,
	unknownBehavior,
	componentOverrides,
	lostSettings,
	replacedFiles,
	requiredKeys,
	tooLarge,
	brokenReferences,
}

// Check looks at the ConfigMaps and Secrets of a build that succeeded. generated is their explanation.
func Check(t *trace.Trace, masker *mask.Masker, generated []model.Generated) (diagnostics []api.Diagnostic) {
	for _, o := range t.Built {
		if !o.IsConfig() {
			continue
		}
		s := subject{Object: o, trace: t, masker: masker}
		if o.IsGenerated() {
			s.references, generated = generated[0].References, generated[1:]
		}
		for _, check := range checks {
			diagnostics = append(diagnostics, check(s)...)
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
