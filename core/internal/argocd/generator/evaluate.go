package generator

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/manifest"
)

// World is what generators read. One serves all the ApplicationSets of a request, which share its budget.
type World struct {
	Fleet        *cluster.Fleet
	Repositories *repository.Catalog
	Fixtures     *Fixtures
	FileSyntax   repository.Syntax
	Projects     map[string]bool // nil when none is given

	workspace *api.Workspace
	session   *render.Session
	memory    *memory
	budget    budget
	byLabel   map[string]map[string][]*cluster.Cluster
}

// Start readies the world for a request on a workspace.
func (w *World) Start(workspace *api.Workspace, session *render.Session) {
	w.workspace, w.session, w.budget = workspace, session, newBudget(workspace.Limits())
	w.memory = api.State[memory](workspace)
	w.memory.turn()
}

// Exhausted says whether the request is past a limit.
func (w *World) Exhausted() bool { return w.budget.refusal != "" || w.session.Exhausted() }

// Evaluation is the generators of one ApplicationSet after they have run.
type Evaluation struct {
	Generators []*Node // those at the top

	world      *World
	object     *manifest.Object
	renderer   *render.Renderer
	goTemplate bool
	failures   []*failure
	byCause    map[cause]*failure
	readings   map[string]*reading // by URL
}

// Evaluate runs every generator of an ApplicationSet. It goes on after an error, to give all that it can.
func (w *World) Evaluate(object *manifest.Object, renderer *render.Renderer) *Evaluation {
	e := &Evaluation{world: w, object: object, renderer: renderer, goTemplate: renderer.GoTemplate()}
	e.byCause, e.readings = map[cause]*failure{}, map[string]*reading{}
	entries := manifest.List(renderer.Spec(), "generators")
	e.Generators = plan(object, nil, 0, entries, []any{"spec", "generators"})
	for _, n := range e.Generators {
		if !w.Exhausted() {
			e.runNode(n, n.Spec, manifest.Get(entries[n.Index], "selector"), context{})
		}
	}
	return e
}

// context is what a generator's parents add to its run.
type context struct {
	prefix string // the words that Argo CD puts before its errors
	row    *Row   // of the innermost matrix's first child
}

// call is one generator while it runs.
type call struct {
	*Evaluation
	context
	node *Node
	run  *Run
	spec map[string]any

	valueKeys  []string
	valuePaths [][]any
}

func (e *Evaluation) runNode(n *Node, spec map[string]any, postSelector any, within context) *Run {
	c := &call{Evaluation: e, context: within, node: n, run: &Run{Spec: spec, For: within.row}, spec: spec}
	n.Runs = append(n.Runs, c.run)
	if c.spend(cost{work: runCost}) && c.readPostSelector(postSelector) {
		n.kind.run(c)
		c.applyPostSelector()
	}
	if e.world.Exhausted() {
		c.run.Rows = nil
		c.giveUp()
	}
	return c.run
}

const childPrefix = "child generator returned an error on parameter generation: "

// child returns the one generator of a matrix's or a merge's entry, or nil if there is not exactly one.
func (c *call) child(index int, prefix string) *Node {
	first, _ := slices.BinarySearchFunc(c.node.Children, index, func(n *Node, index int) int { return cmp.Compare(n.Index, index) })
	holds := func(at int) bool { return at < len(c.node.Children) && c.node.Children[at].Index == index }
	switch {
	case !holds(first):
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New(prefix + "child generator generated no parameters"), path: []any{"generators", index},
			hint: "This entry has no generator that Argo CD reads. A matrix or merge may hold another, but that one may not hold a third."})
	case holds(first + 1):
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New(prefix + "found more than one generator in matrix.Generators"),
			path: []any{"generators", index, c.node.Children[first+1].Kind}, hint: `Start each generator with its own "- ".`})
	default:
		return c.node.Children[first]
	}
	return nil
}

// runChild runs a child in the form that its entry has after rendering. Its post-selector is never rendered by this
// generator, though it may have been by the one above.
func (c *call) runChild(child *Node, entry map[string]any, prefix string, row *Row) *Run {
	postSelector := manifest.Get(c.spec, "generators", child.Index, "selector")
	return c.runNode(child, manifest.Map(entry, child.Kind), postSelector, context{c.prefix + prefix + childPrefix, cmp.Or(row, c.row)})
}

// add appends a row, and returns false once the request is past a limit.
func (c *call) add(row *Row) bool {
	row.Node = c.node
	c.run.Rows = append(c.run.Rows, row)
	return c.spend(cost{rows: 1, values: len(row.Params)})
}

// addWithValues is like add, after it has rendered the generator's values into a copy of the row's parameters.
func (c *call) addWithValues(row *Row, prefix string) bool {
	row.Node = c.node
	written := manifest.Map(c.spec, "values")
	if len(written) == 0 {
		return c.add(row)
	}
	if c.valueKeys == nil {
		c.valueKeys = slices.Sorted(maps.Keys(written))
		for _, key := range c.valueKeys {
			c.valuePaths = append(c.valuePaths, c.node.path("values", key))
		}
	}
	values := make(map[string]string, len(written))
	for i, key := range c.valueKeys {
		value, err := c.renderer.Text(manifest.Text(written[key]), row.Params, c.valuePaths[i])
		if err != nil {
			const words = "failed to replace templated string: failed to replace templated string with rendered values: "
			c.reject(row, problem{err: fmt.Errorf("%s%s%w", prefix, words, err)})
			return c.add(row)
		}
		values[key] = value
	}
	row.Params = c.withValues(row.Params, values)
	return c.add(row) && c.spend(cost{values: len(values)})
}

func (c *call) withValues(params map[string]any, values map[string]string) map[string]any {
	if len(values) == 0 {
		return params
	}
	if c.goTemplate {
		return with(params, "values", values)
	}
	joined := make(map[string]any, len(params)+len(values))
	maps.Copy(joined, params)
	for key, value := range values {
		joined["values."+key] = value
	}
	return joined
}
