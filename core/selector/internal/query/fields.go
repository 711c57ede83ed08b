package query

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeBadFieldSelector is given for a field selector that cannot be read, or names another field than the two below.
const CodeBadFieldSelector api.Code = "bad-field-selector"

// The fields that every kind can be selected by.
const (
	NameField      = "metadata.name"
	NamespaceField = "metadata.namespace"
)

// ReadFields reads a --field-selector string as a selector whose keys are fields.
func ReadFields(source Source) (match.Selector, []api.Diagnostic) {
	if len(source.Text) > maxBytes {
		return nil, source.tooLarge(len(source.Text), "bytes", maxBytes)
	}
	parsed, err := fields.ParseSelector(source.Text)
	if err != nil {
		hint := "A field selector is field=value or field!=value, joined by commas. It has no in, notin or bare keys."
		return nil, []api.Diagnostic{source.failure(CodeBadFieldSelector, err.Error(), hint, source.span(0, len(source.Text)))}
	}
	var selector match.Selector
	for _, term := range parsed.Requirements() {
		if term.Field != NameField && term.Field != NamespaceField {
			start := max(0, strings.Index(source.Text, term.Field+string(term.Operator)))
			at := source.span(start, min(start+len(term.Field), len(source.Text)))
			return nil, []api.Diagnostic{source.failure(CodeBadFieldSelector, "field label not supported: "+term.Field, fieldHint(term.Field), at)}
		}
		selector = append(selector, match.NewRequirement(term.Field, match.Operator(term.Operator), term.Value))
	}
	if len(selector) > maxRequirements {
		return nil, source.tooLarge(len(selector), "requirements", maxRequirements)
	}
	return selector, nil
}

func fieldHint(field string) string {
	known := []string{NameField, NamespaceField}
	if field != strings.TrimSpace(field) {
		return "Spaces count in a field selector. Remove them."
	}
	if meant, found := spelling.Nearest(field, known); found {
		return fmt.Sprintf("Did you mean %s?", meant)
	}
	if field == "name" || field == "namespace" {
		return fmt.Sprintf("Did you mean metadata.%s?", field)
	}
	return "genscope selects on " + spelling.List(known) + ", which every kind has. " +
		"A cluster knows a few more for some kinds, such as a Pod's status.phase."
}
