package lint

import (
	"maps"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

func unknownBehavior(s subject) (warnings []api.Diagnostic) {
	for _, step := range s.generators() {
		if word := step.Args.Behavior; word != "" && types.NewGenerationBehavior(word) == types.BehaviorUnspecified {
			warnings = append(warnings, warn(CodeUnknownBehavior, step.At("behavior"), "Write create, merge or replace.",
				"the behavior %q is unknown, and counts as create", word))
		}
	}
	return warnings
}

// componentOverrides finds a key that an overlay's generator sets in vain, because its components come after it.
func componentOverrides(s subject) (warnings []api.Diagnostic) {
	setBy := map[string]int{}
	for i, event := range s.History {
		for _, key := range slices.Sorted(maps.Keys(setBy)) {
			overlay := s.History[setBy[key]]
			value, kept := event.Values[key]
			if kept && value.Equal(overlay.Values[key]) {
				continue
			}
			// A component is there to change what a base made. That it beats the overlay's own change is the surprise.
			if step := event.Step; step != nil && step.Layer.IsComponent() && step.Layer != overlay.Step.Layer && overlay.Step.Layer.Applies(step.Layer) {
				d := warn(CodeComponentOverrides, s.trace.KeyAt(s.Object, setBy[key], key),
					"A kustomization's components run after its generators. To have the last word, set the key with a patch, or in a later component.",
					"%s of %s is overridden by the component %s", s.key(key), s, s.trace.Plan.Name(step.Layer.Dir))
				d.Related = []api.Related{{Message: "the component comes later", Position: s.trace.KeyAt(s.Object, i, key)}}
				warnings = append(warnings, s.onKey(key, d))
			}
			delete(setBy, key)
		}
		for key := range event.Own {
			setBy[key] = i
		}
	}
	return warnings
}

// lostSettings finds what a merge or replace does not inherit.
func lostSettings(s subject) (warnings []api.Diagnostic) {
	for i, event := range s.History {
		if i == 0 || !event.Inherits() {
			continue
		}
		before, now := s.History[i-1], s.Now()
		earlier := []api.Related{{Message: "it was set here", Position: s.trace.EventAt(s.Object, i-1)}}
		if before.Immutable && !event.Immutable && !now.Immutable {
			d := warn(CodeImmutableLost, event.Step.At("behavior"), "Repeat it in this generator: options: {immutable: true}.",
				"%s is no longer immutable: %s does not keep that", s, event.Behavior)
			d.Related = earlier
			warnings = append(warnings, d)
		}
		if before.Type != "" && before.Type != event.Type && event.Step.Args.Type == "" && now.Type == event.Type {
			d := warn(CodeSecretTypeLost, event.Step.At("behavior"), "Repeat it in this generator: type: "+before.Type+".",
				"%s goes from the type %s to %s: %s does not keep the type", s, before.Type, event.Type, event.Behavior)
			d.Related = earlier
			warnings = append(warnings, d)
		}
	}
	return warnings
}

// replacedFiles notes a merge that loses lines, since merge works on keys and never within a file.
func replacedFiles(s subject) (notes []api.Diagnostic) {
	for i, event := range s.History {
		if i == 0 || event.Behavior != types.BehaviorMerge {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(event.Own)) {
			if lost := s.History[i-1].Values[key].LinesLostTo(event.Own[key]); len(lost) > 0 {
				d := warn(CodeFileReplaced, s.trace.KeyAt(s.Object, i, key),
					"Repeat the lines that you want to keep, or split the file into several keys.",
					"merge replaces the whole of %s, and loses %s of the earlier one", s.key(key), spelling.Count(len(lost), "line"))
				d.Severity = api.Note
				notes = append(notes, s.onKey(key, d))
			}
		}
	}
	return notes
}

// mergeIntoPlain finds a generator that seems to promise a suffix, and gets none.
func mergeIntoPlain(s subject) []api.Diagnostic {
	generators := s.generators()
	saysSo := func(step *library.Step) bool {
		return step.Args.Options != nil && step.Args.Options.DisableNameSuffixHash
	}
	if len(generators) == 0 || s.History[0].Step != nil || s.Hashed != nil || slices.ContainsFunc(generators, saysSo) {
		return nil
	}
	at := slices.IndexFunc(s.trace.Mentions, func(m trace.Mention) bool {
		return m.Refers == s.GetKind() && m.Built() == s.GetName() && m.From.Sees(s.Object) && slices.Contains(m.Path.Keys(), "template")
	})
	if at < 0 {
		return nil // no Pod depends on a suffix
	}
	user := s.trace.Mentions[at].From
	d := warn(CodeMergeIntoPlain, generators[0].At("behavior"),
		"Make it with a generator in the base too. If the name is meant to stay, say so here with options: {disableNameSuffixHash: true}.",
		"%s starts as plain YAML and so gets no suffix: a change here will not restart %s/%s", s, user.GetKind(), user.Names[0])
	d.Related = []api.Related{{Message: "it is written here", Position: s.trace.EventAt(s.Object, 0)}}
	if len(s.trace.Plan.Externals) > 0 {
		d.Severity = api.Note // the base may be someone else's
	}
	return []api.Diagnostic{d}
}
