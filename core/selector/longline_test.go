package selector_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/selector"
)

// oneLine returns a List in JSON of about that many bytes. Every object is refused, for a value or for a missing part.
func oneLine(bytes int) string {
	var items []string
	for i := 0; bytes > 0; i++ {
		item := fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"app-%d","labels":{"team":"équipe %[1]d"},`+
			`"annotations":{"note":"%s"}},"spec":{"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"api"}},`+
			`"spec":{"containers":[{"name":"app","image":"example.com/app:1"}]}}}}`, i, strings.Repeat("x", 200))
		items, bytes = append(items, item), bytes-len(item)
	}
	return `{"apiVersion":"v1","kind":"List","items":[` + strings.Join(items, ",") + "]}"
}

func TestColumnsFarAlongOneLine(t *testing.T) {
	text := oneLine(20_000)
	_, diagnostics := selector.Validate.Run(workspace(text), selector.ValidateOptions{})
	columns, checked := []rune(text), 0
	for _, d := range diagnostics {
		if d.Code != "invalid-label" {
			continue
		}
		if got, want := string(columns[d.Column-1:d.EndColumn-1]), fmt.Sprintf(`"équipe %d"`, checked); got != want {
			t.Errorf("columns %d to %d hold %s, want %s", d.Column, d.EndColumn, got, want)
		}
		checked++
	}
	if want := strings.Count(text, "équipe"); checked != want {
		t.Errorf("%d labels were refused, want %d", checked, want)
	}
}

func BenchmarkValidateOneLine(b *testing.B) {
	for _, bytes := range []int{500_000, 5_000_000} {
		text := oneLine(bytes)
		b.Run(fmt.Sprintf("bytes=%d", bytes), func(b *testing.B) {
			for b.Loop() {
				if result, _ := selector.Validate.Run(workspace(text), selector.ValidateOptions{}); result.Refused != len(result.Objects) {
					b.Fatal("an object passed")
				}
			}
		})
	}
}
