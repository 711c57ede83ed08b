package kinds

import (
	"cmp"
	"encoding/base64"
	"math"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/genscope/genscope/core/internal/manifest"
)

// The functions of this file are the defaults that depend on other fields. Each is given a copy, which it changes.

// fill sets a field that is absent. It leaves alone a value that was not a map.
func fill(to fields, key string, value any) {
	if to != nil && to[key] == nil && value != nil {
		to[key] = value
	}
}

func podDefaults(pod fields) {
	spec := manifest.Map(pod, "spec")
	fill(spec, "enableServiceLinks", true)
	// Admission sets these.
	fill(spec, "serviceAccountName", "default")
	serviceAccountAlias(spec)
	if spec["priorityClassName"] == nil {
		fill(spec, "priority", int64(0))
		fill(spec, "preemptionPolicy", "PreemptLowerPriority")
	}
	for _, container := range slices.Concat(manifest.List(spec, "containers"), manifest.List(spec, "initContainers")) {
		resources := manifest.Map(container, "resources")
		if limits := manifest.Map(resources, "limits"); limits != nil {
			resources["requests"] = overlay(limits, manifest.Map(resources, "requests"))
		}
		for _, port := range manifest.List(container, "ports") {
			if spec["hostNetwork"] == true {
				fill(manifest.Map(port), "hostPort", manifest.Get(port, "containerPort"))
			}
		}
	}
}

func serviceAccountAlias(spec fields) {
	if name := cmp.Or(manifest.Text(spec, "serviceAccountName"), manifest.Text(spec, "serviceAccount")); name != "" {
		spec["serviceAccountName"], spec["serviceAccount"] = name, name
	}
}

func pullPolicy(container fields) {
	image, _, hasDigest := strings.Cut(manifest.Text(container, "image"), "@")
	_, tag, hasTag := strings.Cut(path.Base(image), ":")
	if tag == "latest" || !hasTag && !hasDigest && image != "" {
		fill(container, "imagePullPolicy", "Always")
	}
	fill(container, "imagePullPolicy", "IfNotPresent")
}

func roundToMilli(resources fields) {
	for name, value := range resources {
		if quantity, err := ParseQuantity(value); err == nil && !quantity.RoundUp(resource.Milli) {
			resources[name] = quantity.String()
		}
	}
}

func emptyDir(volume fields) {
	if len(volume) == 1 && volume["name"] != nil {
		volume["emptyDir"] = fields{}
	}
}

func serviceDefaults(spec fields) {
	fill(spec, "clusterIP", manifest.Get(spec, "clusterIPs", 0))
	if spec["type"] == "NodePort" || spec["type"] == "LoadBalancer" {
		fill(spec, "externalTrafficPolicy", "Cluster")
	}
	if spec["type"] != "ExternalName" {
		fill(spec, "internalTrafficPolicy", "Cluster")
	}
}

func targetPort(port fields) {
	if port["targetPort"] == "" {
		delete(port, "targetPort")
	}
	fill(port, "targetPort", port["port"])
}

func foldStringData(secret fields) {
	plain := manifest.Map(secret, "stringData")
	if plain == nil {
		return
	}
	data := overlay(manifest.Map(secret, "data"), nil)
	for key := range plain {
		data[key] = base64.StdEncoding.EncodeToString([]byte(manifest.Text(plain, key)))
	}
	secret["data"] = data
	delete(secret, "stringData")
}

func claimDefaults(claim fields) {
	spec := manifest.Map(claim, "spec")
	fill(spec, "dataSourceRef", spec["dataSource"])
	if manifest.Get(spec, "dataSourceRef", "namespace") == nil {
		fill(spec, "dataSource", spec["dataSourceRef"])
	}
}

func selectTemplateLabels(spec fields) {
	fill(spec, "selector", manifest.Get(spec, "template", "metadata", "labels"))
}

func rollingUpdate(defaults fields) rule {
	return rule{defaults: fields{"type": "RollingUpdate"}, derive: func(strategy fields) {
		if strategy["type"] == "RollingUpdate" {
			strategy["rollingUpdate"] = overlay(defaults, manifest.Map(strategy, "rollingUpdate"))
		}
	}}
}

// A CronJob's template of a Job gets none of these.
func jobDefaults(job fields) {
	spec := manifest.Map(job, "spec")
	if spec["parallelism"] == nil {
		fill(spec, "completions", int64(1))
	}
	if spec["backoffLimitPerIndex"] != nil {
		fill(spec, "backoffLimit", int64(math.MaxInt32))
	}
	if spec["podFailurePolicy"] != nil {
		fill(spec, "podReplacementPolicy", "Failed")
	}
	for key, value := range (fields{
		"parallelism": int64(1), "backoffLimit": int64(6), "completionMode": "NonIndexed", "suspend": false,
		"manualSelector": false, "podReplacementPolicy": "TerminatingOrFailed",
	}) {
		fill(spec, key, value)
	}
}

func policyTypes(spec fields) {
	if spec["egress"] != nil {
		fill(spec, "policyTypes", []any{"Ingress", "Egress"})
	}
	fill(spec, "policyTypes", []any{"Ingress"})
}

func deviceCount(request fields) {
	if request["allocationMode"] == "ExactCount" {
		fill(request, "count", int64(1))
	}
}
