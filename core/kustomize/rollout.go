package kustomize

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/internal/spelling"
)

// podTemplates are the places where objects describe Pods.
var podTemplates = [][]string{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}, {}}

// configKey is how a Pod names a ConfigMap or Secret.
type configKey struct{ kind, namespace, name string }

func (c *comparison) workloads() (workloads []Workload) {
	changed := map[configKey]*pair{}
	for _, p := range c.pairs {
		if p.before != nil && p.after.IsConfig() && (len(p.Keys) > 0 || p.OldName != "") {
			for _, name := range append(slices.Clone(p.after.Names), p.Name) {
				changed[configKey{p.Kind, p.after.EffectiveNamespace(), name}] = p
			}
		}
	}
	for _, p := range c.pairs {
		// A name that an object has now belongs to it, whatever else once had it.
		if key := (configKey{p.Kind, p.after.EffectiveNamespace(), p.Name}); changed[key] != p {
			delete(changed, key)
		}
	}
	for _, p := range c.pairs {
		at := slices.IndexFunc(podTemplates, func(keys []string) bool {
			return field.Get(field.Get(p.after.YNode(), keys...), "spec", "containers") != nil
		})
		if at < 0 || p.before == nil {
			continue
		}
		if w := c.workload(p, podTemplates[at], changed); len(w.Reasons) > 0 {
			w.At = c.after.At(p.after)
			workloads = append(workloads, w)
		}
	}
	return workloads
}

func (c *comparison) workload(p *pair, template []string, changed map[configKey]*pair) Workload {
	w := Workload{Object: p.Object}
	path := strings.Join(template, ".")
	if len(template) == 0 {
		path = "spec"
	}
	edits := p.changedAt(path)
	stale, renames := uses(p, field.Get(p.after.YNode(), template...), changed)
	w.Rollout, w.Reasons = RollsOut, templateReasons(edits, path, renames)
	switch held := heldBack(p); {
	case p.Refused != "":
		w.Rollout, w.Reasons = Refused, []string{p.Refused}
	case p.Kind == "CronJob":
		w.Rollout = NextRun
		for _, u := range stale {
			w.Reasons = append(w.Reasons, u.String())
		}
	case len(edits) > 0 && (p.Kind == "Job" || p.Kind == "Pod" && slices.ContainsFunc(edits, isNotImage)):
		c.refuse(p, CodeImmutableChange, c.after.At(p.after), path+": field is immutable", "Delete it before applying, or give it a new name.")
		w.Rollout, w.Reasons = Refused, append(w.Reasons, p.Refused)
	case len(edits) > 0 && held != "":
		w.Rollout, w.Reasons = NoRestart, append(w.Reasons, held)
		c.warn(CodeNoRestart, c.after.At(p.after), fmt.Sprintf("%s will not restart: %s", p.Object, held), "Its Pods change only as they are replaced.")
	case len(edits) == 0 && len(stale) > 0:
		w.Rollout = NoRestart
		for _, u := range stale {
			w.Reasons = append(w.Reasons, u.String()+u.consequence())
		}
		c.warn(CodeNoRestart, c.after.At(stale[0].config.after), fmt.Sprintf("%s will not restart, though %s", p.Object, stale[0]),
			"Only a change to the Pod template restarts Pods. Let a rewritten suffix make one, or run kubectl rollout restart.")
	}
	return w
}

func isNotImage(change FieldChange) bool { return !strings.HasSuffix(change.Path, ".image") }

// heldBack says why a new template would not replace running Pods.
func heldBack(p *pair) string {
	switch spec := field.Get(p.after.YNode(), "spec"); {
	case p.Kind == "ReplicaSet" || p.Kind == "ReplicationController":
		return "a " + p.Kind + " uses its template only for new Pods"
	case field.Text(spec, "updateStrategy", "type") == "OnDelete":
		return "its update strategy is OnDelete"
	case field.Text(spec, "paused") == "true":
		return "it is paused"
	}
	return ""
}

// use is a field of a Pod template that names a ConfigMap or Secret whose content changes.
type use struct {
	config *pair
	name   string
	how    string // env, volumes or imagePullSecrets
}

// uses returns those that get no new name, and the objects that do, by that name.
func uses(p *pair, template *yaml.Node, changed map[configKey]*pair) (stale []use, renames map[string]*pair) {
	renames = map[string]*pair{}
	field.Walk(template, nil, func(path field.Path, node *yaml.Node) {
		config := changed[configKey{path.Refers(), p.after.EffectiveNamespace(), node.Value}]
		if config == nil {
			return
		}
		u := use{config, node.Value, "env"}
		if keys := path.Keys(); keys[0] == "spec" && (keys[1] == "volumes" || keys[1] == "imagePullSecrets") {
			u.how = keys[1]
		}
		key := field.Text(path[len(path)-1].Parent, "key")
		switch {
		case config.OldName != "" && node.Value == config.Name:
			renames[node.Value] = config
		case u.how == "imagePullSecrets", config.Refused != "", slices.Contains(stale, u):
		case key == "" || slices.ContainsFunc(config.Keys, func(k KeyChange) bool { return k.Key == key }):
			stale = append(stale, u)
		}
	})
	return stale, renames
}

