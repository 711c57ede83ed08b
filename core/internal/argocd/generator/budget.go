package generator

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/repository"
)

const (
	defaultRows  = 250_000
	valuesPerRow = 20
	bytesInValue = 64  // a long text counts as one value for each so many bytes
	runCost      = 100 // in the units of work, of which one is about one test of a label or a path
)

type cost struct{ rows, values, work int }

type budget struct {
	spent, limit cost
	refusal      string
}

func newBudget(limits api.Limits) budget {
	rows := cmp.Or(limits.ParameterSets, defaultRows)
	return budget{limit: cost{rows, max(rows, defaultRows/10) * valuesPerRow, repository.MaxWork}}
}

// spend returns false once the request is past a limit, and reports that the first time.
func (c *call) spend(more cost) bool {
	b := &c.world.budget
	b.spent = cost{b.spent.rows + more.rows, b.spent.values + more.values, b.spent.work + more.work}
	return c.affords(cost{})
}

// affords is like spend, for what is about to be spent.
func (c *call) affords(more cost) bool {
	b := &c.world.budget
	switch {
	case c.world.Exhausted():
		return false
	case b.spent.rows+more.rows > b.limit.rows:
		b.refusal = fmt.Sprintf("the generators give more than %d parameter sets", b.limit.rows)
	case b.spent.values+more.values > b.limit.values:
		b.refusal = fmt.Sprintf("the parameter sets hold more than %d values", b.limit.values)
	case b.spent.work+more.work > b.limit.work:
		b.refusal = fmt.Sprintf("the generators make more than %d tests of labels and paths", b.limit.work)
	default:
		return true
	}
	c.record(nil, "", problem{code: api.CodeLimitExceeded, err: errors.New(b.refusal),
		hint: "A matrix multiplies the rows of its children. Narrow one of them, or give fewer ApplicationSets at once."})
	return false
}
