package settings_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/settings"
)

func FuzzRead(f *testing.F) {
	f.Add("roots: [a]\nfleet: [b/../c]\nrendered: {x: y}\npolicyOverride: true\nrepositories: [{url: u, folder: .}]\n")
	f.Add("instances:\n  - {name: a, roots: [a], cache: c}\n  - {name: b, roots: [../b]}\n")
	f.Add("approvals: [{application: a, reason: r}]\nignore: [{code: c, path: '**/['}]\nallowHosts: ['*.example.com']\n")
	f.Fuzz(func(t *testing.T, text string) {
		w := api.NewWorkspace(api.Limits{}, api.File{Name: "repo/" + settings.FileName, Text: text})
		file, diagnostics := settings.Read(w, "repo", "")
		if (file == nil) != api.HasErrors(diagnostics) {
			t.Fatalf("want settings or their faults; got %v and %v", file, diagnostics)
		}
		if file == nil {
			return
		}
		for _, instance := range file.Resolve(settings.Settings{}) {
			for _, name := range slices.Concat(instance.Roots, instance.Fleet, instance.Charts) {
				if !strings.HasPrefix(path.Clean(name)+"/", "repo/") {
					t.Errorf("%q is outside the repository", name)
				}
			}
		}
	})
}
