// Package validation judges an object's names, labels and selectors, and changes to them, in the words of the API server
// of Kubernetes 1.34. It does not look at the rest, such as containers and ports.
package validation

import (
	"fmt"
	"strings"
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
	Message string // spec.selector: Required value
	Hint    string // what to change
	Field   []any  // where it is written, which is not always where Message says
	InKey   bool   // the fault is the last key of Field, not its value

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

// Check returns why the API server would refuse an object, or nil. previous is the version that it replaces, or nil.
func Check(object, previous map[string]any) *Refusal {
	root := node{value: object}
	if problems := anyObject.decode(root); len(problems) > 0 && problems[0].Cause == WrongType {
		return &Refusal{Problems: problems, stage: inKubectl}
	}
	name, version := root.at("kind").text(), root.at("apiVersion").text()
	k, known := kinds[BuiltInKind(object)]
	if !known {
		k = kind{shape: anyObject}
	}
	if known && version != "" && version != k.apiVersion {
		return &Refusal{stage: inDiscovery, Problems: []Problem{{
			Cause:   UnknownVersion,
			Message: fmt.Sprintf("no matches for kind %q in version %q", name, version),
			Hint:    fmt.Sprintf("A %s has apiVersion: %s.", name, k.apiVersion),
			Field:   []any{"apiVersion"},
		}}}
	}
	if problems := k.shape.decode(root); len(problems) > 0 {
		heading := fmt.Sprintf("%s in version %q cannot be handled as a %[1]s: ", name, version[strings.IndexByte(version, '/')+1:])
		if problems[0].Cause == UnknownField {
			heading += "strict decoding error: "
		}
		return &Refusal{Problems: problems, stage: inDecoding, heading: heading}
	}
	c := &checker{root: root, previous: node{value: previous}, isUpdate: previous != nil}
	c.metadata(k.name)
	if k.check != nil {
		k.check(c)
	}
	if len(c.problems) == 0 {
		return nil
	}
	heading := fmt.Sprintf("The %s %q is invalid: ", name, root.at("metadata", "name").text())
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
