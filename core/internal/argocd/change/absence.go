package change

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
)

// direction says why a row of one side is not on the other. Going forward that explains a deletion, and going back a
// creation.
type direction struct {
	from, to *side
	forward  bool

	nodes        map[[2]*set]map[*generator.Node]*generator.Node
	rows         map[*generator.Node]map[rowKey]*generator.Row
	runs         map[*generator.Node]map[string]*generator.Run
	applications map[*set]map[string]*application
	clusters     map[clusterKey]*cluster.Cluster
}

// rowKey finds a row by its label, in one run or, with none, in any.
type rowKey struct {
	run   *generator.Run
	label string
}

func newDirection(from, to *side, forward bool) *direction {
	return &direction{
		from: from, to: to, forward: forward,
		nodes: map[[2]*set]map[*generator.Node]*generator.Node{}, rows: map[*generator.Node]map[rowKey]*generator.Row{},
		runs: map[*generator.Node]map[string]*generator.Run{},
	}
}

// say chooses between the words for a deletion and for a creation.
func (d *direction) say(gone, come string) string {
	if d.forward {
		return gone
	}
	return come
}

// absence returns why the other version of an ApplicationSet lacks a row, or nothing if it has one with that label.
func (d *direction) absence(row *generator.Row, own, other *set) cause {
	pair := [2]*set{own, other}
	if d.nodes[pair] == nil {
		d.nodes[pair] = map[*generator.Node]*generator.Node{}
		pairNodes(d.nodes[pair], own.expanded.Generators, other.expanded.Generators)
	}
	return d.missing(row, d.nodes[pair], nil)
}

// pairNodes matches the generators of two versions: those that are the same first, then the rest by kind, in order.
func pairNodes(pairs map[*generator.Node]*generator.Node, own, others []*generator.Node) {
	const lookAhead = 100 // keeps a list of thousands linear
	others = slices.Clone(others)
	for _, mustEqual := range []bool{true, false} {
		for _, n := range own {
			at := slices.IndexFunc(others[:min(len(others), lookAhead)], func(other *generator.Node) bool {
				return pairs[n] == nil && other.Kind == n.Kind && (!mustEqual || reflect.DeepEqual(other.Spec, n.Spec))
			})
			if at >= 0 {
				pairs[n] = others[at]
				pairNodes(pairs, n.Children, others[at].Children)
				others = slices.Delete(others, at, at+1)
			}
		}
	}
}

// missing looks in the run that a matrix made for partner, if that is given.
func (d *direction) missing(row *generator.Row, pairs map[*generator.Node]*generator.Node, partner *generator.Row) cause {
	n := pairs[row.Node]
	switch {
	case n == nil:
		return cause{describeNode(row.Node) + d.say(" is removed", " is new"), func() api.Position { return row.Node.At() }}
	case len(n.Runs) == 0:
		return cause{}
	case n.Kind == generator.Matrix, n.Kind == generator.Merge:
		found := d.missing(row.Parts[0], pairs, partner)
		if found.text == "" && n.Kind == generator.Matrix {
			found = d.missing(row.Parts[1], pairs, row.Parts[0])
		}
		if found.text != "" {
			return found
		}
	}
	run := d.runFor(n, partner)
	other := d.rowIn(n, run, row.Label())
	if n.Kind == "list" && isPositional(row) {
		other = twin(row, n)
	}
	switch {
	case other != nil && other.IsDropped():
		return cause{row.Label() + d.say(" is now left out: ", " is no longer left out, as it was because ") + other.Reason(), later(d, row, other).At}
	case other != nil, len(row.Parts) > 0, row.Cluster == nil && n.Kind == generator.Clusters: // the last is an empty flatList
		return cause{}
	case row.Cluster != nil && n.Kind == generator.Clusters:
		return d.missingCluster(row, n, run)
	case n.Kind == generator.Git && (n.Summary() != row.Node.Summary() || strings.Contains(n.Summary(), "{{")):
		now := later(d, row.Node, n)
		return cause{row.Label() + d.say(" no longer matches ", " now matches ") + now.Summary(), func() api.Position { return now.At() }}
	case n.Kind == generator.Git:
		return cause{row.Label() + d.say(" is no longer in the repository", " is new in the repository"), row.At}
	case n.Kind == "list":
		return cause{row.Label() + d.say(" is no longer in the list", " is new in the list"), row.At}
	}
	return cause{describeNode(n) + d.say(" no longer gives ", " now gives ") + row.Label(), row.At}
}

