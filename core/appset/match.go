package appset

import (
	"slices"
	"strconv"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/match"
)

// MatchOptions are those of [Match].
type MatchOptions struct {
	Settings
	Set       string  `json:"set,omitempty"`       // an ID; by default the first that has a cluster generator
	Generator string  `json:"generator,omitempty"` // an ID; by default the set's first cluster generator
	Run       int     `json:"run,omitempty"`       // from 0, below Generator.Runs
	Search    string  `json:"search,omitempty"`    // a part of the cluster's name, in any case, or a label as key=value; Total counts the hits
	Only      Outcome `json:"only,omitempty"`
	Range     Range   `json:"range,omitzero"`  // of the clusters
	Brief     bool    `json:"brief,omitempty"` // leave out each cluster's Server, Labels, Position, Pieces and SameAs
}

// MatchTable says how one cluster generator judged each cluster. Without such a generator it just lists the fleet.
type MatchTable struct {
	Set          string         `json:"set"`
	Generator    string         `json:"generator"`
	For          string         `json:"for,omitempty"` // the row of a matrix's first child that this run was rendered with
	Requirements []Requirement  `json:"requirements"`  // the columns
	Selected     int            `json:"selected"`
	Total        int            `json:"total"`    // rows, ignored Secrets included
	Ignored      int            `json:"ignored"`  // Secrets that Argo CD does not take for clusters
	Clusters     []ClusterMatch `json:"clusters"` // those in the range, by name, then the implicit local cluster, then the ignored
}

// Requirement is one condition of a selector.
type Requirement struct {
	Text     string       `json:"text"` // tier notin (edge)
	Key      string       `json:"key"`
	Position api.Position `json:"position"`
	Post     bool         `json:"post,omitempty"` // of the selector beside the generator, which tests parameters
}

// ClusterMatch is one row of a [MatchTable].
type ClusterMatch struct {
	Name
	Server   string            `json:"server"`
	Labels   map[string]string `json:"labels"`
	Position api.Position      `json:"position"`          // of its Secret; empty for the implicit local cluster
	Ignored  bool              `json:"ignored,omitempty"` // a Secret that Argo CD does not take for a cluster
	Selected bool              `json:"selected"`
	Failed   bool              `json:"failed,omitempty"` // it matches, and its row then runs into an error
	Reason   string            `json:"reason,omitempty"` // why it is left out, or why its row is dropped later
	Cells    []Cell            `json:"cells"`            // one for each requirement that it was tested on, in order
}

// Cell says how one requirement judged one cluster.
type Cell struct {
	Matched bool   `json:"matched"`
	Found   string `json:"found"`  // short: the value, or "no tier label"
	Reason  string `json:"reason"` // a sentence
}

// judge is one run of a cluster generator, by which clusters are judged.
type judge struct {
	node   *generator.Node
	run    *generator.Run
	rows   map[*cluster.Cluster]*generator.Row
	misses map[string]ClusterMatch // by the labels that the selector asks about, which many clusters share
}

func matchTable(w *api.Workspace, o MatchOptions) (*MatchTable, []api.Diagnostic) {
	x := o.expansion(w)
	s, n, refusal := pickClusterGenerator(x, o)
	if refusal != nil {
		return nil, refusal
	}
	fleet := x.Fleet
	if s != nil {
		fleet = s.Fleet()
	}
	clusters := search(slices.Concat(fleet.All(), fleet.Ignored), o.Search)
	table := &MatchTable{Ignored: len(fleet.Ignored)}
	j := judge{node: n, misses: map[string]ClusterMatch{}}
	if n != nil {
		table.Set, table.Generator = s.ID, n.ID
		if o.Run < 0 || o.Run >= max(len(n.Runs), 1) {
			return nil, unknown(x, "run", strconv.Itoa(o.Run), nil)
		}
		if len(n.Runs) > 0 {
			j.load(n.Runs[o.Run], table)
		}
	}
	if o.Only != "" {
		clusters = slices.DeleteFunc(clusters, func(c *cluster.Cluster) bool {
			row := j.rows[c]
			return !o.Only.picks(row != nil && !row.IsDropped(), row != nil && row.Failed())
		})
	}
	table.Total = len(clusters)
	names, size := namer{}, newAllowance(w)
	if !o.Brief {
		names = newNamer(fleet.Names())
	}
	clusters = within(clusters, o.Range)
	table.Clusters = make([]ClusterMatch, 0, len(clusters))
	for _, c := range clusters {
		row := ClusterMatch{Name: Name{Name: c.Name, Normalized: funcs.Normalize(c.Name)}, Ignored: c.Ignored != ""}
		if !o.Brief {
			row.Name, row.Server, row.Labels, row.Position = names.describe(c.Name), c.Server, c.Labels, clusterAt(c)
		}
		j.decideOnce(c, &row)
		for _, cell := range row.Cells {
			if !size.spend(cellBytes + len(cell.Found) + len(cell.Reason)) {
				return nil, size.refusal()
			}
		}
		table.Clusters = append(table.Clusters, row)
	}
	return table, failures(x)
}

