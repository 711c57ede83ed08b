package redact_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/core/selector"
)

// askEverything fails if any answer about the files holds a marker.
func askEverything(t *testing.T, w *api.Workspace, about string) {
	t.Helper()
	engine := api.NewEngine(appset.Operations(), selector.Operations())
	for _, operation := range engine.Operations() {
		// Every switch is tried, since one may add the objects' own text to the answer.
		options, _ := operation.Types()
		asked := []string{"{}"}
		for field := range options.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Type.String() == "bool" && (operation.Name() != "select" || name != "manifests") {
				asked = append(asked, `{"`+name+`": true}`)
			}
		}
		for _, options := range asked {
			if answer := string(engine.Run(w, operation.Name(), json.RawMessage(options)).JSON()); hasMarker(answer) {
				at := max(strings.Index(answer, "zq7"), strings.Index(answer, "enE3"))
				t.Fatalf("%s %s answers …%s about\n%s", operation.Name(), options, answer[max(at-200, 0):at+4], about)
			}
		}
	}
}

func TestNoMarkerIsInAResponse(t *testing.T) {
	files := planted(t)
	w := api.NewWorkspace(api.Limits{}, files...)
	w.Before().SetFiles(files[1:])
	askEverything(t, w, "all the files")

	set, _ := w.File("appset.yaml")
	for _, file := range files {
		if !hasMarker(file.Text) || strings.HasPrefix(file.Name, "app/") && file.Name != "app/kustomization.yaml" {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			w := api.NewWorkspace(api.Limits{}, set)
			for _, broken := range slips(file.Text) {
				w.Put(api.File{Name: file.Name, Text: broken})
				askEverything(t, w, broken)
			}
		})
	}
}

func recorded(t *testing.T, pattern string, check func(comment string, files []api.File) string) {
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatal("nothing matches", pattern)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var files []api.File
		for _, file := range archive.Files {
			if !strings.HasPrefix(file.Name, "want.") {
				files = append(files, api.NewFile(file.Name, file.Data))
			}
		}
		without, _ := redacted(t, files...)
		if diff := cmp.Diff(check(string(archive.Comment), files), check(string(archive.Comment), without)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestRedactedFilesGiveTheSameApplications(t *testing.T) {
	for _, pattern := range []string{"../../testdata/appset/*.txtar", "../../testdata/paste/*.txtar", "testdata/planted.txtar"} {
		recorded(t, pattern, func(_ string, files []api.File) string {
			for i, file := range files {
				if strings.HasPrefix(file.Name, "repo/") {
					files[i].Role = api.RoleAsset
				}
			}
			options := json.RawMessage(`{"manifests": true, "repositories": [{"folder": "repo"}]}`)
			response := api.NewEngine(appset.Operations()).Handle(api.Request{Op: "appset", Files: files, Options: options}, api.Limits{})
			if len(response.Diagnostics) > 0 && response.Diagnostics[0].Code == api.CodeBadRequest {
				t.Fatal(response.Diagnostics)
			}
			return string(api.Response{Result: response.Result}.JSON())
		})
	}
}

func TestRedactedTreesStillBuild(t *testing.T) {
	folder, kind := regexp.MustCompile(`(?m)^dir: (.*)`), regexp.MustCompile(`(?m)^kind: .*`)
	recorded(t, "../../testdata/kustomize/*.txtar", func(comment string, files []api.File) string {
		var options kustomize.Options
		if found := folder.FindStringSubmatch(comment); found != nil {
			options.Dir = found[1]
		}
		result, _ := kustomize.Build.Run(api.NewWorkspace(api.Limits{}, files...), options)
		if result == nil {
			return "refused"
		}
		return strings.Join(kind.FindAllString(result.YAML, -1), "\n")
	})
}
