package expand

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes about a RollingSync.
const (
	CodeNoRolloutStep       api.Code = "no-rollout-step"
	CodeSeveralRolloutSteps api.Code = "several-rollout-steps"
	CodeInvalidRolloutStep  api.Code = "invalid-rollout-step"
	CodeRolloutAssumed      api.Code = "rollout-assumed"
)

// Step is one step of a RollingSync.
type Step struct {
	Selector     match.Selector
	Path         []any          // within the ApplicationSet
	Applications []*Application // all that it matches, though some may report an earlier step
	MaxUpdate    int
}

const maxStepTests = 5_000_000

func (s *Set) assignSteps() []api.Diagnostic {
	strategy := s.renderer.Spec()["strategy"]
	written := manifest.List(strategy, "rollingSync", "steps")
	if manifest.Get(strategy, "type") != "RollingSync" || len(written) == 0 {
		return nil
	}
	at, tests := s.Object.At("spec", "strategy", "rollingSync", "steps"), 0
	var diagnostics []api.Diagnostic
	for i, step := range written {
		s.Steps = append(s.Steps, Step{Path: []any{"spec", "strategy", "rollingSync", "steps", i}})
		diagnostics = append(diagnostics, s.readStep(&s.Steps[i], step)...)
		tests += (1 + len(s.Steps[i].Selector)) * len(s.Applications)
	}
	if tests > maxStepTests {
		return []api.Diagnostic{{Severity: api.Error, Code: api.CodeLimitExceeded, Position: at, Hint: "Use fewer steps.",
			Message: fmt.Sprintf("the steps need more than %d tests of labels", maxStepTests)}}
	}
	var inNone, inSeveral []string
	for _, a := range s.Applications {
		switch s.place(a) {
		case 0:
			inNone = append(inNone, a.Name)
		case 1:
		default:
			inSeveral = append(inSeveral, a.Name)
		}
	}
	for i, step := range written {
		diagnostics = append(diagnostics, s.limitStep(i, manifest.Get(step, "maxUpdate"))...)
	}
	if len(inNone) > 0 {
		diagnostics = append(diagnostics, api.Diagnostic{Severity: api.Warning, Code: CodeNoRolloutStep, Position: at,
			Message: "no step takes " + spelling.List(inNone) + ", so the rollout never syncs " + pronoun(inNone),
			Hint:    "Steps match the labels of the Application, not of the cluster. Set them in template.metadata.labels, or add a step."})
	}
	if len(inSeveral) > 0 {
		diagnostics = append(diagnostics, api.Diagnostic{Severity: api.Note, Code: CodeSeveralRolloutSteps, Position: at,
			Message: "more than one step takes " + spelling.List(inSeveral), Hint: "Argo CD lists such an Application in each, and reports the first."})
	}
	return append(diagnostics, s.rolloutAssumed())
}

func pronoun(names []string) string {
	if len(names) == 1 {
		return "it"
	}
	return "them"
}

func (s *Set) readStep(step *Step, written any) (diagnostics []api.Diagnostic) {
	parsed, _ := match.Decode(written) // its types are those of the schema
	for i, expression := range parsed.MatchExpressions {
		// An unknown operator fails where the label is, and passes where it is not.
		operator := cmp.Or(map[string]match.Operator{"In": match.In, "NotIn": match.NotIn}[expression.Operator], match.DoesNotExist)
		step.Selector = append(step.Selector, match.NewRequirement(expression.Key, operator, expression.Values...))
		if operator == match.DoesNotExist {
			diagnostics = append(diagnostics, api.Diagnostic{
				Severity: api.Warning, Code: CodeInvalidRolloutStep, Position: s.Object.At(slices.Concat(step.Path, []any{"matchExpressions", i, "operator"})...),
				Message: fmt.Sprintf("a step has no operator %q, so this takes only the Applications that lack the label %s", expression.Operator, expression.Key),
				Hint:    "Use In or NotIn.",
			})
		}
	}
	return diagnostics
}

// place returns how many steps take an Application.
func (s *Set) place(a *Application) (steps int) {
	labels := match.Labels(manifest.Get(a.Manifest, "metadata", "labels"))
	a.Step = -1
	for i := len(s.Steps) - 1; i >= 0; i-- {
		if s.Steps[i].Selector.Matches(labels) {
			s.Steps[i].Applications = append(s.Steps[i].Applications, a)
			a.Step, steps = i+1, steps+1
		}
	}
	return steps
}

func (s *Set) limitStep(index int, maxUpdate any) []api.Diagnostic {
	// A percentage counts an Application in its first step only, and one in no step in step 1.
	step, counted := &s.Steps[index], 0
	for _, a := range s.Applications {
		if max(a.Step, 1) == index+1 {
			counted++
		}
	}
	size := len(step.Applications)
	switch maxUpdate := maxUpdate.(type) {
	case int64:
		step.MaxUpdate = int(min(max(maxUpdate, 0), int64(size)))
	case string:
		digits, isPercentage := strings.CutSuffix(maxUpdate, "%")
		percent, err := strconv.ParseInt(digits, 10, 32)
		if !isPercentage || err != nil {
			step.MaxUpdate = min(1, size)
			return []api.Diagnostic{{
				Severity: api.Warning, Code: CodeInvalidRolloutStep, Position: s.Object.At(slices.Concat(step.Path, []any{"maxUpdate"})...),
				Message: fmt.Sprintf("maxUpdate %q is no percentage, so the step syncs one Application at a time", maxUpdate),
				Hint:    "Write a number without quotes, or a percentage such as 25%.",
			}}
		}
		if maxUpdate != "0%" {
			step.MaxUpdate = min(max(int(percent)*counted/100, 1), size)
		}
	default:
		step.MaxUpdate = size
	}
	return nil
}

func (s *Set) rolloutAssumed() api.Diagnostic {
	d := api.Diagnostic{
		Severity: api.Note, Code: CodeRolloutAssumed, Position: s.Object.At("spec", "strategy", "type"),
		Message: "the controller is assumed to run with --enable-progressive-syncs", Hint: "Without that, it ignores RollingSync.",
	}
	if slices.ContainsFunc(s.Applications, func(a *Application) bool { return manifest.Get(a.Manifest, "spec", "syncPolicy", "automated") != nil }) {
		d.Hint += " With it, it sets syncPolicy.automated.enabled to false in each Application."
	}
	return d
}
