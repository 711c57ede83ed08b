// Package kubectl reads kubectl command lines and runs them on a simulated cluster, with kubectl's output and errors.
package kubectl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/validation"
	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

// Session is a terminal on a cluster.
type Session struct {
	Cluster   *cluster.Cluster
	Workspace *api.Workspace
	Folder    string          // what paths are relative to
	Built     map[string]bool // the folders that -k has named
	// Earlier, if set, is a folder below Folder that has the files as they were when the present step was taken.
	Earlier string
	// Diagnostics gathers what is wrong in the files that commands read.
	Diagnostics []api.Diagnostic
}

// Outcome is what one command printed.
type Outcome struct {
	Output      string
	Error       string
	Hint        string
	Unsupported bool // the error is the lab's, and not kubectl's
	Unknown     bool // the line is no command that the lab has, whatever the cluster and the files hold
}

// command is one line on its way through a verb.
type command struct {
	*Session
	verb      *verb
	arguments []string
	afterDash []string // a container's command
	flags     *pflag.FlagSet
	output    strings.Builder
	failures  []error           // those that did not stop the command
	reads     map[string]string // if not nil, gathers the files that it reads
}

// failure is an error with advice.
type failure struct {
	message, hint string
	unsupported   bool
}

func (f *failure) Error() string { return f.message }

func usage(format string, arguments ...any) *failure {
	return &failure{message: "error: " + fmt.Sprintf(format, arguments...)}
}

func unsupported(what, hint string) *failure {
	return &failure{"the lab does not support " + what, hint, true}
}

func (f *failure) with(hint string) *failure {
	f.hint = hint
	return f
}

func didYouMean(word string, candidates []string) string {
	if nearest, found := spelling.Nearest(word, candidates); found {
		return fmt.Sprintf("Did you mean %q? ", nearest)
	}
	return ""
}

// Run runs one line. The controllers do not act until the cluster is told to settle.
func (s *Session) Run(line string) Outcome {
	s.Cluster.SpendText(line)
	if c, err := s.read(line, anyPod); err != nil {
		c.fail(err)
		outcome := c.outcome()
		outcome.Unknown = true
		return outcome
	}
	c, err := s.read(line, s.podMatching)
	if err == nil {
		err = c.verb.run(c)
	}
	c.fail(err)
	return c.outcome()
}

func (s *Session) read(line string, podMatching func(string) (string, error)) (*command, error) {
	c := &command{Session: s}
	words, err := split(line, podMatching)
	if err == nil {
		err = c.parse(words)
	}
	return c, err
}

// anyPod lets a line be read without a look at the cluster.
func anyPod(string) (string, error) { return "pod", nil }

func (c *command) fail(err error) {
	if err != nil && c.Cluster.SpendText(err.Error()) {
		c.failures = append(c.failures, err)
	}
}

// Write adds to the output, as far as the limit on work allows.
func (c *command) Write(text []byte) (int, error) {
	if !c.Cluster.SpendText(string(text)) {
		return 0, c.Cluster.Refusal()
	}
	return c.output.Write(text)
}

// update replaces an object's manifest, and prints the outcome.
func (c *command) update(o *cluster.Object, manifest fields, outcome string) error {
	err := c.Cluster.Update(o, manifest)
	if err == nil {
		c.println("%s %s", o.Ref(), outcome)
	}
	return err
}

func (c *command) println(format string, arguments ...any) {
	_, _ = fmt.Fprintf(c, format+"\n", arguments...) // it fails only past a limit, which ends the script
}

func (c *command) outcome() Outcome {
	outcome := Outcome{Output: strings.TrimSuffix(c.output.String(), "\n")}
	var messages []string
	for _, err := range c.failures {
		messages = append(messages, err.Error())
		var hint string
		if f, is := errors.AsType[*failure](err); is {
			hint, outcome.Unsupported = f.hint, outcome.Unsupported || f.unsupported
		} else if refusal, is := errors.AsType[*validation.Refusal](err); is && len(refusal.Problems) > 0 {
			hint = refusal.Problems[0].Hint
		}
		if outcome.Hint == "" {
			outcome.Hint = strings.TrimSpace(hint)
		}
	}
	outcome.Error = c.asWritten(strings.Join(slices.Compact(messages), "\n"))
	return outcome
}

// asWritten takes the folder of earlier files out of a text, since the user never named it.
func (s *Session) asWritten(text string) string {
	if s.Earlier == "" {
		return text
	}
	return strings.ReplaceAll(text, s.Earlier+"/", "")
}
