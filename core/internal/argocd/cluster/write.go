package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

// Example returns the YAML of a Secret for a made-up cluster that has the labels and annotations.
func Example(namespace string, labels, annotations map[string]string) string {
	return (&Cluster{Name: "example", Server: "https://example.invalid:6443", Labels: labels, Annotations: annotations}).yaml(namespace)
}

// LocalSecret returns the YAML of a Secret that lets selectors match the cluster that Argo CD runs in.
func LocalSecret(namespace string, labels map[string]string) string {
	return (&Cluster{Name: LocalName, Server: LocalServer, Labels: labels}).yaml(namespace)
}

// YAML returns the fleet as Secrets without credentials, which read back as the same clusters.
func (f *Fleet) YAML() string {
	taken := map[string]bool{}
	for _, c := range f.Clusters {
		taken[c.Secret] = true
	}
	documents := make([]string, len(f.Clusters))
	for i, c := range f.Clusters {
		named := *c
		if named.Secret == "" {
			if named.Secret = secretName(c.Title()); taken[named.Secret] {
				named.Secret += fmt.Sprintf(".%d", i+1) // secretName makes no dots
			}
			taken[named.Secret] = true
		}
		documents[i] = named.yaml(f.Namespace)
	}
	return strings.Join(documents, "---\n")
}

func (c *Cluster) yaml(namespace string) string {
	labels := map[string]string{}
	maps.Copy(labels, c.Labels)
	labels[TypeLabel] = TypeCluster
	data := map[string]string{"name": c.Name, "server": c.Server, "project": c.Project}
	maps.DeleteFunc(data, func(_, value string) bool { return value == "" })

	var out strings.Builder
	if len(c.Unknown) > 0 {
		out.WriteString("# Not the real value: " + strings.Join(strings.Fields(strings.Join(c.Unknown, ", ")), " ") + "\n")
	}
	out.WriteString("apiVersion: v1\nkind: Secret\nmetadata:\n")
	out.WriteString("  name: " + manifest.Scalar(cmp.Or(c.Secret, secretName(c.Title()))) + "\n")
	out.WriteString("  namespace: " + manifest.Scalar(cmp.Or(namespace, DefaultNamespace)) + "\n")
	writeMap(&out, "  ", "labels", labels)
	annotations := c.Annotations
	if annotations != nil && len(annotations) == 0 { // index fails on a Secret with no annotations at all
		annotations = map[string]string{leftOutAnnotation: "true"}
	}
	writeMap(&out, "  ", "annotations", annotations)
	writeMap(&out, "", "stringData", data)
	return out.String()
}

func writeMap(out *strings.Builder, indent, name string, values map[string]string) {
	if len(values) > 0 {
		out.WriteString(indent + name + ":\n")
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		out.WriteString(indent + "  " + manifest.Scalar(key) + ": " + manifest.Scalar(values[key]) + "\n")
	}
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func secretName(cluster string) string {
	name := notInName.ReplaceAllString("cluster-"+strings.ToLower(cluster), "-")
	return strings.TrimRight(name[:min(len(name), 200)], "-")
}
