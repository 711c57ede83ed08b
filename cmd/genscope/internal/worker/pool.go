// Package worker runs the operations that cannot be interrupted in processes of this same program, side by side, and
// ends one that takes too much memory or time. A worker opens no file: it asks its parent for each.
package worker

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/genscope/genscope/core/api"
)

// The default caps of one build.
const (
	DefaultMegabytes = 1024
	DefaultTime      = time.Minute
)

// Pool keeps up to Size workers, each started when it is first needed. It is safe for concurrent use.
type Pool struct {
	Size      int
	Megabytes int
	Time      time.Duration
	// Progress, if set, is told how many of the calls of one batch are answered.
	Progress func(done, total int)

	growing       sync.Mutex
	started, open int           // workers, and calls that have no answer yet
	idle          chan *process // the workers that are ready
	isWarm        bool
	sessions      atomic.Int64
}

type process struct {
	command *exec.Cmd
	out     *gob.Encoder
	in      *gob.Decoder
	err     error // why it did not start
}

// session names a workspace, so that a worker can keep what it has read and parsed of it.
type session struct {
	id       int64
	revision [2]int
	trees    sync.Mutex // a tree is not safe for concurrent use
}

// Delegate implements [api.Delegate].
func (p *Pool) Delegate(w *api.Workspace, calls []api.Call) []api.Answer {
	p.grow(len(calls))
	s := api.State[session](w)
	if revision := [2]int{w.Revision(), w.Before().Revision()}; s.id == 0 || s.revision != revision {
		s.id, s.revision = p.sessions.Add(1), revision
	}
	answers := make([]api.Answer, len(calls))
	var running sync.WaitGroup
	done := 0
	for i, call := range calls {
		worker := <-p.idle
		running.Go(func() {
			worker, answers[i] = p.answer(worker, w, s, call)
			if p.grow(-1); worker != nil {
				p.idle <- worker
			} else {
				go p.launch()
			}
			s.trees.Lock()
			defer s.trees.Unlock()
			if done++; p.Progress != nil {
				p.Progress(done, len(calls))
			}
		})
	}
	running.Wait()
	return answers
}

// WarmUp starts a worker ahead of the first call, for a command that has other work to do meanwhile.
func (p *Pool) WarmUp() {
	p.isWarm = true
	p.grow(1)
	p.grow(-1)
}

// grow starts a worker for each open call, up to Size. A call goes to whichever is ready first.
func (p *Pool) grow(calls int) {
	p.growing.Lock()
	defer p.growing.Unlock()
	if p.idle == nil {
		p.idle = make(chan *process, p.Size)
	}
	for p.open += calls; p.started < min(p.Size, p.open); p.started++ {
		go p.launch()
	}
}

func (p *Pool) launch() { p.idle <- p.spawn() }

// Close ends the workers that are idle. The others end with their parent.
func (p *Pool) Close() {
	for range len(p.idle) {
		if worker := <-p.idle; worker.err == nil {
			worker.end()
		}
	}
}

// spawn returns when the worker is ready.
func (p *Pool) spawn() *process {
	program, err := os.Executable()
	command := exec.Command(program)
	command.Env = []string{
		variable + "=" + strconv.Itoa(p.Megabytes), warmVariable + "=" + strconv.FormatBool(p.isWarm),
		"GOGC=400", // the libraries make much garbage and keep little
		"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
	}
	stdin, unwritable := command.StdinPipe()
	stdout, unreadable := command.StdoutPipe()
	if err := cmp.Or(err, unwritable, unreadable, command.Start()); err != nil {
		return &process{err: err}
	}
	worker := &process{command: command, out: gob.NewEncoder(stdin), in: gob.NewDecoder(stdout)}
	_ = worker.in.Decode(&toParent{}) // if it has died, its first call finds that
	return worker
}

// end returns the worker's exit status.
func (p *process) end() int {
	_ = errors.Join(p.command.Process.Kill(), p.command.Wait()) // it may have ended by itself
	return p.command.ProcessState.ExitCode()
}

// answer returns the worker if it can go on. A call whose worker was ended from outside gets one more try.
func (p *Pool) answer(worker *process, w *api.Workspace, s *session, call api.Call) (*process, api.Answer) {
	fail := func(code api.Code, message, hint string) (*process, api.Answer) {
		return nil, api.Answer{Diagnostics: []api.Diagnostic{{Severity: api.Error, Code: code, Message: message, Hint: hint}}}
	}
	for attempt := 0; ; attempt++ {
		if worker.err != nil {
			return fail(api.CodeInternalError, "a worker cannot be started: "+worker.err.Error(), "")
		}
		current := worker.command.Process
		deadline := time.AfterFunc(p.Time, func() { _ = current.Kill() }) // it may have just ended
		answer, err := worker.converse(w, s, call)
		if isInTime := deadline.Stop(); !isInTime {
			worker.end()
			return fail(api.CodeLimitExceeded, fmt.Sprintf("the build takes more than %v", p.Time), "Look for a loop that does not end, or raise --max-time.")
		}
		if err == nil {
			return worker, answer
		}
		switch status := worker.end(); {
		case status == outOfMemory:
			return fail(api.CodeLimitExceeded, fmt.Sprintf("the build takes more than %d MB of memory", p.Megabytes),
				"Look for something that grows without end, or raise --max-memory.")
		case attempt > 0:
			return fail(api.CodeLimitExceeded, fmt.Sprintf("the build ended its worker, with status %d", status),
				"Look for a template or function that calls itself without end.")
		}
		worker = p.spawn()
	}
}

// converse sends a call, and reads files for the worker until it answers.
func (p *process) converse(w *api.Workspace, s *session, call api.Call) (api.Answer, error) {
	next := toWorker{Session: s.id, Limits: w.Limits(), Call: &call}
	for {
		var got toParent
		if err := p.out.Encode(next); err != nil {
			return api.Answer{}, err
		}
		if err := p.in.Decode(&got); err != nil {
			return api.Answer{}, err
		}
		if got.Answer != nil {
			got.Answer.Reads = append([]api.Read{}, got.Answer.Reads...)
			return *got.Answer, nil
		}
		s.trees.Lock()
		next = toWorker{Reply: got.Question.askOf(w)}
		s.trees.Unlock()
	}
}
