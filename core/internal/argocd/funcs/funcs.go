// Package funcs is the function table of Argo CD's Go templates, with every call charged to a budget before it runs.
package funcs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/genscope/genscope/core/internal/argocd/budget"
)

// Argo returns Argo CD's functions, unmetered: sprig's, less those that read the environment, and five of its own.
func Argo() template.FuncMap {
	table := template.FuncMap(sprig.GenericFuncMap())
	for _, name := range Removed {
		delete(table, name)
	}
	table["normalize"], table["slugify"] = Normalize, slugify
	table["toYaml"], table["fromYaml"], table["fromYamlArray"] = toYAML, fromYAML, fromYAMLArray
	return table
}

// Removed lists the sprig functions that Argo CD takes away.
var Removed = []string{"env", "expandenv", "getHostByName"}

// All returns every function that a template may name, by name. Do not change the map.
var All = sync.OnceValue(func() map[string]any {
	table := Argo()
	maps.Copy(table, template.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	})
	for _, name := range slices.Concat(comparisons, []string{"and", "or", "not", "len", "call", "index"}) {
		table[name] = builtin{}
	}
	makeRepeatable(table)
	return table
})

// builtin stands for a function that only text/template has.
type builtin struct{}

// Names returns the names of all functions, sorted.
func Names() []string { return slices.Sorted(maps.Keys(All())) }

// Mutates reports whether a function can change its arguments in place.
func Mutates(name string) bool {
	return name == "set" || name == "unset" || name == "sortAlpha" || slices.Contains(merges, name)
}

// Table binds the functions to the budget of the text that is running.
type Table struct {
	// Missed is the last lookup by index that found no such key.
	Missed Miss

	meter    *budget.Meter
	bound    map[string]any
	builtins map[string]*template.Template
	spare    map[*any][]any
	hashes   map[string][]reflect.Value
}

// Miss is a key that a map lacks.
type Miss struct {
	Map any
	Key string
}

// Start readies the table for one run of a text.
func (t *Table) Start(meter *budget.Meter) {
	if meter != t.meter {
		t.hashes = map[string][]reflect.Value{}
	}
	t.meter, t.Missed, t.spare = meter, Miss{}, nil
}

// Get returns the metered form of a function, or nil where text/template's own costs next to nothing.
func (t *Table) Get(name string) any {
	function, known := t.bound[name]
	if !known {
		if t.bound == nil {
			t.bound, t.builtins = map[string]any{}, map[string]*template.Template{}
		}
		function = t.bind(name)
		t.bound[name] = function
	}
	return function
}

func (t *Table) bind(name string) any {
	function := All()[name]
	if _, isBuiltin := function.(builtin); isBuiltin {
		return t.bindBuiltin(name)
	}
	original, price := reflect.ValueOf(function), priceOf(name)
	call := original.Call
	if original.Type().IsVariadic() {
		call = original.CallSlice
	}
	if own := t.replacement(name, call); own != nil {
		call = own
	}
	if name == "bcrypt" || name == "htpasswd" {
		call = t.hashedOnce(name, call)
	}
	// The signature stays, so text/template converts the arguments and words its errors as it does in Argo CD.
	return reflect.MakeFunc(original.Type(), func(in []reflect.Value) []reflect.Value {
		t.chargeCall(price, spread(in, original.Type().IsVariadic()))
		out := call(in)
		if price.reads != readsNothing {
			t.spend(float64(topLevel(out[0].Interface())))
		}
		return out
	}).Interface()
}

// hashedOnce gives every row the same salted hash of one password, since each takes a tenth of a second.
func (t *Table) hashedOnce(name string, call func([]reflect.Value) []reflect.Value) func([]reflect.Value) []reflect.Value {
	const steps = 3_000_000
	return func(in []reflect.Value) []reflect.Value {
		key := fmt.Sprintf("%s %q", name, spread(in, false))
		if t.hashes[key] == nil {
			must(t.meter.Count(steps))
			t.hashes[key] = call(in)
		}
		return t.hashes[key]
	}
}

func spread(in []reflect.Value, isVariadic bool) []any {
	args := make([]any, 0, len(in)+2)
	for i, arg := range in {
		if !isVariadic || i < len(in)-1 {
			args = append(args, arg.Interface())
			continue
		}
		for j := range arg.Len() {
			args = append(args, arg.Index(j).Interface())
		}
	}
	return args
}

// must stops the running function. text/template turns the panic into an error.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (t *Table) spend(steps float64) { must(t.meter.Spend(int(min(steps, 1<<40)))) }

func (t *Table) weigh(value any) budget.Size {
	size, err := t.meter.Weigh(value)
	must(err)
	return size
}
