package cluster

import (
	"fmt"
	"reflect"

	"github.com/genscope/genscope/core/internal/manifest"
)

// brokenRule returns the API server's reason to refuse an object that the controllers here could make no sense of, or
// "". Labels, selectors and data are package validation's to judge.
func brokenRule(kind *Kind, fields, previous map[string]any) string {
	spec := manifest.Map(fields, "spec")
	switch kind {
	case Pod:
		if previous != nil && !reflect.DeepEqual(fixedPart(spec), fixedPart(manifest.Map(previous, "spec"))) {
			return "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`," +
				"`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing " +
				"tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)"
		}
		return brokenContainers("spec", spec)
	case Deployment:
		if reason := brokenStrategy(manifest.Map(spec, "strategy")); reason != "" {
			return reason
		}
		fallthrough
	case ReplicaSet:
		return brokenContainers("spec.template.spec", manifest.Map(spec, "template", "spec"))
	case Service:
		if len(manifest.List(spec, "ports")) == 0 && manifest.Text(spec, "clusterIP") != "None" && manifest.Text(spec, "type") != "ExternalName" {
			return "spec.ports: Required value"
		}
	}
	return ""
}

func fixedPart(podSpec map[string]any) any {
	withoutImage := func(container map[string]any) map[string]any { return With(container, nil, "image") }
	podSpec = eachIn(eachIn(podSpec, "containers", withoutImage), "initContainers", withoutImage)
	return withoutEmpty(With(With(podSpec, nil, "activeDeadlineSeconds"), nil, "tolerations"))
}

func brokenContainers(path string, podSpec map[string]any) string {
	containers := manifest.List(podSpec, "containers")
	if len(containers) == 0 {
		return path + ".containers: Required value"
	}
	for i, container := range containers {
		for _, field := range []string{"name", "image"} {
			if manifest.Text(container, field) == "" {
				return fmt.Sprintf("%s.containers[%d].%s: Required value", path, i, field)
			}
		}
	}
	return ""
}

func brokenStrategy(strategy map[string]any) string {
	isZero := func(value any) bool { return value == int64(0) || value == "0%" }
	switch name, rolling := manifest.Text(strategy, "type"), manifest.Map(strategy, "rollingUpdate"); {
	case name == "Recreate" && rolling != nil:
		return "spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy `type` is 'Recreate'"
	case name != "Recreate" && name != "RollingUpdate":
		return fmt.Sprintf(`spec.strategy: Unsupported value: %q: supported values: "Recreate", "RollingUpdate"`, name)
	case isZero(rolling["maxSurge"]) && isZero(rolling["maxUnavailable"]):
		return "spec.strategy.rollingUpdate.maxUnavailable: Invalid value: 0: may not be 0 when `maxSurge` is 0"
	}
	return ""
}
