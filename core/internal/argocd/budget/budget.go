// Package budget counts what templates do, since text/template cannot be interrupted.
//
// Work is in steps, each about 40 ns or 8 bytes of memory. Every text that runs has an allowance in proportion to its
// own size and that of its parameters, and draws on the request's small reserve for the rest. So a large fleet can spend
// the whole limit on ordinary templates, while a loop that runs away is stopped long before it.
package budget

import (
	"cmp"
	"fmt"

	"github.com/genscope/genscope/core/api"
)

const (
	defaultWork  = 80_000_000
	reserveShare = 12 // the reserve is the limit divided by this

	baseAllowance = 5000
	stepsPerInput = 20 // for each byte of a text, and each step that reading its parameters takes
)

// Refusal says which limit a template is past.
type Refusal struct {
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// Meter is the budget of one request. Once it has refused, it refuses everything.
type Meter struct {
	limits       api.Limits
	work, output int // left in all
	reserve      int
	allowance    int            // left to the text that is running
	uncredited   map[string]any // its parameters, measured only if the allowance runs out
	refusal      error
}

// New returns a full budget.
func New(limits api.Limits) *Meter {
	limits.TemplateWork = cmp.Or(limits.TemplateWork, defaultWork)
	limits.OutputBytes *= 2 // most of it is text that the Applications of a set share
	return &Meter{limits: limits, work: limits.TemplateWork, reserve: limits.TemplateWork / reserveShare, output: limits.OutputBytes}
}

// Limits returns the limits in force.
func (m *Meter) Limits() api.Limits { return m.limits }

// Err returns the refusal, once there has been one.
func (m *Meter) Err() error { return m.refusal }

// Refuse ends the request's template work, and returns the first reason given.
func (m *Meter) Refuse(format string, args ...any) error {
	if m.refusal == nil {
		m.refusal = &Refusal{fmt.Sprintf(format, args...)}
	}
	return m.refusal
}

// Begin opens the allowance for running a text of that length.
func (m *Meter) Begin(length int, params map[string]any) {
	m.allowance, m.uncredited = baseAllowance+stepsPerInput*length, params
}

// Spend charges work that a template chose to do.
func (m *Meter) Spend(steps int) error {
	if m.allowance -= steps; m.allowance < 0 && m.uncredited != nil {
		size := Measure(m.uncredited)
		m.uncredited = nil
		m.allowance += stepsPerInput * size.Steps()
		m.work -= size.Values
	}
	if m.allowance < 0 {
		m.reserve, m.allowance = m.reserve+m.allowance, 0
	}
	if m.reserve < 0 {
		return m.Refuse("the template does far more work than its size and its parameters explain: the limit is %d extra steps", m.limits.TemplateWork/reserveShare)
	}
	return m.Count(steps)
}

// Count charges work that is in proportion to the input.
func (m *Meter) Count(steps int) error {
	if m.work -= steps; m.work < 0 {
		return m.Refuse("the templates take more than %d steps in all", m.limits.TemplateWork)
	}
	return m.refusal
}

// Emit charges bytes of output.
func (m *Meter) Emit(bytes int) error {
	if m.output -= bytes; m.output < 0 {
		return m.Refuse("the templates render more than %d bytes", m.limits.OutputBytes)
	}
	return m.refusal
}

// Weigh charges for reading all of value, and refuses one that cannot safely be printed.
func (m *Meter) Weigh(value any) (Size, error) {
	size := Measure(value)
	switch {
	case size.Depth > MaxDepth:
		return size, m.Refuse("a value holds itself, or is nested more than %d deep", MaxDepth)
	case size.Values > maxValues:
		return size, m.Refuse("a value has more than %d parts", maxValues)
	}
	return size, m.Spend(size.Steps())
}

// Used adds up the shares of each limit that have been spent. While it is below 1, none has been reached.
func (m *Meter) Used() float64 {
	share := func(left, limit int) float64 { return float64(limit-left) / float64(max(limit, 1)) }
	return share(m.work, m.limits.TemplateWork) + share(m.reserve, m.limits.TemplateWork/reserveShare) + share(m.output, m.limits.OutputBytes)
}
