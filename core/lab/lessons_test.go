package lab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

func lessonWorkspace(text string) *api.Workspace {
	return api.NewWorkspace(api.Limits{Pods: 40}, api.File{Name: "l.yaml", Text: text})
}

func TestFaultyLessons(t *testing.T) {
	step := func(fields string) string { return "title: T\nsteps:\n- {reason: R, " + fields + "}" }
	const prediction, task = "predict: P, choices: [a, b], right: a, ", "task: T, right: a, wrong: b, "
	for want, text := range map[string]string{
		`l.yaml: the lesson is empty`:                                  "",
		`l.yaml:2: yaml: line 2: mapping values are not allowed`:       "title: T\nsummary: a: b",
		`l.yaml:1:1: a lesson must be a map, and is a list`:            "- a",
		`l.yaml:1:1: a lesson has no field "titel"`:                    "titel: T",
		`l.yaml:1:1: a lesson needs the field "steps"`:                 "title: T",
		`l.yaml:2:1: a lesson has "title" twice`:                       "title: T\ntitle: U",
		`l.yaml:2:8: a lesson cannot have aliases`:                     "title: &t T\nsteps: *t",
		`l.yaml:2:11: the labels of a are not valid key=value pairs`:   "title: T\npods: {a: app}\nsteps: []",
		`l.yaml:3:3: a step runs one tool, and this names 0`:           step(prediction),
		`l.yaml:3:3: a step runs one tool, and this names 2`:           step(prediction + "select: a, lab: b"),
		`l.yaml:3:62: YAML takes !env for a tag`:                       step(prediction + "select: !env "),
		`l.yaml:3:64: there is no file "x.yaml"`:                       step(prediction + "validate: x.yaml"),
		`l.yaml:3:54: lab cannot look at "pod"`:                        step(prediction + "lab: x, look: pod"),
		`l.yaml:3:51: the right answer "c" is not among the choices`:   step("predict: P, choices: [a, b], right: c, select: a"),
		`l.yaml:3:3: a task has one blank, and this has 0`:             step(task + "select: a"),
		`l.yaml:3:3: this task needs the field "goal"`:                 step(task + "lab: ___"),
		`l.yaml: the lesson has 200001 bytes, and the limit is 200000`: strings.Repeat("#", 200_001),
		`l.yaml: the YAML nests more than 200 levels deep`:             strings.Repeat("[", 5000),
		`l.yaml:1:8: title must be text, and is a map`:                 "title: {{.name}}\nsteps: []",
		`l.yaml:2:8: a lesson has from 1 to 30 steps, and this has 0`:  "title: T\nsteps: []",
		`l.yaml:3:65: only validate takes previous`:                    step(prediction + "select: a, previous: b"),
		`l.yaml:3:36: the choices are too few, or repeat`:              step("predict: P, choices: [a, a], right: a, select: a"),
		`l.yaml:3:44: a task has no field "choices"`:                   step(task + "choices: [a], select: ___"),
		`l.yaml:3:62: goal is an empty list`:                           step(task + "lab: _ _ _, goal: []"),
		`a task with a file to fix has no blank`:                       step(task + "select: ___, fix: f, files: {f: a}"),
		`f does not have "x"`:                                          step("task: T, right: {x: y}, wrong: b, select: a, fix: f, files: {f: a}"),
		`there is no file "g"`:                                         step(task + "select: a, fix: g"),
		`a case under also needs the field "when"`:                     step(task + "select: ___, also: [{pods: {a: b=c}}]"),
		`a case under also must be a map`:                              step(task + "select: ___, also: [a]"),
		`minutes must be a whole number`:                               "minutes: soon\n" + step(prediction+"select: a"),
		`l.yaml:3:3: a prediction needs the field "predict"`:           step("select: a"),
	} {
		result, diagnostics := lab.ReadLessons.Run(lessonWorkspace(text), lab.LessonsOptions{})
		var got string
		for _, d := range diagnostics {
			got += d.String() + ": " + d.Message + "\n"
		}
		if len(result.Lessons) > 0 || !strings.Contains(got, want) {
			t.Errorf("want %s\ngot  %s", want, got)
		}
	}
}

