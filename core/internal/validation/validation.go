// Package validation judges an object, or a change to one, in the words of the API server of Kubernetes 1.34. It knows
// every field's name and type, and every immutable field. Of values it checks names, labels, selectors wherever they
// are, and what the lab's controllers rely on.
package validation

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Cause is the kind of a [Problem].
type Cause int

// The causes.
const (
	WrongType Cause = iota
	UnknownField
	UnknownVersion
	InvalidName
	InvalidLabel
	InvalidSelector
	EmptySelector
	TemplateMismatch
	InvalidField
	Immutable
)

// Problem is one reason to refuse an object.
type Problem struct {
	Cause   Cause
	Message string        // spec.selector: Required value
	Hint    string        // what to change
	Field   manifest.Path // where it is written, which is not always where Message says
	InKey   bool          // the fault is the last key of Field, not its value

	NeedsQuotes bool // the value would do if YAML read it as text
}

// Refusal is the answer to an object that would not be stored.
type Refusal struct {
	Problems []Problem

	stage   stage
	heading string
}

// stage is how far an object got. kubectl words each differently.
type stage int

const (
	inKubectl stage = iota
	inDiscovery
	inDecoding
	inValidation
)

// Judge returns why kubectl apply would refuse an object, or nil. previous is the version that it replaces, as it was
// applied or as a cluster gave it back, or nil.
//
// The object is a file that may still be on its way to a cluster. So a value that another tool fills in, such as
// Flux's ${VAR}, is not held against it, and nor is leaving out a Pod's whole spec or a Service's ports.
// deferred is what would be refused if such values were applied as they stand.
func Judge(object, previous map[string]any) (refusal *Refusal, deferred []Problem) {
	c := &checker{written: node{value: object}, lenient: true}
	if refusal := c.read(); refusal != nil {
		return refusal, c.deferred
	}
	if previous == nil {
		return c.validate(created(object), nil), c.deferred
	}
	live := created(previous)
	return c.validate(kinds.Updated(kinds.Apply(lastApplied(previous), object, live), live), live), c.deferred
}

// Admit returns an object as the API server would store it, or why it would not. live is what it has stored, or nil.
func Admit(object, live map[string]any) (stored map[string]any, refusal *Refusal) {
	c := &checker{written: node{value: object}}
	if refusal := c.read(); refusal != nil {
		return nil, refusal
	}
	if live == nil {
		stored = created(object)
	} else {
		stored = kinds.Updated(object, live)
	}
	return stored, c.validate(stored, live)
}

// lastApplied returns the file that kubectl apply compares the next one with. An object from a cluster is full of
// fields that no file set.
func lastApplied(previous map[string]any) (file map[string]any) {
	if manifest.Get(previous, "metadata", "uid") == nil {
		return previous
	}
	text := manifest.Text(previous, "metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")
	_ = json.Unmarshal([]byte(text), &file) // without it, apply removes nothing
	return file
}

// read takes the object as far as the API server's Go type.
func (c *checker) read() *Refusal {
	object := manifest.Map(c.written.value)
	if problems := c.decode(kinds.MetadataOnly()); len(problems) > 0 && problems[0].Cause == WrongType {
		return &Refusal{Problems: problems, stage: inKubectl}
	}
	if refusal := discover(object); refusal != nil {
		return refusal
	}
	problems := c.decode(kinds.TypeOf(object))
	if len(problems) == 0 {
		return nil
	}
	heading := cannotBeHandled(c.written.at("apiVersion").text(), c.written.at("kind").text(), c.written.at("kind").text())
	if problems[0].Cause == UnknownField {
		heading += "strict decoding error: "
	}
	return &Refusal{Problems: problems, stage: inDecoding, heading: heading}
}

func cannotBeHandled(apiVersion, written, kind string) string {
	version := apiVersion[strings.IndexByte(apiVersion, '/')+1:]
	return fmt.Sprintf("%s in version %q cannot be handled as a %s: ", written, version, kind)
}

func (c *checker) validate(stored, live map[string]any) *Refusal {
	c.root, c.previous, c.isUpdate = node{value: stored}, node{value: live}, live != nil
	c.metadata()
	c.visit(kinds.TypeOf(stored), c.root)
	if c.isUpdate {
		c.immutableFields()
	}
	if len(c.problems) == 0 {
		return nil
	}
	heading := fmt.Sprintf("The %s %q is invalid: ", c.root.at("kind").text(), c.root.at("metadata", "name").text())
	return &Refusal{Problems: c.problems, stage: inValidation, heading: heading}
}

// Sentence words one of the problems as if it were the only one.
func (r *Refusal) Sentence(p Problem) string { return r.heading + p.Message }

// Error words all the problems.
func (r *Refusal) Error() string {
	messages := make([]string, len(r.Problems))
	for i, p := range r.Problems {
		messages[i] = p.Message
	}
	if r.stage == inValidation && len(messages) > 1 {
		return r.heading + "\n* " + strings.Join(messages, "\n* ")
	}
	return r.heading + strings.Join(messages, ", ")
}

// Kubectl returns all that kubectl prints when it is asked to create the object from a file.
func (r *Refusal) Kubectl(file string) string {
	switch r.stage {
	case inKubectl:
		return fmt.Sprintf("error: unable to decode %q: %v", file, r)
	case inDiscovery:
		return fmt.Sprintf("error: resource mapping not found from %q: %v", file, r)
	case inDecoding:
		return fmt.Sprintf("Error from server (BadRequest): error when creating %q: %v", file, r)
	default:
		return r.Error()
	}
}
