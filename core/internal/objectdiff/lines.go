package objectdiff

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/credential"
)

const contextLines = 2

// Hunks compares two values line by line, if either has several. Credentials are masked first, while the text around
// them still shows what they are.
func Hunks(key string, before, after any, unmasked bool) []changes.Hunk {
	earlier, wasLong := asText(before)
	later, isLong := asText(after)
	if !wasLong && !isLong {
		return nil
	}
	if unmasked {
		return Lines(earlier, later, contextLines)
	}
	mask := func(text string) string {
		if text == "" {
			return ""
		}
		return credential.MaskValue(key, text)
	}
	if hunks := Lines(mask(earlier), mask(later), contextLines); hunks != nil {
		return hunks
	}
	return []changes.Hunk{{Lines: []string{"-" + credential.Mask, "+" + credential.Mask}}}
}

// Lines returns the hunks of two texts. The lack of a last line break is made visible.
func Lines(before, after string, context int) (hunks []changes.Hunk) {
	if strings.HasSuffix(before, "\n") == strings.HasSuffix(after, "\n") || before == "" || after == "" {
		before, after = ended(before), ended(after)
	}
	unified, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), context) // the edits are of this text
	for _, found := range unified.Hunks {
		hunk := changes.Hunk{BeforeLine: found.FromLine, AfterLine: found.ToLine}
		for _, line := range found.Lines {
			text, isEnded := strings.CutSuffix(line.Content, "\n")
			if !isEnded {
				text += " (no line break)"
			}
			hunk.Lines = append(hunk.Lines, map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}[line.Kind]+text)
		}
		hunks = append(hunks, hunk)
	}
	return hunks
}

func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
