package kustomize

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

func explainTree(w *api.Workspace, options Options) (*Explanation, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	generated := explainGenerated(t, mask.New(t.Build))
	result, diagnostics := finish(t)
	switch {
	case t.Err == nil:
		return &Explanation{Result: result, Objects: len(t.Built), Generated: generated}, diagnostics
	case result.Incomplete && t.Plan.Refusal == nil:
		return &Explanation{Result: result}, diagnostics // its Externals say what could be supplied
	}
	return nil, diagnostics
}

func listNames(w *api.Workspace, options Options) (*Names, []api.Diagnostic) {
	t, diagnostics := traced(w, options)
	if t == nil {
		return nil, diagnostics
	}
	names := &Names{Names: generatedNames(t), Incomplete: t.Plan.Incomplete()}
	if resultOf(t.Build); t.Err != nil {
		names = nil
	}
	return names, failure.Report(t)
}

type explainer struct {
	*trace.Trace
	masker *mask.Masker
}

// generatedNames lists the generated objects of a build that succeeded.
func generatedNames(t *trace.Trace) (names []Name) {
	for _, o := range t.Built {
		if o.IsGenerated() {
			names = append(names, nameOf(t, o))
		}
	}
	return names
}

func nameOf(t *trace.Trace, o *trace.Object) Name {
	name := Name{Kind: o.GetKind(), Namespace: o.GetNamespace(), Declared: o.Names[0], Name: o.GetName(), At: t.At(o)}
	if o.Hashed != nil {
		name.Suffix = strings.TrimPrefix(name.Name, o.Stem()+"-")
	}
	return name
}

// explainGenerated explains the generated objects of a build that succeeded.
func explainGenerated(t *trace.Trace, masker *mask.Masker) (all []Generated) {
	e := explainer{t, masker}
	references := e.references()
	for _, o := range t.Built {
		if !o.IsGenerated() {
			continue
		}
		g := Generated{
			Name: nameOf(t, o), Type: o.Now().Type, Immutable: o.Now().Immutable,
			Steps: e.steps(o), Keys: e.keys(o), References: references[o],
		}
		if o.Hashed != nil {
			g.Hash = e.hash(o, g.Suffix)
		} else {
			g.NoSuffix = e.noSuffix(o)
		}
		all = append(all, g)
	}
	return all
}

func (e explainer) steps(o *trace.Object) []Step {
	steps := make([]Step, len(o.History))
	for i, event := range o.History {
		step := Step{Action: actionOf(event, i), At: e.EventAt(o, i)}
		if step.Layer = path.Dir(step.At.File); event.Step != nil {
			step.Layer, step.Component = e.Plan.Name(event.Step.Layer.Dir), event.Step.Layer.IsComponent()
		}
		steps[i] = step
	}
	return steps
}

func actionOf(event trace.Event, index int) Action {
	switch {
	case event.Behavior == types.BehaviorMerge:
		return ActionMerge
	case event.Behavior == types.BehaviorReplace:
		return ActionReplace
	case event.IsGenerator():
		return ActionCreate
	case event.Step == nil && index == 0:
		return ActionResource
	case event.Step == nil:
		return ActionVars
	case event.Step.IsPatch():
		return ActionPatch
	case event.Step.Kind == "ReplacementTransformer":
		return ActionReplacement
	}
	return ActionTransformer
}

func (e explainer) keys(o *trace.Object) []Key {
	kind, histories := o.GetKind(), map[string][]Event{}
	var before map[string]field.Value
	for i, event := range o.History {
		for key, value := range event.Values {
			earlier, had := before[key]
			told := Event{Step: i, Effect: EffectOverrides}
			switch _, own := event.Own[key]; {
			case !had:
				told.Effect = EffectSet
			case !earlier.Equal(value):
				told.Lost = e.lostLines(kind, earlier, value)
			case own:
				told.Effect = EffectRepeats
			default:
				continue
			}
			told.Value, told.At = shownValue(e.masker, kind, key, value), e.KeyAt(o, i, key)
			histories[key] = append(histories[key], told)
		}
		for key := range before {
			if _, kept := event.Values[key]; !kept {
				histories[key] = append(histories[key], Event{Step: i, Effect: EffectDrops, At: e.KeyAt(o, i, key)})
			}
		}
		before = event.Values
	}
	keys := make([]Key, 0, len(histories))
	for _, key := range slices.Sorted(maps.Keys(histories)) {
		history := histories[key]
		keys = append(keys, Key{Name: e.masker.Key(kind, key), Value: history[len(history)-1].Value, History: history})
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) }) // no clue to a masked one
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

