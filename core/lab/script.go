package lab

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/core/lab/internal/kubectl"
	"github.com/genscope/genscope/core/lab/snapshot"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of a script's diagnostics.
const (
	CodeCommandFailed      api.Code = "command-failed"
	CodeUnsupportedCommand api.Code = "unsupported-command"
)

const (
	maxSteps     = 500
	maxBuilds    = 50
	maxLineBytes = 10_000
)

// Options says what to play.
type Options struct {
	// Script is the commands. To undo a step, play the script without its last line.
	Script string `json:"script,omitempty"`
	// File names a file of the workspace to play in place of Script. Paths are then relative to its folder, and each
	// failed step is also a diagnostic.
	File string `json:"file,omitempty"`
	// States adds the cluster's state to each step.
	States bool `json:"states,omitempty"`
	// RevealSecrets puts the values that Pods took from Secrets in those states.
	RevealSecrets bool `json:"revealSecrets,omitempty"`
}

// Result is what happened, and the cluster at the end.
type Result struct {
	Steps   []Step           `json:"steps"`
	Picture snapshot.Picture `json:"picture"`
	// Halted says that the last of the steps is past a limit. It had no effect, and none after it was run.
	Halted bool `json:"halted,omitempty"`
}

// Step is one command, and what came of it.
type Step struct {
	Line    int    `json:"line"`
	Command string `json:"command"` // with a placeholder for each credential
	// Earlier is the folder that has the files as they were when the step was taken, if they have changed since.
	Earlier string           `json:"earlier,omitempty"`
	OK      bool             `json:"ok"`
	Output  string           `json:"output,omitempty" conceal:"value"`
	Error   string           `json:"error,omitempty"`
	Hint    string           `json:"hint,omitempty"`
	Unknown bool             `json:"unknown,omitempty"` // the line is no command that the lab has
	Events  []snapshot.Event `json:"events"`
	State   *snapshot.State  `json:"state,omitempty"`

	lastLine int // after a backslash, a command goes on
}

// playScript runs a script, and returns the session as the script left it.
func playScript(w *api.Workspace, o Options) (*Result, *kubectl.Session, []api.Diagnostic) {
	if o.File != "" {
		file, known := w.File(o.File)
		if !known {
			message := fmt.Sprintf("there is no file %q to play", o.File)
			return nil, nil, []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: message, Hint: "Name one of the request's files."}}
		}
		o.Script = file.Content()
	}
	p := player{w: w, Options: o}
	steps := readSteps(charset.Decode(o.Script))
	result, refusal := p.play(steps)
	if refusal == nil {
		return result, p.session, p.diagnostics
	}
	// Whatever passed the limit is half done, so start again and stop short of it.
	refused := steps[len(result.Steps)]
	refused.Command = kubectl.Redact(spelling.Shorten(refused.Command, maxLineBytes))
	refused.Error, refused.Hint = refusal.Error(), "The lab is for small examples. This step was not taken, nor any after it."
	result, _ = p.play(steps[:len(result.Steps)]) // these were within the limits a moment ago
	if len(result.Steps) > 0 {
		refused.State = result.Steps[len(result.Steps)-1].State
	} else if o.States {
		refused.State = p.session.Cluster.State(false)
	}
	result.Steps, result.Halted = append(result.Steps, refused), true
	return result, p.session, append(p.diagnostics, p.diagnose(refused, api.CodeLimitExceeded))
}

// readSteps stops one step past the limit.
func readSteps(text string) (steps []Step) {
	var command strings.Builder
	first, number := 1, 0
	// A command copied from a web page may have no-break spaces.
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ") + "\n\n") {
		if number++; len(steps) > maxSteps {
			break
		}
		line, continues := strings.CutSuffix(strings.TrimRightFunc(line, unicode.IsSpace), `\`)
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			if command.WriteString(line); continues {
				continue
			}
		}
		if whole := strings.TrimSpace(command.String()); whole != "" {
			steps = append(steps, newStep(whole, first, number))
		}
		command.Reset()
		first = number + 1
	}
	return steps
}

func newStep(line string, first, last int) Step {
	step := Step{Line: first, lastLine: last, Command: line, Events: []snapshot.Event{}}
	if found := earlierNote.FindStringSubmatch(line[max(0, len(line)-100):]); found != nil {
		step.Command, step.Earlier = strings.TrimSuffix(line, found[0]), found[1]
	}
	return step
}

type player struct {
	Options
	w           *api.Workspace
	session     *kubectl.Session
	diagnostics []api.Diagnostic
}

// play starts afresh. If a step passes a limit, it returns the steps before that one, and why.
func (p *player) play(steps []Step) (*Result, error) {
	c := cluster.New(p.w.Limits())
	p.session, p.diagnostics = &kubectl.Session{Cluster: c, Workspace: p.w, Folder: path.Dir(p.File), Built: map[string]bool{}}, nil
	result := &Result{}
	for i, step := range steps {
		switch {
		case i == maxSteps:
			return result, fmt.Errorf("a script has at most %d steps", maxSteps)
		case len(step.Command) > maxLineBytes:
			return result, fmt.Errorf("a command has at most %d bytes", maxLineBytes)
		}
		p.session.Earlier = step.Earlier
		outcome := p.session.Run(step.Command)
		p.session.Earlier, step.Command = "", kubectl.Redact(step.Command)
		if len(p.session.Built) > maxBuilds {
			return result, fmt.Errorf("a script builds at most %d folders", maxBuilds)
		}
		step.OK, step.Output, step.Error, step.Hint = outcome.Error == "", outcome.Output, outcome.Error, outcome.Hint
		step.Unknown = outcome.Unknown
		if step.Events = c.Settle(); p.States && c.Refusal() == nil {
			step.State = c.State(p.RevealSecrets)
		}
		if c.Refusal() != nil {
			return result, c.Refusal()
		}
		result.Steps = append(result.Steps, step)
		if p.File != "" && outcome.Unsupported {
			p.diagnostics = append(p.diagnostics, p.diagnose(step, CodeUnsupportedCommand))
		} else if p.File != "" && !step.OK {
			p.diagnostics = append(p.diagnostics, p.diagnose(step, CodeCommandFailed))
		}
	}
	result.Picture, p.diagnostics = c.Picture(), append(p.diagnostics, p.session.Diagnostics...)
	return result, nil
}

func (p *player) diagnose(step Step, code api.Code) api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: code, Message: strings.TrimPrefix(step.Error, "error: "), Hint: step.Hint}
	if p.File != "" {
		d.File, d.Line = p.File, step.Line
	}
	return d
}
