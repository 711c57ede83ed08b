package api_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
)

type countOptions struct {
	Word string `json:"word"`
}

type counted struct {
	Total int      `json:"total"`
	Files []string `json:"files"`
}

var count = api.Define("count", func(w *api.Workspace, options countOptions) (*counted, []api.Diagnostic) {
	result := &counted{}
	for _, file := range w.Files() {
		if found := strings.Count(file.Content(), options.Word); found > 0 {
			result.Total, result.Files = result.Total+found, append(result.Files, file.Name)
		}
	}
	return result, nil
})

var engine = api.NewEngine([]api.Operation{count})

func ExampleEngine_Handle() {
	request := api.Request{Op: "count", Files: []api.File{{Name: "a.txt", Text: "to be or not to be"}}, Options: []byte(`{"word": "be"}`)}
	fmt.Print(string(engine.Handle(request, api.Limits{}).JSON()))
	// Output: {"result":{"total":2,"files":["a.txt"]},"diagnostics":[]}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	if got := string(engine.Handle(api.Request{Op: "count"}, api.Limits{}).JSON()); !strings.Contains(got, `"files":[]`) {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	two := []api.File{{Name: "a", Text: "12345"}, {Name: "b", Base64: []byte{1}}}
	for name, c := range map[string]struct {
		request api.Request
		limits  api.Limits
		want    api.Code
	}{
		"unknown op":      {api.Request{Op: "cuont"}, api.Limits{}, api.CodeBadRequest},
		"unknown option":  {api.Request{Op: "count", Options: []byte(`{"wrod": ""}`)}, api.Limits{}, api.CodeBadRequest},
		"too many files":  {api.Request{Op: "count", Files: two}, api.Limits{Files: 1}, api.CodeLimitExceeded},
		"too many before": {api.Request{Op: "count", Before: two}, api.Limits{InputBytes: 5}, api.CodeLimitExceeded},
	} {
		if got := engine.Handle(c.request, c.limits); got.Result != nil || len(got.Diagnostics) != 1 || got.Diagnostics[0].Code != c.want {
			t.Errorf("%s: got %s", name, got.JSON())
		}
	}
}

func TestAPanicIsADiagnosticAndDropsTheCaches(t *testing.T) {
	w := api.NewWorkspace(api.Limits{})
	result, diagnostics := api.Define("fail", func(w *api.Workspace, _ struct{}) (*counted, []api.Diagnostic) {
		api.State[counted](w).Total = 1
		panic("half way")
	}).Run(w, struct{}{})
	if result != nil || diagnostics[0].Code != api.CodeInternalError || api.State[counted](w).Total != 0 {
		t.Errorf("got %v, %#v", result, diagnostics)
	}
}

func TestDiagnosticsAreOrderedQuotedAndSilenced(t *testing.T) {
	at := func(severity api.Severity, line int) api.Diagnostic {
		return api.Diagnostic{Severity: severity, Code: "odd", Position: api.Position{File: "a.yaml", Line: line}}
	}
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "a.yaml", Text: "a: 1 # genscope:ignore even, odd\r\nb: 2\r\n# genscope:ignore odd\r\nc: 3\r\nd: 4 # genscope:ignore odd"})
	_, got := api.Define("report", func(*api.Workspace, struct{}) (*counted, []api.Diagnostic) {
		return nil, []api.Diagnostic{at(api.Warning, 1), at(api.Warning, 2), at(api.Warning, 2), at(api.Note, 4), at(api.Error, 5)}
	}).Run(w, struct{}{})
	want := []api.Diagnostic{at(api.Error, 5), at(api.Warning, 2)}
	want[0].Excerpt, want[1].Excerpt = "d: 4 # genscope:ignore odd", "b: 2"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheFilesAsATree(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "./apps/web/a b.yaml", Text: "a"}, api.File{Name: "apps/README"})
	entries, _ := w.Tree().List("apps/")
	if diff := cmp.Diff([]api.Entry{{Name: "README"}, {Name: "web", IsFolder: true}}, entries); diff != "" {
		t.Error(diff)
	}
	found, _ := w.Tree().Locate("apps/db/../web/a b.yaml")
	if name := w.Tree().Name(found.Name); found.Name != "/apps/web/a b.yaml" || name != "./apps/web/a b.yaml" {
		t.Errorf("located %v, named %q", found, name)
	}
	w.SetFiles(nil)
	if _, err := w.Tree().Read(found.Name); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a removed file gives %v", err)
	}
}

func TestAFileOfAnyBytesSurvivesJSON(t *testing.T) {
	encoded, _ := json.Marshal(api.NewFile("a", []byte("caf\xe9")))
	var file api.File
	if err := json.Unmarshal(encoded, &file); err != nil || file.Content() != "caf\xe9" {
		t.Errorf("%s gives %q, %v", encoded, file.Content(), err)
	}
}
