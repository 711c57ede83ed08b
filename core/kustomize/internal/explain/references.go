package explain

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

// namesakes holds objects by every name that they have had.
type namesakes map[string][]*trace.Object

func (n namesakes) where(name string, keep func(*trace.Object) bool) []*trace.Object {
	return slices.DeleteFunc(slices.Clone(n[name]), func(o *trace.Object) bool { return !keep(o) })
}

// verdict is what became of a mention, and which generated objects that concerns.
type verdict struct {
	model.Reference
	targets []*trace.Object
}

func (e explainer) references() map[*trace.Object][]model.Reference {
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
	references, similar := map[*trace.Object][]model.Reference{}, similarNames{names: generatedNames, found: map[string]string{}}
	for _, m := range e.Mentions {
		if !inOutput[m.From] {
			continue
		}
		v := e.judge(m, byName, &similar)
		if len(v.targets) == 0 {
			continue
		}
		v.From, v.Path, v.At = m.From.Identity(), m.Path.String(), e.MentionAt(m)
		v.Written, v.Built = e.masker.Text(m.Written), e.masker.Text(m.Built())
		for _, target := range v.targets {
			references[target] = append(references[target], v.Reference)
		}
	}
	return references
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
		return verdict{model.Reference{Outcome: model.OutcomeRewritten}, generated}
	case m.Refers != "" && len(named) > 0:
		return verdict{model.Reference{Outcome: model.OutcomeUnchanged}, generated}
	case len(named) > 0:
		return verdict{}
	}
	candidates := byName.where(m.Name, func(o *trace.Object) bool { return o.IsGenerated() && fits(o) && o != m.From })
	visible := slices.DeleteFunc(slices.Clone(candidates), func(o *trace.Object) bool { return !m.From.Sees(o) })
	switch {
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
	isNear := func(o *trace.Object) bool { return o.IsGenerated() && m.From.Sees(o) }
	if others := byName.where(m.Name, isNear); len(others) > 0 {
		return otherKind(m, others)
	}
	name := similar.to(m.Name)
	return similarName(m, name, byName.where(name, func(o *trace.Object) bool { return isNear(o) && fits(o) }))
}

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
