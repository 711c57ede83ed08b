package expand

import (
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNoClusters says that a cluster generator had no Secret to read.
const CodeNoClusters api.Code = "no-clusters"

// Needs is what the ApplicationSets read from cluster Secrets.
type Needs struct {
	Labels      []string `json:"labels"`
	Annotations []string `json:"annotations"`
	Secret      string   `json:"secret"` // the YAML of a Secret that has them, and that the first selector matches
	Fleet       api.File `json:"fleet"`  // a sample fleet, with a match for each generator and one miss
}

const exampleValue = "example"

// wishes collects the labels and annotations of a Secret to offer. The first wish for a key stands.
type wishes struct {
	read   map[string]map[string]bool   // by labels or annotations
	values map[string]map[string]string // likewise
	absent map[string]bool              // the labels that a selector wants not to be there
}

func (x *Expansion) offerSecret() {
	if x.Fleet.Given() {
		return
	}
	w := wishes{
		read:   map[string]map[string]bool{"labels": {}, "annotations": {}},
		values: map[string]map[string]string{"labels": {}, "annotations": {}},
		absent: map[string]bool{},
	}
	var generators []*generator.Node
	for _, s := range x.Sets {
		for n := range generator.Walk(s.Generators) {
			if n.Kind == generator.Clusters {
				w.selected(n)
				generators = append(generators, n)
			}
		}
	}
	if generators == nil {
		return
	}
	for _, s := range x.Sets {
		for _, reference := range s.renderer.Reads() {
			if keys := reference.Keys; len(keys) > 2 && keys[0] == "metadata" {
				w.wish(keys[1], keys[2], exampleValue)
			}
		}
	}
	delete(w.read["labels"], cluster.TypeLabel)
	x.Needs = &Needs{
		Labels: slices.Sorted(maps.Keys(w.read["labels"])), Annotations: slices.Sorted(maps.Keys(w.read["annotations"])),
		Secret: cluster.Example(x.Fleet.Namespace, w.values["labels"], w.values["annotations"]),
		Fleet:  api.File{Name: SampleFleetFile, Text: x.sampleFleet(generators, w)},
	}
	x.report(x.Needs.note(generators[0].At()))
}

func (w wishes) wish(field, key, value string) {
	if w.read[field] == nil {
		return
	}
	w.read[field][key] = true
	if _, wished := w.values[field][key]; !wished && (field != "labels" || !w.absent[key]) {
		w.values[field][key] = value
	}
}

func (w wishes) selected(n *generator.Node) {
	selector := generator.WrittenSelector(n.Spec)
	if len(n.Runs) > 0 && !n.Runs[0].Failed {
		selector = n.Runs[0].Selector // as a matrix rendered it
	}
	example, _ := selector.Example()
	for _, requirement := range selector {
		value, wanted := example[requirement.Key]
		if cluster.CheckLabel(requirement.Key, value) != nil || value == "" {
			value = exampleValue
		}
		if !wanted && !requirement.Matches(map[string]string{requirement.Key: value}) {
			w.absent[requirement.Key] = true
		}
		w.wish("labels", requirement.Key, value)
	}
	for above := n; above != nil; above = above.Parent {
		for _, run := range above.Runs[:min(len(above.Runs), 1)] {
			example, _ := run.PostSelector.Example()
			for _, name := range slices.Sorted(maps.Keys(example)) {
				if keys := strings.SplitN(name, ".", 3); len(keys) == 3 && keys[0] == "metadata" {
					w.wish(keys[1], keys[2], example[name])
				}
			}
		}
	}
}

func (n *Needs) note(at api.Position) api.Diagnostic {
	var read []string
	for _, group := range []struct {
		noun string
		keys []string
	}{{"label", n.Labels}, {"annotation", n.Annotations}} {
		if len(group.keys) == 1 {
			read = append(read, "the "+group.noun+" "+group.keys[0])
		} else if len(group.keys) > 1 {
			read = append(read, "the "+group.noun+"s "+spelling.List(group.keys))
		}
	}
	d := api.Diagnostic{
		Severity: api.Note, Code: CodeNoClusters, Position: at, Snippet: n.Secret,
		Message: "the input has no cluster Secret, so the only cluster is in-cluster",
		Hint:    "Add the output of argocd cluster list -o yaml, use a sample fleet, or start from this Secret:",
		Fix:     &api.Fix{Title: "Add a sample fleet", Edits: []api.Edit{{File: n.Fleet.Name, Text: "---\n" + n.Fleet.Text}}},
	}
	if len(read) > 0 {
		d.Hint = "A cluster is read for " + strings.Join(read, ", and for ") + ". " + d.Hint
	}
	return d
}
