package compare

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/genscope/genscope/core/kustomize/internal/field"
	"github.com/genscope/genscope/core/kustomize/internal/model"
	"github.com/genscope/genscope/internal/spelling"
)

// podTemplates are the places where objects describe Pods.
var podTemplates = [][]string{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}, {}}

// configKey is how a Pod names a ConfigMap or Secret.
type configKey struct{ kind, namespace, name string }

func (c *comparison) workloads() (workloads []model.Workload) {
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

func (c *comparison) workload(p *pair, template []string, changed map[configKey]*pair) model.Workload {
	w := model.Workload{Object: p.Object}
	path := strings.Join(template, ".")
	if len(template) == 0 {
		path = "spec"
	}
	edits := p.changedAt(path)
	stale, renames := uses(p, field.Get(p.after.YNode(), template...), changed)
	w.Rollout, w.Reasons = model.RollsOut, templateReasons(edits, path, renames)
	switch held := heldBack(p); {
	case p.Refused != "":
		w.Rollout, w.Reasons = model.Refused, []string{p.Refused}
	case p.Kind == "CronJob":
		w.Rollout = model.NextRun
		for _, u := range stale {
			w.Reasons = append(w.Reasons, u.String())
		}
	case len(edits) > 0 && (p.Kind == "Job" || p.Kind == "Pod" && slices.ContainsFunc(edits, isNotImage)):
		c.refuse(p, model.CodeImmutableChange, c.after.At(p.after), path+": field is immutable", "Delete it before applying, or give it a new name.")
		w.Rollout, w.Reasons = model.Refused, append(w.Reasons, p.Refused)
	case len(edits) > 0 && held != "":
		w.Rollout, w.Reasons = model.NoRestart, append(w.Reasons, held)
		c.warn(model.CodeNoRestart, c.after.At(p.after), fmt.Sprintf("%s will not restart: %s", p.Object, held), "Its Pods change only as they are replaced.")
	case len(edits) == 0 && len(stale) > 0:
		w.Rollout = model.NoRestart
		for _, u := range stale {
			w.Reasons = append(w.Reasons, u.String()+u.consequence())
		}
		c.warn(model.CodeNoRestart, c.after.At(stale[0].config.after), fmt.Sprintf("%s will not restart, though %s", p.Object, stale[0]),
			"Only a change to the Pod template restarts Pods. Let a rewritten suffix make one, or run kubectl rollout restart.")
	}
	return w
}

func isNotImage(change model.FieldChange) bool { return !strings.HasSuffix(change.Path, ".image") }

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
		case key == "" || slices.ContainsFunc(config.Keys, func(k model.KeyChange) bool { return k.Key == key }):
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

func templateReasons(edits []model.FieldChange, template string, renames map[string]*pair) (reasons []string) {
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
