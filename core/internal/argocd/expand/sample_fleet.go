package expand

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/match"
)

// CodeSampleFleet says that made-up clusters are among the input.
const CodeSampleFleet api.Code = "sample-fleet"

// SampleFleetFile is the name that the sample fleet is offered under.
const SampleFleetFile = "sample-clusters.yaml"

const (
	sampleHeader = "# A sample fleet, made up so that each generator has a match. Replace it with your own clusters.\n"
	mostSamples  = 20
)

// sampleFleet writes a cluster that each generator matches, and one that none does if there can be such a one. All have
// what the templates read.
func (x *Expansion) sampleFleet(generators []*generator.Node, read wishes) string {
	var selectors []match.Selector
	var fleet cluster.Fleet
	names := map[string]int{}
	add := func(name string, labels map[string]string) {
		name = strings.ReplaceAll(unique("sample-"+name, names), "#", "-")
		fleet.Clusters = append(fleet.Clusters, &cluster.Cluster{
			Name: name, Server: "https://" + name + cluster.SampleDomain, Labels: labels, Annotations: maps.Clone(read.values["annotations"]),
		})
		if c := fleet.Clusters[len(fleet.Clusters)-1]; len(c.Annotations) == 0 {
			c.Annotations = nil
		}
	}
	for _, n := range generators {
		for _, selector := range selectorsOf(n) {
			if selectors = append(selectors, selector); len(fleet.Clusters) == mostSamples ||
				slices.ContainsFunc(fleet.Clusters, func(c *cluster.Cluster) bool { return selector.Matches(c.Labels) }) {
				continue
			}
			if labels := labelsFor(selector, read); labels != nil {
				add(nameFor(selector, labels), labels)
			}
		}
	}
	add("other", missing(selectors, read))
	fleet.Namespace = x.Fleet.Namespace
	return sampleHeader + fleet.YAML()
}

// selectorsOf returns what a cluster must match to come out of a generator, for each form that a matrix gave it. That
// includes the selectors beside it, and in a merge that of the first child, unless the two exclude each other.
func selectorsOf(n *generator.Node) (selectors []match.Selector) {
	var around match.Selector
	for above := n; above != nil; above = above.Parent {
		for _, run := range above.Runs[:min(len(above.Runs), 1)] {
			for _, requirement := range run.PostSelector {
				if key, isLabel := strings.CutPrefix(requirement.Key, "metadata.labels."); isLabel {
					around = append(around, match.NewRequirement(key, requirement.Operator, requirement.Values...))
				}
			}
		}
		if parent := above.Parent; parent != nil && parent.Kind == generator.Merge && above.Index > 0 && parent.Children[0].Kind == generator.Clusters {
			around = append(around, generator.WrittenSelector(parent.Children[0].Spec)...)
		}
	}
	for _, run := range n.Runs[:min(len(n.Runs), 3)] {
		if !run.Failed {
			selectors = append(selectors, run.Selector)
		}
	}
	if selectors == nil {
		selectors = []match.Selector{generator.WrittenSelector(n.Spec)}
	}
	for i, own := range selectors {
		if example, _ := slices.Concat(own, around).Example(); example != nil {
			selectors[i] = slices.Concat(own, around)
		}
	}
	return selectors
}

// labelsFor returns labels that a selector matches, or nil if there are none.
func labelsFor(selector match.Selector, read wishes) map[string]string {
	labels, _ := selector.Example()
	if labels == nil {
		return nil
	}
	labels[cluster.TypeLabel] = cluster.TypeCluster
	for _, key := range slices.Sorted(maps.Keys(read.read["labels"])) {
		value, wanted := labels[key]
		if value != "" && cluster.CheckLabel(key, value) == nil {
			continue
		}
		if labels[key] = exampleValue; !wanted && !selector.Matches(labels) {
			delete(labels, key)
		} else if wanted && value == "" && !selector.Matches(labels) {
			labels[key] = ""
		}
	}
	return labels
}

// missing returns labels that as few of the selectors match as a change of one label at a time can reach.
func missing(selectors []match.Selector, read wishes) map[string]string {
	selectors = selectors[:min(len(selectors), mostSamples)]
	labels := map[string]string{cluster.TypeLabel: cluster.TypeCluster}
	for key := range read.read["labels"] {
		labels[key] = "other"
	}
	matches := func() (count int) {
		for _, selector := range selectors {
			if selector.Matches(labels) {
				count++
			}
		}
		return count
	}
	for _, selector := range selectors {
		for _, requirement := range selector[:min(len(selector), mostSamples)] {
			key, before, kept := requirement.Key, matches(), maps.Clone(labels)
			if key == cluster.TypeLabel {
				continue
			}
			switch delete(labels, key); {
			case requirement.Operator == match.DoesNotExist:
				labels[key] = exampleValue
			case requirement.Operator != match.Exists && len(requirement.Values) > 0:
				labels[key] = requirement.Values[0]
			}
			if matches() >= before || cluster.CheckLabel(key, labels[key]) != nil {
				labels = kept
			}
		}
	}
	return labels
}

// nameFor names a cluster for the first label that its selector asks about.
func nameFor(selector match.Selector, labels map[string]string) string {
	for _, requirement := range selector {
		switch value := labels[requirement.Key]; {
		case requirement.Key == cluster.TypeLabel || value == "":
		case value == "true" || value == exampleValue:
			return cmp.Or(nameFrom(requirement.Key[strings.LastIndexByte(requirement.Key, '/')+1:]), "match")
		default:
			return cmp.Or(nameFrom(value), "match")
		}
	}
	return "match"
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func nameFrom(text string) string {
	name := notInName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(name[:min(len(name), 24)], "-")
}

// SampleClusters counts the clusters that come from a sample fleet.
func (x *Expansion) SampleClusters() int { return len(x.samples()) }

func (x *Expansion) samples() (samples []*cluster.Cluster) {
	for _, c := range x.Fleet.Clusters {
		if c.IsSample() {
			samples = append(samples, c)
		}
	}
	return samples
}

func (x *Expansion) noteSamples() {
	if samples := x.samples(); samples != nil {
		x.report(api.Diagnostic{
			Severity: api.Note, Code: CodeSampleFleet, Position: samples[0].At(),
			Message: fmt.Sprintf("%d of the clusters are made-up samples", len(samples)),
			Hint:    "For your own answer, replace them with the output of: argocd cluster list -o yaml",
		})
	}
}
