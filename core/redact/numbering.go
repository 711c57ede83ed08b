package redact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
)

// numbering gives the different values of one key different placeholders, so that a changed password is still a change.
// The numbers count in order of appearance, and so say nothing of a value, nor whether another key has it too.
type numbering struct {
	first     int
	comparing bool
	numbers   map[string]map[string]int // by key, then by value
}

// newNumbering starts above the placeholders that the files hold already, which stand for other values.
func newNumbering(w *api.Workspace) numbering {
	n := numbering{first: 1, comparing: len(w.Before().Files()) > 0, numbers: map[string]map[string]int{}}
	for _, file := range slices.Concat(w.Files(), w.Before().Files()) {
		for _, after := range strings.Split(file.Text, credential.Placeholder)[1:] {
			used, _ := strconv.Atoi(after[:min(len(after)-len(strings.TrimLeft(after, "0123456789")), 8)])
			n.first = max(n.first, max(used, 1)+1)
		}
	}
	return n
}

func (n numbering) number(f credential.Finding, value string) credential.Finding {
	if f.Kind == credential.Comment || f.Kind == credential.Unchecked || f.Kind == credential.ClusterConfig && !n.comparing {
		return f // no answer depends on these
	}
	if n.numbers[f.Key] == nil {
		n.numbers[f.Key] = map[string]int{}
	}
	numbers, value := n.numbers[f.Key], strings.Trim(value, `"'`)
	if numbers[value] == 0 {
		numbers[value] = n.first + len(numbers)
	}
	if digits := strconv.Itoa(numbers[value]); digits != "1" {
		numbered := credential.Placeholder + strings.Repeat("0", -len(digits)&3) + digits // still base64
		if f.Replacement = strings.ReplaceAll(f.Replacement, credential.Placeholder, numbered); f.Replacement == "0" {
			f.Replacement = numbered
		}
	}
	return f
}
