package change

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
)

func TestOnlyWhatAChangeBringsIsListed(t *testing.T) {
	in := func(file string, severity api.Severity, code api.Code) api.Diagnostic {
		return api.Diagnostic{Severity: severity, Code: code, Message: "words", Position: api.Position{File: file}}
	}
	odd := func(file string) api.Diagnostic { return in(file, api.Warning, "odd") }
	type list = []api.Diagnostic
	const one = ": the same before the change, and not listed: 1 odd"
	for _, test := range []struct {
		name          string
		before, after list
		want          []string
	}{
		{"a new one", nil, list{odd("a")}, []string{"a: words"}},
		{"a mended one", list{odd("a")}, nil, nil},
		{"a standing one", list{odd("old")}, list{odd("new")}, []string{one}},
		{"one more, in another file", list{odd("base/b")}, list{odd("a"), odd("b")}, []string{"a: words", one}},
		{"a note that becomes a warning", list{in("a", api.Note, "odd")}, list{odd("a")}, []string{"a: words"}},
		{"an error", list{in("a", api.Error, "odd")}, list{in("a", api.Error, "odd")}, []string{"a: words"}},
		{"an ignored Secret", list{in("a", api.Warning, cluster.CodeSecretElsewhere)}, list{in("a", api.Warning, cluster.CodeSecretElsewhere)}, []string{"a: words"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, d := range Brought(test.before, test.after) {
				got = append(got, fmt.Sprintf("%s: %s", d.File, d.Message))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