// pickClusterGenerator returns no generator, and no refusal, if none was named and there is none.
func pickClusterGenerator(x *expand.Expansion, o MatchOptions) (*expand.Set, *generator.Node, []api.Diagnostic) {
	sets, refusal := pickSets(x, o.Set)
	var ids []string
	for _, s := range sets {
		for n := range generator.Walk(s.Generators) {
			if n.Kind != generator.Clusters {
				continue
			}
			if ids = append(ids, n.ID); o.Generator == "" || o.Generator == n.ID {
				return s, n, nil
			}
		}
	}
	if refusal == nil && o.Generator != "" {
		refusal = unknown(x, "cluster generator", o.Generator, ids)
	}
	return nil, nil, refusal
}

func (j *judge) load(run *generator.Run, table *MatchTable) {
	j.run, j.rows = run, make(map[*cluster.Cluster]*generator.Row, len(run.Rows))
	for _, row := range run.Rows {
		for _, c := range row.Clusters() {
			if j.rows[c] = row; !row.IsDropped() {
				table.Selected++
			}
		}
	}
	if run.For != nil && len(j.node.Runs) > 1 {
		table.For = run.For.Label()
	}
	for _, r := range run.Selector {
		at := j.node.At(append([]any{"selector"}, r.Field...)...)
		table.Requirements = append(table.Requirements, Requirement{Text: r.String(), Key: r.Key, Position: at})
	}
	for _, r := range run.PostSelector {
		at := j.node.PostSelectorAt(r.Field...)
		table.Requirements = append(table.Requirements, Requirement{Text: r.String(), Key: r.Key, Position: at, Post: true})
	}
}

func (j *judge) decideOnce(c *cluster.Cluster, out *ClusterMatch) {
	lacks := func(r match.Requirement) bool { return c.Labels[r.Key] == "" } // the reason then looks at its other labels
	if j.run == nil || j.rows[c] != nil || c.Ignored != "" || slices.ContainsFunc(j.run.Selector, lacks) || j.run.Selector.Matches(c.Labels) {
		j.decide(c, out)
		return
	}
	var key []byte
	for _, r := range j.run.Selector {
		key = append(append(key, c.Labels[r.Key]...), 0)
	}
	miss, known := j.misses[string(key)]
	if !known {
		j.decide(c, &miss)
		j.misses[string(key)] = miss
	}
	out.Reason, out.Cells = miss.Reason, miss.Cells
}

func (j *judge) decide(c *cluster.Cluster, out *ClusterMatch) {
	switch {
	case c.Ignored != "" || j.node == nil:
		out.Reason = c.Ignored
		return
	case j.run == nil:
		out.Reason = "the generator did not run, since the matrix or merge above it got no further"
		return
	}
	var verdicts []match.Verdict
	if c.Source != cluster.Implicit {
		verdicts = j.run.Selector.Explain(c.Labels)
	}
	if row := j.rows[c]; row != nil {
		verdicts = append(verdicts, j.run.PostVerdicts(row)...)
		out.Selected, out.Failed, out.Reason = !row.IsDropped(), row.Failed(), row.Reason()
	} else {
		out.Reason = j.run.WhyNot(c)
	}
	// A matrix or merge above may still drop every row that the cluster went into.
	for above := j.node.Parent; above != nil && out.Reason == "" && !j.node.Overrides(); above = above.Parent {
		out.Reason = above.WhyNot(c)
	}
	for _, v := range verdicts {
		out.Cells = append(out.Cells, Cell{Matched: v.Matched, Found: v.Found, Reason: v.Reason})
	}
}

func clusterAt(c *cluster.Cluster) api.Position {
	if c.Object == nil {
		return api.Position{}
	}
	return c.At()
}