// later returns whichever of two things is from after the change.
func later[T any](d *direction, own, other T) T {
	if d.forward {
		return other
	}
	return own
}

// runFor returns the run of a generator for a row of a matrix's first child, or nil if that cannot be told.
func (d *direction) runFor(n *generator.Node, partner *generator.Row) *generator.Run {
	if len(n.Runs) == 1 {
		return n.Runs[0]
	}
	if partner == nil {
		return nil
	}
	if d.runs[n] == nil {
		d.runs[n] = map[string]*generator.Run{}
		for _, run := range n.Runs {
			if run.For != nil {
				d.runs[n][run.For.Label()] = run
			}
		}
	}
	return d.runs[n][partner.Label()]
}

// rowIn returns a row with the label, and one that is not dropped if there is any; or nil.
func (d *direction) rowIn(n *generator.Node, run *generator.Run, label string) *generator.Row {
	if d.rows[n] == nil {
		rows := map[rowKey]*generator.Row{}
		for _, each := range n.Runs {
			for _, row := range each.Rows {
				label := row.Label()
				for _, key := range []rowKey{{each, label}, {nil, label}} {
					if rows[key] == nil || rows[key].IsDropped() {
						rows[key] = row
					}
				}
			}
		}
		d.rows[n] = rows
	}
	return d.rows[n][rowKey{run, label}]
}

// successor returns the Application that the other version makes for the same row, under a name that this side lacks.
func (d *direction) successor(a *application, other *set) *application {
	if d.applications == nil {
		d.applications = map[*set]map[string]*application{}
		for _, each := range d.to.applications {
			if each.generated == nil || d.from.byID[each.id] != nil {
				continue
			}
			if d.applications[each.set] == nil {
				d.applications[each.set] = map[string]*application{}
			}
			label := each.row().Label()
			d.applications[each.set][label] = cmp.Or(d.applications[each.set][label], each)
		}
	}
	return d.applications[other][a.row().Label()]
}

// lostOverride tells of a list element that overrides an Application's row on this side, and not on the other. The
// merge has paired the rows by its keys, so their places in the list do not count.
func (d *direction) lostOverride(own, other *application, row *generator.Row) cause {
	overrides := func(a *application) (rows []*generator.Row) {
		for queue := []*generator.Row{a.row()}; len(queue) > 0; queue = append(queue[1:], queue[0].Parts...) {
			if queue[0].Node.Kind == generator.Merge {
				rows = append(rows, queue[0].Parts[1:]...)
			}
		}
		return rows
	}
	isOfSameGenerator := func(twin *generator.Row) bool { return twin.Node.ID == row.Node.ID }
	if row.Node.Kind != "list" || !slices.Contains(overrides(own), row) || slices.ContainsFunc(overrides(other), isOfSameGenerator) {
		return cause{}
	}
	name := own.row().Label()
	if isPositional(own.row()) {
		name = own.name
	}
	return cause{"the override of " + name + d.say(" is removed", " is new"), row.At}
}

func isPositional(row *generator.Row) bool { return strings.HasPrefix(row.Label(), "element ") }

// twin finds a list element that has no name of its own: the same one if it is still there, or else the likest of those
// that this side does not have.
func twin(row *generator.Row, other *generator.Node) (best *generator.Row) {
	const longest = 300 // the search is quadratic
	rows, own := slices.Collect(other.Rows()), slices.Collect(row.Node.Rows())
	isIn := func(list []*generator.Row, wanted *generator.Row) int {
		return slices.IndexFunc(list, func(r *generator.Row) bool { return reflect.DeepEqual(r.Params, wanted.Params) })
	}
	if at := isIn(rows, row); at >= 0 {
		return rows[at]
	}
	most := 0
	for _, candidate := range rows[:min(len(rows), longest)] {
		shared := 0
		for key, value := range row.Params {
			if reflect.DeepEqual(candidate.Params[key], value) {
				shared += 2
			}
		}
		if len(rows) == len(own) && candidate.Label() == row.Label() {
			shared++
		}
		if shared > most && isIn(own[:min(len(own), longest)], candidate) < 0 {
			best, most = candidate, shared
		}
	}
	return best
}
