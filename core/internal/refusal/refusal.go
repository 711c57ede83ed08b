// Package refusal turns what the API server would refuse into diagnostics at the lines that cause it.
package refusal

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/validation"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of validation.
const (
	CodeWrongType        api.Code = "undecodable-value"
	CodeUnknownField     api.Code = "undecodable-field"
	CodeUnknownVersion   api.Code = "unserved-version"
	CodeInvalidName      api.Code = "invalid-object-name"
	CodeInvalidLabel     api.Code = "invalid-label"
	CodeInvalidSelector  api.Code = "invalid-selector"
	CodeEmptySelector    api.Code = "empty-selector"
	CodeTemplateMismatch api.Code = "selector-template-mismatch"
	CodeInvalidField     api.Code = "invalid-field"
	CodeImmutable        api.Code = "immutable-field"
	CodeKeyReadAsBoolean api.Code = "key-read-as-boolean"
	CodeFilledInLater    api.Code = "filled-in-later"
)

var codes = map[validation.Cause]api.Code{
	validation.WrongType:        CodeWrongType,
	validation.UnknownField:     CodeUnknownField,
	validation.UnknownVersion:   CodeUnknownVersion,
	validation.InvalidName:      CodeInvalidName,
	validation.InvalidLabel:     CodeInvalidLabel,
	validation.InvalidSelector:  CodeInvalidSelector,
	validation.EmptySelector:    CodeEmptySelector,
	validation.TemplateMismatch: CodeTemplateMismatch,
	validation.InvalidField:     CodeInvalidField,
	validation.Immutable:        CodeImmutable,
}

// Diagnose returns an error for each reason of a refusal.
func Diagnose(object *manifest.Object, refusal *validation.Refusal) []api.Diagnostic {
	diagnostics := make([]api.Diagnostic, len(refusal.Problems))
	for i, p := range refusal.Problems {
		d := api.Diagnostic{
			Severity: api.Error, Code: codes[p.Cause], Message: refusal.Sentence(p), Hint: p.Hint, Position: place(object, p),
		}
		if p.NeedsQuotes {
			d.Fix = quote(d.Position)
		}
		diagnostics[i] = d
	}
	return diagnostics
}

// Misread warns of the objects that an answer takes otherwise than they were meant: those with a misspelt kind, and
// those for which matters is true and that have a misplaced field or a value of the wrong type.
func Misread(items []inventory.Item, matters func(inventory.Item) bool) (warnings []api.Diagnostic) {
	const most = 100
	for _, item := range items {
		if item.Kind != "" && !matters(item) || len(warnings) == most {
			continue
		}
		refused, _ := validation.Judge(item.Object.Fields, nil)
		if refused == nil {
			continue
		}
		switch cause := refused.Problems[0].Cause; {
		case cause == validation.UnknownVersion && item.Kind == "", cause == validation.WrongType, cause == validation.UnknownField:
			d := Diagnose(item.Object, refused)[0]
			d.Severity = api.Warning
			warnings = append(warnings, d)
		}
	}
	return warnings
}

func place(object *manifest.Object, p validation.Problem) api.Position {
	if p.InKey {
		return object.KeyAt(p.Field...)
	}
	return object.At(p.Field...)
}

// Deferred notes the values of an object that were not judged, since another tool replaces them first.
func Deferred(item inventory.Item, problems []validation.Problem) api.Diagnostic {
	var fields []string
	for _, p := range problems {
		if field := p.Field.String(); !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return api.Diagnostic{
		Severity: api.Note, Code: CodeFilledInLater, Position: place(item.Object, problems[0]),
		Message: fmt.Sprintf("not checked in %s, since a variable or an encrypted value is substituted later: %s", item.Ref, spelling.List(fields)),
		Hint:    "Flux, envsubst, SOPS or a plugin must replace it first. As it stands, the API server would refuse it.",
	}
}

// ChangedKeys warns of a label's key, such as on, that YAML turns into true or false. The API server accepts that.
func ChangedKeys(item inventory.Item) (found []api.Diagnostic) {
	selector := graph.SelectorPath(item)
	for _, path := range [][]any{inventory.OwnLabels(), item.PodLabels(), selector, append(slices.Clone(selector), "matchLabels")} {
		for _, key := range []string{"true", "false"} {
			if _, present := item.Object.Map(path...)[key]; !present || len(path) < 2 {
				continue
			}
			// Every other spelling (y, n, on, no, yes, off) is shorter than true.
			if at := item.Object.KeyAt(append(slices.Clone(path), key)...); at.EndColumn-at.Column < len("true") {
				found = append(found, api.Diagnostic{
					Severity: api.Warning, Code: CodeKeyReadAsBoolean, Position: at, Fix: quote(at),
					Message: fmt.Sprintf("YAML reads this key as a boolean, so the label's key becomes %q", key),
					Hint:    "Put the key in quotes.",
				})
			}
		}
	}
	return found
}

func quote(at api.Position) *api.Fix {
	if at.EndColumn == 0 {
		return nil
	}
	insert := func(column int) api.Edit {
		return api.Edit{File: at.File, Line: at.Line, Column: column, EndLine: at.Line, EndColumn: column, Text: `"`}
	}
	return &api.Fix{Title: "Add quotes", Safe: true, Edits: []api.Edit{insert(at.Column), insert(at.EndColumn)}}
}
