package appset

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Clusters lists the clusters that Argo CD would know, without their credentials.
var Clusters = api.Define("clusters", listClusters)

// CodeEmptyFleet is given when [Clusters] finds nothing, as after an export that failed.
const CodeEmptyFleet api.Code = "empty-fleet"

func clusterOperations() []api.Operation { return []api.Operation{Clusters, LabelCluster} }

// ClustersOptions are those of [Clusters].
type ClustersOptions struct {
	expand.Settings
	YAML bool `json:"yaml,omitempty"` // also write the fleet as Secrets
}

// Fleet is the result of [Clusters].
type Fleet struct {
	Namespace string         `json:"namespace"` // Argo CD's own, stated or assumed
	Clusters  []FleetCluster `json:"clusters"`  // by name, with the implicit local cluster last
	Ignored   []FleetCluster `json:"ignored"`   // Secrets that Argo CD does not take for clusters
	YAML      string         `json:"yaml,omitempty" conceal:"never"`
}

// FleetCluster is one cluster of a [Fleet].
type FleetCluster struct {
	Name        string            `json:"name"`
	Server      string            `json:"server"`
	Project     string            `json:"project,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty" conceal:"value"`
	Source      string            `json:"source"`            // Secret, ExternalSecret, SealedSecret, argocd cluster list or implicit
	Secret      string            `json:"secret,omitempty"`  // the Secret's own name
	File        string            `json:"file,omitempty"`    // the file that holds it
	Unknown     []string          `json:"unknown,omitempty"` // the parameters that hold a stand-in
	Reason      string            `json:"reason,omitempty"`  // why it is ignored
}

func listClusters(w *api.Workspace, o ClustersOptions) (*Fleet, []api.Diagnostic) {
	objects, unreadable := manifest.ReadAll(w, cluster.Words()...)
	fleet, diagnostics := cluster.Read(w, objects, cluster.Settings{Namespace: o.Namespace, Versions: o.ClusterVersions})
	result := &Fleet{Namespace: fleet.Namespace, Clusters: describeClusters(fleet.All()), Ignored: describeClusters(fleet.Ignored)}
	if !fleet.Given() && !api.HasErrors(unreadable) {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Warning, Code: CodeEmptyFleet, Message: "the input holds no cluster",
			Hint: "Give cluster Secrets, or the output of: argocd cluster list -o yaml",
		})
	}
	if o.YAML {
		result.YAML = fleet.YAML()
	}
	return result, slices.Concat(unreadable, diagnostics)
}

func describeClusters(clusters []*cluster.Cluster) []FleetCluster {
	described := make([]FleetCluster, len(clusters))
	for i, c := range clusters {
		described[i] = FleetCluster{
			Name: c.Name, Server: c.Server, Project: c.Project, Labels: c.Labels, Annotations: c.Annotations,
			Source: string(c.Source), Secret: c.Secret, Unknown: c.Unknown, Reason: c.Ignored,
		}
		if c.Object != nil {
			described[i].File = c.Object.File()
		}
	}
	return described
}
