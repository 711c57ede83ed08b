package validation

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// decode returns the first value of a wrong type or, failing that, the unknown fields.
func (c *checker) decode(t *kinds.Type) []Problem {
	d := decoder{checker: c}
	if wrong := d.visit(t, t, c.written); wrong != nil {
		return []Problem{*wrong}
	}
	return d.unknown
}

type decoder struct {
	*checker
	unknown []Problem
}

// visit is told the innermost struct, by which encoding/json says where it is. kubectl apply drops every null first.
func (d *decoder) visit(t, owner *kinds.Type, n node) *Problem {
	if t.Form == kinds.Any || n.value == nil {
		return nil
	}
	if wrong := d.misfit(t, owner, n); wrong != nil {
		if !d.isFilledInLater(*wrong) {
			return wrong
		}
		d.add(*wrong)
	}
	for _, item := range n.items() {
		if wrong := d.visit(t.Item, owner, item); wrong != nil {
			return wrong
		}
	}
	for _, key := range n.keys() {
		var wrong *Problem
		switch at, field := n.at(key), t.Field(key); {
		case t.Form == kinds.Map:
			wrong = d.visit(t.Item, owner, at)
		case field != nil:
			wrong = d.visit(field.Type, t, at)
		case t.Open || at.value == nil || len(d.unknown) == maxProblems:
		case d.lenient && len(n.path) == 0 && key == "sops": // it goes when the file is decrypted
		default:
			message := fmt.Sprintf("unknown field %q", at)
			d.unknown = append(d.unknown, Problem{Cause: UnknownField, Message: message, Hint: fieldHint(t, key), Field: at.path, InKey: true})
		}
		if wrong != nil {
			return wrong
		}
	}
	return nil
}

var jsonTypes = map[kinds.Form]string{
	kinds.Struct: "object", kinds.Map: "object", kinds.List: "array", kinds.Text: "string", kinds.Bytes: "string",
	kinds.Bool: "bool", kinds.Int32: "number", kinds.Int64: "number", kinds.IntOrString: "number",
}

// misfit returns why a value cannot be read as its type, without looking inside it.
func (d *decoder) misfit(t, owner *kinds.Type, n node) *Problem {
	found, wanted := manifest.JSONType(n.value), jsonTypes[t.Form]
	whole, isWhole := n.value.(int64)
	switch {
	case t.Form == kinds.Quantity:
		if _, err := kinds.ParseQuantity(n.value); err != nil {
			const hint = "A quantity is a number with a suffix such as m, k, M, G, Ki, Mi or Gi: 500m, 128Mi."
			return &Problem{Cause: WrongType, Message: err.Error(), Hint: hint, Field: n.path}
		}
		return nil
	case t.Form == kinds.Bytes && found == wanted:
		if _, err := base64.StdEncoding.DecodeString(n.text()); err != nil {
			const hint = "The value must be base64. Plain text goes under a Secret's stringData or a ConfigMap's data."
			return &Problem{Cause: WrongType, Message: err.Error(), Hint: hint, Field: n.path}
		}
		return nil
	case found == "number" && wanted == found && (!isWhole || t.Form != kinds.Int64 && (whole > math.MaxInt32 || whole < math.MinInt32)):
		found += " " + printed(n.value)
	case found == wanted, found == "string" && t.Form == kinds.IntOrString:
		return nil
	}
	_, name, _ := strings.Cut(owner.Name, ".")
	return &Problem{
		Cause:       WrongType,
		Message:     fmt.Sprintf("json: cannot unmarshal %s into Go struct field %s%s of type %s", found, name, d.fieldNames(n), t.GoName()),
		Hint:        typeHint(wanted, n),
		Field:       n.path,
		NeedsQuotes: t.Form == kinds.Text && (found == "bool" || found == "number"),
	}
}

// fieldNames writes a path without its indexes and its maps' keys.
func (d *decoder) fieldNames(n node) (names string) {
	t := kinds.TypeOf(manifest.Map(d.written.value))
	for _, step := range n.path {
		if t.Form == kinds.Struct {
			names += fmt.Sprint(".", step)
		}
		t = t.At(step)
	}
	return names
}

func typeHint(wanted string, n node) string {
	switch found, key := manifest.JSONType(n.value), n.path[len(n.path)-1]; {
	case wanted == "string" && (key == "matchLabels" || key == "matchExpressions"):
		return "This selector is a flat map, with no matchLabels or matchExpressions. Write key: value directly under it."
	case wanted == "string" && found == "bool":
		return "Put the value in quotes. Without them YAML reads y, n, yes, no, on, off, true and false as booleans."
	case wanted == "string" && found == "number":
		return "Put the value in quotes. Without them YAML reads it as a number."
	case wanted == "string":
		return "The value must be text. Check the indentation, or put it in quotes."
	case wanted == "array":
		return "Write a list here, even for one item: [a], or a line that starts with a dash."
	case wanted == "object":
		return "Write a map here: key: value, one to a line, with a space after the colon and no dashes."
	case wanted == "bool":
		return "Write true or false, without quotes."
	}
	return "Write a whole number, without quotes."
}

func fieldHint(t *kinds.Type, key string) string {
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	if meant, found := spelling.Nearest(key, names); found {
		return fmt.Sprintf("Did you mean %q?", meant)
	}
	selector := slices.IndexFunc(t.Fields, func(f *kinds.Field) bool { return f.Type.Name == "meta.LabelSelector" })
	holder := slices.IndexFunc(t.Fields, func(f *kinds.Field) bool {
		return f.Name != "status" && (f.Type.Field(key) != nil || f.Type.At(0).Field(key) != nil)
	})
	switch {
	case t.Name == "meta.LabelSelector":
		return "Put the labels under matchLabels. Only a Service and a ReplicationController take a flat map."
	case key == "selector" && selector >= 0:
		return fmt.Sprintf("Here it is called %s.", names[selector])
	case t.At("containers", 0).Field(key) != nil:
		return key + " belongs in a container. Check the indentation."
	case holder >= 0:
		return fmt.Sprintf("%s belongs under %s. Check the indentation.", key, names[holder])
	case key == "matchLabels" || key == "matchExpressions":
		return key + " belongs under a selector. Check the indentation."
	case key == "labels" || key == "annotations":
		return key + " belongs under metadata. Check the indentation."
	}
	return "Kubernetes 1.34 has no such field here. Check its spelling and its indentation."
}
