package generator

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// FixtureKind is the kind of a document that holds what outside services would answer.
const FixtureKind = "GeneratorFixture"

// The codes about fixtures.
const (
	CodeMissingFixture api.Code = "missing-fixture"
	CodeInvalidFixture api.Code = "invalid-fixture"
)

// Fixtures joins the fixture documents of a request. A list is nil if none of them has that section.
type Fixtures struct {
	repositories []entry[scmRepository]
	pullRequests []entry[pullRequest]
	plugins      []entry[pluginAnswer]
	decisions    []entry[decisionResource]
}

type entry[T any] struct {
	value T
	at    func() api.Position
}

// ReadFixtures finds the fixtures among objects.
func ReadFixtures(objects []*manifest.Object) (*Fixtures, []api.Diagnostic) {
	f := &Fixtures{}
	var diagnostics []api.Diagnostic
	sections := map[string]func(*manifest.Object, string) []api.Diagnostic{
		"repositories":     sectionReader(&f.repositories),
		"pullRequests":     sectionReader(&f.pullRequests),
		"plugins":          sectionReader(&f.plugins),
		"clusterDecisions": sectionReader(&f.decisions),
	}
	for _, object := range objects {
		if object.Kind() != FixtureKind {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(object.Fields)) {
			if read := sections[key]; read != nil {
				diagnostics = append(diagnostics, read(object, key)...)
			} else if key != "kind" && key != "apiVersion" && key != "metadata" {
				diagnostics = append(diagnostics, invalidFixture(object.KeyAt(key), "a fixture has no section "+key,
					"Its sections are "+spelling.List(slices.Sorted(maps.Keys(sections)))+"."))
			}
		}
	}
	return f, diagnostics
}

func sectionReader[T any](entries *[]entry[T]) func(*manifest.Object, string) []api.Diagnostic {
	return func(object *manifest.Object, section string) (diagnostics []api.Diagnostic) {
		if *entries == nil {
			*entries = []entry[T]{}
		}
		if _, isList := object.Get(section).([]any); !isList && object.Get(section) != nil {
			return []api.Diagnostic{invalidFixture(object.At(section), section+" must be a list", `Start each item with "- ".`)}
		}
		for i, item := range object.List(section) {
			read := entry[T]{at: func() api.Position { return object.At(section, i) }}
			decoder := json.NewDecoder(strings.NewReader(encoded(item)))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&read.value); err != nil {
				diagnostics = append(diagnostics, explainFixture(object, []any{section, i}, err))
				continue
			}
			*entries = append(*entries, read)
		}
		return diagnostics
	}
}

func explainFixture(object *manifest.Object, path []any, err error) api.Diagnostic {
	const hint = "The section on fixtures in docs/appset.md lists the fields."
	wrong := (*json.UnmarshalTypeError)(nil)
	if !errors.As(err, &wrong) {
		field := strings.TrimPrefix(err.Error(), "json: unknown field ")
		return invalidFixture(object.KeyAt(append(path, strings.Trim(field, `"`))...), fmt.Sprintf("an item of %s has no field %s", path[0], field), hint)
	}
	field, _, _ := strings.Cut(wrong.Field, ".")
	message := fmt.Sprintf("%s cannot be a %s", strings.TrimSuffix(fmt.Sprintf("%s[%d].%s", path[0], path[1], wrong.Field), "."), wrong.Value)
	if wrong.Type.String() == "string" {
		return invalidFixture(object.At(append(path, field)...), message, "It is text. Put it in quotes.")
	}
	return invalidFixture(object.At(append(path, field)...), message, hint)
}

func invalidFixture(at api.Position, message, hint string) api.Diagnostic {
	return api.Diagnostic{Severity: api.Error, Code: CodeInvalidFixture, Message: message, Hint: hint, Position: at}
}

// askForFixture fails the run, and offers a section to fill in.
func (c *call) askForFixture(asked, section string) {
	text := "kind: " + FixtureKind + "\n" + section
	c.abortForInput(problem{
		code:    CodeMissingFixture,
		err:     fmt.Errorf("the %s generator asks %s, and no fixture holds the answer", c.node.Kind, asked),
		hint:    "genscope calls no service. Fill in this document, and give it with the other files:",
		snippet: text,
		fix:     &api.Fix{Title: "Add a fixture to fill in", Edits: []api.Edit{{File: "fixture.yaml", Text: "---\n" + text}}},
	})
}

// agrees says whether a fixture's item is for a generator. Either side may leave the name out.
func agrees(stated, asked string) bool {
	return stated == "" || asked == "" || strings.EqualFold(stated, asked)
}
