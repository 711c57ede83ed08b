package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/redact"
)

var plantedMark = regexp.MustCompile(`PLANTED[\w-]*`)

func plantedFiles(side string) (files []api.File) {
	for _, file := range must(txtar.ParseFile("testdata/planted.txtar")).Files {
		files = append(files, api.File{Name: file.Name, Text: strings.ReplaceAll(string(file.Data), "SIDE", side), Role: api.RoleFound})
	}
	return files
}

// expectNoLeak lets exact output keep what is in no Secret.
func expectNoLeak(t *testing.T, what, output string, isExact bool) {
	t.Helper()
	leaks := slices.DeleteFunc(plantedMark.FindAllString(output, -1), func(mark string) bool { return isExact && strings.Contains(mark, "OPEN") })
	if len(leaks) > 0 || len(output) == 0 {
		t.Errorf("%s shows %q in %d bytes", what, slices.Compact(slices.Sorted(slices.Values(leaks))), len(output))
	}
}

func TestNoCommandPrintsAPlantedCredential(t *testing.T) {
	var files []txtar.File
	for _, side := range []string{"OLD", "NEW"} {
		for _, file := range plantedFiles(side) {
			files = append(files, txtar.File{Name: side + "/" + file.Name, Data: []byte(file.Text)})
		}
	}
	t.Chdir(t.TempDir())
	unpack(t, files)
	for command, isExact := range map[string]bool{
		"appset --repo NEW NEW": false, "appset --repo NEW NEW -o clusters": false,
		"appset --repo NEW NEW --explain": false, "appset --repo NEW NEW --explain -o json": false,
		"appset --repo NEW NEW -o json": true, "appset --repo NEW NEW -o yaml": true,
		"render NEW": false, "render --explain NEW": false, "render -o json NEW": true, "render -o yaml NEW": true,
		"clusters NEW": false, "clusters NEW -o json": false, "clusters NEW -o yaml": true,
		"diff OLD NEW --repo NEW": false, "diff OLD NEW --repo NEW -o json": false, "diff OLD NEW --repo NEW -o markdown": false,
		"diff OLD/app NEW/app": false, "diff OLD/app NEW/app -o json": false, "diff OLD/app NEW/app -o markdown": false,
		"kustomize --explain NEW/app": false, "kustomize --explain -o json NEW/app": false, "kustomize --overlays NEW": false,
		"kustomize NEW/broken": false, "kustomize --explain NEW/broken": false,
		"select NEW/app NEW/fleet.yaml": false, "select --explain NEW/app": false, "select --graph NEW/app": false,
		"select -o json NEW/app NEW/set.yaml": true, "select -o json -l !argocd.argoproj.io/secret-type NEW/fleet.yaml": true,
		"validate NEW/app --previous OLD/app": false, "lab NEW/script": false,
	} {
		for _, format := range []string{"text", "github"} {
			got := run(nil, append(strings.Fields(command), "--format", format)...)
			if got.status == 2 {
				t.Errorf("%s: %s", command, got.stderr)
			}
			expectNoLeak(t, command, got.stdout+got.stderr, isExact)
			expectNoLeak(t, command+", on stderr,", "\n"+got.stderr, false)
		}
	}
}

func TestNoOperationGivesAPlantedCredential(t *testing.T) {
	const settings = `"repositories": [{"folder": "."}]`
	engine, before, after := servecmd.Engine(), plantedFiles("OLD"), plantedFiles("NEW")
	for _, operation := range engine.Operations() {
		answered := false
		for _, options := range []string{
			`{}`, `{` + settings + `}`, `{` + settings + `, "yaml": true}`, `{` + settings + `, "generator": "1.2.2"}`,
			`{` + settings + `, "file": "set.yaml", "line": 17, "column": 17}`, `{"dir": "app"}`, `{"dir": "broken"}`, `{"file": "script"}`,
			`{"all": true, "explain": true}`,
		} {
			response := engine.Handle(api.Request{Op: operation.Name(), Files: after, Before: before, Options: json.RawMessage(options)}, api.Limits{})
			isExact := strings.Contains(options, `"yaml": true`) && slices.Contains([]string{"appset", "clusters"}, operation.Name()) ||
				slices.Contains([]string{"kustomize", "render"}, operation.Name())
			expectNoLeak(t, operation.Name()+" "+options, string(response.JSON()), isExact)
			answered = answered || response.Result != nil || len(response.Diagnostics) > 0
		}
		if !answered {
			t.Errorf("%s never answers", operation.Name())
		}
	}
}

func TestRedactedFilesKeepReferencesAndStillDiffer(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, plantedFiles("NEW")...)
	w.Before().SetFiles(plantedFiles("OLD"))
	result, _ := redact.Files.Run(w, redact.Options{})
	w.Put(result.Files...)
	w.Before().Put(result.Before...)
	for i, original := range plantedFiles("NEW") {
		now, earlier := w.Files()[i].Text, w.Before().Files()[i].Text
		expectNoLeak(t, original.Name, now+earlier, false)
		if strings.Count(now, "KEPT") != strings.Count(original.Text, "KEPT") {
			t.Errorf("%s has lost what is no credential:\n%s", original.Name, now)
		}
		if (now != earlier) != strings.Contains(original.Text, "PLANTED") {
			t.Errorf("%s: the sides are\n%s\nand\n%s", original.Name, earlier, now)
		}
	}
	diff := servecmd.Engine().Run(w, "kustomize.diff", json.RawMessage(`{"dir": "app"}`))
	if !strings.Contains(string(diff.JSON()), `"rollout":"rolls-out"`) {
		t.Errorf("the shared comparison shows no rollout: %s", diff.JSON())
	}
	if again, _ := redact.Files.Run(w, redact.Options{}); len(again.Omissions) > 0 {
		t.Errorf("a second pass leaves out %v", again.Omissions)
	}
}
