package appset_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/internal/argocd/expand/expandtest"
)

func TestHoverSaysWhatTheTextComesTo(t *testing.T) {
	const flat = `{clusters: {flatList: true, selector: {matchLabels: {env: prod}}}}`
	for _, c := range []struct {
		set      expandtest.Set
		at, want string
	}{
		{expandtest.Set{Generators: prod, Template: "a-{{.name | upper}}"}, "upper", "{{.name | upper}}; eu=EU; us=US"},
		{expandtest.Set{Generators: prod, Flat: true}, "{{name", "{{name}}; eu=eu; us=us"},
		{expandtest.Set{Generators: flat, Template: "{{range .clusters}}{{.name}}{{end}}"}, "{{.name", "{{.name}}; a list of 2 clusters=eu, us"},
		{expandtest.Set{Generators: prod, Template: `{{if eq .name "eu"}}{{.name}}{{end}}`}, "{{.name", "{{.name}}; eu=eu; us=(not reached)"},
		{expandtest.Set{Generators: `{list: {elements: [{name: a, password: hunter2abc}]}}`, Labels: "a: '{{.password | upper}}'"}, "upper", "{{.password | upper}}; a=••••••"},
		{expandtest.Set{Generators: prod}, "matchLabels", "Selects 2 of 4 clusters; ✓ eu=matches; ✓ us=matches; ✗ dev=it does not match env=prod"},
		{expandtest.Set{Generators: prod}, "clusters:", "Generator 1 gives 2 parameter sets; eu=used; us=used"},
		{expandtest.Set{Generators: prod}, "project", "nothing"},
	} {
		before, _, _ := strings.Cut(c.set.String(), c.at)
		options := appset.CompleteOptions{File: "appset.yaml", Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndex(before, "\n")}
		got := "nothing"
		if h, _ := appset.Hover.Run(expandtest.Workspace(c.set, nil), options); h != nil {
			got = h.Title
			for _, row := range h.Rows {
				got += "; " + row.Name + "=" + row.Value
			}
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("at %s: got %q, want %q", c.at, got, c.want)
		}
	}
}
