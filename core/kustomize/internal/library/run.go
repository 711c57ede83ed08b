// Package library runs the real Kustomize library, fenced in: on the files of a survey, one build at a time, without
// the network, and with its global state put back afterwards. An [Observer] can watch each step that it takes.
package library

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// CodeWrongLibrary is given when a program links another release of the library than the hooks are written for.
const CodeWrongLibrary api.Code = "wrong-kustomize-library"

// Observer is shown the library's own objects as they are built.
type Observer interface {
	// Resumed comes before each step, and when the library returns. What was last generated has now been merged.
	Resumed()
	// Generated shows what a generator made, before it is merged into anything.
	Generated(step *Step, made *resource.Resource)
	// Transforming and Transformed come on either side of a transformer, with all that it can see.
	Transforming(step *Step, objects []*resource.Resource)
	Transformed(step *Step, objects []*resource.Resource)
	// Layered shows the objects when every layer is done, before suffixes are added and references rewritten.
	Layered(objects []*resource.Resource)
}

// Build is one run of the library.
type Build struct {
	Plan    *survey.Plan
	Objects resmap.ResMap // nil if Err is set
	Err     error
	Steps   []*Step        // in the order in which they were configured
	Failed  *Step          // the step that Err comes from, if any
	Parsed  []*survey.File // the YAML files, in the order in which they were read
	Sources []*survey.File // those of them that no plugin loaded: kustomizations and resources
	Remarks []string       // what the library logged
	// Forgiven holds the steps that missed their target in a build with parts left out.
	Forgiven []*Step
	// Copied holds the values of Secrets that a replacement or a var may have put in other objects.
	Copied        []string
	Searches      []Search
	ImageSearches []ImageSearch
	NameCopies    map[*resource.Resource][]NameCopy // by the object written to

	last       *Step // the one that is running, or has just run
	observer   Observer
	configured map[stepKey]int
	creating   []stepKey
	misses     int
	generated  weight
	loading    *Step
}

// maxForgivenMerges bounds the rebuilds of one incomplete tree.
const maxForgivenMerges = 20

// Run builds a plan. observe is called for each attempt.
func Run(plan *survey.Plan, observe func(*Build) Observer) *Build {
	plan.AddLast(probeConfig)
	var creating []stepKey
	for {
		b := &Build{Plan: plan, configured: map[stepKey]int{}, creating: creating, NameCopies: map[*resource.Resource][]NameCopy{}}
		b.observer = observe(b)
		if b.run(); !b.missedMergeTarget() || len(creating) == maxForgivenMerges {
			return b
		}
		creating = append(creating, b.Failed.key())
	}
}

func (b *Build) run() {
	if err := installHooks(); err != nil {
		b.Plan.Refusal = &api.Diagnostic{
			Severity: api.Error, Code: CodeWrongLibrary, Message: err.Error(),
			Hint: fmt.Sprintf("Pin it in go.mod: replace %s => %[1]s %s", libraryPath, libraryVersion),
		}
	}
	if b.Plan.Refusal == nil {
		b.fenced(b.build)
	}
	if b.Plan.Refusal != nil {
		b.Err = errors.New(b.Plan.Refusal.Message)
	}
	if b.Err != nil {
		b.Objects = nil
	}
}

func (b *Build) build() (err error) {
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified // what the command does
	options.PluginConfig.HelmConfig.Command = ourBuild
	if b.Plan.IsUnrestricted() {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	// An absolute path is never taken for a repository's address.
	b.Objects, err = krusty.MakeKustomizer(options).Run(fileSystem{build: b}, b.Plan.Dir)
	b.observer.Resumed()
	if err != nil {
		if b.Failed == nil && strings.Contains(err.Error(), "merging from generator") {
			b.Failed = b.last
		}
		return err
	}
	for _, layer := range b.Plan.Layers {
		for _, v := range layer.Spec.Vars { //nolint:staticcheck // still built
			b.noteCopies(b.Objects, v.ObjRef.Kind, v.FieldRef.FieldPath, "")
		}
	}
	if err := b.weigh(b.Objects.Resources(), &weight{}); err != nil {
		return err
	}
	return b.signAsKustomize()
}

// signAsKustomize corrects the managed-by label, in which the library puts the version of the program that links it.
func (b *Build) signAsKustomize() error {
	if !slices.Contains(b.Plan.Root.Spec.BuildMetadata, types.ManagedByLabelOption) {
		return nil
	}
	for _, object := range b.Objects.Resources() {
		labels := object.GetLabels()
		labels[konfig.ManagedbyLabelKey] = "kustomize-v" + api.KustomizeVersion
		if err := object.SetLabels(labels); err != nil {
			return fmt.Errorf("labelling %s: %w", object.CurId(), err)
		}
	}
	return nil
}
