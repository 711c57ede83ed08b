package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/core/api"
)

// recordedRequests are the inputs of the recorded cases, as requests to the operation of their suite.
func recordedRequests() []api.Request {
	var requests []api.Request
	for _, path := range must(filepath.Glob(root + "/testdata/*/*.txtar")) {
		archive := must(txtar.ParseFile(path))
		request := map[string]api.Request{
			"appset":    {Op: "appset"},
			"paste":     {Op: "appset"},
			"kustomize": {Op: "kustomize", Options: must(json.Marshal(map[string]string{"dir": recorded{comment: string(archive.Comment)}.header("dir")}))},
			"selector":  {Op: "select", Options: []byte(`{"selector": "env!=prod,tier"}`)},
			"validate":  {Op: "validate"},
			"lab":       {Op: "lab"},
			"render":    {Op: "render"},
		}[filepath.Base(filepath.Dir(path))]
		if slices.ContainsFunc(archive.Files, func(file txtar.File) bool { return strings.HasSuffix(file.Name, ".jsonnet") }) {
			continue // the modules have no Jsonnet
		}
		for _, file := range archive.Files {
			input := api.NewFile(file.Name, file.Data)
			if strings.HasPrefix(file.Name, "repo/") {
				input.Role, request.Options = api.RoleAsset, []byte(`{"repositories": [{"folder": "repo"}]}`)
			}
			if request.Op == "render" && input.Role == api.RoleInput {
				input.Role = api.RoleFound
			}
			if file.Name == "script" {
				request.Options = must(json.Marshal(map[string]string{"script": input.Text}))
			}
			if !strings.HasPrefix(file.Name, "want.") {
				request.Files = append(request.Files, input)
			}
		}
		requests = append(requests, request)
	}
	return requests
}

// edited makes one change of the kind that typing makes, in one file.
func edited(random *rand.Rand, files []api.File) []api.File {
	files = slices.Clone(files)
	file := &files[random.IntN(len(files))]
	lines := strings.SplitAfter(file.Content(), "\n")
	at := random.IntN(len(lines))
	switch cut := random.IntN(len(lines[at]) + 1); random.IntN(5) {
	case 0:
		lines[at] = ""
	case 1:
		lines[at] += lines[random.IntN(len(lines))]
	case 2:
		lines[at] = "# a comment\n" + lines[at]
	case 3:
		lines[at] = lines[at][:cut] + "\n"
	default:
		lines[at] = lines[at][:cut] + string(`x1_ {"-:`[random.IntN(8)]) + lines[at][cut:]
	}
	changed := api.NewFile(file.Name, []byte(strings.Join(lines, "")))
	file.Text, file.Base64 = changed.Text, changed.Base64
	return files
}

func TestEditedInputsGetOneAnswerKeptFreshAndInWebAssembly(t *testing.T) {
	engine, modules := servecmd.Engine(), startModules(t)
	random := rand.New(rand.NewPCG(1, 2))
	kept := api.NewWorkspace(api.Limits{})
	for _, original := range recordedRequests() {
		for edits := range 4 {
			request := original
			if edits > 0 {
				request.Files = edited(random, original.Files)
			}
			kept.SetFiles(request.Files)
			fresh := modules.ask(t, request)
			if diff := cmp.Diff(string(fresh), string(engine.Run(kept, request.Op, request.Options).JSON())); diff != "" {
				t.Errorf("%s (-fresh +kept):\n%s", request.Op, diff)
			}
			if bytes.Contains(fresh, []byte(api.CodeInternalError)) || bytes.Contains(fresh, []byte(api.CodeBadRequest)) {
				t.Errorf("%s\nfor %s", fresh, must(json.Marshal(request)))
			}
		}
	}
}

// FuzzAPI gives each request to every operation, since most take the same files.
func FuzzAPI(f *testing.F) {
	for i, request := range recordedRequests() {
		if i%8 == 0 {
			f.Add(must(json.Marshal(request)))
		}
	}
	engine := servecmd.Engine()
	f.Fuzz(func(t *testing.T, encoded []byte) {
		var request api.Request
		if json.Unmarshal(encoded, &request) != nil {
			return
		}
		for _, operation := range engine.Operations() {
			other := api.Request{Op: operation.Name(), Files: request.Files, Before: request.Files[:len(request.Files)/2]}
			if other.Op == request.Op {
				other = request
			}
			var response api.Response
			if err := json.Unmarshal(engine.Handle(other, api.Limits{}).JSON(), &response); err != nil {
				t.Fatal(err)
			}
			for _, d := range response.Diagnostics {
				if d.Code == api.CodeInternalError || d.Code == "" || d.Message == "" {
					t.Errorf("%s: %#v", other.Op, d)
				}
			}
			if response.Result == nil && !api.HasErrors(response.Diagnostics) {
				t.Errorf("%s gives neither a result nor an error", other.Op)
			}
		}
	})
}
