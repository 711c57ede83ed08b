package manifest

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"
	nodes "go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
)

// document is one parsed YAML document. All but start depends on its text alone, so it can move within a file.
type document struct {
	text     string
	start    api.Position
	objects  []*Object
	problems []api.Diagnostic // with lines counted from the document's first

	omits bool // it had lines of dots, which text has not

	root  *nodes.Node // parsed when a position is first asked for
	lines []string
	marks map[int]*columnMarks // by line
}

func parseDocument(text string, limits api.Limits) *document {
	text, omission := withoutOmissions(text)
	d := &document{text: text, omits: omission.Line > 0}
	// Strict reading finds repeated keys, but takes a key that overrides a << merge for one.
	value, rest, err := decode(text, limits, !strings.Contains(text, "<<:"))
	if repeated := (*yaml.TypeError)(nil); errors.As(err, &repeated) {
		d.problems = d.repeatedKeys()
		value, rest, err = decode(text, limits, false)
	}
	if err == nil && rest != nil {
		// A line indented less than the first ends the document, and what follows must not be lost in silence.
		if err = rest.Decode(new(any)); errors.Is(err, io.EOF) {
			err = nil
		}
	}
	if err != nil {
		d.problems = []api.Diagnostic{explainFailure(text, err)}
		return d
	}
	d.collect(value, nil)
	if d.omits {
		d.problems = append(d.problems, omissionNote(omission))
	}
	d.problems = append(d.problems, curlyQuotes(text)...)
	if _, isText := value.(string); isText {
		d.problems = append(d.problems, notAnObject(text))
	}
	return d
}

func (d *document) collect(value any, path []any) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			d.collect(item, slices.Concat(path, []any{i}))
		}
	case map[string]any:
		kind, _ := value["kind"].(string)
		items, hasItems := value["items"]
		if !hasItems || !strings.HasSuffix(kind, "List") {
			hideMisplacedCopy(value)
			d.objects = append(d.objects, (&Object{document: d, path: path}).withFields(value))
			return
		}
		first := len(d.objects)
		d.collect(items, slices.Concat(path, []any{"items"}))
		for _, item := range d.objects[first:] {
			// The API server's typed lists, such as SecretList, name the kind only once.
			if item.Kind() == "" && kind != "List" {
				item.kind = strings.TrimSuffix(kind, "List")
				item.Fields["kind"], item.Fields["apiVersion"] = item.kind, value["apiVersion"]
			}
		}
	}
}

// hideMisplacedCopy covers a lost "annotations:" line, which puts kubectl's copy of a Secret among the labels that every
// tool shows. The stand-in is as invalid a label as the copy.
func hideMisplacedCopy(fields map[string]any) {
	labels := Map(fields, "metadata", "labels")
	for key := range labels {
		if credential.IsCopy(key, Text(labels[key])) {
			labels[key] = "{" + credential.Placeholder + "}"
		}
	}
}

// place turns a position within the document into one within its file.
func (d *document) place(within api.Position) api.Position {
	at := d.start
	at.Line += max(within.Line, 1) - 1
	at.Column, at.EndColumn = within.Column, within.EndColumn
	return at
}
