package validation

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// shape is as much of one of the API's Go types as decides whether an object can be decoded.
type shape struct {
	goType   string // as encoding/json names it in an error
	jsonType string
	item     *shape            // of a list or a map
	fields   map[string]*shape // of a struct; a nil shape takes any value
	complete bool              // fields has them all, so any other is unknown
}

// decode returns the first value of a wrong type or, failing that, the unknown fields.
func (s *shape) decode(root node) []Problem {
	var d decoder
	if wrong := d.visit(s, root, "", ""); wrong != nil {
		return []Problem{*wrong}
	}
	return d.unknown
}

type decoder struct{ unknown []Problem }

// visit is told the innermost struct and the path of field names, by which encoding/json says where it is.
func (d *decoder) visit(s *shape, n node, owner, fields string) *Problem {
	if s == nil || n.value == nil {
		return nil
	}
	if found := manifest.JSONType(n.value); found != s.jsonType {
		message := fmt.Sprintf("json: cannot unmarshal %s into Go struct field %s%s of type %s", found, owner, fields, s.goType)
		needsQuotes := s == text && (found == "bool" || found == "number")
		return &Problem{Cause: WrongType, Message: message, Hint: typeHint(s, n), Field: n.path, NeedsQuotes: needsQuotes}
	}
	if s == base64Text {
		if _, err := base64.StdEncoding.DecodeString(n.text()); err != nil {
			hint := "The value must be base64. Plain text goes under a Secret's stringData or a ConfigMap's data."
			return &Problem{Cause: WrongType, Message: err.Error(), Hint: hint, Field: n.path}
		}
	}
	for _, item := range n.items() {
		if wrong := d.visit(s.item, item, owner, fields); wrong != nil {
			return wrong
		}
	}
	for _, key := range n.keys() {
		var wrong *Problem
		switch field, known := s.fields[key]; {
		case s.item != nil:
			wrong = d.visit(s.item, n.at(key), owner, fields)
		case field != nil:
			wrong = d.visit(field, n.at(key), strings.TrimPrefix(s.goType, "v1."), fields+"."+key)
		case !known && s.complete && len(d.unknown) < maxProblems:
			at := n.at(key)
			d.unknown = append(d.unknown, Problem{
				Cause: UnknownField, Message: fmt.Sprintf("unknown field %q", at), Hint: fieldHint(s, key), Field: at.path, InKey: true,
			})
		}
		if wrong != nil {
			return wrong
		}
	}
	return nil
}

func typeHint(wanted *shape, n node) string {
	switch found, key := manifest.JSONType(n.value), n.path[len(n.path)-1]; {
	case wanted == text && (key == "matchLabels" || key == "matchExpressions"):
		return "This selector is a flat map, with no matchLabels or matchExpressions. Write key: value directly under it."
	case wanted.jsonType == "string" && found == "bool":
		return "Put the value in quotes. Without them YAML reads y, n, yes, no, on, off, true and false as booleans."
	case wanted.jsonType == "string" && found == "number":
		return "Put the value in quotes. Without them YAML reads it as a number."
	case wanted.jsonType == "string":
		return "The value must be text. Check the indentation, or put it in quotes."
	case wanted.jsonType == "array":
		return "Write a list here, even for one item: [a], or a line that starts with a dash."
	case wanted.jsonType == "object":
		return "Write a map here: key: value, one to a line, with a space after the colon and no dashes."
	}
	return fmt.Sprintf("Write a %s, without quotes.", wanted.jsonType)
}

func fieldHint(s *shape, key string) string {
	if meant, found := spelling.Nearest(key, slices.Collect(maps.Keys(s.fields))); found {
		return fmt.Sprintf("Did you mean %q?", meant)
	}
	switch {
	case s == labelSelector:
		return "Put the labels under matchLabels. Only a Service and a ReplicationController take a flat map."
	case key == "matchLabels" || key == "matchExpressions":
		return key + " belongs under a selector. Check the indentation."
	case key == "labels" || key == "annotations":
		return key + " belongs under metadata. Check the indentation."
	case key == "selector" && s.fields["podSelector"] != nil:
		return "A NetworkPolicy calls it podSelector."
	}
	return "Check its spelling and its indentation."
}
