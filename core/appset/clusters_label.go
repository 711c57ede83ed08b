package appset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset/internal/relabel"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// LabelCluster returns the edits that set or remove one label of one cluster in the text of its Secret.
var LabelCluster = api.Define("clusters.label", labelCluster)

// CodeLabelNotEditable is given when [LabelCluster] cannot make the change.
const CodeLabelNotEditable api.Code = "label-not-editable"

// LabelOptions are those of [LabelCluster].
type LabelOptions struct {
	expand.Settings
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
	edits, err := relabel.Edits(w, all[at], o.Key, value)
	if err != nil {
		return refuse(all[at].LabelAt(o.Key), err.Error(), "It is shared through a YAML anchor, or spans lines. Change it in the text.")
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
