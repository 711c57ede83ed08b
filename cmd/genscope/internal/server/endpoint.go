package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/genscope/genscope/core/api"
)

const (
	apiPrefix = "/api/v1/"
	// smallBytes is the size of a body or response that needs no room in a budget, so large ones cannot hold it up.
	smallBytes = 64 << 10
)

// endpoint answers POST /api/v1/{op}.
type endpoint struct {
	Config
	sameOrigin        http.CrossOriginProtection
	admitted, running chan struct{}
	bodies, responses *budget
}

func newEndpoint(config Config) *endpoint {
	return &endpoint{
		Config:    config,
		admitted:  make(chan struct{}, config.Admitted),
		running:   make(chan struct{}, config.Running),
		bodies:    newBudget(config.BodyBytes * 3 / 2), // the largest body leaves room for others, but not for its like
		responses: newBudget(config.BodyBytes * 2),
	}
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	op, routed := strings.CutPrefix(r.URL.Path, apiPrefix)
	switch {
	case !routed:
		e.send(w, r, noRoute())
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		e.send(w, r, wrongMethod())
	case e.sameOrigin.Check(r) != nil:
		e.send(w, r, otherOrigin())
	case !slices.ContainsFunc(e.Engine.Operations(), func(known api.Operation) bool { return known.Name() == op }):
		e.send(w, r, reply{http.StatusNotFound, e.Engine.Handle(api.Request{Op: op}, api.Limits{}).JSON()})
	default:
		select {
		case e.admitted <- struct{}{}:
			defer func() { <-e.admitted }()
			e.answer(w, r, op)
		default:
			e.send(w, r, busy())
		}
	}
}

func (e *endpoint) answer(w http.ResponseWriter, r *http.Request, op string) {
	ctx, cancel := context.WithTimeout(r.Context(), e.Patience)
	defer cancel() // also gives back the response's room

	body, freeBody, err := e.read(ctx, w, r)
	if err != nil {
		e.send(w, r, e.unreadable(err))
		return
	}
	select {
	case e.running <- struct{}{}:
	case <-ctx.Done():
		freeBody()
		e.send(w, r, busy())
		return
	}
	// An operation cannot be interrupted, so it keeps its turn and its room until it ends, even if nobody waits for it.
	done := make(chan reply, 1)
	go func() {
		defer func() { <-e.running }()
		answer := e.run(op, body)
		freeBody()
		if freeResponse, err := e.responses.take(ctx, int64(len(answer.body))); err == nil {
			context.AfterFunc(ctx, freeResponse)
			done <- answer
		}
	}()
	select {
	case answer := <-done:
		e.send(w, r, answer)
	case <-ctx.Done():
		e.send(w, r, busy())
	}
}

// read returns a request's body, and a function that gives back the room that it takes.
func (e *endpoint) read(ctx context.Context, w http.ResponseWriter, r *http.Request) ([]byte, func(), error) {
	if r.ContentLength > e.BodyBytes {
		return nil, nil, &http.MaxBytesError{Limit: e.BodyBytes}
	}
	source := http.MaxBytesReader(w, r.Body, e.BodyBytes)
	readInTime := func(from io.Reader) ([]byte, error) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(e.Transfer)) // not every writer has deadlines
		return io.ReadAll(from)
	}
	// Room is taken only once bytes arrive, so that announcing a large body costs the others nothing.
	head, err := readInTime(io.LimitReader(source, smallBytes+1))
	if err != nil || len(head) <= smallBytes {
		return head, func() {}, err
	}
	size := r.ContentLength
	if size < 0 {
		size = e.BodyBytes
	}
	free, err := e.bodies.take(ctx, size)
	if err != nil {
		return nil, nil, err
	}
	body, err := readInTime(io.MultiReader(bytes.NewReader(head), source))
	if err != nil {
		free()
	}
	return body, free, err
}

func (e *endpoint) unreadable(err error) reply {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return pastLimit(fmt.Sprintf("the body has more than %d bytes", tooLarge.Limit))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, api.CodeBadRequest, fmt.Sprintf("the body did not arrive within %v", e.Transfer), "Send it again.")
	case errors.Is(err, context.DeadlineExceeded):
		return busy()
	}
	return malformed(err)
}

func (e *endpoint) run(op string, body []byte) (answer reply) {
	// An operation recovers by itself, but its result is encoded afterwards, and net/http does not guard this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			answer = refuse(http.StatusInternalServerError, api.CodeInternalError, fmt.Sprintf("genscope failed in %s: %v", op, cause), "")
		}
	}()
	request, err := decodeRequest(op, body)
	switch {
	case errors.Is(err, api.ErrTooMuchInput):
		return pastLimit(err.Error())
	case err != nil:
		return malformed(err)
	}
	response := e.Engine.Handle(request, api.Limits{})
	return reply{statusOf(response), response.JSON()}
}
