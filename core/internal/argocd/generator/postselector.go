package generator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
)

func (c *call) readPostSelector(written any) bool {
	if written == nil {
		return true
	}
	parsed, fault := match.Decode(written)
	if fault == nil {
		c.run.PostSelector, fault = parsed.ParameterSelector()
	}
	if fault != nil {
		c.abortSelector("error parsing label selector: ", fault, slices.Concat(c.node.entryPath(), []any{"selector"}))
	}
	return fault == nil
}

func (c *call) abortSelector(prefix string, fault *match.Error, path []any) {
	locate := c.object.At
	if fault.InKey {
		locate = c.object.KeyAt
	}
	hint := fault.Hint
	if strings.Contains(fault.Message, "{{") {
		hint = "Only a matrix's second child is rendered, with the parameters of the first, and not the selector beside it. " +
			"Put the generator that gives this parameter first."
	}
	at := func() api.Position { return locate(slices.Concat(path, fault.Field)...) }
	c.abort(problem{code: CodeInvalidGeneratorSelector, err: fmt.Errorf("%s%w", prefix, fault), hint: hint, at: at})
}

func (c *call) applyPostSelector() {
	run := c.run
	if len(run.PostSelector) == 0 {
		return
	}
	for _, row := range run.Kept() {
		seen := run.Leaves(row)
		work := len(run.PostSelector)
		for _, text := range seen {
			work += len(text) / 8
		}
		if !c.spend(cost{work: work}) {
			return
		}
		if !run.PostSelector.Matches(seen) {
			row.dropped = func() string {
				return "its parameters do not match " + unmet(run.PostVerdicts(row))
			}
		}
	}
}

// Leaves returns the parameters of a row that the post-generator selector asks about, as it sees them.
func (r *Run) Leaves(row *Row) map[string]string {
	seen := make(map[string]string, len(r.PostSelector))
	for _, requirement := range r.PostSelector {
		if text, found := Leaf(row.Params, requirement.Key); found {
			seen[requirement.Key] = text
		}
	}
	return seen
}

// PostVerdicts says how each requirement of the post-generator selector judges a row.
func (r *Run) PostVerdicts(row *Row) []match.Verdict {
	verdicts := r.PostSelector.Explain(r.Leaves(row))
	for i, requirement := range r.PostSelector {
		asParameter := strings.NewReplacer(requirement.Key+" label", requirement.Key+" parameter").Replace
		verdicts[i].Found, verdicts[i].Reason = asParameter(verdicts[i].Found), asParameter(verdicts[i].Reason)
	}
	return verdicts
}

// unmet words the first requirement that failed: "env=prod (env is staging, not prod)".
func unmet(verdicts []match.Verdict) string {
	for _, verdict := range verdicts {
		if !verdict.Matched {
			return verdict.Requirement + " (" + verdict.Reason + ")"
		}
	}
	return ""
}
