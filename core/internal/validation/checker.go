package validation

import (
	"encoding/json"
	"slices"
	"strconv"
)

// maxProblems keeps the answer short for an object with a great many faults.
const maxProblems = 20

// checker collects the problems of an object whose types are right.
type checker struct {
	root, previous node
	isUpdate       bool
	problems       []Problem
}

func (c *checker) add(p Problem) {
	if len(c.problems) < maxProblems && !slices.ContainsFunc(c.problems, func(q Problem) bool {
		return q.Message == p.Message && slices.Equal(q.Field, p.Field)
	}) {
		c.problems = append(c.problems, p)
	}
}

// report adds a problem that the API server reports at the very place where it is written.
func (c *checker) report(cause Cause, at node, complaint, hint string) {
	c.add(Problem{Cause: cause, Message: at.String() + ": " + complaint, Hint: hint, Field: at.path})
}

// before returns the previous version's value at the same path.
func (c *checker) before(n node) node { return c.previous.at(n.path...) }

const required = "Required value"

func invalid(value any, reason string) string {
	written, _ := json.Marshal(value) // values come from JSON
	if text, isText := value.(string); isText {
		written = []byte(strconv.Quote(text))
	}
	if reason == "" {
		return "Invalid value: " + string(written)
	}
	return "Invalid value: " + string(written) + ": " + reason
}
