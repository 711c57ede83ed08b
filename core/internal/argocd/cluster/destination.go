package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Names returns the name of every cluster, in the order of [Fleet.All].
func (f *Fleet) Names() []string {
	all := f.All()
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.Name
	}
	return names
}

// Resolve finds an Application's destination as Argo CD does, and returns its server or Argo CD's error. It gives a
// destination the benefit of the doubt when the input does not show the whole fleet.
func (f *Fleet) Resolve(server, name string) (string, error) {
	f.index()
	switch servers := f.byName[name]; {
	case server != "" && name != "":
		return "", fmt.Errorf("application destination can't have both name and server defined: %s %s", name, server)
	case server == LocalServer && f.LocalIsDisabled:
		return "", fmt.Errorf("error getting cluster by server %q: rpc error: code = NotFound desc = cluster %[1]q is disabled", server)
	case server != "":
		trimmed := strings.TrimRight(server, "/")
		if f.servers[trimmed] == nil && f.given && !f.hidesServers && !f.isSample() {
			return "", fmt.Errorf("error getting cluster by server %q: rpc error: code = NotFound desc = cluster %q not found", server, trimmed)
		}
		return trimmed, nil
	case name == "":
		return "", errNoDestination
	case len(servers) == 1:
		return servers[0], nil
	case len(servers) > 1:
		return "", fmt.Errorf("there are %d clusters with the same name: [%s]", len(servers), strings.Join(servers[:min(len(servers), 10)], " "))
	case (!f.given || f.hidesNames || f.isSample()) && (name != LocalName || !f.LocalIsDisabled):
		return name, nil
	}
	return "", fmt.Errorf("there are no clusters with this name: %s", name)
}

var errNoDestination = errors.New("Destination server missing from app spec") //nolint:staticcheck // Argo CD's words

func (f *Fleet) index() {
	if f.servers != nil {
		return
	}
	f.servers, f.byName = make(map[string]*Cluster, len(f.Clusters)+1), make(map[string][]string, len(f.Clusters)+1)
	for _, c := range f.Clusters {
		server := strings.TrimRight(c.Server, "/")
		if c.HasBadConfig || server == LocalServer && f.LocalIsDisabled {
			continue
		}
		if f.servers[server] == nil && server != "" {
			f.servers[server] = c
		}
		f.byName[c.Name] = append(f.byName[c.Name], server)
		f.hidesServers = f.hidesServers || slices.Contains(c.Unknown, "server")
		f.hidesNames = f.hidesNames || slices.Contains(c.Unknown, "name")
	}
	if f.LocalIsDisabled {
		return
	}
	// These two reach the local cluster even when a Secret has given it another name.
	if f.servers[LocalServer] == nil {
		f.servers[LocalServer] = f.Local
	}
	if f.byName[LocalName] == nil {
		f.byName[LocalName] = []string{LocalServer}
	}
}

// Whole returns the fleet as one that is known to have no other clusters, even if the input told of none.
func (f *Fleet) Whole() *Fleet {
	whole := *f
	whole.given = true
	return &whole
}

// Destination returns the cluster that a destination names, or nil. Of several it returns the first.
func (f *Fleet) Destination(server, name string) *Cluster {
	resolved, _ := f.Resolve(server, name) // "" on an error, which no cluster is kept under
	return f.servers[resolved]
}

// SampleDomain ends the server of a made-up cluster, and is what marks it as one.
const SampleDomain = ".sample.invalid"

// IsSample says whether the cluster is made up.
func (c *Cluster) IsSample() bool { return strings.HasSuffix(c.Server, SampleDomain) }

// isSample holds for a made-up fleet, which says nothing of the destinations that exist.
func (f *Fleet) isSample() bool {
	return len(f.Clusters) > 0 && !slices.ContainsFunc(f.Clusters, func(c *Cluster) bool { return !c.IsSample() })
}
