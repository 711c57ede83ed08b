package view

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/expand"
)

// MatchOptions are those of the appset.match operation.
type MatchOptions struct {
	expand.Settings
	Set       string `json:"set,omitempty"`       // an ID; by default the first that has a cluster generator
	Generator string `json:"generator,omitempty"` // an ID; by default the set's first cluster generator
	Run       int    `json:"run,omitempty"`       // from 0, below Generator.Runs
	Search    string `json:"search,omitempty"`    // a part of the cluster's name, in any case; Total counts the hits
	Range     Range  `json:"range,omitzero"`      // of the clusters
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
	Reason   string            `json:"reason,omitempty"` // why it is left out, or why its row is dropped later
	Cells    []Cell            `json:"cells"`            // one for each requirement that it was tested on, in order
}

// Cell says how one requirement judged one cluster.
type Cell struct {
	Matched bool   `json:"matched"`
	Found   string `json:"found"`  // short: the value, or "no tier label"
	Reason  string `json:"reason"` // a sentence
}

// CoverageOptions are those of the appset.coverage operation.
type CoverageOptions struct {
	expand.Settings
	Cluster string `json:"cluster,omitempty"` // only the cluster of this name
	Search  string `json:"search,omitempty"`  // a part of the cluster's name, in any case; Total counts the hits
	Range   Range  `json:"range,omitzero"`    // of the clusters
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

// NamesOptions are those of the appset.names operation, which reads no files.
type NamesOptions struct {
	Names []string `json:"names,omitempty"`
}

// NameTable holds the names of a request, in order.
type NameTable struct {
	Names []Name `json:"names"`
}

// Name is a name and what nameNormalized makes of it.
type Name struct {
	Name       string   `json:"name"`
	Normalized string   `json:"normalized"`
	Pieces     []Piece  `json:"pieces"`           // the name, cut where characters change
	SameAs     []string `json:"sameAs,omitempty"` // other names with this normalized form; at most ten
}

// Piece is a run of a name's characters that fare alike.
type Piece struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Change string `json:"change,omitempty"` // lower-cased, replaced, trimmed or cut; empty if they are kept
}
