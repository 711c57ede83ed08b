package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/snapshot"
)

const kubelet = "The kubelet"

// envEntry is a variable as a Pod holds it.
type envEntry struct {
	snapshot.Variable
	encoded string // the value in base64, if it is from a Secret
}

// Pending is the status of a Pod that is on no Node.
const Pending = "Pending"

// obstacle is why a Pod cannot start.
type obstacle struct {
	status  string // as kubectl get shows it
	message string // as the scheduler or the kubelet words it
	details string // what that leaves out
}

func (o *obstacle) String() string { return strings.TrimSpace(o.message + " " + o.details) }

// Waiting returns why a Pod has not started, in the scheduler's or the kubelet's words, or "".
func (o *Object) Waiting() string {
	if o.waiting == nil {
		return ""
	}
	return o.waiting.message
}

// source names a ConfigMap or a Secret.
type source struct {
	kind *Kind
	name string
}

// reference is a Pod's use of a ConfigMap or Secret.
type reference struct {
	source
	keys     []string // those that must be there
	optional bool
	volume   bool
}

// Status returns a Pod's state as kubectl get shows it.
func (o *Object) Status() string {
	if o.waiting != nil {
		return o.waiting.status
	}
	return "Running"
}

func (c *Cluster) startPods() {
	for _, pod := range c.all(Pod) {
		if pod.started || pod.node == nil || !c.Spend(4*pod.weight) {
			continue
		}
		before := pod.waiting
		if pod.waiting = c.obstacleTo(pod); pod.waiting != nil {
			if before == nil || *before != *pod.waiting {
				c.journal.note(kubelet, "cannot start", pod.waiting.message, pod)
			}
			continue
		}
		pod.started, pod.env = true, c.environment(pod)
		c.changes++
		if before != nil {
			c.journal.note(kubelet, "started", "what was missing is there now", pod)
		}
	}
}

func (c *Cluster) obstacleTo(pod *Object) *obstacle {
	for _, ref := range references(manifest.Map(pod.Fields, "spec")) {
		if ref.optional {
			continue
		}
		status, source := "CreateContainerConfigError", c.Find(ref.kind, ref.name)
		if ref.volume {
			status = "ContainerCreating"
		}
		if source == nil {
			return &obstacle{status: status, message: fmt.Sprintf("%s %q not found", ref.kind.Singular(), ref.name)}
		}
		for _, name := range ref.keys {
			if source.Get("data", name) == nil && (!ref.volume || source.Get("binaryData", name) == nil) {
				return &obstacle{status: status, message: fmt.Sprintf("couldn't find key %s in %s %s/%s", name, ref.kind.Name, Namespace, ref.name)}
			}
		}
	}
	return nil
}

// references lists what a Pod's spec uses, in the order in which the kubelet looks.
func references(spec map[string]any) (found []reference) {
	add := func(kind *Kind, use map[string]any, nameField string, volume bool) {
		if use == nil {
			return
		}
		ref := reference{source: source{kind, manifest.Text(use, nameField)}, optional: use["optional"] == true, volume: volume}
		for _, item := range slices.Concat([]any{use}, manifest.List(use, "items")) {
			if name := manifest.Text(item, "key"); name != "" {
				ref.keys = append(ref.keys, name)
			}
		}
		found = append(found, ref)
	}
	for _, volume := range manifest.List(spec, "volumes") {
		add(ConfigMap, manifest.Map(volume, "configMap"), "name", true)
		add(Secret, manifest.Map(volume, "secret"), "secretName", true)
		for _, source := range manifest.List(volume, "projected", "sources") {
			add(ConfigMap, manifest.Map(source, "configMap"), "name", true)
			add(Secret, manifest.Map(source, "secret"), "name", true)
		}
	}
	for _, container := range slices.Concat(manifest.List(spec, "initContainers"), manifest.List(spec, "containers")) {
		for _, source := range manifest.List(container, "envFrom") {
			add(ConfigMap, manifest.Map(source, "configMapRef"), "name", false)
			add(Secret, manifest.Map(source, "secretRef"), "name", false)
		}
		for _, variable := range manifest.List(container, "env") {
			add(ConfigMap, manifest.Map(variable, "valueFrom", "configMapKeyRef"), "name", false)
			add(Secret, manifest.Map(variable, "valueFrom", "secretKeyRef"), "name", false)
		}
	}
	return found
}

// environment returns what a Pod's first container would start with now, in order of name.
func (c *Cluster) environment(pod *Object) []envEntry {
	container := pod.Get("spec", "containers", 0)
	variables := map[string]envEntry{}
	take := func(name string, source *Object, key string) {
		if source == nil || source.Get("data", key) == nil || !c.Spend(keptWork+len(name+source.Name)/bytesPerWork) {
			return
		}
		variable := envEntry{Variable: snapshot.Variable{Name: name, Value: source.Text("data", key), Source: source.String()}}
		if source.Kind == Secret {
			variable.Value, variable.Secret, variable.encoded = "", true, variable.Value
		}
		variables[name] = variable
	}
	for _, from := range manifest.List(container, "envFrom") {
		for _, source := range []*Object{c.Find(ConfigMap, manifest.Text(from, "configMapRef", "name")), c.Find(Secret, manifest.Text(from, "secretRef", "name"))} {
			if source != nil && c.refusal == nil {
				for key := range manifest.Map(source.Fields, "data") {
					take(manifest.Text(from, "prefix")+key, source, key)
				}
			}
		}
	}
	for _, variable := range manifest.List(container, "env") {
		name := manifest.Text(variable, "name")
		if manifest.Get(variable, "valueFrom") == nil {
			c.Spend(keptWork)
			variables[name] = envEntry{Variable: snapshot.Variable{Name: name, Value: manifest.Text(variable, "value")}}
		} else if ref := manifest.Map(variable, "valueFrom", "configMapKeyRef"); ref != nil {
			take(name, c.Find(ConfigMap, manifest.Text(ref, "name")), manifest.Text(ref, "key"))
		} else if ref := manifest.Map(variable, "valueFrom", "secretKeyRef"); ref != nil {
			take(name, c.Find(Secret, manifest.Text(ref, "name")), manifest.Text(ref, "key"))
		}
	}
	var sorted []envEntry
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		sorted = append(sorted, variables[name])
	}
	return sorted
}
