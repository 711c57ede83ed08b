package worker

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/genscope/genscope/core/api"
)

// readFile gives a file's text and its own process, or never ends.
var readFile = api.DefineApart("test.read", func(w *api.Workspace, name string) (*[2]any, []api.Diagnostic) {
	text, _ := w.Tree().Read(name)
	if text == "wait" {
		select {}
	}
	return &[2]any{text, os.Getpid()}, nil
})

func TestMain(m *testing.M) {
	ServeIfAsked(func() {})
	os.Exit(m.Run())
}

// hooked calls a function when a worker, in the middle of its call, asks for a file.
type hooked struct {
	api.Tree
	hook func()
}

func (h hooked) Read(name string) (string, error) {
	h.hook()
	return h.Tree.Read(name)
}

func read(pool *Pool, text string, hook func()) (*[2]any, []api.Diagnostic) {
	w := api.NewWorkspace(api.Limits{})
	w.Mount(hooked{api.NewWorkspace(api.Limits{}, api.File{Name: "a", Text: text}).Tree(), hook})
	w.Delegate(pool.Delegate)
	return readFile.Run(w, "a")
}

func kill(t *testing.T, pid any) {
	process, err := os.FindProcess(int(pid.(float64)))
	if err != nil || process.Kill() != nil {
		t.Errorf("the worker %v cannot be killed", pid)
	}
}

func TestACallOutlivesTheDeathOfItsWorker(t *testing.T) {
	pool := &Pool{Size: 1, Megabytes: DefaultMegabytes, Time: DefaultTime}
	defer pool.Close()
	first, _ := read(pool, "one", func() {})
	isKilled := false
	second, diagnostics := read(pool, "two", func() {
		if !isKilled {
			isKilled = true
			kill(t, first[1])
		}
	})
	if second == nil || second[0] != "two" || second[1] == first[1] {
		t.Errorf("got %v after %v: %v", second, first, diagnostics)
	}
}

func TestOneEndlessCallStallsNoOther(t *testing.T) {
	pool := &Pool{Size: 2, Megabytes: DefaultMegabytes, Time: time.Hour}
	defer pool.Close()
	warm, _ := read(pool, "warm", func() {})
	started, ended := make(chan bool, 1), make(chan []api.Diagnostic)
	go func() {
		_, diagnostics := read(pool, "wait", func() { started <- true })
		ended <- diagnostics
	}()
	<-started
	if other, diagnostics := read(pool, "other", func() {}); other == nil || other[1] == warm[1] {
		t.Errorf("got %v: %v", other, diagnostics)
	}
	select {
	case diagnostics := <-ended:
		t.Errorf("the endless call ended: %v", diagnostics)
	default:
	}
}

func TestACallThatTakesTooLongIsEnded(t *testing.T) {
	pool := &Pool{Size: 1, Megabytes: DefaultMegabytes, Time: 50 * time.Millisecond}
	defer pool.Close()
	if _, diagnostics := read(pool, "wait", func() {}); len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "more than 50ms") {
		t.Errorf("got %v", diagnostics)
	}
}
