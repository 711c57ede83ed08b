package explain

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

func (e explainer) otherNamespace(m trace.Mention, targets []*trace.Object) verdict {
	target := targets[0]
	r := model.Reference{
		Outcome: model.OutcomeOtherNamespace,
		Cause: fmt.Sprintf("The %s %s and the %s %s. A name is rewritten, and can be used, only within one namespace.",
			m.From.GetKind(), inNamespace(m.From), target.GetKind(), inNamespace(target)),
		Fix:     "Give both the same namespace: set namespace once, at the top of the kustomization that includes both.",
		Related: []api.Related{e.namespaceOrigin(m.From), e.namespaceOrigin(target)},
	}
	if target.GetNamespace() == "" {
		r.Fix = fmt.Sprintf("Add namespace: %s to the generator, or to the top of the kustomization that includes both.", m.From.GetNamespace())
	}
	return verdict{r, targets}
}

func inNamespace(o *trace.Object) string {
	if o.GetNamespace() == "" {
		return "has no namespace"
	}
	return "is in the namespace " + o.GetNamespace()
}

func (e explainer) namespaceOrigin(o *trace.Object) api.Related {
	name := o.GetKind() + "/" + o.Names[0]
	related := api.Related{Message: fmt.Sprintf("%s gets the namespace %s here", name, o.GetNamespace()), Position: e.At(o)}
	switch {
	case o.GetNamespace() == "":
		related.Message = name + " has no namespace, which counts as default"
	case o.NamespaceBy != nil:
		related.Position = o.NamespaceBy.At("namespace")
	case o.Source != nil:
		related.Position = o.Source.At("metadata", "namespace")
	}
	return related
}

func (e explainer) twoCandidates(m trace.Mention, targets []*trace.Object) verdict {
	r := model.Reference{Outcome: model.OutcomeTwoCandidates}
	var stems []string
	for _, target := range targets {
		stems = append(stems, target.Stem())
		r.Related = append(r.Related, api.Related{Message: "one became " + target.Stem(), Position: e.At(target)})
	}
	r.Cause = fmt.Sprintf("%s were called %s: %s. Kustomize takes the one with the %s's own prefix and suffix, and none has them.",
		spelling.Count(len(targets), m.Refers), m.Name, spelling.List(stems), m.From.GetKind())
	r.Fix = fmt.Sprintf("Write the one that you mean, such as %s.", stems[0])
	return verdict{r, targets}
}

// isPodField reports the fields in which a second candidate is a likelier cause than a gap in Kustomize's table.
func isPodField(m trace.Mention) bool {
	kinds := []string{"Pod", "PodTemplate", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob", "Ingress"}
	keys := m.Path.Keys()
	return slices.Contains(kinds, m.From.GetKind()) && !slices.ContainsFunc([]string{"annotations", "csi", "azureFile"},
		func(key string) bool { return slices.Contains(keys, key) })
}

func (e explainer) unknownField(m trace.Mention, targets []*trace.Object) verdict {
	return verdict{model.Reference{
		Outcome: model.OutcomeUnknownField,
		Cause:   fmt.Sprintf("Kustomize rewrites only the fields in its table, and this field of a %s is not among them.", m.From.GetKind()),
		Fix:     "Save this configuration as a file, and list that under configurations in the kustomization.",
		Snippet: nameReference(m, targets[0].GetKind()),
	}, targets}
}

func (e explainer) text(m trace.Mention, targets []*trace.Object) verdict {
	if len(targets) == 0 {
		return verdict{}
	}
	r := model.Reference{
		Outcome: model.OutcomePlainText,
		Cause:   "To Kustomize this is only text that looks like the name.",
		Fix:     "If it is meant as a reference, copy the name into it with a replacement that has a delimiter, or turn the suffix off.",
	}
	if m.Name == m.Written {
		r.Fix, r.Snippet = "If it is meant as a reference, list a file with this under configurations.", nameReference(m, targets[0].GetKind())
	}
	if group := m.From.GetGvk().Group; m.Name == m.Written && strings.Contains(group, ".") && !strings.HasSuffix(group, "networking.k8s.io") &&
		!slices.ContainsFunc([]string{"annotations", "args", "command", "env"}, func(key string) bool { return slices.Contains(m.Path.Keys(), key) }) {
		return e.unknownField(m, targets) // a field of a custom resource can be called anything
	}
	return verdict{r, targets}
}

func nameReference(m trace.Mention, kind string) string {
	keys := m.Path.Keys()
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(key, "/", `\/`)
	}
	spec := map[string]string{"kind": m.From.GetKind(), "path": strings.Join(keys, "/")}
	if group := m.From.GetGvk().Group; group != "" {
		spec["group"] = group
	}
	text, _ := yaml.Marshal(map[string]any{"fieldSpecs": []any{spec}}) // only strings
	return "nameReference:\n- kind: " + kind + "\n  " + strings.ReplaceAll(strings.TrimSpace(string(text)), "\n", "\n  ") + "\n"
}

func otherKind(m trace.Mention, targets []*trace.Object) verdict {
	kind := targets[0].GetKind()
	return verdict{model.Reference{
		Outcome: model.OutcomeOtherKind,
		Cause:   fmt.Sprintf("The field names a %s, and %s is a %s.", m.Refers, m.Name, kind),
		Fix:     fmt.Sprintf("Use the field for a %s, or generate a %s of this name.", kind, m.Refers),
	}, targets}
}

func similarName(m trace.Mention, name string, targets []*trace.Object) verdict {
	return verdict{model.Reference{
		Outcome: model.OutcomeSimilarName,
		Cause:   fmt.Sprintf("No %s in the build is called %s. It only looks like %s.", m.Refers, m.Name, name),
		Fix:     fmt.Sprintf("If you mean that one, write %s, without a suffix.", name),
	}, targets}
}
