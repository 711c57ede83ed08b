// Package workload reads what an object says about Pods: their template, and the configuration that they use.
package workload

import (
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Template returns the path of an object's Pod template, which for a Pod is empty, if it has one.
func Template(object map[string]any) (manifest.Path, bool) {
	for _, at := range []manifest.Path{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}, {}} {
		if manifest.Get(object, at.Then("spec", "containers")...) != nil && (len(at) > 0 || object["kind"] == "Pod") {
			return at, true
		}
	}
	return nil, false
}

// Labels returns the labels of an object's Pods, or nil if it has no Pods.
func Labels(object map[string]any) map[string]any {
	if at, runsPods := Template(object); runsPods {
		return manifest.Map(object, at.Then("metadata", "labels")...)
	}
	return nil
}

// Selects says whether an object is a Service whose selector matches another's Pods.
func Selects(service, object map[string]any) bool {
	selector := manifest.Map(service, "spec", "selector")
	if service["kind"] != "Service" || service["apiVersion"] != "v1" || len(selector) == 0 {
		return false
	}
	labels := Labels(object)
	for key, value := range selector {
		if text, isText := value.(string); !isText || labels[key] != text {
			return false
		}
	}
	return true
}

// Use is a field of a Pod template that names a ConfigMap or Secret.
type Use struct {
	Kind, Name string
	Key        string // if only one is read
	How        string // env, volumes or imagePullSecrets
}

var referenceKinds = map[string]string{
	"configMap": "ConfigMap", "configMapRef": "ConfigMap", "configMapKeyRef": "ConfigMap",
	"secret": "Secret", "secretRef": "Secret", "secretKeyRef": "Secret", "imagePullSecrets": "Secret",
}

// Uses returns the configuration that an object's Pods read.
func Uses(object map[string]any) (uses []Use) {
	template, runsPods := Template(object)
	if !runsPods {
		return nil
	}
	spec := manifest.Get(object, template.Then("spec")...)
	for at, value := range manifest.Leaves(spec) {
		keys := at.Keys()
		if len(keys) < 2 || keys[len(keys)-1] != "name" && keys[len(keys)-1] != "secretName" {
			continue
		}
		use := Use{referenceKinds[keys[len(keys)-2]], manifest.Text(value), manifest.Text(spec, at[:len(at)-1].Then("key")...), "env"}
		if keys[0] == "volumes" || keys[0] == "imagePullSecrets" {
			use.How = keys[0]
		}
		if use.Kind != "" && !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	return uses
}
