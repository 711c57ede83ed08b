package generator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of generators that fail.
const (
	CodeInvalidGenerator         api.Code = "invalid-generator"
	CodeInvalidGeneratorSelector api.Code = "invalid-generator-selector"
	CodeControllerCrash          api.Code = "controller-crash"
)

// problem is an error before it has a position. One from a template brings its own code, position and hint.
type problem struct {
	code    api.Code
	err     error
	hint    string
	path    []any               // below the generator
	at      func() api.Position // if it is elsewhere
	snippet string
	fix     *api.Fix
}

// cause tells apart the failures worth a diagnostic each. One mistake may fail ten thousand rows.
type cause struct {
	node  *Node
	code  api.Code
	place string
}

type failure struct {
	problem
	node *Node
	rows []*Row
}

// abort fails the whole run.
func (c *call) abort(p problem) {
	c.record(c.row, c.prefix, p)
	c.run.Failed, c.run.empty = true, p.err.Error()
}

// giveUp fails the whole run for a reason that has been reported.
func (c *call) giveUp() {
	c.run.Failed, c.run.empty = true, cmp.Or(c.run.empty, "the "+c.node.Kind+" generator failed")
}

// reject fails one row.
func (c *call) reject(row *Row, p problem) {
	c.record(row, c.prefix, p)
	row.fail(p.err)
}

// Reject fails a row that its template could not be rendered with.
func (e *Evaluation) Reject(row *Row, err error) {
	(&call{Evaluation: e, node: row.Node}).reject(row, problem{err: err})
}

func (r *Row) fail(err error) {
	r.failed = true
	r.dropped = func() string {
		if inner := (*render.Error)(nil); errors.As(err, &inner) {
			err = inner
		}
		// The start of a template's error quotes the whole template.
		text := err.Error()
		if _, reason, found := strings.Cut(text, ">: "); found {
			text = reason
		}
		first, _, _ := strings.Cut(text, "\n")
		return "error: " + first
	}
}

func (c *call) record(row *Row, prefix string, p problem) {
	key := cause{c.node, p.code, manifest.Path(p.path).Dotted()}
	if inTemplate := (*render.Error)(nil); errors.As(p.err, &inTemplate) {
		key = cause{place: fmt.Sprint(inTemplate.Path, inTemplate.Offset)}
	} else if p.at != nil {
		key.place = p.err.Error()
	}
	known := c.byCause[key]
	if known == nil {
		if p.code != api.CodeLimitExceeded {
			p.err = fmt.Errorf("%s%w", prefix, p.err)
		}
		known = &failure{problem: p, node: c.node}
		c.byCause[key], c.failures = known, append(c.failures, known)
	}
	if row != nil {
		known.rows = append(known.rows, row)
	}
}

// Failed says whether there was any error, after which Argo CD applies nothing of the ApplicationSet.
func (e *Evaluation) Failed() bool { return len(e.failures) > 0 }

// Incomplete says whether all that failed it is a repository or a fixture that was not given.
func (e *Evaluation) Incomplete() bool {
	return e.Failed() && !slices.ContainsFunc(e.failures, func(f *failure) bool {
		return f.code != CodeMissingRepository && f.code != CodeMissingFixture
	})
}

// Diagnostics returns the errors, in the order in which Argo CD meets them. inTemplate describes those of templates.
func (e *Evaluation) Diagnostics(inTemplate func(error) (api.Diagnostic, bool)) []api.Diagnostic {
	const listed = 50
	var diagnostics []api.Diagnostic
	for i, f := range e.failures {
		if i < listed || i == len(e.failures)-1 { // the last may be a limit
			diagnostics = append(diagnostics, f.diagnostic(inTemplate))
		}
	}
	return diagnostics
}

func (f *failure) diagnostic(inTemplate func(error) (api.Diagnostic, bool)) api.Diagnostic {
	d, fromTemplate := inTemplate(f.err)
	if !fromTemplate {
		d = api.Diagnostic{Severity: api.Error, Code: f.code, Message: f.err.Error(), Hint: f.hint, Snippet: f.snippet, Fix: f.fix}
		if f.at != nil {
			d.Position = f.at()
		} else {
			d.Position = f.node.At(f.path...)
		}
	}
	if len(f.rows) > 0 && d.Code != api.CodeLimitExceeded && (fromTemplate || f.at == nil) {
		d.Related = append(d.Related, api.Related{Message: "it fails for " + Labels(f.rows), Position: f.rows[0].At()})
	}
	return d
}

// Labels names the first few of some rows, and counts the rest.
func Labels(rows []*Row) string {
	labels := make([]string, len(rows))
	for i, row := range rows[:min(len(rows), 10)] { // List shows no more
		labels[i] = row.Label()
	}
	return spelling.List(labels)
}

// rejectCrash fails a row at which the controller would panic with these words.
func (c *call) rejectCrash(row *Row, words, hint string) {
	err := errors.New("this would crash Argo CD's ApplicationSet controller: panic: " + words)
	c.record(row, "", problem{code: CodeControllerCrash, err: err, hint: hint})
	row.fail(err)
}

// abortForInput fails the run for lack of something that Argo CD would have, so without Argo CD's words around it.
func (c *call) abortForInput(p problem) {
	c.record(nil, "", p)
	c.run.Failed, c.run.empty = true, p.err.Error()
}
