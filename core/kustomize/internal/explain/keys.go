package explain

import (
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

func (e explainer) steps(o *trace.Object) []model.Step {
	steps := make([]model.Step, len(o.History))
	for i, event := range o.History {
		step := model.Step{Action: actionOf(event, i), At: e.EventAt(o, i)}
		if step.Layer = path.Dir(step.At.File); event.Step != nil {
			step.Layer, step.Component = e.Plan.Name(event.Step.Layer.Dir), event.Step.Layer.IsComponent()
		}
		steps[i] = step
	}
	return steps
}

func actionOf(event trace.Event, index int) model.Action {
	switch {
	case event.Behavior == types.BehaviorMerge:
		return model.ActionMerge
	case event.Behavior == types.BehaviorReplace:
		return model.ActionReplace
	case event.IsGenerator():
		return model.ActionCreate
	case event.Step == nil && index == 0:
		return model.ActionResource
	case event.Step == nil:
		return model.ActionVars
	case event.Step.IsPatch():
		return model.ActionPatch
	case event.Step.Kind == "ReplacementTransformer":
		return model.ActionReplacement
	}
	return model.ActionTransformer
}

func (e explainer) keys(o *trace.Object) []model.Key {
	kind, histories := o.GetKind(), map[string][]model.Event{}
	var before map[string]field.Value
	for i, event := range o.History {
		for key, value := range event.Values {
			earlier, had := before[key]
			told := model.Event{Step: i, Effect: model.EffectOverrides}
			switch _, own := event.Own[key]; {
			case !had:
				told.Effect = model.EffectSet
			case !earlier.Equal(value):
				told.Lost = e.lostLines(kind, earlier, value)
			case own:
				told.Effect = model.EffectRepeats
			default:
				continue
			}
			told.Value, told.At = e.masker.Value(kind, key, value), e.KeyAt(o, i, key)
			histories[key] = append(histories[key], told)
		}
		for key := range before {
			if _, kept := event.Values[key]; !kept {
				histories[key] = append(histories[key], model.Event{Step: i, Effect: model.EffectDrops, At: e.KeyAt(o, i, key)})
			}
		}
		before = event.Values
	}
	keys := make([]model.Key, 0, len(histories))
	for _, key := range slices.Sorted(maps.Keys(histories)) {
		history := histories[key]
		keys = append(keys, model.Key{Name: e.masker.Key(kind, key), Value: history[len(history)-1].Value, History: history})
	}
	slices.SortStableFunc(keys, func(a, b model.Key) int { return strings.Compare(a.Name, b.Name) }) // no clue to a masked one
	return keys
}

func (e explainer) lostLines(kind string, earlier, later field.Value) []string {
	lost := earlier.LinesLostTo(later)
	for i, line := range lost {
		if lost[i] = e.masker.Text(line); e.masker.Hides(kind) {
			lost[i] = credential.Mask
		}
	}
	return lost
}
