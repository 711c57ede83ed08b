package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write the actual outputs into the manual and the scripts")

var (
	fencedBlock = regexp.MustCompile("(?ms)^````\\w*([^\n]*)\n(.*?)^````$|^```(\\w*)([^\n]*)\n(.*?)^```$")
	blockTitle  = regexp.MustCompile(`title="([^"]+)"`)
	pageLink    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func manualPages() []string {
	top := must(filepath.Abs(root))
	return append(must(filepath.Glob(top+"/docs/*.md")), slices.Concat(must(filepath.Glob(top+"/docs/*/*.md")), must(filepath.Glob(top+"/README.md")))...)
}

// examplePages leaves out the page whose examples are all wrong on purpose, which has a test of its own.
func examplePages() []string {
	return slices.DeleteFunc(manualPages(), func(page string) bool { return filepath.Base(page) == "diagnostics.md" })
}

// TestManual writes each block that has a title as a file, and runs the commands of each console block.
func TestManual(t *testing.T) {
	examples := must(filepath.Abs(root + "/web/examples"))
	for _, page := range examplePages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.CopyFS(filepath.Join(folder, "web/examples"), os.DirFS(examples)); err != nil {
				t.Fatal(err)
			}
			written := string(must(os.ReadFile(page)))
			keepCurrent(t, page, written, runBlocks(t, folder, written, (*exec.Cmd).CombinedOutput))
		})
	}
}

func runBlocks(t *testing.T, folder, written string, output func(*exec.Cmd) ([]byte, error)) string {
	t.Helper()
	return fencedBlock.ReplaceAllStringFunc(written, func(block string) string {
		found := fencedBlock.FindStringSubmatch(block) // a fence of four holds Markdown
		language, info, text := found[3], found[1]+found[4], found[2]+found[5]
		if title := blockTitle.FindStringSubmatch(info); title != nil {
			write(t, filepath.Join(folder, title[1]), text)
		}
		if language != "console" {
			return block
		}
		return "```console" + info + "\n" + transcript(folder, text, output) + "```"
	})
}

func keepCurrent(t *testing.T, page, written, actual string) {
	t.Helper()
	if *update && actual != written {
		write(t, page, actual)
	} else if diff := cmp.Diff(written, actual); diff != "" {
		t.Errorf("out of date; run go test ./cmd/genscope -run TestManual -update (-written +actual):\n%s", diff)
	}
}

func transcript(folder, block string, outputOf func(*exec.Cmd) ([]byte, error)) string {
	var text strings.Builder
	for line := range strings.Lines(block) {
		isEchoedByTheLab := strings.HasPrefix(line, "$ kubectl ")
		if commandLine, isCommand := strings.CutPrefix(line, "$ "); isCommand && !isEchoedByTheLab {
			command := exec.Command("sh", "-c", commandLine) // TestMain put genscope on the PATH
			command.Dir = folder
			output, _ := outputOf(command) // many examples are meant to fail
			text.WriteString(line + strings.ReplaceAll(string(output), must(filepath.EvalSymlinks(folder)), "/repo"))
		}
	}
	return text.String()
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	notInAnchors := regexp.MustCompile(`[^\w -]`)
	for _, page := range manualPages() {
		prose := fencedBlock.ReplaceAllString(string(must(os.ReadFile(page))), "")
		for _, link := range pageLink.FindAllStringSubmatch(prose, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(must(os.ReadFile(target))), -1), func(h []string) bool {
				return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == link[2]
			}) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), link[0])
			}
		}
	}
}

func TestManualExamplesRun(t *testing.T) {
	got := run(nil, "docs", "--strict", root+"/README.md", root+"/docs")
	if got.status != 0 || strings.HasPrefix(got.stdout, "0 ") {
		t.Errorf("genscope docs README.md docs exits %d:\n%s%s", got.status, got.stderr, got.stdout)
	}
}
