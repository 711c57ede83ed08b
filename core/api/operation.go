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
}

// Op is one thing that a tool can do with a workspace, given options O, to make a result R.
type Op[O, R any] struct {
	name string
	run  func(*Workspace, O) (*R, []Diagnostic)
}

// Define names an operation. run returns a nil result only when nothing at all could be computed.
func Define[O, R any](name string, run func(*Workspace, O) (*R, []Diagnostic)) Op[O, R] {
	return Op[O, R]{name, run}
}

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
	defer func() {
		if cause := recover(); cause != nil {
			w.forget() // a cache may be half written
			result, diagnostics = nil, []Diagnostic{{
				Severity: Error,
				Code:     CodeInternalError,
				Message:  fmt.Sprintf("genscope failed in %s: %v", op.name, cause),
				Hint:     "This is a bug in genscope. Please report it with the input, less its credentials.",
			}}
		}
	}()
	result, diagnostics = op.run(w, options)
	return result, w.present(diagnostics)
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
