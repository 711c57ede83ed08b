package generator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeMatrixKeyConflict is given when, without goTemplate, both children of a matrix give one parameter.
const CodeMatrixKeyConflict api.Code = "matrix-key-conflict"

const (
	firstPrefix  = "error failed to get params for first generator in matrix generator: "
	secondPrefix = "failed to get params for second generator in the matrix generator: "
)

func runMatrix(c *call) {
	switch count := len(manifest.List(c.spec, "generators")); {
	case count < 2:
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("found less than two generators, Matrix support only two"),
			path: []any{"generators"}, hint: `A matrix has exactly two children, each with its own "- ".`})
		return
	case count > 2:
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("found more than two generators, Matrix support only two"),
			path: []any{"generators", 2}, hint: "To combine three, make one of the two children a matrix itself."})
		return
	}
	firstChild := c.child(0, firstPrefix)
	if firstChild == nil {
		return
	}
	first := c.runChild(firstChild, manifest.Map(c.spec, "generators", 0), firstPrefix, nil)
	rows := first.Kept()
	if len(rows) == 0 {
		c.run.Failed, c.run.empty = first.Failed, first.WhyEmpty()
		return
	}
	secondChild := c.child(1, secondPrefix)
	if secondChild == nil {
		return
	}
	partners, product := c.partners(rows, secondChild)
	if !c.affords(product) {
		return
	}
	if product.rows == 0 {
		c.run.empty = first.WhyEmpty()
		c.run.Failed = !slices.ContainsFunc(rows, func(row *Row) bool { return !row.failed })
	}
	c.run.Rows = make([]*Row, 0, product.rows)
	texts := map[*Row]map[string]any{}
	for i, a := range rows {
		for _, b := range partners[i] {
			row := &Row{Node: c.node, Parts: []*Row{a, b}}
			if c.goTemplate {
				row.Params = b.Params
				c.layRow(row, a.Params)
			} else {
				c.combineTexts(row, c.asTexts(a, texts), c.asTexts(b, texts))
			}
			if !c.add(row) {
				return
			}
		}
	}
}

// partners runs the second child for each row of the first, once for each form that rendering gives it. It also returns
// the least that the product will cost, so that one too large is refused before it is made.
func (c *call) partners(rows []*Row, child *Node) (partners [][]*Row, product cost) {
	type outcome struct {
		run  *Run
		kept []*Row
	}
	written := manifest.Map(c.spec, "generators", 1)
	isTemplated := strings.Contains(encoded(written), "{{")
	outcomes, optional := map[string]outcome{}, sync.OnceValue(func() string { return OptionalFileHint(c.node) })
	partners = make([][]*Row, len(rows))
	for i, row := range rows {
		entry, form := written, ""
		if len(row.Params) > 0 {
			form = "rendered" // even without a tag that differs: it drops the nulls of a list's elements
		}
		if _, known := outcomes[form]; form != "" && (isTemplated || !known) {
			var err error
			if entry, err = c.renderer.Generator(written, row.Params, child.entryPath()); err != nil {
				c.reject(row, problem{err: fmt.Errorf("%s%s%w", secondPrefix, childPrefix, err)})
				continue
			}
			if isTemplated {
				form = encoded(entry[child.Kind])
			}
		}
		found, known := outcomes[form]
		if !known {
			found.run = c.runChild(child, entry, secondPrefix, row)
			found.kept = found.run.Kept()
			outcomes[form] = found
		}
		partners[i] = found.kept
		product.rows += len(found.kept)
		product.values += len(found.kept) * len(row.Params)
		if len(found.kept) == 0 {
			row.dropped, row.failed = found.run.WhyEmpty, found.run.Failed
			if advice := optional(); advice != "" && !found.run.Failed && len(found.run.Rows) == 0 {
				row.dropped = func() string { return found.run.WhyEmpty() + " (" + advice + ")" }
			}
		}
		if !c.spend(cost{work: len(form) / 4}) {
			break
		}
	}
	return partners, product
}

// asTexts prints every parameter of a row, as a matrix does without goTemplate.
func (c *call) asTexts(row *Row, known map[*Row]map[string]any) map[string]any {
	if texts, found := known[row]; found {
		return texts
	}
	texts, shared := row.Params, true
	for key, value := range row.Params {
		if _, isText := value.(string); !isText {
			if shared {
				texts, shared = maps.Clone(texts), false
			}
			text := printed(value)
			texts[key] = text
			c.spend(cost{values: len(text) / bytesInValue})
		}
	}
	known[row] = texts
	return texts
}

func (c *call) combineTexts(row *Row, a, b map[string]any) {
	row.Params = make(map[string]any, len(a)+len(b))
	maps.Copy(row.Params, b)
	maps.Copy(row.Params, a)
	if len(row.Params) == len(a)+len(b) {
		return
	}
	var conflicts []string
	for key, value := range b {
		if row.Params[key] != value {
			conflicts = append(conflicts, key)
		}
	}
	if len(conflicts) == 0 {
		return
	}
	key := slices.Min(conflicts)
	hint := "Both children give " + key + ". Rename it in one, or set goTemplate: true, under which the first child's value wins."
	if strings.HasPrefix(key, "path") {
		hint = "Both children give " + key + ". Set pathParamPrefix on one of the git generators."
	} else if c.byCause[cause{c.node, CodeMatrixKeyConflict, ""}] == nil { // only the first is shown
		if pairing := PairingKey(row.Parts[0].Node, row.Parts[1].Node); pairing != "" {
			hint = "Both children give " + key + ", and a matrix combines each row with every other. To pair those with the same " + pairing + ", use a merge with mergeKeys: [" + pairing + "]."
		}
	}
	const words = "failed to combine string maps with merging params for the matrix generator: found duplicate key %s with different value, a: %s ,b: %s"
	c.reject(row, problem{code: CodeMatrixKeyConflict, err: fmt.Errorf(words, key, a[key], b[key]), hint: hint})
}

func matrixSummary(spec map[string]any) string {
	var names []string
	for _, entry := range manifest.List(spec, "generators") {
		for _, kind := range kinds() {
			if manifest.Map(entry, kind.name) != nil {
				names = append(names, kind.name)
			}
		}
	}
	return strings.Join(names, " × ")
}
