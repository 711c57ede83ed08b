package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Request asks for one operation on some files.
type Request struct {
	Op      string          `json:"op"`
	Files   []File          `json:"files,omitempty"`
	Before  []File          `json:"before,omitempty"` // the earlier side, for operations that compare
	Options json.RawMessage `json:"options,omitempty"`
}

// Response holds all that could be computed. Result is null when that is nothing.
type Response struct {
	Result      any          `json:"result"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// JSON encodes the response as every shell sends it.
func (r Response) JSON() []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if r.Diagnostics == nil {
		r.Diagnostics = []Diagnostic{}
	}
	if err := encoder.Encode(r); err != nil {
		message := "the result cannot be written as JSON: " + err.Error()
		return Response{Diagnostics: []Diagnostic{{Severity: Error, Code: CodeInternalError, Message: message}}}.JSON()
	}
	return EscapeJSON(encoded.Bytes())
}

// EscapeJSON escapes what JSON allows in a string and a terminal or a CI log would obey: control and bidi characters,
// and the ##[ of a workflow command.
func EscapeJSON(encoded []byte) []byte {
	isObeyed := func(r rune) bool { return r >= 0x7f && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	var escaped []byte
	for at := bytes.IndexFunc(encoded, isObeyed); at >= 0; at = bytes.IndexFunc(encoded, isObeyed) {
		r, width := utf8.DecodeRune(encoded[at:])
		escaped, encoded = fmt.Appendf(append(escaped, encoded[:at]...), `\u%04x`, r), encoded[at+width:]
	}
	if escaped != nil {
		encoded = append(escaped, encoded...)
	}
	if bytes.Contains(encoded, []byte("##")) {
		encoded = bytes.ReplaceAll(encoded, []byte("##"), []byte(`#\u0023`))
	}
	return encoded
}

// Engine runs operations by name. It is safe for concurrent use, each caller with a workspace of its own.
type Engine struct {
	// Delegate, if set, is given to the workspace of each request that stands alone.
	Delegate Delegate

	operations []Operation
}

// NewEngine returns an engine with the operations of the given tools.
func NewEngine(tools ...[]Operation) *Engine { return &Engine{operations: slices.Concat(tools...)} }

// Operations returns what the engine can run.
func (e *Engine) Operations() []Operation { return slices.Clone(e.operations) }

// Handle answers a request that stands alone.
func (e *Engine) Handle(request Request, limits Limits) Response {
	w := NewWorkspace(limits, request.Files...)
	w.Before().SetFiles(request.Before)
	w.Delegate(e.Delegate)
	return e.Run(w, request.Op, request.Options)
}

// Run answers a request on a kept workspace.
func (e *Engine) Run(w *Workspace, op string, options json.RawMessage) Response {
	defer w.session.enter()()
	names := make([]string, len(e.operations))
	for i, operation := range e.operations {
		if operation.Name() == op {
			return operation.respond(w, options)
		}
		names[i] = operation.Name()
	}
	return badRequest(fmt.Sprintf("there is no operation %q", op), "Use one of "+strings.Join(names, ", ")+".")
}

func badRequest(message, hint string) Response {
	return Response{Diagnostics: []Diagnostic{{Severity: Error, Code: CodeBadRequest, Message: message, Hint: hint}}}
}
