package expand

import (
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/cluster"
)

func (x *Expansion) findDestinations() {
	clusters := x.Fleet.All()
	byServer := make(map[string][]*cluster.Cluster, len(clusters))
	for i, c := range clusters {
		server := strings.TrimRight(c.Server, "/")
		if byServer[server] == nil {
			byServer[server] = clusters[i : i+1 : i+1]
		} else if len(byServer[server]) < maxAliases {
			byServer[server] = append(byServer[server], c)
		}
	}
	for _, s := range x.Sets {
		for _, a := range s.Applications {
			name := a.Text("spec", "destination", "name")
			if server, err := x.Fleet.Resolve(a.Text("spec", "destination", "server"), name); err == nil {
				a.Destination = a.among(byServer[server], name)
			}
		}
	}
}

const maxAliases = 100

// among picks one of the Secrets that have the destination's server: the one named, or the one that the row came from.
func (a *Application) among(aliases []*cluster.Cluster, name string) *cluster.Cluster {
	if len(aliases) > 1 {
		from := a.Row.Clusters()
		for _, c := range aliases {
			if c.Name == name || name == "" && len(from) > 0 && c == from[0] {
				return c
			}
		}
	}
	if len(aliases) == 0 {
		return nil
	}
	return aliases[0]
}
