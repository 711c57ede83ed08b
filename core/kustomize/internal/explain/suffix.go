package explain

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
)

// Kustomize swaps these digits so that a suffix cannot spell a word or look like a number.
var suffixLetters = strings.NewReplacer("0", "g", "1", "h", "3", "k", "a", "m", "e", "t")

// hash shows the bytes behind a suffix. The library does not hand them out, so they are written here, and shown only if
// their SHA-256 gives the suffix that the library made.
func (e explainer) hash(o *trace.Object, suffix string) *model.Hash {
	input := hashInput(o.Hashed)
	sum := sha256.Sum256([]byte(input))
	hash := &model.Hash{SHA256: hex.EncodeToString(sum[:])}
	if suffixLetters.Replace(hash.SHA256[:10]) != suffix {
		return nil
	}
	shown := o.Hashed.Copy()
	e.masker.Object(shown)
	hash.Input = hashInput(shown)
	hash.Masked = hash.Input != input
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
