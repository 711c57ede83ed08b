package api

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
)

const (
	ignoreComment  = "genscope:ignore"
	maxDiagnostics = 1000
	maxExcerpt     = 400
)

// sourceLine is what present needs of a line that has diagnostics.
type sourceLine struct {
	safe    string
	ignored []string
}

// present drops repeated and silenced diagnostics, puts errors first, and quotes each one's line.
func (w *Workspace) present(diagnostics []Diagnostic) []Diagnostic {
	type identity struct {
		Code
		Position
		message string
	}
	seen := map[identity]bool{}
	sources := map[Position]*credential.Text{}
	lines := map[Position]sourceLine{} // one long line may have them all
	kept := make([]Diagnostic, 0, min(len(diagnostics), maxDiagnostics))
	diagnostics = slices.Clone(diagnostics)
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int { return a.Severity.rank() - b.Severity.rank() })
	for i, d := range diagnostics {
		if len(kept) == maxDiagnostics {
			message := fmt.Sprintf("%d more diagnostics are not listed", len(diagnostics)-i)
			return append(kept, Diagnostic{Severity: Note, Code: CodeLimitExceeded, Message: message})
		}
		id := identity{d.Code, d.Position, d.Message}
		if seen[id] {
			continue
		}
		seen[id] = true
		if d.Line > 0 {
			file := Position{File: d.File, Before: d.Before}
			if sources[file] == nil {
				sources[file] = credential.NewText(d.File, charset.Decode(w.content(file)))
			}
			at := Position{File: d.File, Before: d.Before, Line: d.Line}
			line, known := lines[at]
			if !known {
				line = sourceLine{sources[file].SafeLine(d.Line), ignoredCodes(sources[file], d.Line)}
				lines[at] = line
			}
			if d.Severity != Error && slices.Contains(line.ignored, string(d.Code)) {
				continue
			}
			if d.Excerpt == "" && len(line.safe) <= maxExcerpt {
				d.Excerpt = line.safe
			}
		}
		if d.Fix != nil && !w.isSafe(d.Fix) {
			d.Fix = nil
		}
		kept = append(kept, d)
	}
	return kept
}

func (s Severity) rank() int { return slices.Index([]Severity{Error, Warning, Note}, s) }

func (w *Workspace) content(at Position) string {
	if at.Before && !w.isBefore {
		w = w.Before()
	}
	if file, known := w.File(at.File); known {
		return file.Content()
	}
	// A link may lead to any file of this machine.
	tree := w.Tree()
	folder, _ := tree.Locate(path.Dir(at.File))
	if file, _ := tree.Locate(at.File); file.Name != path.Join(folder.Name, path.Base(at.File)) {
		return ""
	}
	content, _ := tree.Read(at.File) // without the file, there is just no excerpt
	return content
}

// ignoredCodes looks for "# genscope:ignore CODE" at the end of a line, or alone on the line above.
func ignoredCodes(source *credential.Text, number int) (ignored []string) {
	lines := []string{source.Line(number)}
	if above := strings.TrimSpace(source.Line(number - 1)); strings.HasPrefix(above, "#") {
		lines = append(lines, above)
	}
	for _, line := range lines {
		_, codes, _ := strings.Cut(line, ignoreComment)
		ignored = append(ignored, strings.FieldsFunc(codes, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
	}
	return ignored
}

// isSafe refuses a fix that would show a credential, or whose place in a built object's source is only roughly known.
func (w *Workspace) isSafe(fix *Fix) bool {
	return !slices.ContainsFunc(fix.Edits, func(e Edit) bool {
		return e.Line > 0 && (e.Column == 0 || w.session.known.Mask(credential.MaskValue("", e.Text)) != e.Text)
	})
}
