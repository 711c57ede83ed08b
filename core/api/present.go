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

// present drops repeated and silenced diagnostics, puts errors first, and quotes each one's line.
func (w *Workspace) present(diagnostics []Diagnostic) []Diagnostic {
	type identity struct {
		Code
		Position
		message string
	}
	seen := map[identity]bool{}
	sources := map[Position]*credential.Text{}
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
			if d.Severity != Error && silenced(sources[file], d) {
				continue
			}
			if line := sources[file].SafeLine(d.Line); d.Excerpt == "" && len(line) <= maxExcerpt {
				d.Excerpt = line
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

// silenced looks for "# genscope:ignore CODE" at the end of the diagnostic's line, or alone on the line above.
func silenced(source *credential.Text, d Diagnostic) bool {
	lines := []string{source.Line(d.Line)}
	if above := strings.TrimSpace(source.Line(d.Line - 1)); strings.HasPrefix(above, "#") {
		lines = append(lines, above)
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		_, codes, _ := strings.Cut(line, ignoreComment)
		isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
		return slices.Contains(strings.FieldsFunc(codes, isSeparator), string(d.Code))
	})
}

// isSafe refuses a fix that would show a credential, or whose place in a built object's source is only roughly known.
func (w *Workspace) isSafe(fix *Fix) bool {
	return !slices.ContainsFunc(fix.Edits, func(e Edit) bool {
		return e.Line > 0 && (e.Column == 0 || w.session.known.Mask(credential.MaskValue("", e.Text)) != e.Text)
	})
}
