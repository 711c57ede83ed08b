package appset

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

// CoverageOptions are those of [Coverage].
type CoverageOptions struct {
	Settings
	Cluster string  `json:"cluster,omitempty"` // only the cluster of this name
	Search  string  `json:"search,omitempty"`  // a part of the cluster's name, in any case, or a label as key=value; Total counts the hits
	Only    Outcome `json:"only,omitempty"`    // a cluster is matched if it gets an Application
	Range   Range   `json:"range,omitzero"`    // of the clusters
}

// CoverageTable says what each cluster gets from each ApplicationSet.
type CoverageTable struct {
	Sets     []string          `json:"sets"` // IDs: the columns
	Total    int               `json:"total"`
	Clusters []ClusterCoverage `json:"clusters"` // those in the range
}

// ClusterCoverage is one row of a [CoverageTable].
type ClusterCoverage struct {
	Name     string       `json:"name"`
	Server   string       `json:"server"`
	Position api.Position `json:"position"`
	Cells    []Delivery   `json:"cells"` // one for each ApplicationSet
}

// Delivery is what one cluster gets from one ApplicationSet.
type Delivery struct {
	Applications []string `json:"applications"`     // the names of those with this destination
	Reason       string   `json:"reason,omitempty"` // why there is none
}

func coverageTable(w *api.Workspace, o CoverageOptions) (*CoverageTable, []api.Diagnostic) {
	x := o.expansion(w)
	clusters := x.Fleet.All()
	if o.Cluster != "" {
		clusters = slices.DeleteFunc(slices.Clone(clusters), func(c *cluster.Cluster) bool { return c.Name != o.Cluster })
		if len(clusters) == 0 {
			return nil, unknown(x, "cluster", o.Cluster, x.Fleet.Names())
		}
	}
	clusters = search(clusters, o.Search)
	if o.Only != "" {
		gets, misses := map[*cluster.Cluster]bool{}, map[*cluster.Cluster]bool{}
		for _, s := range x.Sets {
			for _, a := range s.Applications {
				gets[a.Destination], misses[a.Destination] = true, misses[a.Destination] || s.Failed || a.Fault.Message != ""
			}
		}
		clusters = slices.DeleteFunc(slices.Clone(clusters), func(c *cluster.Cluster) bool { return !o.Only.picks(gets[c], misses[c]) })
	}
	table, size := &CoverageTable{Total: len(clusters)}, newAllowance(w)
	clusters = within(clusters, o.Range)
	if !size.spend(cellBytes * len(clusters) * len(x.Sets)) {
		return nil, size.refusal()
	}
	place := make(map[*cluster.Cluster]int, len(clusters))
	for i, c := range clusters {
		place[c] = i
		table.Clusters = append(table.Clusters, ClusterCoverage{
			Name: c.Name, Server: c.Server, Position: clusterAt(c), Cells: make([]Delivery, len(x.Sets)),
		})
	}
	for column, s := range x.Sets {
		table.Sets = append(table.Sets, s.ID)
		madeFor := map[*cluster.Cluster]*expand.Application{}
		for _, a := range s.Applications {
			if i, shown := place[a.Destination]; shown {
				cell := &table.Clusters[i].Cells[column]
				cell.Applications = append(cell.Applications, a.Name)
			}
			for _, c := range a.Row.Clusters() {
				if _, shown := place[c]; shown && madeFor[c] == nil {
					madeFor[c] = a
				}
			}
		}
		for i, c := range clusters {
			if cell := &table.Clusters[i].Cells[column]; len(cell.Applications) == 0 {
				if cell.Reason = whyNothing(s, c, madeFor[c]); !size.spend(len(cell.Reason)) {
					return nil, size.refusal()
				}
			}
		}
	}
	return table, failures(x)
}

func whyNothing(s *expand.Set, c *cluster.Cluster, madeFor *expand.Application) string {
	if madeFor != nil && destination(madeFor) != "" {
		return "it is in the parameters of " + madeFor.Name + ", whose destination is " + destination(madeFor)
	}
	if reason := s.WhyNot(c); reason != "" {
		return reason
	}
	if s.Failed {
		return "the ApplicationSet failed"
	}
	return "no Application has it as its destination"
}
