package kustomize

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNotRewritten marks a [Reference] that does not name the object that it seems to mean.
const CodeNotRewritten api.Code = "reference-not-rewritten"

// namesakes holds objects by every name that they have had.
type namesakes map[string][]*trace.Object

func (n namesakes) where(name string, keep func(*trace.Object) bool) []*trace.Object {
	return slices.DeleteFunc(slices.Clone(n[name]), func(o *trace.Object) bool { return !keep(o) })
}

// verdict is what became of a mention, and which generated objects that concerns.
type verdict struct {
	Reference
	targets []*trace.Object
	copied  bool // a replacement wrote the name
}

// verdicts judges the mentions of generated objects: all, or only those that the build left as they were.
func (e explainer) verdicts(all bool) (verdicts []verdict) {
	byName, inOutput := namesakes{}, map[*trace.Object]bool{}
	var generatedNames []string
	for _, o := range e.Built {
		inOutput[o] = true
		for _, name := range slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(o.Names), o.GetName())))) {
			if byName[name] = append(byName[name], o); o.IsGenerated() && (name != o.GetName() || o.Hashed == nil) {
				generatedNames = append(generatedNames, name)
			}
		}
	}
	similar := similarNames{names: generatedNames, found: map[string]string{}}
	for _, m := range e.Mentions {
		if !inOutput[m.From] || !all && m.Built() != m.Written {
			continue
		}
		v := e.judge(m, byName, &similar)
		if len(v.targets) == 0 || !all && v.Works() {
			continue
		}
		v.From, v.Path, v.At = builtAs(m.From), m.Path.String(), e.MentionAt(m)
		v.Written, v.Built = e.masker.Text(m.Written), e.masker.Text(m.Built())
		if v.copied {
			v.Related, v.At = []api.Related{{Message: "the field that it writes", Position: v.At}}, copyAt(m.Copy, v.targets[0])
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func (e explainer) references() map[*trace.Object][]Reference {
	references := map[*trace.Object][]Reference{}
	for _, v := range e.verdicts(true) {
		for _, target := range v.targets {
			references[target] = append(references[target], v.Reference)
		}
	}
	return references
}

// copyAt returns where a replacement names its source.
func copyAt(copied *library.NameCopy, source *trace.Object) api.Position {
	for document, path := range copied.Step.Documents() {
		for below, value := range manifest.Leaves(document.Get(path...)) {
			if keys := below.Keys(); len(keys) > 1 && keys[len(keys)-2] == "source" && slices.Contains(source.Names, manifest.Text(value)) {
				return document.At(manifest.Path(path).Then(below...)...)
			}
		}
	}
	return copied.Step.At()
}

// judge takes from the build whether a mention was rewritten, and only looks for the cause if it was not.
func (e explainer) judge(m trace.Mention, byName namesakes, similar *similarNames) verdict {
	fits := func(o *trace.Object) bool { return m.Refers == "" || o.GetKind() == m.Refers }
	named := byName.where(m.Built(), func(o *trace.Object) bool { return o.GetName() == m.Built() && m.From.Sees(o) && fits(o) })
	generated := slices.DeleteFunc(slices.Clone(named), func(o *trace.Object) bool { return !o.IsGenerated() })
	switch {
	case m.Built() != m.Written && m.Refers == "" && len(generated) < len(named):
		return verdict{} // it names a Service, say, that got the same prefix
	case m.Built() != m.Written:
		return verdict{Reference: Reference{Outcome: OutcomeRewritten}, targets: generated}
	case m.Refers != "" && len(named) > 0:
		return verdict{Reference: Reference{Outcome: OutcomeUnchanged}, targets: generated}
	case len(named) > 0:
		return verdict{}
	}
	candidates := byName.where(m.Name, func(o *trace.Object) bool { return o.IsGenerated() && fits(o) && o != m.From })
	visible := slices.DeleteFunc(slices.Clone(candidates), func(o *trace.Object) bool { return !m.From.Sees(o) })
	switch {
	case m.Copy != nil && len(visible) > 0 && (m.Refers == "" || !isPodField(m)):
		return e.copied(m, slices.DeleteFunc(visible, func(o *trace.Object) bool { return o.Hashed == nil || o.GetKind() != m.Copy.Kind }))
	case m.Refers == "" || m.Name != m.Written:
		if len(candidates) < len(byName[m.Name]) && m.Refers == "" || !mayRefer(m) {
			return verdict{} // the name is as likely another object's, or the field's own
		}
		return e.text(m, slices.DeleteFunc(visible, func(o *trace.Object) bool { return o.GetName() == m.Name }))
	case len(visible) > 1 && isPodField(m):
		return e.twoCandidates(m, visible)
	case len(visible) > 0:
		return e.unknownField(m, visible)
	case len(candidates) > 0:
		return e.otherNamespace(m, candidates)
	case len(byName.where(m.Name, fits)) > 0:
		return verdict{}
	}
	// An operator makes a Secret of the name of an ExternalSecret, a SealedSecret and the like.
	if m.Refers == "Secret" && len(byName.where(m.Name, func(o *trace.Object) bool { return !o.IsConfig() && makesSecret.MatchString(o.GetKind()) })) > 0 {
		return verdict{}
	}
	isNear := func(o *trace.Object) bool { return o.IsGenerated() && m.From.Sees(o) }
	if others := byName.where(m.Name, isNear); len(others) > 0 {
		return otherKind(m, others)
	}
	name := similar.to(m.Name)
	return similarName(m, name, byName.where(name, func(o *trace.Object) bool { return isNear(o) && fits(o) }))
}

var makesSecret = regexp.MustCompile(`Secret|Certificate|Password`)

// ownNames are the lists whose items have a name of their own, which is often that of the ConfigMap that they mount.
var ownNames = []string{
	"containers", "initContainers", "ephemeralContainers", "volumes", "volumeMounts", "volumeDevices", "ports", "env", "metadata",
}

// otherMeanings are the fields that hold a key, a path or the name of something else.
var otherMeanings = []string{
	"key", "path", "subPath", "mountPath", "image", "namespace", "containerName", "serviceAccountName", "serviceName", "claimName",
	"host", "hostname", "port", "targetPort", "workingDir", "kind", "apiVersion",
}

func mayRefer(m trace.Mention) bool {
	keys := m.Path.Keys()
	last, isPath := keys[len(keys)-1], strings.HasPrefix(m.Written, "/") || strings.Contains(m.Written, "=/") || strings.Count(m.Written, "/") > 1
	isOwnName := last == "name" && len(keys) > 1 && slices.Contains(ownNames, keys[len(keys)-2])
	return !isOwnName && !isPath && !m.Path.IsLabel() && !slices.Contains(otherMeanings, last)
}

// similarNames finds the generated name that a name only looks like, within a budget of comparisons.
type similarNames struct {
	names    []string
	found    map[string]string
	compared int
}

func (s *similarNames) to(name string) string {
	const budget, suffixLength = 200_000, 10
	if found, known := s.found[name]; known || s.compared > budget {
		return found
	}
	s.compared += len(s.names)
	if cut := strings.LastIndexByte(name, '-'); cut > 0 && slices.Contains(s.names, name[:cut]) {
		if tail := name[cut+1:]; len(tail) == suffixLength && strings.Trim(tail, "2456789bcdfghkmt") == "" || slices.Contains(staleTails, tail) {
			s.found[name] = name[:cut]
			return name[:cut]
		}
	}
	s.found[name], _ = spelling.Nearest(name, s.names)
	return s.found[name]
}

var staleTails = []string{"old", "new", "cm", "config", "configmap", "secret"}

func (e explainer) otherNamespace(m trace.Mention, targets []*trace.Object) verdict {
	target := targets[0]
	r := Reference{
		Outcome: OutcomeOtherNamespace,
		Cause: fmt.Sprintf("The %s %s and the %s %s. A name is rewritten, and can be used, only within one namespace.",
			m.From.GetKind(), inNamespace(m.From), target.GetKind(), inNamespace(target)),
		Fix:     "Give both the same namespace: set namespace once, at the top of the kustomization that includes both.",
		Related: []api.Related{e.namespaceOrigin(m.From), e.namespaceOrigin(target)},
	}
	if target.GetNamespace() == "" {
		r.Fix = fmt.Sprintf("Add namespace: %s to the generator, or to the top of the kustomization that includes both.", m.From.GetNamespace())
	}
	return verdict{Reference: r, targets: targets}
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
	r := Reference{Outcome: OutcomeTwoCandidates}
	var stems []string
	for _, target := range targets {
		stems = append(stems, target.Stem())
		r.Related = append(r.Related, api.Related{Message: "one became " + target.Stem(), Position: e.At(target)})
	}
	r.Cause = fmt.Sprintf("%s were called %s: %s. Kustomize takes the one with the %s's own prefix and suffix, and none has them.",
		spelling.Count(len(targets), m.Refers), m.Name, spelling.List(stems), m.From.GetKind())
	r.Fix = fmt.Sprintf("Write the one that you mean, such as %s.", stems[0])
	return verdict{Reference: r, targets: targets}
}

// isPodField reports the fields in which a second candidate is a likelier cause than a gap in Kustomize's table.
func isPodField(m trace.Mention) bool {
	kinds := []string{"Pod", "PodTemplate", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob", "Ingress"}
	keys := m.Path.Keys()
	return slices.Contains(kinds, m.From.GetKind()) && !slices.ContainsFunc([]string{"annotations", "csi", "azureFile"},
		func(key string) bool { return slices.Contains(keys, key) })
}

func (e explainer) unknownField(m trace.Mention, targets []*trace.Object) verdict {
	return verdict{Reference: Reference{
		Outcome: OutcomeUnknownField,
		Cause:   fmt.Sprintf("Kustomize rewrites only the fields in its table, and this field of a %s is not among them.", m.From.GetKind()),
		Fix:     "Save this nameReference as a file, and list that under configurations in the kustomization.",
		Snippet: nameReference(m, targets[0].GetKind()),
	}, targets: targets}
}

const withinText = "Kustomize rewrites only a whole field. Put the name alone in a container's env, with a nameReference for that field, " +
	"and write $(VARIABLE) in an argument; or turn the suffix off."

// copied explains a name that a replacement wrote, which is surely meant as a reference.
func (e explainer) copied(m trace.Mention, targets []*trace.Object) verdict {
	if len(targets) == 0 {
		return verdict{}
	}
	v := e.unknownField(m, targets)
	if m.Name != m.Written {
		v.Reference = Reference{Outcome: OutcomePlainText, Fix: withinText}
	}
	v.Cause, v.copied = "A replacement runs before the suffix is added, so it copies the name without one.", true
	return v
}

func (e explainer) text(m trace.Mention, targets []*trace.Object) verdict {
	if len(targets) == 0 {
		return verdict{}
	}
	r := Reference{
		Outcome: OutcomePlainText,
		Cause:   "To Kustomize this is only text that looks like the name.",
		Fix:     "If it is meant as a reference: " + withinText,
	}
	if m.Name == m.Written {
		r.Fix, r.Snippet = "If it is meant as a reference, list a file with this under configurations.", nameReference(m, targets[0].GetKind())
	}
	if group := m.From.GetGvk().Group; m.Name == m.Written && strings.Contains(group, ".") && !strings.HasSuffix(group, "networking.k8s.io") &&
		!slices.ContainsFunc([]string{"annotations", "args", "command", "env"}, func(key string) bool { return slices.Contains(m.Path.Keys(), key) }) {
		return e.unknownField(m, targets) // a field of a custom resource can be called anything
	}
	return verdict{Reference: r, targets: targets}
}

func nameReference(m trace.Mention, kind string) string {
	return "nameReference:\n- kind: " + kind + "\n  fieldSpecs:\n" + m.FieldSpec("  ")
}

func otherKind(m trace.Mention, targets []*trace.Object) verdict {
	kind := targets[0].GetKind()
	return verdict{Reference: Reference{
		Outcome: OutcomeOtherKind,
		Cause:   fmt.Sprintf("The field names a %s, and %s is a %s.", m.Refers, m.Name, kind),
		Fix:     fmt.Sprintf("Use the field for a %s, or generate a %s of this name.", kind, m.Refers),
	}, targets: targets}
}

func similarName(m trace.Mention, name string, targets []*trace.Object) verdict {
	return verdict{Reference: Reference{
		Outcome: OutcomeSimilarName,
		Cause:   fmt.Sprintf("No %s in the build is called %s. It only looks like %s.", m.Refers, m.Name, name),
		Fix:     fmt.Sprintf("If you mean that one, write %s, without a suffix.", name),
	}, targets: targets}
}

func (e explainer) brokenReferences() (diagnostics []api.Diagnostic) {
	for _, v := range e.verdicts(false) {
		if v.Outcome == OutcomePlainText && !v.copied {
			continue
		}
		d := api.Diagnostic{
			Severity: api.Warning, Code: CodeNotRewritten, Position: v.At, Related: v.Related, Snippet: v.Snippet,
			Message: fmt.Sprintf("%s still refers to %s, and not to a generated name", v.From, v.Built), Hint: v.Cause + "\n" + v.Fix,
		}
		isUsed := func(m trace.Mention) bool {
			return m.Built() == v.targets[0].GetName() && m.Refers == v.targets[0].GetKind()
		}
		if v.Outcome == OutcomeSimilarName || v.Outcome == OutcomeOtherKind && slices.ContainsFunc(e.Mentions, isUsed) {
			d.Severity = api.Note // the object may well exist in the cluster
		}
		if v.Snippet != "" {
			d.Fix = e.Configure("name-reference", v.Snippet)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