func (u use) String() string {
	if u.name != u.config.Name {
		return fmt.Sprintf("%s %s changes, and the reference to it is not rewritten", u.config.Kind, u.name)
	}
	return fmt.Sprintf("%s %s changes under the same name", u.config.Kind, u.name)
}

func (u use) consequence() string {
	switch {
	case u.name != u.config.Name:
		return ""
	case u.how == "volumes":
		return ": mounted files are refreshed in time, except through subPath, and the program must read them again"
	}
	return ": running Pods keep their old environment"
}

func templateReasons(edits []FieldChange, template string, renames map[string]*pair) (reasons []string) {
	var others []string
	for _, edit := range edits {
		if edit.After == nil || renames[*edit.After] == nil {
			others = append(others, strings.TrimPrefix(strings.TrimPrefix(edit.Path, template+"."), "spec."))
			continue
		}
		config := renames[*edit.After]
		if reason := fmt.Sprintf("%s %s becomes %s", config.Kind, config.OldName, config.Name); !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	if len(others) > 0 {
		reasons = append(reasons, "its Pod template changes at "+spelling.List(others))
	}
	return reasons
}

// changedAt returns the changes at or below a path.
func (p *pair) changedAt(path string) []FieldChange {
	return slices.DeleteFunc(slices.Clone(p.Fields), func(change FieldChange) bool {
		rest, below := strings.CutPrefix(change.Path, path)
		return !below || rest != "" && rest[0] != '.' && rest[0] != '['
	})
}

func (c *comparison) warn(code api.Code, at api.Position, message, hint string) {
	c.diagnostics = append(c.diagnostics, api.Diagnostic{Severity: api.Warning, Code: code, Position: at, Message: message, Hint: hint})
}

func (c *comparison) refuse(p *pair, code api.Code, at api.Position, reason, hint string) {
	p.Refused = reason
	c.warn(code, at, fmt.Sprintf("the API server will refuse the change to %s: %s", p.Object, reason), hint)
}

// checkImmutable is for an object that keeps its name.
func (c *comparison) checkImmutable(p *pair) {
	if !p.before.IsConfig() || !p.after.IsConfig() {
		return
	}
	const hint = "Let it have a suffix, so that a change makes a new object, or delete it before applying."
	switch before, after := p.before.Now(), p.after.Now(); {
	case p.Kind == "Secret" && before.SecretType() != after.SecretType():
		c.refuse(p, CodeImmutableChange, c.after.At(p.after), "type: field is immutable", hint)
	case before.Immutable && len(p.Keys) > 0:
		c.refuse(p, CodeImmutableChange, c.after.At(p.after), "data: Forbidden: field is immutable when `immutable` is set", hint)
	case before.Immutable && !after.Immutable:
		c.refuse(p, CodeImmutableChange, c.after.At(p.after), "immutable: Forbidden: field is immutable when `immutable` is set", hint)
	}
}

var fixedSelectors = []string{"Deployment", "ReplicaSet", "DaemonSet", "StatefulSet", "Job"}

func (c *comparison) checkSelector(p *pair) {
	changes := p.changedAt("spec.selector")
	if len(changes) == 0 {
		return
	}
	label := strings.TrimPrefix(strings.TrimPrefix(changes[0].Path, "spec.selector."), "matchLabels.")
	at, byLabels := c.after.labelAt(label)
	if !byLabels {
		at, byLabels = c.before.labelAt(label)
	}
	hint := "Keep the selector, or delete the object before applying."
	if byLabels {
		hint = "commonLabels, and labels with includeSelectors, go into selectors too. Put " + label + " under labels, without includeSelectors."
	} else if at = c.after.At(p.after); p.after.Source != nil {
		at = p.after.Source.At("spec", "selector")
	}
	switch group := p.after.GetGvk().Group; {
	case slices.Contains(fixedSelectors, p.Kind) && (group == "apps" || group == "batch"):
		c.refuse(p, CodeSelectorChange, at, "spec.selector: field is immutable", hint)
	case p.Kind == "Service" && group == "" && byLabels:
		c.warn(CodeSelectorChange, at, fmt.Sprintf("the selector of %s changes, and it will find only Pods with the new labels", p.Object), hint)
	}
}

// labelAt finds the outermost layer that puts a label into selectors.
func (s side) labelAt(label string) (api.Position, bool) {
	for _, layer := range slices.Backward(s.Plan.Layers) {
		if _, found := layer.Spec.CommonLabels[label]; found { //nolint:staticcheck // still built
			return s.Plan.At(layer, "commonLabels", label), true
		}
		for i, labels := range layer.Spec.Labels {
			if _, found := labels.Pairs[label]; found && labels.IncludeSelectors {
				return s.Plan.At(layer, "labels", i, "pairs", label), true
			}
		}
	}
	return api.Position{}, false
}
