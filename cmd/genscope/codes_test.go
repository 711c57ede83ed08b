package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit/edittest"
)

func TestEveryCodeHasOneSectionInTheManual(t *testing.T) {
	declaration := regexp.MustCompile(`\bCode += +"([a-z0-9-]+)"|\bfail(?:ure|ed)\(\s*"([a-z0-9-]+)"`)
	declared := map[string]bool{}
	for _, folder := range []string{"cmd", "core", "web/src", "web/edge", "web/package"} {
		err := filepath.WalkDir(filepath.Join(root, folder), func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".ts") || strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				for _, found := range declaration.FindAllStringSubmatch(string(must(os.ReadFile(name))), -1) {
					declared[found[1]+found[2]] = true
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	var documented []string
	manual := string(must(os.ReadFile(filepath.Join(root, "docs/diagnostics.md"))))
	for _, found := range regexp.MustCompile(`(?m)^### (.*)$`).FindAllStringSubmatch(manual, -1) {
		documented = append(documented, found[1])
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(declared)), slices.Sorted(slices.Values(documented))); diff != "" {
		t.Errorf("(-declared +documented):\n%s", diff)
	}
}

// withoutExample holds the codes that no input draws from the command line or the JSON API.
var withoutExample = []string{"engine-stopped", "engine-unavailable", "internal-error", "not-recognised", "server-busy", "wrong-kustomize-library"}

var (
	sectionStart = regexp.MustCompile(`(?m)^###? `)
	answerBlock  = regexp.MustCompile("(?ms)^```json answer\n.*?^```$")
	commandLine  = regexp.MustCompile(`(?m)^\$ (.*)$`)
)

// TestManualShowsEachCode runs each code's example in a folder of its own, which also has the files at the top of
// the page and of its group. It then applies each fix that is offered.
func TestManualShowsEachCode(t *testing.T) {
	page := must(filepath.Abs(root + "/docs/diagnostics.md"))
	written, shared := string(must(os.ReadFile(page))), ""
	sections := strings.Split(sectionStart.ReplaceAllString(written, "\x00$0"), "\x00")
	t.Cleanup(func() { keepCurrent(t, page, written, strings.Join(sections, "")) })
	for i, section := range sections {
		title, _, _ := strings.Cut(section, "\n")
		code, isCode := strings.CutPrefix(title, "### ")
		if !isCode {
			if shared = t.TempDir(); i > 0 {
				runBlocks(t, shared, sections[0], stderrOf)
			}
			sections[i] = runBlocks(t, shared, section, stderrOf)
			continue
		}
		t.Run(code, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(shared)); err != nil {
				t.Fatal(err)
			}
			t.Parallel()
			section = answerBlock.ReplaceAllStringFunc(runBlocks(t, folder, section, stderrOf), func(string) string { return answer(folder) })
			sections[i] = section
			isShown := strings.Contains(section, "["+code+"]\n") || strings.Contains(section, `"code": "`+code+`"`)
			if isShown == slices.Contains(withoutExample, code) {
				t.Error("it needs an example that gives it, unless it is in withoutExample")
			}
			if commands := commandLine.FindAllStringSubmatch(section, -1); commands != nil {
				applyFixes(t, folder, commands[len(commands)-1][1])
			}
		})
	}
}

func stderrOf(command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	err := command.Run()
	return stderr.Bytes(), err
}

func answer(folder string) string {
	var request api.Request
	_ = json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "request.json"))), &request) // a fault shows in the answer
	diagnostics := servecmd.Engine().Handle(request, api.Limits{}).Diagnostics
	return "```json answer\n" + string(must(json.MarshalIndent(diagnostics[0], "", "  "))) + "\n```"
}

func applyFixes(t *testing.T, folder, line string) {
	t.Helper()
	var files []api.File
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() {
			files = append(files, api.NewFile(name, must(os.ReadFile(filepath.Join(folder, name)))))
		}
		return nil
	})
	edittest.Mends(t, files, func(files []api.File) (diagnostics []api.Diagnostic) {
		command := exec.Command("sh", "-c", strings.Replace(line, "genscope ", "genscope --format json ", 1))
		command.Dir = t.TempDir()
		for _, file := range files {
			write(t, filepath.Join(command.Dir, file.Name), file.Content())
		}
		outputOf := stderrOf
		if strings.Contains(line, "genscope check") {
			outputOf = (*exec.Cmd).Output
		}
		output, _ := outputOf(command)
		if err := json.Unmarshal(output, &diagnostics); err != nil {
			t.Errorf("%s prints no JSON: %s", line, output)
		}
		for i, d := range diagnostics {
			if d.Fix != nil && strings.HasPrefix(d.Fix.Edits[0].File, "<") {
				diagnostics[i].Fix = nil // it is for an argument, and not a file
			}
		}
		return diagnostics
	})
}
