package generator

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// PairingKey returns a parameter on which a merge could pair the rows of two generators: no two rows of either agree
// on it, and some row of each does with the other. It returns "" if there is none.
func PairingKey(a, b *Node) string {
	for row := range a.Rows() {
		for _, key := range slices.Sorted(maps.Keys(row.Params)) {
			others := distinct(b, key)
			if len(others) == 0 {
				continue
			}
			for value := range distinct(a, key) {
				if others[value] {
					return key
				}
			}
		}
		if row.Params != nil {
			break
		}
	}
	return ""
}

// distinct returns the texts that a generator's rows have for a key, or nil if one has none or two have the same.
func distinct(n *Node, key string) map[string]bool {
	values := map[string]bool{}
	for row := range n.Rows() {
		if row.Params == nil {
			continue
		}
		value, _ := row.Params[key].(string)
		if value == "" || values[value] {
			return nil
		}
		values[value] = true
	}
	return values
}

// AbsentKeyHint says why a row of a merge's child lacks a merge key, and what to do.
func AbsentKeyHint(key string, row *Row) string {
	merge := row.Node.Parent
	base, other := merge.Children[0], row.Node
	if other == base {
		other = merge.Children[1]
	}
	pairing := PairingKey(base, other)
	if _, nested := Leaf(row.Params, key); nested {
		return nestedKeyHint(key, pairing, merge)
	}
	hint := row.Label() + " has no " + key + " parameter, and an absent key counts as null. "
	for sibling := range row.Node.Rows() {
		if _, present := sibling.Params[key]; present {
			return hint + "Give every row that key."
		}
	}
	if meant, found := spelling.Nearest(key, slices.Collect(maps.Keys(row.Params))); found {
		return hint + fmt.Sprintf("Did you mean %q?", meant)
	}
	if pairing != "" && pairing != key {
		return hint + "Merge on " + pairing + ", which both children have."
	}
	return hint + "A merge only overrides rows that agree on its keys. To combine each row of one child with each of the other, use a matrix."
}

func nestedKeyHint(key, pairing string, merge *Node) string {
	hint := "With goTemplate: true a merge key must be a top-level parameter, so " + key + " is null in every row. "
	if pairing != "" {
		return hint + "Merge on " + pairing + ", which pairs the children's rows too."
	}
	if hint += "With goTemplate: false it works as it is."; merge.Parent != nil {
		return hint // a matrix could not be nested here
	}
	name := key[strings.LastIndexByte(key, '.')+1:]
	lifted := []string{fmt.Sprintf("%s: '{{.%s}}'", name, key)}
	isList := func(n *Node) bool { return n.Kind == "list" }
	if values := manifest.Map(merge.Children[0].Spec, "values"); strings.HasPrefix(key, "values.") && values != nil && slices.ContainsFunc(merge.Children, isList) {
		lifted = nil // laying a list's values over a generator's crashes Argo CD
		for _, value := range slices.Sorted(maps.Keys(values)) {
			lifted = append(lifted, fmt.Sprintf("%s: '{{.values.%[1]s}}'", value))
		}
		return hint + fmt.Sprintf(" Or lift the values: put the first child in a matrix with list: {elements: [{%s}]}, "+
			"and drop values from the merge key, the list's elements and the template.", strings.Join(lifted, ", "))
	}
	return hint + fmt.Sprintf(" Or lift it: put each child in a matrix with list: {elements: [{%s}]}, and merge on %s.", lifted[0], name)
}

// OptionalFileHint says how to keep the rows for which a matrix's second child finds no file, or returns "".
func OptionalFileHint(matrix *Node) string {
	if matrix.Parent != nil || len(matrix.Children) != 2 {
		return ""
	}
	first, second := matrix.Children[0], matrix.Children[1]
	if second.Kind != Git || gitField(second.Spec) != "files" || !strings.Contains(encoded(second.Spec["files"]), "{{") || len(first.Children) > 0 {
		return ""
	}
	key := "name"
	if first.Kind != Clusters {
		key = PairingKey(first, first)
	}
	if key == "" {
		return ""
	}
	return fmt.Sprintf("a matrix needs the file; to make it optional, merge the %s generator with this matrix, on %s", first.Kind, key)
}
