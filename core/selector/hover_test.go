package selector_test

import (
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

func TestHoverFindsTheSelectorAtALine(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "a.yaml", Text: `apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector:
    app: web
  type: ClusterIP
---
{apiVersion: v1, kind: Pod, metadata: {name: web-1, labels: {app: web}}}
`})
	for line, want := range map[int]string{4: "", 5: "web-1", 6: "web-1", 7: "", 99: ""} {
		got := ""
		if link, _ := selector.Hover.Run(w, selector.HoverOptions{File: "a.yaml", Line: line}); link != nil {
			got = link.Selects[0].Name
		}
		if got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
}
