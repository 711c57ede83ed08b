package cluster

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeUnusedVersion says that a stated Kubernetes version labels nothing.
const CodeUnusedVersion api.Code = "unused-cluster-version"

var versionNumber = regexp.MustCompile(`^v?(\d+\.\d+)(\.\d+)?(?:$|[-+])`)

// applyVersions does what Argo CD does once it has reached a cluster that asks for the version label.
func (r *reader) applyVersions(versions map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		number := versionNumber.FindStringSubmatch(versions[name])
		first, known := slices.BinarySearchFunc(r.Clusters, &Cluster{Name: name}, func(c, wanted *Cluster) int {
			return byName(&Cluster{Name: c.Name}, wanted)
		})
		switch {
		case number == nil:
			r.unusedVersion(name, api.Position{}, fmt.Sprintf("%q is no Kubernetes version", versions[name]), "Write it as v1.34.1.")
		case !known:
			r.unusedVersion(name, api.Position{}, "no Secret has that cluster name", r.suggestName(name))
		}
		for i := first; number != nil && i < len(r.Clusters) && r.Clusters[i].Name == name; i++ {
			labelled := *r.Clusters[i]
			if labelled.Labels[AutoLabel] != "true" {
				r.unusedVersion(name, labelled.LabelAt(AutoLabel), "its Secret does not ask for the version label",
					"Give the Secret the label "+AutoLabel+`: "true".`)
				continue
			}
			if number[2] == "" {
				number[2] = ".0"
			}
			labelled.Labels = maps.Clone(labelled.Labels)
			labelled.Labels[VersionLabel] = "v" + number[1] + number[2]
			r.Clusters[i] = &labelled
		}
	}
}

func (r *reader) unusedVersion(name string, at api.Position, reason, hint string) {
	r.add(CodeUnusedVersion, func() api.Diagnostic {
		return api.Diagnostic{Position: at, Message: fmt.Sprintf("the version stated for %s is not used: %s", name, reason), Hint: hint}
	})
}

func (r *reader) suggestName(name string) string {
	const suggestions = 5 // each looks through the whole fleet
	if r.reported[CodeUnusedVersion] < suggestions {
		if nearest, found := spelling.Nearest(name, r.Names()); found {
			return fmt.Sprintf("Did you mean %q?", nearest)
		}
	}
	return "Use the name in the Secret's data."
}
