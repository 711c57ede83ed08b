package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/objectdiff"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/internal/workload"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// The warnings of [Diff].
const (
	CodeNoRestart       api.Code = "no-restart"
	CodeImmutableChange api.Code = "immutable-object-changed"
	CodeSelectorChange  api.Code = "kustomize-selector-changed"
)

// side is one build, with its objects as they are compared.
type side struct {
	*trace.Trace
	masker  *mask.Masker
	objects []*objectdiff.Object
	built   map[*objectdiff.Object]*trace.Object
}

func newSide(t *trace.Trace, described []source.Object) side {
	s := side{Trace: t, masker: mask.New(t.Build), built: map[*objectdiff.Object]*trace.Object{}}
	copied := copiedFromSecrets(t, described)
	for i, built := range t.Built {
		o := &objectdiff.Object{
			Object: &described[i], Namespace: built.EffectiveNamespace(), Aliases: built.Names, Copied: copied,
			Unmasked: t.Plan.Options.ShowSecrets, At: described[i].Manifest(t.Plan.Workspace()).At,
		}
		s.objects, s.built[o] = append(s.objects, o), built
	}
	return s
}

// files returns what the build read, by the path from its own folder.
func (s side) files() map[string]objectdiff.File {
	files := map[string]objectdiff.File{}
	for file := range s.Plan.Files() {
		key, _ := filepath.Rel(s.Plan.Dir, file.Path) // both are absolute
		files[key] = objectdiff.File{Start: s.Plan.Start(file), Content: file.Content, IsYAML: slices.Contains(s.Parsed, file)}
	}
	return files
}

type comparison struct {
	before, after side
	diagnostics   []api.Diagnostic
}

func compareTrees(before, after side) (*Difference, []api.Diagnostic) {
	c := &comparison{before: before, after: after}
	difference := &Difference{Incomplete: before.Plan.Incomplete() || after.Plan.Incomplete()}
	edits := objectdiff.FindEdits(before.files(), after.files(), after.Plan.Limits)
	pairs := objectdiff.Compare(before.objects, after.objects)
	for _, p := range pairs {
		if c.warn(p); p.Rollout != "" {
			built := after.built[p.After]
			difference.Workloads = append(difference.Workloads, Workload{builtAs(built), Rollout(p.Rollout), p.Reasons, after.At(built)})
		}
		if !p.Differs() {
			difference.Unchanged++
			continue
		}
		change, described := c.change(p), p.Describe()
		described.Namespace = change.Namespace
		described.Cause, described.Position = edits.Cause(p)
		difference.Changes, difference.Objects = append(difference.Changes, change), append(difference.Objects, described)
	}
	return difference, append(c.diagnostics, workload.SelectorWarnings(objectdiff.Updates(pairs))...)
}

func (c *comparison) change(p *objectdiff.Pair) Change {
	before, after := c.before.built[p.Before], c.after.built[p.After]
	if after == nil {
		return Change{Object: builtAs(before), Change: Deleted, At: c.before.At(before)}
	}
	change := Change{Object: builtAs(after), Change: Changed, Refused: p.Refusal, At: c.after.At(after)}
	if before == nil {
		change.Change = Created
	} else if p.IsRenamed() {
		change.Change, change.OldName = Renamed, before.GetName()
	}
	for _, key := range p.Keys {
		var described KeyChange
		describe := func(s side, o *trace.Object) *Value {
			name := manifest.Text(key.At[1])
			value, has := o.Now().Values[name]
			if !has {
				return nil
			}
			described.Key, described.At = s.masker.Key(change.Kind, name), s.LastSetAt(o, name)
			return shownValue(s.masker, change.Kind, name, value)
		}
		earlier, later := describe(c.before, before), describe(c.after, after)
		described.Before, described.After = earlier, later
		change.Keys = append(change.Keys, described)
	}
	for _, f := range p.Fields {
		change.Fields = append(change.Fields, FieldChange{f.Name, asText(f.Before), asText(f.After)})
	}
	return change
}

func asText(value any) *string {
	if value == nil {
		return nil
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	if text, isText := value.(string); isText {
		return &text
	}
	return new(string(encoded))
}

// warn tells of a change that is refused, and of a workload that does not restart.
func (c *comparison) warn(p *objectdiff.Pair) {
	after := c.after.built[p.After]
	d := api.Diagnostic{Severity: api.Warning}
	switch {
	case p.Refusal != "":
		d.Code, d.Position, d.Hint = CodeImmutableChange, c.after.At(after), "Delete it before applying, or give it a new name."
		d.Message = fmt.Sprintf("the API server will refuse the change to %s: %s", p.After, p.Refusal)
		if after.IsConfig() {
			d.Hint = "Let it have a suffix, so that a change makes a new object, or delete it before applying."
		} else if keys := p.RefusedAt.Keys(); len(keys) > 1 && keys[1] == "selector" {
			c.blameLabels(p, &d)
		}
	case p.Rollout == changes.NoRestart:
		d.Code, d.Position, d.Hint = CodeNoRestart, c.after.At(after), "Its Pods change only as they are replaced."
		if d.Message = fmt.Sprintf("%s will not restart%s", p.After, p.Stays); !p.Differs() || p.Stays[0] == ',' {
			d.Position = c.after.At(c.after.built[p.Configs[0].After])
			d.Hint = "Only a change to the Pod template restarts Pods. Let a rewritten suffix make one, or run kubectl rollout restart."
		}
	default:
		return
	}
	c.diagnostics = append(c.diagnostics, d)
}

// blameLabels points a refused selector at the kustomization that puts a label into it, if one does.
func (c *comparison) blameLabels(p *objectdiff.Pair, d *api.Diagnostic) {
	d.Code, d.Position, d.Hint = CodeSelectorChange, p.After.At("spec", "selector"), "Keep the selector, or delete the object before applying."
	for _, f := range p.Fields {
		keys := f.At.Keys()
		label := keys[len(keys)-1]
		if at := cmp.Or(c.after.labelAt(label), c.before.labelAt(label)); len(keys) > 2 && keys[1] == "selector" && at.File != "" {
			d.Position = at
			d.Hint = "commonLabels, and labels with includeSelectors, go into selectors too. Put " + label + " under labels, without includeSelectors."
			return
		}
	}
}

// labelAt finds the outermost layer that puts a label into selectors.
func (s side) labelAt(label string) api.Position {
	for _, layer := range slices.Backward(s.Plan.Layers) {
		if _, found := layer.Spec.CommonLabels[label]; found { //nolint:staticcheck // still built
			return s.Plan.At(layer, "commonLabels", label)
		}
		for i, labels := range layer.Spec.Labels {
			if _, found := labels.Pairs[label]; found && labels.IncludeSelectors {
				return s.Plan.At(layer, "labels", i, "pairs", label)
			}
		}
	}
	return api.Position{}
}
