package failure

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// failure is one error of the library, on its way to a diagnostic.
type failure struct {
	api.Diagnostic
	build  *trace.Trace
	plan   *survey.Plan
	masker *mask.Masker
	words  string        // the library's, unmasked
	step   *library.Step // the step that failed, if one did
	layer  *survey.Layer // the innermost kustomization that it was reading, if it got that far
}

// causes are tried in order. Each pattern's groups are passed to explain.
var causes = []struct {
	pattern *regexp.Regexp
	code    api.Code
	explain func(f *failure, groups []string)
}{
	{regexp.MustCompile(`behavior must be merge or replace`), CodeMissingBehavior, missingBehavior},
	{regexp.MustCompile(`does not exist; cannot merge or replace`), CodeNothingToMerge, nothingToMerge},
	{regexp.MustCompile(`that could accept merge of`), CodeNothingToMerge, twoMergeTargets},
	{regexp.MustCompile("illegally repeats the key `(.*)`"), CodeRepeatedKey, repeatedKey},
	{regexp.MustCompile(`invalid literal source`), CodeInvalidSource, invalidLiteral},
	{regexp.MustCompile(`has invalid utf8 bytes`), CodeInvalidSource, invalidEnvFile},
	{regexp.MustCompile(`source \\*"(.*?)\\*"(?: key name or file path contains|$|\\*")`), CodeInvalidSource, invalidFileSource},
	{regexp.MustCompile(`must have a name`), CodeInvalidSource, hint("Give the generator a name.")},
	{regexp.MustCompile(`json: unsupported type: map`), CodeInvalidSource, numericKey},
	{regexp.MustCompile(`cycle detected`), CodeCycle, cycle},
	{regexp.MustCompile(`unable to find one of .* in directory '(.*?)'`), CodeNoKustomization, noKustomization},
	{regexp.MustCompile(`Found multiple kustomization files under: ([^\n\\]*)`), CodeInvalidKustomization, twoKustomizations},
	{regexp.MustCompile(`invalid Kustomization: |kustomization.yaml is empty|Failed to read kustomization`), CodeInvalidKustomization, invalidKustomization},
	{regexp.MustCompile(`expected kind (!= )?'Component' for path '(.*?)'`), CodeInvalidKustomization, wrongList},
	{regexp.MustCompile(`already registered id: (\w+)\.\S*?/(\S+)\.[^.\s]+`), CodeRepeatedResource, repeatedResource},
	{regexp.MustCompile(`accumulated size increase of copy`), api.CodeLimitExceeded, hint("Copy less in one patch.")},
	{regexp.MustCompile(`^panic: `), CodeBuildFailed, crash},
	{regexp.MustCompile(`found multiple possible referrals`), CodeAmbiguousReference, twoReferrals},
	{regexp.MustCompile(`no matches for Id \w+\.\S*?/(\S+?)\.[^.\s]+;|nothing selected by`), CodePatchFailed, missingTarget},
	{regexp.MustCompile(`.`), CodeBuildFailed, otherFailure},
}

var enteredLayer = regexp.MustCompile(`(?:recursed accumulation of|couldn't make target for) path '(.*?)'`)

func diagnose(b *trace.Trace) api.Diagnostic {
	f := &failure{build: b, plan: b.Plan, masker: mask.New(b.Build), words: b.Err.Error(), step: b.Failed, layer: b.Plan.Root}
	f.Severity, f.Message = api.Error, strings.TrimSpace(f.masker.Message(withoutAddress(f.words)))
	for _, entered := range enteredLayer.FindAllStringSubmatch(f.words, -1) {
		if layer := f.plan.Layer(entered[1]); layer != nil {
			f.layer = layer
		}
	}
	switch {
	case f.step != nil:
		f.Position = f.step.At()
	case f.layer != nil:
		f.Position = f.plan.Start(f.layer.File)
	}
	for _, cause := range causes {
		if groups := cause.pattern.FindStringSubmatch(f.words); groups != nil && (f.step != nil || !slices.Contains(needStep, cause.code)) {
			f.Code = cause.code
			cause.explain(f, groups)
			break
		}
	}
	if f.layer != nil && f.Code == CodeInvalidKustomization || f.Code == survey.CodeMissingFile && strings.ContainsRune(f.words, '\u00a0') {
		f.blamePaste(f.layer.File)
	}
	return f.Diagnostic
}

// needStep holds the failures that only a generator can have, whatever else may quote their words.
var needStep = []api.Code{CodeMissingBehavior, CodeNothingToMerge, CodeRepeatedKey}

var address = regexp.MustCompile(`&\{0x[0-9a-f]+ (<nil>|0x[0-9a-f]+)\}`)

// withoutAddress makes the message the same in every run: the library prints a pointer.
func withoutAddress(words string) string { return address.ReplaceAllString(words, "&{0x0 <nil>}") }

func hint(text string) func(*failure, []string) {
	return func(f *failure, _ []string) { f.Hint = text }
}

func (f *failure) relate(at api.Position, message string) {
	f.Related = append(f.Related, api.Related{Message: message, Position: at})
}
