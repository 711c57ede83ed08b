package example

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/internal/spelling"
)

// Marks is what an author says about a block. One with no value, such as skip, holds "".
type Marks map[string]string

// The marks.
const (
	MarkSkip       = "skip"
	markBelow      = "below" // with skip, the rest of the page too
	MarkFails      = "fails" // with a value, the code that it must give
	MarkExpect     = "expect"
	MarkPart       = "part"
	markLive       = "live" // only the embed's loader reads it
	markFile       = "file"
	markHidden     = "hidden"
	markReadOnly   = "readonly"
	markTabs       = "tabs"
	markSelector   = "selector"
	markFleet      = "fleet"
	markRepository = "repository"
	markTemplate   = "template"
)

var (
	knownMarks = []string{
		MarkSkip, markBelow, MarkFails, MarkExpect, MarkPart, markLive, markFile, markHidden, markReadOnly, markTabs, markSelector,
		markFleet, markRepository, markTemplate,
	}
	markWord    = regexp.MustCompile(`([^\s=,]+)(?:=(?:"([^"]*)"|(\S*)))?`)
	markComment = regexp.MustCompile(`\A[ \t]*(?:#|//) *genscope: (.*)\n?`)
)

// Has says whether a mark is there.
func (m Marks) Has(mark string) bool {
	_, has := m[mark]
	return has
}

// End returns the index of the block from which the rest of the page is skipped, or else the number of blocks.
func (p Page) End() int {
	for index, block := range p.Blocks {
		if marks, _, _ := block.Body(); marks.Has(MarkSkip) && marks.Has(markBelow) {
			return index
		}
	}
	return len(p.Blocks)
}

// Fault describes a word that is no mark, and returns "" if there is none.
func (m Marks) Fault() (message, hint string) {
	var unknown []string
	for word := range m {
		if !slices.Contains(knownMarks, word) {
			unknown = append(unknown, word)
		}
	}
	if unknown == nil {
		return "", ""
	}
	word := slices.Min(unknown)
	hint = "The marks are " + strings.Join(knownMarks, ", ") + "."
	if nearest, found := spelling.Nearest(word, knownMarks); found {
		hint = "Did you mean " + nearest + "?"
	}
	return "there is no mark " + word, hint
}

// Body returns a block's marks, and its text without a first line that holds some. Lines is how many were taken off.
func (b Block) Body() (marks Marks, text string, lines int) {
	words, text := b.Marks, b.Text
	if found := markComment.FindStringSubmatch(text); found != nil {
		words, text, lines = words+" "+found[1], text[len(found[0]):], 1
	}
	marks = Marks{}
	for _, word := range markWord.FindAllStringSubmatch(words, -1) {
		marks[word[1]] = word[2] + word[3]
	}
	return marks, text, lines
}
