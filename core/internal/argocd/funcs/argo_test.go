package funcs

import (
	"strings"
	"testing"

	"github.com/gosimple/slug"
	"pgregory.net/rapid"
)

func TestSlugifyAgreesWithTheLibrarysOwnCut(t *testing.T) {
	names := rapid.StringOfN(rapid.RuneFrom([]rune("abC1-_. é&/")), 0, 30, -1)
	for seed := range 500 {
		name, length, atWord := names.Example(seed), seed%25, seed%2 == 0
		got := slugify(length, atWord, name)
		slug.MaxLength, slug.EnableSmartTruncate = length, atWord
		want := slug.Make(Normalize(name))
		if slug.MaxLength, slug.EnableSmartTruncate = 0, true; got != want {
			t.Fatalf("slugify %d %v %q = %q, want %q", length, atWord, name, got, want)
		}
	}
}

func TestEveryListedFunctionExists(t *testing.T) {
	listed := strings.Join(unstable, " ")
	for names := range prices {
		listed += " " + names
	}
	for name := range strings.FieldsSeq(listed) {
		if All()[name] == nil {
			t.Errorf("there is no function %s", name)
		}
	}
}
