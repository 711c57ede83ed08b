package edit_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/internal/charset"
)

func at(line, column, endLine, endColumn int, text string) api.Edit {
	return api.Edit{File: "f", Line: line, Column: column, EndLine: endLine, EndColumn: endColumn, Text: text}
}

func TestApply(t *testing.T) {
	for name, c := range map[string]struct {
		text  string
		edits []api.Edit
		want  string
		err   error
	}{
		"counts columns in code points":  {text: "a: 🙂 old\n", edits: []api.Edit{at(1, 6, 1, 9, "new")}, want: "a: 🙂 new\n"},
		"keeps a byte order mark":        {text: "\ufeffa: 1\r\n", edits: []api.Edit{at(1, 1, 0, 0, "b: 2\n")}, want: "\ufeffb: 2\r\na: 1\r\n"},
		"keeps each line's own ending":   {text: "a\r\nb\nc\r\n", edits: []api.Edit{at(1, 2, 0, 0, "\nx"), at(2, 2, 0, 0, "\ny")}, want: "a\r\nx\r\nb\ny\nc\r\n"},
		"appends on a line of its own":   {text: "a\r\nb", edits: []api.Edit{{Text: "c"}, {Text: "d\n"}}, want: "a\r\nb\r\nc\r\nd\r\n"},
		"inserts below an unended line":  {text: "a", edits: []api.Edit{at(2, 1, 2, 1, "b\n")}, want: "a\nb\n"},
		"deletes an unended last line":   {text: "a\nb", edits: []api.Edit{at(2, 1, 3, 1, "")}, want: "a\n"},
		"takes edits in any order":       {text: "a\nb\nc\n", edits: []api.Edit{at(3, 1, 4, 1, ""), at(1, 1, 1, 2, "xx")}, want: "xx\nb\n"},
		"refuses edits that overlap":     {text: "abc\n", edits: []api.Edit{at(1, 1, 1, 3, "x"), at(1, 2, 1, 4, "y")}, err: edit.ErrOverlap},
		"refuses a line that is missing": {text: "a\n", edits: []api.Edit{at(7, 1, 7, 2, "x")}, err: edit.ErrOutside},
		"refuses UTF-16":                 {text: "\xff\xfea\x00", edits: []api.Edit{at(1, 1, 1, 2, "x")}, err: edit.ErrNotUTF8},
	} {
		if got, err := edit.Apply(c.text, c.text, c.edits); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAFixIsMadeOnlyOnce(t *testing.T) {
	offered := api.File{Name: "f", Text: "server: '{{server}}'\n"}
	options := edit.Options{Edits: []api.Edit{at(1, 12, 1, 18, ".server"), {File: "new", Text: "a: 1\n"}}}
	w := api.NewWorkspace(api.Limits{}, offered)
	w.Before().Put(offered)
	result, _ := edit.Files.Run(w, options)
	if len(result.Files) != 2 || result.Files[0].Text != "server: '{{.server}}'\n" || result.Files[1].Text != "a: 1\n" {
		t.Fatalf("got %+v", result)
	}
	w.Put(result.Files...)
	if again, diagnostics := edit.Files.Run(w, options); again != nil || diagnostics[0].Code != edit.CodeFixRefused {
		t.Errorf("the second time gave %+v, %+v", again, diagnostics)
	}
}

func TestLineEndingsDoNotChangeWhatAnEditMeans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "🙂", "x\n", "x\r\n"})).Draw(t, "text"), "")
		small := rapid.IntRange(0, 5)
		e := at(small.Draw(t, "line"), small.Draw(t, "column"), small.Draw(t, "endLine"), small.Draw(t, "endColumn"), "y\nz")
		got, err := edit.Apply(text, text, []api.Edit{e})
		want, wantErr := edit.Apply(charset.Decode(text), charset.Decode(text), []api.Edit{e})
		if charset.Decode(got) != want || (err == nil) != (wantErr == nil) {
			t.Fatalf("got %q, %v, and with line feeds %q, %v", got, err, want, wantErr)
		}
	})
}
