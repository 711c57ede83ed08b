package manifest

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
)

const maxLines, maxValues = 4_000_000, 4_000_000

// PastLimits refuses files that would cost too much to parse.
func PastLimits(w *api.Workspace, files []api.File) []api.Diagnostic {
	bytes := 0
	for _, file := range files {
		bytes += len(file.Content())
	}
	if bytes <= min(maxLines, maxValues, len("\n---\n")*w.Limits().Documents) {
		return nil // to count would take a tenth of the time of a keystroke
	}
	var total size
	for _, file := range files {
		total.add(file.Content())
		if refusal := total.refusal(w, file.Name); refusal != nil {
			return refusal
		}
	}
	return nil
}

// size counts what costs memory however short it is, so that too much is refused before it is parsed.
type size struct {
	lines, documents int
	marks            int      // what could start a value
	texts            []string // not yet counted in values
	values           int
}

// add counts only the documents that have a plain separator. Read counts the others, file by file.
func (s *size) add(text string) {
	s.lines += countLines(text)
	s.marks += countLines(text) + strings.Count(text, ",") + strings.Count(text, "{") + strings.Count(text, "[") + strings.Count(text, "- ")
	if s.texts = append(s.texts, text); s.marks > maxValues { // only then is it worth a closer look
		for _, text := range s.texts {
			shape, _ := Measure(text, api.Limits{YAMLNodes: maxValues})
			s.values += shape.Values
		}
		s.texts = nil
	}
	s.documents += strings.Count(text, "\n---\n") + strings.Count(text, "\n---\r\n")
}

func countLines(text string) int { return max(strings.Count(text, "\n"), strings.Count(text, "\r")) }

func (s size) refusal(w *api.Workspace, file string) []api.Diagnostic {
	var limit string
	switch {
	case s.documents > w.Limits().Documents:
		limit = fmt.Sprintf("%d YAML documents", w.Limits().Documents)
	case s.lines > maxLines:
		limit = fmt.Sprintf("%d lines", maxLines)
	case s.values > maxValues:
		limit = fmt.Sprintf("%d YAML values", maxValues)
	default:
		return nil
	}
	return []api.Diagnostic{{
		Severity: api.Error, Code: api.CodeLimitExceeded, Position: w.Start(file),
		Message: "the input has more than " + limit, Hint: "Give only the manifests that the answer needs.",
	}}
}
