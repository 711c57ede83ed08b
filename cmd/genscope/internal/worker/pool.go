// Package worker runs the operations that cannot be interrupted in processes of this same program, side by side, and
// ends one that takes too much memory or time. A worker opens no file: it asks its parent for each.
package worker

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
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

	start    sync.Once
	idle     chan *process // nil stands for one that has not been started
	sessions atomic.Int64
}

type process struct {
	command *exec.Cmd
	stdin   io.Closer
	out     *gob.Encoder
	in      *gob.Decoder
}

// session names a workspace, so that a worker can keep what it has read and parsed of it.
type session struct {
	id       int64
	revision [2]int
	trees    sync.Mutex // a tree is not safe for concurrent use
}

// Delegate implements [api.Delegate].
func (p *Pool) Delegate(w *api.Workspace, calls []api.Call) []api.Answer {
	p.start.Do(func() {
		p.idle = make(chan *process, p.Size)
		for range p.Size {
			p.idle <- nil
		}
	})
	s := api.State[session](w)
	if revision := [2]int{w.Revision(), w.Before().Revision()}; s.id == 0 || s.revision != revision {
		s.id, s.revision = p.sessions.Add(1), revision
	}
	answers := make([]api.Answer, len(calls))
	var running sync.WaitGroup
	done := 0
	for i, call := range calls {
		worker := p.take()
		running.Go(func() {
			worker, answers[i] = p.answer(worker, w, s, call)
			p.idle <- worker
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

// take prefers a worker that is running to starting another.
func (p *Pool) take() *process {
	worker := <-p.idle
	for range len(p.idle) {
		if worker != nil {
			break
		}
		select {
		case worker = <-p.idle:
			p.idle <- nil
		default:
		}
	}
	return worker
}

// Close ends the workers that are idle. The others end with their parent.
func (p *Pool) Close() {
	for range len(p.idle) {
		if worker := <-p.idle; worker != nil {
			worker.end()
		}
	}
}

func (p *Pool) spawn() (*process, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program)
	command.Env = []string{variable + "=" + strconv.Itoa(p.Megabytes), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	stdin, unwritable := command.StdinPipe()
	stdout, unreadable := command.StdoutPipe()
	if err := cmp.Or(unwritable, unreadable); err != nil {
		return nil, err
	}
	return &process{command, stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout)}, command.Start()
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
		var err error
		if worker == nil {
			if worker, err = p.spawn(); err != nil {
				return fail(api.CodeInternalError, "a worker cannot be started: "+err.Error(), "")
			}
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
		worker = nil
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
