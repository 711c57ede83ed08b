package worker

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"time"

	"github.com/genscope/genscope/core/api"
)

// ServeIfAsked turns the program into a worker if a [Pool] has started it, and then never returns. warmUp does ahead
// of time what most first calls would.
func ServeIfAsked(warmUp func()) {
	megabytes, err := strconv.Atoi(os.Getenv(variable))
	if err != nil {
		return
	}
	limit := int64(megabytes) << 20
	debug.SetMemoryLimit(limit * 3 / 4)
	go watch(uint64(limit))

	parent := &parent{out: gob.NewEncoder(os.Stdout), messages: make(chan toWorker)}
	os.Stdout = os.Stderr // so that nothing a library prints is taken for a message
	go parent.listen()
	if os.Getenv(warmVariable) == "true" {
		warmUp()
	}
	parent.send(toParent{})
	var w *api.Workspace
	var session int64
	for message := range parent.messages {
		if message.Session != session {
			w, session, parent.replies = api.NewWorkspace(message.Limits), message.Session, map[question]reply{}
			w.Mount(remoteTree{parent, false})
			w.Before().Mount(remoteTree{parent, true})
		}
		answer, _ := w.Answer(*message.Call) // every operation is linked, so none is pending
		parent.send(toParent{Answer: &answer})
	}
}

func watch(limit uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(samples); samples[0].Value.Uint64()-samples[1].Value.Uint64() > limit {
			os.Exit(outOfMemory)
		}
	}
}

type parent struct {
	out      *gob.Encoder
	messages chan toWorker
	replies  map[question]reply
}

// listen ends the worker with its parent, even in the middle of a build.
func (p *parent) listen() {
	for in := gob.NewDecoder(os.Stdin); ; {
		var message toWorker
		if in.Decode(&message) != nil {
			os.Exit(0)
		}
		p.messages <- message
	}
}

func (p *parent) send(message toParent) {
	if p.out.Encode(message) != nil {
		os.Exit(1)
	}
}

type remoteTree struct {
	*parent
	before bool
}

func (t remoteTree) ask(method, name string) reply {
	q := question{method, name, t.before}
	r, isKnown := t.replies[q]
	if !isKnown {
		t.send(toParent{Question: q})
		r = (<-t.messages).Reply
		t.replies[q] = r
	}
	return r
}

func (t remoteTree) Read(name string) (string, error) {
	r := t.ask("read", name)
	return r.Text, r.err()
}

func (t remoteTree) List(folder string) ([]api.Entry, error) {
	r := t.ask("list", folder)
	return slices.Clone(r.Entries), r.err()
}

func (t remoteTree) Locate(name string) (api.Entry, error) {
	r := t.ask("locate", name)
	return r.Entries[0], r.err()
}

func (t remoteTree) Name(absolute string) string { return t.ask("name", absolute).Text }
