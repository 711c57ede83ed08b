package trace

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

// At returns where an object is written, or last generated.
func (t *Trace) At(o *Object) api.Position {
	switch {
	case o.IsGenerated():
		return o.LastGenerator().At("name")
	case o.Source != nil:
		return o.Source.At("metadata", "name")
	}
	return t.Plan.Start(t.Plan.Root.File)
}

// EventAt returns where one of an object's events is configured.
func (t *Trace) EventAt(o *Object, index int) api.Position {
	switch step := o.History[index].Step; {
	case step != nil:
		return step.At()
	case index == 0 && o.Source != nil:
		return o.Source.At("metadata", "name")
	}
	for _, layer := range slices.Backward(t.Plan.Layers) {
		if len(layer.Spec.Vars) > 0 { //nolint:staticcheck // still built
			return t.Plan.At(layer, "vars")
		}
	}
	return t.At(o)
}

// KeyAt returns the line at which one of an object's events sets or drops a key.
func (t *Trace) KeyAt(o *Object, index int, key string) api.Position {
	event := o.History[index]
	switch {
	case event.IsGenerator():
		if source, found := event.Step.KeySource(key); found {
			return source.At()
		}
		return event.Step.At("behavior")
	case event.Step != nil:
		if at, found := t.inPatches(event.Step, o, func(patch *manifest.Object) (api.Position, bool) { return keyIn(patch, key) }); found {
			return at
		}
		at, _ := t.inText(event.Step, "ata/"+key+"\n", "ata."+key+"\n", "ata/"+key, "ata."+key, " "+key+":", key)
		return at
	case index == 0 && o.Source != nil:
		if at, found := keyIn(o.Source, key); found {
			return at
		}
	}
	return t.EventAt(o, index)
}

// LastSetAt returns the line that gave a key its built value, or dropped it.
func (t *Trace) LastSetAt(o *Object, key string) api.Position {
	for i, event := range slices.Backward(o.History) {
		_, own := event.Own[key]
		value, has := event.Values[key]
		if i == 0 && !has {
			break
		}
		if own || i == 0 {
			return t.KeyAt(o, i, key)
		}
		if earlier, had := o.History[i-1].Values[key]; had != has || !earlier.Equal(value) {
			return t.KeyAt(o, i, key)
		}
	}
	return t.At(o)
}

func keyIn(document *manifest.Object, key string) (api.Position, bool) {
	for _, name := range slices.Backward(field.DataFields) {
		if _, found := document.Map(name)[key]; found {
			return document.KeyAt(name, key), true
		}
	}
	return api.Position{}, false
}

// MentionAt returns where a mention is written: in its object's own file, or else in the last patch that has it.
func (t *Trace) MentionAt(m Mention) api.Position {
	if source := m.From.Source; source != nil && source.Text(m.Path.Steps()...) == m.Written {
		return source.At(m.Path.Steps()...)
	}
	keys := m.Path.Keys()
	if m.From.IsGenerated() && len(keys) == 2 && slices.Contains(field.DataFields, keys[0]) {
		return t.LastSetAt(m.From, keys[1])
	}
	inDocument := func(document *manifest.Object) (at api.Position, found bool) {
		for path, value := range manifest.Leaves(document.Fields) {
			if value == m.Written && slices.Equal(path.Keys(), keys) {
				return document.At(path...), true
			}
		}
		return at, false
	}
	if m.From.Source != nil {
		if at, found := inDocument(m.From.Source); found {
			return at // a patch moved it in its list
		}
	}
	for _, step := range slices.Backward(m.From.patchedBy) {
		if at, found := t.inPatches(step, m.From, inDocument); found {
			return at
		}
		if at, found := t.inText(step, " "+m.Written+"\n", m.Written); found {
			return at
		}
	}
	return t.At(m.From)
}

// inPatches searches the strategic merge patches in a step's files that can be meant for an object, last first.
func (t *Trace) inPatches(step *library.Step, o *Object, search func(*manifest.Object) (api.Position, bool)) (api.Position, bool) {
	for _, name := range slices.Backward(step.Loads) {
		if file := step.Loaded[name]; file != nil {
			patches := t.Plan.Manifest(file).Objects
			for _, patch := range slices.Backward(patches) {
				isForIt := patch.Kind() == o.GetKind() && slices.Contains(o.Names, patch.Name())
				if !isForIt && len(patches)+len(step.Loads) > 2 {
					continue
				}
				if at, found := search(patch); found {
					return at, true
				}
			}
		}
	}
	return api.Position{}, false
}

// inText finds the first of some texts in a step's files or in its own configuration, or else returns where it is.
func (t *Trace) inText(step *library.Step, texts ...string) (api.Position, bool) {
	for _, text := range texts {
		for _, name := range step.Loads {
			file := step.Loaded[name]
			if file == nil {
				continue
			}
			if before, _, found := strings.Cut(file.Content, text); found {
				at := t.Plan.Start(file)
				at.Line = strings.Count(before, "\n") + 1
				at.Column = utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
				return at, true
			}
		}
		if at, found := step.Find(text); found {
			return at, true
		}
	}
	return step.At(), false
}
