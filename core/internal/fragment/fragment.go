// Package fragment tells what a piece of YAML is a part of, when it has no kind, as in a manual or a chat.
package fragment

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Part is how much of an ApplicationSet a document is.
type Part int

// The parts, from the largest.
const (
	None      Part = iota
	Spec           // spec:, with generators or a template below it
	Fields         // generators: or template:, and what stands beside them
	Generator      // one item of generators, such as clusters:
)

var generatorKinds = []string{
	"clusters", "list", "git", "matrix", "merge", "scmProvider", "pullRequest", "clusterDecisionResource", "plugin",
}

// generatorFields tell a generator from a file of values that has a key such as clusters or git.
var generatorFields = []string{
	"selector", "values", "template", "flatList", "elements", "elementsYaml", "directories", "files", "generators", "mergeKeys",
	"configMapRef", "filters", "requeueAfterSeconds", "cloneProtocol", "matchLabels", "matchExpressions",
	"github", "gitlab", "gitea", "bitbucket", "bitbucketServer", "azureDevOps", "azuredevops", "awsCodeCommit",
}

// OfApplicationSet says which part of an ApplicationSet some fields with no kind are.
func OfApplicationSet(fields map[string]any) Part {
	switch {
	case fields["kind"] != nil:
		return None
	case isSetSpec(manifest.Map(fields, "spec")):
		return Spec
	case isSetSpec(fields):
		return Fields
	case isGenerator(fields):
		return Generator
	}
	return None
}

// A kustomization's generators are names of files, and a workload's template has containers.
func isSetSpec(spec map[string]any) bool {
	if manifest.Map(spec, "generators", 0) != nil || spec["templatePatch"] != nil || spec["goTemplate"] != nil ||
		manifest.Get(spec, "strategy", "rollingSync") != nil {
		return true
	}
	application := manifest.Map(spec, "template", "spec")
	return hasAny(application, "source", "sources", "destination", "project") ||
		application["containers"] == nil && strings.Contains(manifest.Text(spec, "template", "metadata", "name"), "{{")
}

func isGenerator(fields map[string]any) bool {
	for key, value := range fields {
		if _, isMap := value.(map[string]any); key != "selector" && (!slices.Contains(generatorKinds, key) || !isMap && value != nil) {
			return false
		}
	}
	return slices.ContainsFunc(generatorKinds, func(kind string) bool {
		spec := manifest.Map(fields, kind)
		return hasAny(fields, kind) && (len(spec) == 0 || hasAny(spec, generatorFields...))
	})
}

// IsKustomization knows a kustomization or a component, which need not have a kind.
func IsKustomization(fields map[string]any) bool {
	if kind := manifest.Text(fields, "kind"); kind != "" {
		return (kind == "Kustomization" || kind == "Component") && fields["spec"] == nil // Flux's has a spec
	}
	return manifest.Text(fields, "resources", 0) != "" || manifest.Text(fields, "bases", 0) != "" ||
		manifest.Text(fields, "components", 0) != "" || manifest.Map(fields, "images", 0) != nil ||
		hasAny(fields, "configMapGenerator", "secretGenerator", "generatorOptions", "namePrefix", "nameSuffix", "patches",
			"patchesStrategicMerge", "patchesJson6902", "replacements", "helmCharts")
}

func hasAny(fields map[string]any, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, present := fields[key]
		return present
	})
}
