package library

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/utils"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// checkGrowth refuses a replacement that could outgrow the limit before the library returns. Each field that it writes
// into its own source doubles the value, and each other field may get a copy.
func (b *Build) checkGrowth(objects []*resource.Resource, r types.Replacement) error {
	if r.Source == nil {
		return nil
	}
	from := utils.SmarterPathSplitter(cmp.Or(r.Source.FieldPath, types.DefaultReplacementFieldPath), ".")
	source := slices.IndexFunc(objects, func(o *resource.Resource) bool { return mayBe(o, r.Source.ResId) })
	if source < 0 {
		return nil
	}
	node := objects[source].YNode()
	if found, _ := objects[source].Pipe(yaml.Lookup(from...)); found != nil { // the library reports a bad path
		node = found.YNode()
	}
	size, copies := sizeOf(node), 0.0
	for _, target := range r.Targets {
		if target == nil || target.Select == nil {
			continue
		}
		for _, fieldPath := range target.FieldPaths {
			to := utils.SmarterPathSplitter(fieldPath, ".")
			joins := target.Options != nil && target.Options.Delimiter != "" || len(to) > len(from)
			for i, o := range objects {
				switch {
				case !mayBe(o, target.Select.ResId):
				case i == source && mayOverlap(from, to) && (joins || len(node.Content) > 0):
					size *= 2
				case slices.Contains(to, "*"):
					copies += float64(weightOf(o.YNode()).values) / 4
				default:
					copies++
				}
			}
		}
	}
	if limit := b.Plan.Limits.OutputBytes; size*(1+copies) > 2*float64(limit) {
		return b.tooLarge(fmt.Sprintf("the replacement would make more than %d bytes", limit))
	}
	return nil
}

func weightOf(node *yaml.Node) (w weight) {
	w.add(node, 0)
	return w
}

func sizeOf(node *yaml.Node) float64 {
	const bytesPerValue = 150
	w := weightOf(node)
	return float64(1 + w.bytes + bytesPerValue*(w.values-1))
}

// mayBe is generous about names, since a selector can use an earlier one.
func mayBe(o *resource.Resource, id resid.ResId) bool {
	return (id.Kind == "" || id.Kind == o.GetKind()) && (strings.Contains(o.GetName(), id.Name) || o.OrgId().Name == id.Name)
}

func mayOverlap(a, b []string) bool {
	isKey := func(step string) bool { return step != "*" && !yaml.IsListIndex(step) && !yaml.IsIdxNumber(step) }
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && isKey(a[i]) && isKey(b[i]) {
			return false
		}
	}
	return true
}
