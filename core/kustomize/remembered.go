package kustomize

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/genscope/genscope/core/api"
)

// maxRememberedBytes bounds the files whose answers a workspace keeps, each counted once for every answer.
const maxRememberedBytes = 32 << 20

// memory holds the answers of one operation by their options.
type memory[R any] struct {
	answers map[string]answer[R]
	bytes   int
}

type answer[R any] struct {
	result      *R
	diagnostics []api.Diagnostic
	read        *witness
}

// remembered answers again without building while all that a build read from the tree is unchanged. So an edit to one
// overlay does not rebuild the others.
func remembered[R any](run func(*api.Workspace, api.Tree, Options) (*R, []api.Diagnostic)) func(*api.Workspace, Options) (*R, []api.Diagnostic) {
	return func(w *api.Workspace, options Options) (*R, []api.Diagnostic) {
		kept, key, tree := api.State[memory[R]](w), fmt.Sprintf("%#v", options), w.Tree()
		a, known := kept.answers[key]
		if known && !slices.ContainsFunc(a.read.checks, func(holds func(api.Tree) bool) bool { return !holds(tree) }) {
			return a.result, a.diagnostics
		}
		if known {
			kept.bytes -= a.read.bytes
		}
		a.read = &witness{Tree: tree}
		a.result, a.diagnostics = run(w, a.read, options)
		if kept.bytes += a.read.bytes; kept.answers == nil || kept.bytes > maxRememberedBytes {
			kept.answers, kept.bytes = map[string]answer[R]{}, a.read.bytes
		}
		kept.answers[key] = a
		return a.result, a.diagnostics
	}
}

// witness is a tree that notes each answer it gives.
type witness struct {
	api.Tree
	checks []func(api.Tree) bool
	bytes  int
}

func noted[T any](w *witness, ask func(api.Tree, string) (T, error), name string) (T, error) {
	const bytesPerCheck = 200
	value, err := ask(w.Tree, name)
	w.bytes += bytesPerCheck
	w.checks = append(w.checks, func(tree api.Tree) bool {
		again, errAgain := ask(tree, name)
		return (err == nil) == (errAgain == nil) && reflect.DeepEqual(value, again)
	})
	return value, err
}

func (w *witness) Read(name string) (string, error) {
	content, err := noted(w, api.Tree.Read, name)
	w.bytes += len(content)
	return content, err
}

func (w *witness) List(folder string) ([]api.Entry, error) { return noted(w, api.Tree.List, folder) }

func (w *witness) Locate(name string) (api.Entry, error) { return noted(w, api.Tree.Locate, name) }
