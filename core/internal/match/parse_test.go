package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
)

func mustParse(t testing.TB, text string) Selector {
	t.Helper()
	selector, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return selector
}

func TestParseKeepsTheOrderWritten(t *testing.T) {
	const text = "tier == web , env in (prod, dev,prod), ! canary,note=,rank>5"
	var written []string
	selector := mustParse(t, text)
	for _, r := range selector {
		written = append(written, text[r.Start:r.End])
	}
	if want := "tier=web,env in (prod,dev),!canary,note=,rank>5"; selector.String() != want {
		t.Errorf("got %s, want %s", selector, want)
	}
	if want := []string{"tier == web", "env in (prod, dev,prod)", "! canary", "note=", "rank>5"}; !slices.Equal(written, want) {
		t.Errorf("the spans cover %q, want %q", written, want)
	}
}

func TestParseMarksAndMendsFaults(t *testing.T) {
	// The fault is between « and ».
	for _, c := range []struct{ marked, hint, suggestion string }{
		{"env=prod «OR» tier=web", "nothing does across keys", ""},
		{"«(»a=1) or (b=2)", "-l 'a=1' and -l 'a!=1,b=2'", ""},
		{"env=prod «or» env=dev", "no OR", "env in (prod,dev)"},
		{"a=1,env=«prod|dev|qa»,b", "no OR", "a=1,env in (prod,dev,qa),b"},
		{"env=prod «AND» tier=web", "it means AND", "env=prod,tier=web"},
		{"env=«prod&&tier»=web", "it means AND", "env=prod,tier=web"},
		{"env=prod «tier»=web", "it means AND", "env=prod,tier=web"},
		{"«env:» prod, tier: web", "colon", "env=prod,tier=web"},
		{`«{env»="prod"}`, "no quoting", "env=prod"},
		{`env in (dev,«"prod"»,qa)`, "no quoting", "env in (dev,prod,qa)"},
		{"env in «[a»,b]", "round brackets", "env in (a,b)"},
		{"env in «a»,b", "round brackets", "env in (a,b)"},
		{"env in (a«»", "round brackets", "env in (a)"},
		{"env in (a «b»)", "round brackets", "env in (a,b)"},
		{"env «not» in (a)", "one word", "env notin (a)"},
		{"env «IN» (a)", "lowercase", "env in (a)"},
		{"env=«(»a,b)", "use in", "env in (a,b)"},
		{"env!=«(»a,b)", "use notin", "env notin (a,b)"},
		{"env=«p*»", "no wildcards", ""},
		{"env=«*»", "no wildcards", "env"},
		{"env=«~p»", "no wildcards", ""},
		{"env «exists»", "key alone", "env"},
		{"env «does» not exist", "write !", "!env"},
		{"!env«=»prod", "key!=value", "env!=prod"},
		{"env<«>»prod", "!=", "env!=prod"},
		{"rank>«=»5", "Move the bound", ""},
		{"rank «gt» 5", "written >", "rank>5"},
		{"rank>«high»", "whole number", ""},
		{"rank>«-1»", "whole number", ""},
		{"a=1,«»", "between two", "a=1"},
		{"a=1,«,»b=2", "too many", "a=1,b=2"},
		{"kubectl «get» pods -l a=1", "without the command", "a=1"},
		{"a=«é»,b", "A value is", ""},
		{"a,«_b»=1", "A key is", ""},
		{"a in (x,,«)»", "comma too many", "a in (x,)"},
	} {
		before, rest, _ := strings.Cut(c.marked, "«")
		fault, after, _ := strings.Cut(rest, "»")
		_, err := Parse(before + fault + after)
		switch {
		case err == nil:
			t.Errorf("%s was accepted", c.marked)
		case err.Start != len(before) || err.End != len(before+fault):
			t.Errorf("%s: bytes %d to %d are marked", c.marked, err.Start, err.End)
		case !strings.Contains(err.Hint, c.hint) || err.Suggestion != c.suggestion:
			t.Errorf("%s: got the hint %q and the suggestion %q", c.marked, err.Hint, err.Suggestion)
		}
	}
}

func TestManyBadValuesGiveAShortMessage(t *testing.T) {
	values := make([]string, 1000)
	for i := range values {
		values[i] = fmt.Sprintf("%d*", i)
	}
	_, typed := Parse("a in (" + strings.Join(values, ",") + ")")
	_, written := LabelSelector{MatchExpressions: []Expression{{"a", "In", values}}}.Selector()
	for _, err := range []*Error{typed, written} {
		if got := strings.Count(err.Message, "Invalid value"); got != mostBadValues {
			t.Errorf("the message names %d values", got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a=1,b!=2", "in in (in,,notin),!x", "a in (,,)", "r>007", "a or b|c", "a\x00=\x00b", "a=1 \x00,", "{a: 'b'}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		selector, err := Parse(text)
		real, realErr := labels.Parse(text)
		if err != nil {
			if realErr == nil && !strings.Contains(err.Message, "found ')'") {
				t.Fatalf("refused what apimachinery accepts: %v", err)
			}
			if err.Start > err.End || err.End > len(text) || err.Hint == "" {
				t.Fatalf("the error is %+v", *err)
			}
			mustParse(t, err.Suggestion)
			return
		}
		if realErr != nil {
			t.Fatalf("accepted what apimachinery refuses: %v", realErr)
		}
		again, _ := labels.Parse(mustParse(t, selector.String()).String())
		sorted := func(s labels.Selector) []string {
			return slices.Sorted(slices.Values(strings.Split(strings.ReplaceAll(s.String(), "==", "="), ",")))
		}
		if !slices.Equal(sorted(again), sorted(real)) {
			t.Fatalf("read as %s, and by apimachinery as %s", again, real)
		}
	})
}
