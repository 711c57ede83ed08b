// Package jq finds the values that a jq path expression names. It reads the part of jq that ignore rules are written
// in: keys, indexes, [], ?, pipes, commas, and select with comparisons and string tests.
package jq

import (
	"errors"
	"maps"
	"slices"
)

// Path is a parsed expression.
type Path struct{ run filter }

// Find returns the paths, of map keys and list indexes, that the expression names in a value. Where jq would fail, as
// when it iterates over null, there are none.
func (p Path) Find(root any) [][]any {
	steps := maxSteps
	found, err := p.run(node{value: root, isPath: true}, &steps)
	if err != nil || slices.ContainsFunc(found, func(n node) bool { return !n.isPath }) {
		return nil
	}
	paths := make([][]any, len(found))
	for i, n := range found {
		paths[i] = n.path
	}
	return paths
}

// maxSteps stands for the time limit that Argo CD puts on an expression.
const maxSteps = 5000

var errFailed = errors.New("jq would fail")

type node struct {
	value  any
	path   []any
	isPath bool // the value is a part of the input, and not computed
}

func (n node) child(step, value any) node {
	return node{value, append(slices.Clip(n.path), step), n.isPath}
}

type filter func(input node, steps *int) ([]node, error)

func identity(input node, _ *int) ([]node, error) { return []node{input}, nil }

func constant(value any) filter {
	return func(node, *int) ([]node, error) { return []node{{value: value}}, nil }
}

func key(name string) filter {
	return func(input node, _ *int) ([]node, error) {
		fields, isMap := input.value.(map[string]any)
		if !isMap && input.value != nil {
			return nil, errFailed
		}
		return []node{input.child(name, fields[name])}, nil
	}
}

func index(at int) filter {
	return func(input node, _ *int) ([]node, error) {
		items, isList := input.value.([]any)
		if !isList && input.value != nil {
			return nil, errFailed
		}
		i := at
		if i < 0 {
			i += len(items)
		}
		if i < 0 || i >= len(items) {
			return []node{input.child(len(items), nil)}, nil
		}
		return []node{input.child(i, items[i])}, nil
	}
}

func each(input node, _ *int) (found []node, err error) {
	switch value := input.value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, input.child(i, item))
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			found = append(found, input.child(name, value[name]))
		}
	default:
		err = errFailed
	}
	return found, err
}

func optional(f filter) filter {
	return func(input node, steps *int) ([]node, error) {
		found, _ := f(input, steps) // that is what ? means
		return found, nil
	}
}

func pipe(first, second filter) filter {
	return func(input node, steps *int) (found []node, err error) {
		inputs, err := first(input, steps)
		for i := 0; i < len(inputs) && err == nil; i++ {
			var outputs []node
			outputs, err = second(inputs[i], steps)
			if found, *steps = append(found, outputs...), *steps-1-len(outputs); *steps < 0 {
				err = errFailed
			}
		}
		if err != nil {
			return nil, err
		}
		return found, nil
	}
}

func both(first, second filter) filter {
	return func(input node, steps *int) ([]node, error) {
		left, err := first(input, steps)
		if err != nil {
			return nil, err
		}
		right, err := second(input, steps)
		return append(left, right...), err
	}
}

// test makes a filter of a question about one value.
func test(holds func(value any) (bool, error)) filter {
	return func(input node, _ *int) ([]node, error) {
		answer, err := holds(input.value)
		return []node{{value: answer}}, err
	}
}

// combine asks a question about each pair of outputs of two filters.
func combine(left, right filter, holds func(a, b any) bool) filter {
	return func(input node, steps *int) ([]node, error) {
		return pipe(left, func(a node, steps *int) ([]node, error) {
			return pipe(right, test(func(b any) (bool, error) { return holds(a.value, b), nil }))(input, steps)
		})(input, steps)
	}
}

func selectWhere(condition filter) filter {
	return func(input node, steps *int) ([]node, error) {
		return pipe(condition, func(answer node, _ *int) ([]node, error) {
			if isTrue(answer.value) {
				return []node{input}, nil
			}
			return nil, nil
		})(input, steps)
	}
}

func isTrue(value any) bool { return value != nil && value != false }
