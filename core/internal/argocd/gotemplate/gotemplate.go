// Package gotemplate runs text/template as Argo CD does, but parses each text once and keeps it within a budget.
package gotemplate

import (
	"errors"
	"fmt"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
)

// rootName is the name that Argo CD gives every template, and that its errors show.
const rootName = "base"

// MissingKey is the text/template option that says what a missing key gives.
type MissingKey string

// The two settings that code here chooses for itself.
const (
	MissingKeyDefault MissingKey = "missingkey=default"
	MissingKeyError   MissingKey = "missingkey=error"
)

// Options lists all that goTemplateOptions may hold.
var Options = []string{string(MissingKeyError), "missingkey=zero", string(MissingKeyDefault), "missingkey=invalid"}

// Span is a run of bytes in a template's text.
type Span struct {
	Offset, Length int
}

// Program is a parsed text.
type Program struct {
	Text    string
	Uses    []Use  // the parameters that it reads
	Calls   []Call // the functions that it names
	Mutates bool   // it may change its parameters

	engine   *Engine
	trees    map[string]*parse.Tree
	direct   []piece            // set if the text is simple enough to run without text/template
	template *template.Template // built on first need
	prints   []*Print
	steps    int // of one pass, without loops
}

// Engine holds what its programs share. It runs one at a time.
type Engine struct {
	functions funcs.Table
	running   run
}

// Run is the setting of one execution.
type Run struct {
	Meter      *budget.Meter
	MissingKey MissingKey
	Observe    func(Event) // told of output that is probably a mistake
}

type run struct {
	Run
	program *Program
	depth   int
	output  strings.Builder
}

// Error is a failure in text/template's words, with its place.
type Error struct {
	Span
	Message string
}

func (e *Error) Error() string { return e.Message }

// Parse reads a text. It fails with an [*Error], or a [*budget.Refusal] for a text that is too large or deep.
func (e *Engine) Parse(text string) (*Program, error) {
	if err := checkShape(text); err != nil {
		return nil, err
	}
	trees, err := parse.Parse(rootName, text, "", "", funcs.All())
	if err != nil {
		return nil, &Error{locateParseError(text, err.Error()), err.Error()}
	}
	program := &Program{Text: text, engine: e, trees: trees}
	program.analyse()
	program.direct = program.compileDirect()
	return program, nil
}

// Execute renders the program. The caller has opened the meter's allowance, and gives a copy of the parameters to a
// program that mutates them. It fails with an [*Error], and then the meter says whether that was a refusal.
func (p *Program) Execute(params map[string]any, setting Run) (string, error) {
	if text, done := p.executeDirect(params, setting); done {
		return text, nil
	}
	if p.template == nil {
		p.template = p.instrument()
	}
	r := &p.engine.running
	*r = run{Run: setting, program: p}
	p.engine.functions.Start(setting.Meter)
	err := setting.Meter.Spend(p.steps)
	if err == nil {
		err = p.template.Option(string(setting.MissingKey)).Execute(r, params)
	}
	text := r.output.String()
	*r = run{}
	p.engine.functions.Start(nil)
	if err != nil {
		message := probeInError.ReplaceAllString(err.Error(), "")
		return "", &Error{locateExecError(p.Text, message), message}
	}
	return text, nil
}

func (r *run) Write(text []byte) (int, error) {
	if err := errors.Join(r.Meter.Spend(len(text)/4), r.Meter.Emit(len(text))); err != nil {
		return 0, fmt.Errorf("writing: %w", err)
	}
	return r.output.Write(text)
}
