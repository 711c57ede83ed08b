// Package cluster reads the clusters that Argo CD would know from manifests, and leaves their credentials behind.
package cluster

import (
	"cmp"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Argo CD's own names.
const (
	DefaultNamespace = "argocd"
	TypeLabel        = "argocd.argoproj.io/secret-type"
	TypeCluster      = "cluster"
	AutoLabel        = "argocd.argoproj.io/auto-label-cluster-info"
	VersionLabel     = "argocd.argoproj.io/kubernetes-version"
	LocalName        = "in-cluster"
	LocalServer      = "https://kubernetes.default.svc"
)

// Source is what a cluster was read from.
type Source string

// The sources of a cluster.
const (
	FromSecret         Source = "Secret"
	FromExternalSecret Source = "ExternalSecret"
	FromSealedSecret   Source = "SealedSecret"
	FromClusterList    Source = "argocd cluster list"
	Implicit           Source = "implicit"
)

// Cluster is a cluster Secret without its credentials. It is shared between requests, so never change it or its maps.
type Cluster struct {
	Name, Server, Project string
	Labels, Annotations   map[string]string // as on the Secret, TypeLabel included; nil when there are none

	Source       Source
	Secret       string   // the Secret's own name
	Namespace    string   // as written, so perhaps ""
	ExtraKeys    []string // the sorted names of the data keys that are no parameters
	Unknown      []string // the sorted parameters that hold a stand-in, such as "server" or "metadata.labels.env"
	Credentials  []string // in its annotations
	HasBadConfig bool     // generators see it, and it is no destination
	Ignored      string   // why Argo CD does not see it, or ""

	Object *manifest.Object // nil for the implicit cluster

	metadata     []any // the path of the map that holds the labels and annotations
	nameAt       []any
	holdsDecoded bool
	problems     []problem
}

// problem is a diagnostic that waits for its position, since a kept object can move within its file.
type problem struct {
	api.Diagnostic
	path []any
}

func (c *Cluster) report(severity api.Severity, code api.Code, path []any, message, hint string) {
	c.problems = append(c.problems, problem{api.Diagnostic{Severity: severity, Code: code, Message: message, Hint: hint}, path})
}

// Title is what a message calls the cluster.
func (c *Cluster) Title() string { return cmp.Or(c.Name, c.Secret, c.Server, "(no name)") }

// At returns where the cluster's name is written. Like every position, it is costly the first time.
func (c *Cluster) At() api.Position { return c.at(c.nameAt) }

// LabelAt returns where a label's value is written, or else where the labels are.
func (c *Cluster) LabelAt(key string) api.Position { return c.at(c.metadataPath("labels", key)) }

// LabelsPath returns the path of the labels within the cluster's object.
func (c *Cluster) LabelsPath() []any { return c.metadataPath("labels") }

// AnnotationAt is like LabelAt, for an annotation.
func (c *Cluster) AnnotationAt(key string) api.Position {
	return c.at(c.metadataPath("annotations", key))
}

func (c *Cluster) at(path []any) api.Position {
	if c.Object == nil {
		return api.Position{}
	}
	return c.Object.At(path...)
}

func (c *Cluster) metadataPath(path ...any) []any { return slices.Concat(c.metadata, path) }

// ignored returns a copy that Argo CD does not see.
func (c *Cluster) ignored(reason string) *Cluster {
	other := *c
	other.Ignored = reason
	return &other
}

func byName(a, b *Cluster) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Secret, b.Secret), cmp.Compare(a.Server, b.Server), cmp.Compare(a.Namespace, b.Namespace))
}

// Equal says whether two clusters give the same parameters.
func (c *Cluster) Equal(other *Cluster) bool {
	return c.Name == other.Name && c.Server == other.Server && c.Project == other.Project && c.HasBadConfig == other.HasBadConfig &&
		maps.Equal(c.Labels, other.Labels) && maps.Equal(c.Annotations, other.Annotations) && (c.Annotations == nil) == (other.Annotations == nil)
}
