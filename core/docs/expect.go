package docs

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/paste"

	"sigs.k8s.io/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/example"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// expectation is a block that is marked as an example's result.
type expectation struct {
	fence
	above   int // lines of the block before the result
	objects []*manifest.Object
	isList  bool
}

var startsAsList = regexp.MustCompile(`\A(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:- |\[)`)

func (p *page) compare(index int, r *run) {
	f := p.fences[index]
	switch {
	case r == nil:
		p.fail(f.line, example.CodeNoExample, "this block is marked as a result, and no example comes before it", "Put it below its example.")
		return
	case r.status == Failed:
		return // the example's own error says why
	case r.status == NotRun || r.status == Intended && len(r.output(false)) == 0:
		p.fail(f.line, CodeResultDiffers, "this result cannot be checked, because its example gives none", "Show what the example lacks, or remove the mark.")
		return
	}
	marks, text, above := f.Body()
	read := manifest.Read(r.inputs, api.File{Name: "<expected>", Text: text})
	x := expectation{f, above, read.Objects, startsAsList.MatchString(text)}
	var written []any
	for _, object := range x.objects {
		written = append(written, object.Fields)
	}
	isReadable := !api.HasErrors(read.Diagnostics)
	isPart := isReadable && len(written) > 0 && (marks.Has(example.MarkPart) || slices.ContainsFunc(x.objects, (*manifest.Object).IsAbridged))
	actual := r.output(x.isList && (len(written) == 0 || manifest.Text(written[0], "kind") == ""))
	if len(written)+len(actual) == 0 && r.Tool == paste.ApplicationSets {
		actual, x.isList = r.output(true), true
	}
	want := inOrderOf(written, actual, isPart)
	found := differences(nil, written, want)
	if want = slices.DeleteFunc(want, func(item any) bool { return item == nil }); len(want) == 0 {
		want = actual
	}
	if p.result.Compared++; len(found) == 0 && isReadable {
		return
	}
	if p.result.Differ++; p.options.Update {
		p.edits = append(p.edits, x.rewrite(found, want, isReadable)...)
	} else if isReadable {
		p.diagnostics = append(p.diagnostics, x.report(p.name, found))
	} else {
		p.fail(f.line, CodeResultDiffers, "this result is not YAML", updateHint)
	}
}

const updateHint = "If the example is right, run genscope docs --update to rewrite this block."

// at returns where a path of the written documents is in the Markdown, or else where the fence is.
func (x expectation) at(path manifest.Path) api.Position {
	index := path[0].(int)
	if index >= len(x.objects) {
		return api.Position{Line: x.line}
	}
	at := x.objects[index].At(path[1:]...)
	margin := x.margins[min(x.above+at.Line, x.lines)-1]
	return api.Position{Line: x.line + x.above + at.Line, Column: at.Column + margin, EndColumn: at.EndColumn + margin}
}

func (x expectation) report(file string, found []difference) api.Diagnostic {
	const listed = 10
	d := api.Diagnostic{Severity: api.Error, Code: CodeResultDiffers, Hint: updateHint}
	for i, each := range found[:min(len(found), listed)] {
		at, message := x.at(each.path), x.describe(each)
		if at.File = file; i == 0 {
			d.Position, d.Message = at, message
		} else {
			d.Related = append(d.Related, api.Related{Position: at, Message: message})
		}
	}
	return d
}

func (x expectation) describe(d difference) string {
	if len(d.path) == 1 {
		subject := strings.TrimSpace(manifest.Text(firstOf(d.real, d.written), "kind") + " " + manifest.Text(firstOf(d.real, d.written), "metadata", "name"))
		if subject == "" {
			subject = fmt.Sprintf("item %d", d.path[0].(int)+1)
		}
		if d.written == nil {
			return "the real result also has " + subject
		}
		return "the real result has no " + subject
	}
	field := d.path[1:].Dotted()
	isSecret := x.objects[d.path[0].(int)].Kind() == "Secret" && d.path[1] != "metadata"
	switch {
	case d.real == nil:
		return "the real result has no " + field
	case d.written == nil:
		return "the real result also has " + field
	case isSecret || !isScalar(d.real):
		return field + " differs in the real result"
	}
	key, _ := d.path[len(d.path)-1].(string)
	return fmt.Sprintf("%s is really %s", field, spelling.Shorten(credential.MaskValue(key, asJSON(d.real)), 200))
}

func firstOf(a, b any) any {
	if a != nil {
		return a
	}
	return b
}

func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was read from YAML as JSON values
	return strings.TrimSpace(text.String())
}

// rewrite changes only the values that differ if it can, so that the author's comments and order stay.
func (x expectation) rewrite(found []difference, want []any, isReadable bool) (edits []api.Edit) {
	lines := strings.Split(x.Text, "\n")
	for _, d := range found {
		at := x.at(d.path)
		if !isReadable || !isScalar(d.written) || !isScalar(d.real) || at.EndColumn <= at.Column {
			return x.replace(want)
		}
		line := at.Line - x.line - 1
		runes := []rune(lines[line])
		old := string(runes[min(at.Column-x.margins[line]-1, len(runes)):min(at.EndColumn-x.margins[line]-1, len(runes))])
		if value, err := manifest.Decode(old, api.NewWorkspace(api.Limits{}).Limits()); err != nil || value != d.written {
			return x.replace(want) // it takes more than one line, or is an alias
		}
		text := asJSON(d.real)
		if plain, _ := yaml.Marshal(d.real); !strings.HasPrefix(old, `"`) && !strings.ContainsAny(strings.TrimSpace(string(plain)), "\n,[]{}") {
			text = strings.TrimSpace(string(plain))
		}
		edits = append(edits, api.Edit{Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.EndColumn, Text: text})
	}
	if edits == nil {
		return x.replace(want)
	}
	return edits
}

func (x expectation) replace(want []any) []api.Edit {
	if x.isList {
		want = []any{append([]any{}, want...)}
	}
	documents, separator := make([]string, len(want)), "---\n"
	for i, value := range want {
		text, _ := yaml.Marshal(value) // it was read from YAML
		if strings.EqualFold(x.Language, "json") {
			text, _ = json.MarshalIndent(value, "", "  ")
			text, separator = append(text, '\n'), ""
		}
		documents[i] = string(text)
	}
	var text strings.Builder
	for line := range strings.Lines(strings.Join(documents, separator)) {
		if line == "\n" {
			text.WriteString(strings.TrimRight(x.prefix, " \t") + line)
		} else {
			text.WriteString(x.prefix + line)
		}
	}
	return []api.Edit{{Line: x.line + x.above + 1, Column: 1, EndLine: x.line + x.lines + 1, EndColumn: 1, Text: text.String()}}
}
