package cluster

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
)

// Kind is a type of object that the lab simulates.
type Kind struct {
	Name   string // Deployment
	Group  string // apps, or "" for the core group
	Plural string // deployments
	Short  string // deploy
}

// The kinds that the lab simulates.
var (
	ConfigMap  = &Kind{"ConfigMap", "", "configmaps", "cm"}
	Secret     = &Kind{"Secret", "", "secrets", ""}
	Pod        = &Kind{"Pod", "", "pods", "po"}
	Service    = &Kind{"Service", "", "services", "svc"}
	Deployment = &Kind{"Deployment", "apps", "deployments", "deploy"}
	ReplicaSet = &Kind{"ReplicaSet", "apps", "replicasets", "rs"}
	Node       = &Kind{"Node", "", "nodes", "no"}

	// Kinds lists them in the order in which kubectl prunes.
	Kinds = []*Kind{ConfigMap, Pod, Secret, Service, Deployment, ReplicaSet, Node}

	// Endpoints and EndpointSlice are views of a Service. They can be read, and nothing more.
	Endpoints     = &Kind{"Endpoints", "", "endpoints", "ep"}
	EndpointSlice = &Kind{"EndpointSlice", "discovery.k8s.io", "endpointslices", ""}
)

// IsView reports whether the kind's objects are worked out from others.
func (k *Kind) IsView() bool { return k == Endpoints || k == EndpointSlice }

// IsNamespaced reports whether the kind's objects are in [Namespace].
func (k *Kind) IsNamespaced() bool { return kinds.ScopeOf(k.Group, k.Name) == kinds.Namespaced }

// Is reports whether word names the kind on a command line: singular, plural or short, with or without its group.
func (k *Kind) Is(word string) bool {
	word = strings.ToLower(word)
	if k.Group != "" {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "."+k.Group), ".v1")
	}
	return word != "" && slices.Contains([]string{strings.ToLower(k.Name), k.Plural, k.Short}, word)
}

// APIVersion returns what a manifest of the kind must say.
func (k *Kind) APIVersion() string { return strings.TrimPrefix(k.Group+"/v1", "/") }

// Singular returns the kind as kubectl prints it before a name: deployment.apps.
func (k *Kind) Singular() string { return k.qualify(strings.ToLower(k.Name)) }

// Resource returns the kind as the API server's errors name it: deployments.apps.
func (k *Kind) Resource() string { return k.qualify(k.Plural) }

// GroupKind returns Deployment.apps.
func (k *Kind) GroupKind() string { return k.qualify(k.Name) }

func (k *Kind) qualify(word string) string { return strings.TrimSuffix(word+"."+k.Group, ".") }