// Kustomize swaps these digits so that a suffix cannot spell a word or look like a number.
var suffixLetters = strings.NewReplacer("0", "g", "1", "h", "3", "k", "a", "m", "e", "t")

// hash shows the bytes behind a suffix. The library does not hand them out, so they are written here, and shown only if
// their SHA-256 gives the suffix that the library made.
func (e explainer) hash(o *trace.Object, suffix string) *Hash {
	input := hashInput(o.Hashed)
	sum := sha256.Sum256([]byte(input))
	hash := &Hash{SHA256: hex.EncodeToString(sum[:])}
	if suffixLetters.Replace(hash.SHA256[:10]) != suffix {
		return nil
	}
	shown := o.Hashed.Copy()
	e.masker.Object(shown)
	hash.Input = hashInput(shown)
	hash.Masked = hash.Input != input
	encoded := base64.StdEncoding.EncodeToString([]byte(credential.Placeholder))[:len(credential.Placeholder)*4/3]
	hash.Unknown = strings.Contains(input, credential.Placeholder) || strings.Contains(input, encoded)
	return hash
}

func hashInput(object *yaml.RNode) string {
	kind, node := object.GetKind(), object.YNode()
	input := map[string]any{"kind": kind, "name": "", "data": field.Text(node, "data")}
	optional := "binaryData"
	if kind == "Secret" {
		input["type"], optional = field.Text(node, "type"), "stringData"
	}
	for _, name := range []string{"data", optional} {
		if values := field.Get(node, name); values != nil && values.Kind == yaml.MappingNode {
			var decoded map[string]any
			text, _ := yaml.NewRNode(values).MarshalJSON() // a failure shows as a wrong suffix
			_ = json.Unmarshal(text, &decoded)
			input[name] = decoded
		}
	}
	text, _ := json.Marshal(input)
	return string(text)
}

// noSuffix finds each layer that turned the suffix off. One is enough, wherever it is.
func (e explainer) noSuffix(o *trace.Object) (reasons []api.Related) {
	const setting = "disableNameSuffixHash"
	for i, event := range o.History {
		switch {
		case i == 0 && event.Step == nil:
			reasons = append(reasons, api.Related{
				Message: "it starts as plain YAML, and a merge into that gets no suffix", Position: e.EventAt(o, i),
			})
		case !event.IsGenerator() || event.Step.Args.Options == nil || !event.Step.Args.Options.DisableNameSuffixHash:
		case event.Step.SharesOptions() && event.Step.Layer.Spec.GeneratorOptions.DisableNameSuffixHash:
			reasons = append(reasons, api.Related{
				Message:  "generatorOptions turns it off for every generator of this file, whatever the generator says",
				Position: e.Plan.At(event.Step.Layer, "generatorOptions", setting),
			})
		default:
			reasons = append(reasons, api.Related{
				Message: "this generator turns it off, and no other layer can turn it on", Position: event.Step.At("options", setting),
			})
		}
	}
	if len(reasons) == 0 {
		reasons = append(reasons, api.Related{Message: "a transformer removed Kustomize's mark for a suffix", Position: e.At(o)})
	}
	return reasons
}

// shownValue returns what a key holds as it may be shown.
func shownValue(m *mask.Masker, kind, key string, value field.Value) *Value {
	switch content := value.Content(); {
	case m.Hides(kind):
		return &Value{Text: credential.Mask, Masked: true}
	case !utf8.ValidString(content):
		return &Value{Text: fmt.Sprintf("%d bytes, not text", len(content)), Binary: true}
	case !m.Hides("Secret"):
		return &Value{Text: content}
	default:
		shown := credential.MaskValue(key, m.Text(content))
		return &Value{Text: shown, Masked: shown == credential.Mask}
	}
}

// builtAs names an object as it is built.
func builtAs(o *trace.Object) Object {
	return Object{Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
}
