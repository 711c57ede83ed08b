package render

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/genscope/genscope/core/internal/argocd/funcs"
)

// Change is a run of characters that normalizing treats alike.
type Change struct {
	From, To string
	Reason   string // "" if they are kept, or else "lower-cased", "replaced", "trimmed" or "cut"
}

// NormalizeSteps splits a name into runs. Their Froms make up the name, and their Tos the normalized name.
func NormalizeSteps(name string) (changes []Change) {
	mapped := strings.Map(funcs.NormalizeRune, name) // one byte for each character
	kept := mapped[:min(len(mapped), funcs.MaxNameLength)]
	start, end := len(kept)-len(strings.TrimLeft(kept, "-.")), len(strings.TrimRight(kept, "-."))
	runOffset, runIndex := 0, 0
	for index, offset := 0, 0; offset < len(name); index++ {
		r, width := utf8.DecodeRuneInString(name[offset:])
		reason := ""
		switch to := rune(mapped[index]); {
		case index >= len(kept):
			reason = "cut"
		case index < start || index >= end:
			reason = "trimmed"
		case to != r && to == unicode.ToLower(r):
			reason = "lower-cased"
		case to != r:
			reason = "replaced"
		}
		if len(changes) == 0 || changes[len(changes)-1].Reason != reason {
			changes, runOffset, runIndex = append(changes, Change{Reason: reason}), offset, index
		}
		offset += width
		run := &changes[len(changes)-1]
		if run.From = name[runOffset:offset]; start <= index && index < end {
			run.To = mapped[runIndex : index+1]
		}
	}
	return changes
}
