package cluster

import "github.com/genscope/genscope/core/internal/manifest"

// isListed knows an entry of `argocd cluster list -o json` or `-o yaml`. A name and a server alone are not enough: the
// files that a git generator reads often have those.
func isListed(object *manifest.Object) bool {
	return object.Kind() == "" && object.Text("server") != "" &&
		(object.Map("config", "tlsClientConfig") != nil || object.Map("connectionState") != nil || object.Map("info", "connectionState") != nil)
}

func fromList(object *manifest.Object) *Cluster {
	c := &Cluster{
		Name: object.Text("name"), Server: object.Text("server"), Project: object.Text("project"),
		Source: FromClusterList, Object: object, nameAt: []any{"name"},
	}
	c.Name, c.Server = c.masked("the cluster's name", c.Name), c.masked("the cluster's server", c.Server)
	c.readMetadata()
	if c.Name == LocalName && c.Server == LocalServer && c.Project == "" && c.Labels == nil && c.Annotations == nil {
		c.Source = Implicit // Argo CD lists it without a Secret
		return c
	}
	if c.Labels == nil {
		c.Labels = map[string]string{}
	}
	if c.Annotations == nil {
		c.Annotations = map[string]string{} // Argo CD takes its managed-by annotation out of the list
	}
	c.Labels[TypeLabel] = TypeCluster // Argo CD takes it out of the list
	return c
}
