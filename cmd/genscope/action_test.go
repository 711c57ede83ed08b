package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// fakeGH keeps one comment in a file, and refuses to write for the token of a fork.
const fakeGH = `#!/bin/sh
case "$*" in
  "api user"*) exit 1 ;;
  *--paginate*) [ -f "$RUNNER_TEMP/comment" ] && echo 7; exit 0 ;;
esac
[ "$GH_TOKEN" = fork ] && exit 1
echo "$4 $5" >>"$RUNNER_TEMP/calls"
cp "${7#body=@}" "$RUNNER_TEMP/comment"
`

// runAction runs the action's shell steps as a runner does, with the binary cached. It returns their output.
func runAction(t *testing.T, checkout, temporary string, values map[string]string) (log string, failed bool) {
	var action struct {
		Runs struct {
			Steps []struct {
				If, Run string
				Env     map[string]string
			}
		}
	}
	top := must(filepath.Abs(root))
	must(0, yaml.Unmarshal(must(os.ReadFile(top+"/action.yml")), &action))
	for _, step := range action.Runs.Steps {
		if step.Run == "" || strings.Contains(step.If, "cache-hit") {
			continue
		}
		command := exec.Command("bash", "-eo", "pipefail", "-c", step.Run)
		command.Dir, command.Env = checkout, append(os.Environ(), "GITHUB_ACTION_PATH="+top, "RUNNER_TEMP="+temporary, "GITHUB_WORKSPACE="+checkout,
			"GITHUB_OUTPUT="+temporary+"/output", "GITHUB_STEP_SUMMARY="+temporary+"/summary", "GITHUB_REPOSITORY=team/platform",
			"GITHUB_REF=refs/pull/3/merge", "GITHUB_SHA="+git(t, checkout, "rev-parse", "HEAD"), "PATH="+temporary+"/genscope-bin:"+os.Getenv("PATH"))
		outputs, _ := os.ReadFile(temporary + "/output")
		values["STATUS"] = strings.TrimSpace(string(outputs[max(0, len(outputs)-2):]))
		for name := range step.Env {
			command.Env = append(command.Env, name+"="+values[name])
		}
		output, err := command.CombinedOutput()
		if log += string(output); err != nil {
			return log, true
		}
	}
	return log, false
}

func TestTheActionGatesAPullRequest(t *testing.T) {
	origin, checkout, temporary := t.TempDir(), t.TempDir(), t.TempDir()
	apps := strings.Replace(applicationOf("db", "repoURL: 'https://git.example.com/a.git', path: db"), "spec: {", "spec: {syncPolicy: {automated: {prune: true}}, ", 1)
	const settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: db}\n"
	commit(t, origin, map[string]string{"k8s/apps.yaml": apps, "k8s/db/all.yaml": settings + "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}\n"})
	git(t, origin, "config", "uploadpack.allowAnySHA1InWant", "true")
	commit(t, origin, map[string]string{"k8s/db/all.yaml": settings})
	git(t, checkout, "clone", "-q", "--depth=1", "file://"+origin, ".")
	write(t, temporary+"/genscope-bin/gh", fakeGH)
	must(0, os.Chmod(temporary+"/genscope-bin/gh", 0o755))
	must(0, os.Symlink(must(exec.LookPath("genscope")), temporary+"/genscope-bin/genscope"))
	read := func(name string) string { return string(must(os.ReadFile(temporary + "/" + name))) }

	values := map[string]string{"DIR": "k8s", "FAIL_ON": "delete,prune", "NUMBER": "3", "GH_TOKEN": "own"}
	log, failed := runAction(t, checkout, temporary, values)
	if !failed || !strings.Contains(log, "::error file=k8s/db/all.yaml,line=3,title=object-pruned::") {
		t.Errorf("the gate does not fail at the line:\n%s", log)
	}
	if summary := read("summary"); !strings.Contains(summary, "`PersistentVolumeClaim/data`** is pruned") || !strings.HasSuffix(read("comment"), summary) {
		t.Errorf("the summary is\n%s\nand the comment\n%s", summary, read("comment"))
	}

	values["FAIL_ON"] = ""
	if log, failed = runAction(t, checkout, temporary, values); failed || read("calls") != "POST repos/team/platform/issues/3/comments\nPATCH repos/team/platform/issues/comments/7\n" {
		t.Errorf("a second run does not pass and update the comment:\n%s%s", log, read("calls"))
	}
	values["GH_TOKEN"] = "fork"
	if log, failed = runAction(t, checkout, temporary, values); failed || !strings.Contains(log, "::notice title=genscope::The token cannot write") {
		t.Errorf("a fork's run gives:\n%s", log)
	}
}
