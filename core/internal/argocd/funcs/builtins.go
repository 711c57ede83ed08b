package funcs

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"text/template"
)

// text/template does not export these, yet they need a meter: comparing reads whole strings, and the error for two
// lists prints them. So the common case is answered here, and the rest is charged and handed to the real one.
var comparisons = []string{"eq", "ne", "lt", "le", "gt", "ge"}

func (t *Table) bindBuiltin(name string) any {
	switch {
	case name == "index":
		return t.index
	case name == "eq":
		return func(a reflect.Value, others ...reflect.Value) (bool, error) { return t.compare(name, a, others...) }
	case slices.Contains(comparisons, name):
		return func(a, b reflect.Value) (bool, error) { return t.compare(name, a, b) }
	}
	return nil
}

func (t *Table) compare(name string, a reflect.Value, others ...reflect.Value) (bool, error) {
	t.spend(callSteps)
	if len(others) == 1 && (name == "eq" || name == "ne") {
		left, isText := unwrap(a).(string)
		if right, bothText := unwrap(others[0]).(string); isText && bothText {
			t.spend(float64(len(left) / hashedBytesPerStep))
			return (left == right) == (name == "eq"), nil
		}
	}
	args := append([]reflect.Value{a}, others...)
	for _, arg := range args {
		t.weigh(unwrap(arg))
	}
	answer, err := t.delegate(name, args)
	return err == nil && answer.Bool(), err
}

func (t *Table) index(item reflect.Value, keys ...reflect.Value) (reflect.Value, error) {
	t.spend(callSteps)
	value, found := unwrap(item), len(keys) > 0
	for _, key := range keys {
		name, isName := unwrap(key).(string)
		t.spend(float64(len(name) / hashedBytesPerStep))
		if !found || !isName {
			found = false
			continue
		}
		parent := value
		if value, found = Lookup(parent, name); !found {
			t.Missed = Miss{parent, name}
		}
	}
	if found && value != nil {
		return reflect.ValueOf(value), nil
	}
	return t.delegate("index", append([]reflect.Value{item}, keys...))
}

// Lookup finds a key in either kind of map that parameters are made of.
func Lookup(parent any, key string) (value any, found bool) {
	switch parent := parent.(type) {
	case map[string]any:
		value, found = parent[key]
	case map[string]string:
		value, found = parent[key]
	}
	return value, found
}

func unwrap(value reflect.Value) any {
	if !value.IsValid() {
		return nil
	}
	return value.Interface()
}

// delegation is the data of a template that calls one built-in function.
type delegation struct {
	args   []reflect.Value
	answer reflect.Value
}

func (d *delegation) Arg(i int) reflect.Value { return d.args[i] }

func (d *delegation) Keep(answer reflect.Value) string {
	d.answer = answer
	return ""
}

func (t *Table) delegate(name string, args []reflect.Value) (reflect.Value, error) {
	t.spend(float64(2*callSteps*len(args) + len(args)*len(args)))
	text := "{{" + name
	for i := range args {
		text += fmt.Sprintf(" (.Arg %d)", i)
	}
	if t.builtins[text] == nil {
		t.builtins[text] = template.Must(template.New(name).Parse(text + " | .Keep}}"))
	}
	call := delegation{args: args}
	if err := t.builtins[text].Execute(io.Discard, &call); err != nil {
		return reflect.Value{}, errors.Unwrap(errors.Unwrap(err)) // the function's own words
	}
	return call.answer, nil
}
