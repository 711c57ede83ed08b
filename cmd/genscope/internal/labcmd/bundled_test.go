package labcmd

import (
	"encoding/json"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

const web = "../../../../web"

func TestEveryLessonAcceptsItsRightAnswersAndRefusesItsWrongOnes(t *testing.T) {
	var printed strings.Builder
	command := lessonCommand(&shell.Shell{Stdout: &printed, Stderr: &printed})
	if err := command.RunE(command, []string{web + "/lessons"}); err != nil {
		t.Fatal(printed.String())
	}
	played := regexp.MustCompile(`(?m)^\S+ +\d+ +[1-9]\d* of \d+ +[1-9]\d* of \d+$`).FindAllString(printed.String(), -1)
	if lessons, _ := os.ReadDir(web + "/lessons"); len(played) != len(lessons) {
		t.Errorf("%d of %d lessons were played:\n%s", len(played), len(lessons), printed.String())
	}
}

func TestEveryExampleTellsItsStory(t *testing.T) {
	stories := map[string]string{
		"quarantine":        "released Pod",
		"pending":           "Node east fits now",
		"suffix-rollout":    "configMapRef.name went from settings-",
		"undo":              "revision 1 becomes revision 3",
		"prune-breaks-undo": "stays at 3 old + 1 new",
		"fixed-name":        "keeps the old environment in 3 Pods",
	}
	var examples []struct {
		ID      string
		Options struct {
			Script string
			Guide  []struct{ Command string }
		}
	}
	index, err := os.ReadFile(web + "/examples/lab/index.json")
	if err == nil {
		err = json.Unmarshal(index, &examples)
	}
	if err != nil || len(examples) != len(stories) {
		t.Fatalf("%d examples: %v", len(examples), err)
	}
	for _, example := range examples {
		script := api.File{Name: path.Join(web, "examples/lab", example.ID, "script"), Text: example.Options.Script}
		for _, suggestion := range example.Options.Guide {
			script.Text += "\n" + suggestion.Command
		}
		sh := &shell.Shell{}
		result, diagnostics := shell.Run(sh, lab.Play, sh.Workspace(script), lab.Options{File: script.Name})
		if told := transcript(result.Steps); len(diagnostics) > 0 || !strings.Contains(told, stories[example.ID]) {
			t.Errorf("%s: want %q and no diagnostics; got %v\n%s", example.ID, stories[example.ID], diagnostics, told)
		}
	}
}
