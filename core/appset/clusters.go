package appset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/relabel"
)

// Clusters lists the clusters that Argo CD would know, without their credentials.
var Clusters = api.Define("clusters", listClusters)

// CodeEmptyFleet is given when [Clusters] finds nothing, as after an export that failed.
const CodeEmptyFleet api.Code = "empty-fleet"

// ClustersOptions are those of [Clusters].
type ClustersOptions struct {
	Settings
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

// LabelCluster returns the edits that set or remove one label of one cluster in the text of its Secret.
var LabelCluster = api.Define("clusters.label", labelCluster)

// CodeLabelNotEditable is given when [LabelCluster] cannot make the change.
const CodeLabelNotEditable = relabel.CodeNotEditable

// LabelOptions are those of [LabelCluster].
type LabelOptions struct {
	Settings
	Cluster string `json:"cluster"`          // its name
	Server  string `json:"server,omitempty"` // tells two clusters of one name apart
	Key     string `json:"key"`
	Value   string `json:"value,omitempty"`
	Remove  bool   `json:"remove,omitempty"`
}

// LabelEdits is the result of [LabelCluster]. It has no edits when the label is already as wanted.
type LabelEdits struct {
	Edits []api.Edit `json:"edits"`
}

func labelCluster(w *api.Workspace, o LabelOptions) (*LabelEdits, []api.Diagnostic) {
	refuse := func(at api.Position, message, hint string) (*LabelEdits, []api.Diagnostic) {
		return nil, []api.Diagnostic{{Severity: api.Error, Code: CodeLabelNotEditable, Position: at, Message: message, Hint: hint}}
	}
	value := &o.Value
	if o.Remove {
		value = nil
	} else if err := cluster.CheckLabel(o.Key, o.Value); err != nil {
		return refuse(api.Position{}, err.Error(), "The API server would refuse this label.")
	}
	objects, _ := manifest.ReadAll(w, cluster.Words()...) // the other operations report what is wrong with the files
	fleet, _ := cluster.Read(w, objects, cluster.Settings{Namespace: o.Namespace})
	all := slices.Concat(fleet.All(), fleet.Ignored)
	at := slices.IndexFunc(all, func(c *cluster.Cluster) bool {
		return c.Name == o.Cluster && (o.Server == "" || c.Server == o.Server)
	})
	switch {
	case at < 0:
		return refuse(api.Position{}, fmt.Sprintf("no file holds a cluster named %q", o.Cluster), "Use the name in the Secret's data.")
	case all[at].Object == nil && o.Remove:
		return &LabelEdits{}, nil
	case all[at].Object == nil:
		return &LabelEdits{[]api.Edit{addLocalSecret(w, fleet, map[string]string{o.Key: o.Value})}}, nil
	}
	edits, err := relabel.Edits(w, all[at].Object, all[at].LabelsPath(), o.Key, value)
	if err != nil {
		return refuse(all[at].LabelAt(o.Key), err.Error(), relabel.UnsafeHint)
	}
	return &LabelEdits{edits}, nil
}

// addLocalSecret gives the implicit cluster the Secret that it needs to have labels, beside the others if it can.
func addLocalSecret(w *api.Workspace, fleet *cluster.Fleet, labels map[string]string) api.Edit {
	edit := api.Edit{File: cluster.LocalName + ".yaml", Text: cluster.LocalSecret(fleet.Namespace, labels)}
	if len(fleet.Clusters) > 0 && fleet.Clusters[0].Source == cluster.FromSecret {
		if name := fleet.Clusters[0].Object.File(); path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" {
			edit.File = name
		}
	}
	if file, exists := w.File(edit.File); exists {
		edit.Text = "---\n" + edit.Text
		if !strings.HasSuffix(file.Content(), "\n") {
			edit.Text = "\n" + edit.Text
		}
	}
	return edit
}