func TestWrongAnswersGetACounterExample(t *testing.T) {
	for _, c := range []struct {
		lesson       string
		step         int
		answer, want string
	}{
		{"quarantine", 3, "kubectl label pod @pod(app=web) app-\nkubectl scale deployment web --replicas=4",
			"Of the Pods that a ReplicaSet has let go, Service `web` sends traffic to no Pods, and should send it to 1 Pod."},
		{"generator-layering", 2, "behavior: replace\nliterals: [LOG_LEVEL=warn, CACHE=large, REGION=eu]",
			"That works here, but not when the base moves to `REGION=us`."},
		{"match-expressions", 1, "matchExpressions: [{key: app, operator: In, values: [web, api]}]", "It also selects an object with just `app="},
		{"match-expressions", 1, "", "It selects no Pod at all."},
		{"network-policies", 3, "- ports: [{port: 5432}]", "`api` can reach `web` on port 5432, and should not."},
		{"choosing-nodes", 3, "{apiVersion: v1, kind: Pod, metadata: {name: train}}", "It cannot run on Node `gpu`, and should."},
		{"pods-deployments-services", 2, "{apiVersion: v1, kind: Service, metadata: {name: other}}", "Do not add, remove or rename an object."},
	} {
		names, _ := filepath.Glob("../../web/lessons/*-" + c.lesson + ".yaml")
		text, err := os.ReadFile(names[0])
		if err != nil {
			t.Fatal(err)
		}
		judgement, _ := lab.Judge.Run(lessonWorkspace(string(text)), lab.JudgeOptions{Step: c.step, Answer: []string{c.answer}})
		if judgement.Correct || !strings.Contains(judgement.Feedback, c.want) {
			t.Errorf("%s: got %q, want %q", c.lesson, judgement.Feedback, c.want)
		}
	}
}

func TestAFaultyAnswerKeyIsFound(t *testing.T) {
	keys, faults := lab.CheckLessons.Run(lessonWorkspace(`title: T
pods: {a: env=prod, b: env=dev}
steps:
- {predict: P, select: env=dev, choices: [a, b], right: a, reason: R}
- {task: T, select: ___, right: env, wrong: ["env,env", "!env"], reason: R}`), lab.LessonsOptions{})
	if key := keys.Lessons[0]; key.Right != (lab.Score{Played: 2, Agreed: 1}) || key.Wrong != (lab.Score{Played: 3, Agreed: 1}) || len(faults) != 3 {
		t.Errorf("got %+v and %v", key, faults)
	}
}

func FuzzLesson(f *testing.F) {
	names, err := filepath.Glob("../../web/lessons/*.yaml")
	if err != nil || len(names) == 0 {
		f.Fatal("no lessons", err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), "app: web\n  - [")
	}
	f.Fuzz(func(t *testing.T, text, answer string) {
		w := lessonWorkspace(text)
		read, diagnostics := lab.ReadLessons.Run(w, lab.LessonsOptions{})
		if read == nil && diagnostics[0].Code != api.CodeLimitExceeded || read != nil && (len(read.Lessons) == 0) != api.HasErrors(diagnostics) {
			t.Fatal("want a lesson or its faults; got", read, diagnostics)
		}
		for step := 0; read != nil && len(read.Lessons) > 0 && step < len(read.Lessons[0].Steps); step++ {
			judgement, diagnostics := lab.Judge.Run(w, lab.JudgeOptions{Step: step, Answer: []string{answer}})
			if judgement == nil || judgement.Feedback == "" {
				t.Fatal("no judgement of step", step, diagnostics)
			}
		}
	})
}
