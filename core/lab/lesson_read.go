package lab

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

const (
	maxBytes       = 200_000
	maxLessonSteps = 30
	maxMinutes     = 600
)

// readLesson returns the lesson in a file, or nil and all that is wrong with it.
func readLesson(file api.File, limits api.Limits) (*Lesson, []api.Diagnostic) {
	root, fault := parse(charset.Decode(file.Content()), limits)
	if fault != nil {
		fault.File = file.Name
		return nil, []api.Diagnostic{*fault}
	}
	r := &reader{file: file.Name}
	fields := r.fields(root, "a lesson", []string{"title", "steps"}, []string{"summary", "minutes", "pods", "nodes", "files"})
	lesson := &Lesson{ID: idOf(file.Name), File: file.Name, Title: r.text(fields["title"]), Summary: r.text(fields["summary"])}
	if f := fields["minutes"]; f.exists() {
		if lesson.Minutes, _ = strconv.Atoi(r.text(f)); lesson.Minutes < 1 || lesson.Minutes > maxMinutes {
			r.fault(f.value, "Write how long it takes, such as 5.", "minutes must be a whole number from 1 to %d", maxMinutes)
		}
	}
	var shared Exercise
	r.materials(&shared, fields)
	switch steps := fields["steps"].value; {
	case steps == nil || !r.is(steps, yaml.SequenceNode, "steps"):
	case len(steps.Content) == 0 || len(steps.Content) > maxLessonSteps:
		r.fault(steps, "A few short ones teach best.", "a lesson has from 1 to %d steps, and this has %d", maxLessonSteps, len(steps.Content))
	default:
		for _, step := range steps.Content {
			lesson.Steps = append(lesson.Steps, r.exercise(step, shared))
		}
	}
	if len(r.faults) > 0 {
		return nil, r.faults
	}
	return lesson, nil
}

func parse(text string, limits api.Limits) (*yaml.Node, *api.Diagnostic) {
	fault := &api.Diagnostic{Severity: api.Error, Code: api.CodeLimitExceeded, Hint: "Split it into shorter lessons."}
	if len(text) > maxBytes {
		fault.Message = fmt.Sprintf("the lesson has %d bytes, and the limit is %d", len(text), maxBytes)
		return nil, fault
	}
	if err := manifest.CheckShape(text, limits); err != nil {
		fault.Message = err.Error()
		return nil, fault
	}
	var document yaml.Node
	fault.Code = CodeInvalidLesson
	switch err := yaml.Unmarshal([]byte(text), &document); {
	case err != nil:
		fault.Message, fault.Hint = err.Error(), syntaxHint(text)
		_, _ = fmt.Sscanf(fault.Message, "yaml: line %d:", &fault.Line) // not every error has a line
	case len(document.Content) == 0:
		fault.Message, fault.Hint = "the lesson is empty", "It needs a title and steps."
	default:
		return document.Content[0], nil
	}
	return nil, fault
}

func syntaxHint(text string) string {
	switch {
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		return "Remove the ``` lines around the lesson."
	case strings.Contains(text, "\n\t"):
		return "Indent with spaces, not tabs."
	case strings.Contains(text, "\u00a0"):
		return "The text has no-break spaces, as that of a web page may. Replace them with plain ones."
	}
	return `Text that holds ": " or starts with a symbol needs quotes, or a | and lines of its own.`
}

func idOf(name string) string {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if id, numbered := strings.CutPrefix(strings.TrimLeft(base, "0123456789"), "-"); numbered && id != "" {
		return id
	}
	return base
}

var writtenTaint = regexp.MustCompile(`([\w./-]+)(?:=([\w.-]*))?:(NoSchedule|PreferNoSchedule|NoExecute)\b`)

// labelled reads Pods or Nodes, by name. A Node's taints follow its labels.
func (r *reader) labelled(f field) (objects []Labelled) {
	if !f.exists() {
		return nil
	}
	for _, entry := range r.entries(f.value, f.key.Value) {
		o, text := Labelled{Name: entry.key.Value, Labels: map[string]string{}}, r.text(entry)
		if f.key.Value == "nodes" {
			o.Taints, text = writtenTaint.FindAllString(text, -1), writtenTaint.ReplaceAllString(text, "")
		}
		pairs, invalid := match.Parse(text)
		if invalid != nil || slices.ContainsFunc(pairs, func(pair match.Requirement) bool { return pair.Operator != match.Equals }) {
			r.fault(entry.value, "Write them as app=web,env=prod.", "the labels of %s are not valid key=value pairs", o.Name)
			continue
		}
		for _, pair := range pairs {
			o.Labels[pair.Key] = pair.Values[0]
		}
		objects = append(objects, o)
	}
	return objects
}

func (r *reader) files(f field) (files []api.File) {
	for _, entry := range r.entries(f.value, "files") {
		files = append(files, api.File{Name: entry.key.Value, Text: r.text(entry) + "\n"})
	}
	return files
}
