package admission

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeUnknownDestination is given when an Application's destination is not exactly one known cluster.
const CodeUnknownDestination api.Code = "unknown-destination"

func (c *Checker) unknownDestination(application Application) *finding {
	server, name := application.text("spec", "destination", "server"), application.text("spec", "destination", "name")
	_, err := c.fleet.Resolve(server, name)
	if err == nil {
		return nil
	}
	path := []any{"spec", "destination", "server"}
	if name != "" {
		path[2] = "name"
	}
	return &finding{
		Fault{CodeUnknownDestination, "application destination spec is invalid: " + err.Error()},
		path,
		func() string { return application.skipped() + c.mendDestination(server, name) },
	}
}

func (c *Checker) mendDestination(server, name string) string {
	if (server == "") == (name == "") {
		return "Give the destination either a server or a name."
	}
	isMeant := func(other *cluster.Cluster) bool {
		return name != "" && other.Name == name || server != "" && other.Server == server
	}
	if c.fleet.LocalIsDisabled && (server == cluster.LocalServer || name == cluster.LocalName) {
		return "cluster.inClusterEnabled is false in argocd-cm. Select only the other clusters."
	}
	if at := slices.IndexFunc(c.fleet.Clusters, isMeant); at >= 0 && c.fleet.Clusters[at].HasBadConfig {
		return "Correct the config of the Secret " + c.fleet.Clusters[at].Secret + "."
	} else if at >= 0 {
		return "Give each cluster a name of its own, or use the server."
	}
	if at := slices.IndexFunc(c.fleet.Ignored, isMeant); at >= 0 {
		return fmt.Sprintf("The Secret %s is that cluster, but %s.", c.fleet.Ignored[at].Secret, c.fleet.Ignored[at].Ignored)
	}
	var candidates []string
	for _, other := range c.fleet.All() {
		switch {
		case name != "" && normalized(other.Name) == normalized(name):
			return fmt.Sprintf("The cluster's name is %q, and a destination needs it as it is, not normalized.", other.Name)
		case name != "" && other.Server == name, server != "" && other.Name == server:
			return "The destination's server and name are mixed up."
		case name != "":
			candidates = append(candidates, other.Name)
		default:
			candidates = append(candidates, other.Server)
		}
	}
	const mostCompared = 1000 // spelling is costly, and in a larger fleet something is always near
	if len(candidates) <= mostCompared {
		// Servers share most of their text, so only a slip of a key or two counts.
		if nearest, found := spelling.Nearest(server+name, candidates); found && spelling.Distance(server+name, nearest) <= 2 {
			return fmt.Sprintf("Did you mean %q?", nearest)
		}
	}
	return "If the cluster exists, add its Secret to the input."
}
