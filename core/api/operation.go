package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// Operation is an [Op] with its types erased, as an [Engine] holds it.
type Operation interface {
	// Name is the "op" of a request: a tool's name, alone or followed by a dot and a verb.
	Name() string
	// Types returns the types of the options and of the result.
	Types() (options, result reflect.Type)

	respond(w *Workspace, options json.RawMessage) Response
	runsApart() bool
}

// Op is one thing that a tool can do with a workspace, given options O, to make a result R.
type Op[O, R any] struct {
	name  string
	run   func(*Workspace, O) (*R, []Diagnostic)
	apart bool
}

// Define names an operation, which [Ask] can then reach. run returns a nil result only when nothing at all could be
// computed.
func Define[O, R any](name string, run func(*Workspace, O) (*R, []Diagnostic)) Op[O, R] {
	return link(Op[O, R]{name: name, run: run})
}

// DefineApart is [Define] for an operation that cannot be interrupted, and so goes to the workspace's [Delegate] if it
// has one. run must take its inputs from the trees alone.
func DefineApart[O, R any](name string, run func(*Workspace, O) (*R, []Diagnostic)) Op[O, R] {
	return link(Op[O, R]{name: name, run: run, apart: true})
}

func link[O, R any](op Op[O, R]) Op[O, R] {
	linked.LoadOrStore(op.name, op)
	return op
}

func (op Op[O, R]) runsApart() bool { return op.apart }

// Name implements [Operation].
func (op Op[O, R]) Name() string { return op.name }

// Types implements [Operation].
func (op Op[O, R]) Types() (options, result reflect.Type) {
	return reflect.TypeFor[O](), reflect.TypeFor[R]()
}

// Run runs the operation within the workspace's limits. The result holds all that could be computed, even beside
// errors, and is nil when that is nothing. It may share memory with the workspace, so do not change it.
func (op Op[O, R]) Run(w *Workspace, options O) (result *R, diagnostics []Diagnostic) {
	if refusal := w.pastLimits(); refusal != nil {
		return nil, refusal
	}
	s := w.session
	defer s.enter()()
	if op.apart && s.delegate != nil {
		reply := decodeAnswer[R](s.delegate(s.after, []Call{w.prepare(NewCall(op.name, options)).Call})[0])
		return reply.Result, reply.Diagnostics
	}
	defer func() {
		if cause := recover(); cause != nil {
			w.forget() // a cache may be half written
			result, diagnostics = nil, []Diagnostic{bug(op.name, cause)}
		}
	}()
	waits := s.waits
	if result, diagnostics = op.run(w, options); s.waits > waits {
		return nil, []Diagnostic{notLinked(s.pending[0].Call.Op)}
	}
	if asked, can := any(options).(revealing); !can || !asked.ShowsSecrets() {
		result = conceal(w, result)
	}
	return result, conceal(w, w.present(diagnostics))
}

func bug(in string, cause any) Diagnostic {
	return Diagnostic{
		Severity: Error, Code: CodeInternalError, Message: fmt.Sprintf("genscope failed in %s: %v", in, cause),
		Hint: "This is a bug in genscope. Please report it with the input, less its credentials.",
	}
}

func (op Op[O, R]) respond(w *Workspace, encoded json.RawMessage) Response {
	var options O
	if len(encoded) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&options); err != nil {
			return badRequest(fmt.Sprintf("the options of %s cannot be read: %v", op.name, err), "docs/api.md lists them.")
		}
	}
	result, diagnostics := op.Run(w, options)
	if result == nil {
		return Response{Diagnostics: diagnostics}
	}
	fillEmpty(reflect.ValueOf(result))
	return Response{Result: result, Diagnostics: diagnostics}
}
