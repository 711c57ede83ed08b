package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/internal/spelling"
)

// Miss says why a target selected nothing.
type Miss struct {
	Hint    string
	Related []api.Related
	// IsSlip says that one object is clearly meant: it differs by a namespace, a version or a typo.
	IsSlip bool
	// Value is what the field that differs should hold, or "" if it should be left out.
	Value string
}

// Explain names the object that a search came nearest to, and what differs.
func (t *Trace) Explain(search library.Search) Miss {
	if len(search.Near) == 0 {
		return Miss{Hint: "A target must be among this kustomization's objects, as they are before its own namespace, prefix and labels."}
	}
	target, near, miss := search.Target, search.Near[0], Miss{}
	switch search.Differs {
	case "namespace":
		has := "is in the namespace " + near.Namespace
		if near.Namespace == "" {
			has = "has no namespace"
		}
		if search.Step.IsPatch() && target.Namespace == search.Step.Layer.Spec.Namespace {
			miss.Hint = fmt.Sprintf("Patches run before this kustomization sets its namespace, when %s %s.", title(near), has)
		} else {
			miss.Hint = fmt.Sprintf("%s %s at this point.", title(near), has)
		}
		miss.IsSlip, miss.Value = true, near.Namespace
	case "group", "version":
		miss.IsSlip, miss.Value = true, map[string]string{"group": near.Group, "version": near.Version}[search.Differs]
		miss.Hint = fmt.Sprintf("%s has the apiVersion %s.", title(near), near.ApiVersion())
	case "name", "kind":
		near, miss = t.nearestSpelling(search)
	default:
		miss.Hint = fmt.Sprintf("%s would match but for the %s. Labels and annotations that this kustomization adds come after its patches.", title(near), search.Differs)
	}
	if o := t.objects[near.Resource]; o != nil {
		miss.Related = []api.Related{{Message: "the nearest object", Position: t.At(o)}}
	}
	return miss
}

func title(c library.Candidate) string { return c.Kind + "/" + c.Name }

var hashSuffix = regexp.MustCompile(`-[2456789bcdfghkmt]{10}$`)

func (t *Trace) nearestSpelling(search library.Search) (library.Candidate, Miss) {
	written, spec := search.Target.Name, search.Step.Layer.Spec
	values := make([]string, len(search.Near))
	for i, near := range search.Near {
		if values[i] = near.Name; search.Differs == "kind" {
			values[i], written = near.Kind, search.Target.Kind
		}
	}
	stem := hashSuffix.ReplaceAllString(written, "")
	bare := strings.TrimSuffix(strings.TrimPrefix(stem, spec.NamePrefix), spec.NameSuffix)
	meant, isNear := spelling.Nearest(written, values)
	var hint string
	switch {
	case slices.Contains(values, stem):
		meant, hint = stem, fmt.Sprintf("Suffixes are added last. Name the target %s, without one.", stem)
	case slices.Contains(values, bare):
		meant, hint = bare, fmt.Sprintf("This kustomization's prefix and suffix are added after its patches. Name the target %s.", bare)
	case isNear:
		hint = fmt.Sprintf("Nothing has the %s %s. Did you mean %q?", search.Differs, written, meant)
	default:
		slices.Sort(values)
		return search.Near[0], Miss{Hint: fmt.Sprintf("What matches the rest of it has the %s %s.", search.Differs, spelling.List(slices.Compact(values)))}
	}
	return search.Near[slices.Index(values, meant)], Miss{Hint: hint, IsSlip: true, Value: meant}
}
