package validation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// discover refuses an apiVersion and kind that no cluster serves. A group that could be a custom resource's passes.
func discover(object map[string]any) *Refusal {
	apiVersion, name := manifest.Text(object, "apiVersion"), manifest.Text(object, "kind")
	refuse := func(stage stage, field, message, hint string) *Refusal {
		problem := Problem{Cause: UnknownVersion, Message: message, Hint: hint, Field: []any{field}}
		return &Refusal{stage: stage, Problems: []Problem{problem}}
	}
	noMatches := fmt.Sprintf("no matches for kind %q in version %q", name, apiVersion)
	switch k := kinds.Of(object); {
	case name == "" && apiVersion != "":
		return refuse(inKubectl, "apiVersion", "kind not set", "Give the object a kind.")
	case k != nil && apiVersion == "" && len(object) > len([]string{"kind", "metadata"}):
		return refuse(inKubectl, "kind", "apiVersion not set", versionHint(k))
	case k != nil && apiVersion != "" && (k.APIVersion != apiVersion || k.RemovedIn != ""):
		return refuse(inDiscovery, "apiVersion", noMatches, versionHint(k))
	case k != nil, !isBuiltInVersion(apiVersion), apiVersion == "v1" && name == "Config": // a kubeconfig
		return nil
	}
	var names []string
	for _, k := range kinds.Served() {
		names = append(names, k.Name)
	}
	meant, found := spelling.Nearest(name, names)
	switch {
	case !found:
		return refuse(inDiscovery, "kind", noMatches,
			"Kubernetes 1.34 has no such kind. A custom resource has an apiVersion of its own, such as argoproj.io/v1alpha1.")
	case !strings.EqualFold(meant, name) || kinds.Find(apiVersion, meant) == nil:
		return refuse(inDiscovery, "kind", noMatches, fmt.Sprintf("Did you mean %s?", meant))
	}
	// kubectl finds the resource whatever the case, and the API server then cannot read the object.
	refusal := refuse(inDecoding, "kind", fmt.Sprintf("no kind %q is registered for version %q", name, apiVersion),
		fmt.Sprintf("Case matters: write kind: %s.", meant))
	refusal.heading = cannotBeHandled(apiVersion, name, meant)
	return refusal
}

// isBuiltInVersion is false for the v1alpha1 and v2 of files that are no Kubernetes objects, as Talos's and Helm's.
func isBuiltInVersion(apiVersion string) bool {
	group := kinds.Group(apiVersion)
	return apiVersion == "v1" || group == "extensions" ||
		group != "" && slices.ContainsFunc(kinds.Served(), func(k *kinds.Kind) bool { return kinds.Group(k.APIVersion) == group })
}

func versionHint(k *kinds.Kind) string {
	hint := fmt.Sprintf("A %s has apiVersion: %s.", k.Name, kinds.Versions(k.Name)[0].APIVersion)
	if k.RemovedIn != "" {
		return fmt.Sprintf("Kubernetes %s removed this version. %s", k.RemovedIn, hint)
	}
	return hint
}
