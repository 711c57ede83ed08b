package shell

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// AddReportFlags gives a command, and those below it, the flags that shape [Shell.Report].
func (sh *Shell) AddReportFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&sh.strict, "strict", false, "exit 1 on warnings too")
	flags.StringSliceVar(&sh.ignored, "ignore", nil, "silence the warnings and notes with this `code` (repeatable)")
	addChoice(root, flags, &sh.format, "format", "", "how to print diagnostics", []string{"text", "github", "json", "sarif"})
}

// Report prints diagnostics to stderr, and returns [ErrReported] if they fail the run.
func (sh *Shell) Report(diagnostics []api.Diagnostic) error {
	var outcome error
	if sh.format == "github" { // a step keeps only ten annotations of a level, and a reader sees the first
		isNoError := func(d api.Diagnostic) int { return map[bool]int{true: 1}[d.Severity != api.Error] }
		diagnostics = slices.SortedStableFunc(slices.Values(diagnostics), func(a, b api.Diagnostic) int { return isNoError(a) - isNoError(b) })
	}
	for _, d := range diagnostics {
		if sh.Ignores(d) {
			continue
		}
		if d.Severity == api.Error || sh.strict && d.Severity == api.Warning {
			outcome = ErrReported
		}
		if sh.WritesDocument() {
			sh.collected = append(sh.collected, d)
			continue
		}
		text := WithoutCommands(describe(d))
		if sh.format == "github" {
			text = annotate(d)
		}
		_, _ = fmt.Fprint(sh.Stderr, text) // there is nowhere left to report a failure
	}
	return outcome
}

// Ignores reports whether --ignore silences a diagnostic.
func (sh *Shell) Ignores(d api.Diagnostic) bool {
	return d.Severity != api.Error && slices.Contains(sh.ignored, string(d.Code))
}

// advice is a diagnostic's hint, and what it affects.
func advice(d api.Diagnostic) string {
	if len(d.Affects) == 0 {
		return d.Hint
	}
	return strings.TrimSpace(d.Hint + "\nAffects " + spelling.List(d.Affects) + ".")
}

// WritesDocument reports whether diagnostics are kept for [Shell.WriteDocument], and not printed one by one.
func (sh *Shell) WritesDocument() bool { return sh.format == "json" || sh.format == "sarif" }

// WriteDocument writes all that has been reported as one JSON or SARIF document. Later reports are printed as text.
func (sh *Shell) WriteDocument(to io.Writer) error {
	var document any = append([]api.Diagnostic{}, sh.collected...)
	if !sh.WritesDocument() {
		return nil
	} else if sh.format == "sarif" {
		document = sarifLog(sh.collected)
	}
	sh.format = "text"
	return sh.writeJSON(to, document)
}

// Fail prints one error that has no position, and returns [ErrReported].
func (sh *Shell) Fail(code api.Code, message, hint string) error {
	return sh.Report([]api.Diagnostic{{Severity: api.Error, Code: code, Message: message, Hint: hint}})
}

func describe(d api.Diagnostic) string {
	var text strings.Builder
	if d.File != "" {
		text.WriteString(Printable(d.String()) + ": ")
	}
	if d.Severity != api.Error {
		text.WriteString(string(d.Severity) + ": ")
	}
	first, rest, _ := strings.Cut(d.Message, "\n")
	fmt.Fprintf(&text, "%s [%s]\n", Printable(first), d.Code)
	text.WriteString(indented(rest, ""))
	if d.Excerpt != "" && d.Severity != api.Note {
		gutter := fmt.Sprintf("%5d", d.Line)
		fmt.Fprintf(&text, "%s | %s\n", gutter, Printable(strings.ReplaceAll(d.Excerpt, "\t", " ")))
		if d.Column > 0 {
			fmt.Fprintf(&text, "%*s | %*s\n", len(gutter), "", d.Column, "^")
		}
	}
	text.WriteString(indented(advice(d), "  "))
	for _, related := range d.Related {
		text.WriteString(indented(strings.TrimPrefix(related.String()+": ", ": ")+related.Message, "  "))
	}
	text.WriteString(indented(d.Snippet, "    "))
	return text.String()
}

func indented(text, margin string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(strings.TrimRight(margin+Printable(strings.TrimSuffix(line, "\n")), " ") + "\n")
	}
	return lines.String()
}

var (
	annotationLevels = map[api.Severity]string{api.Error: "error", api.Warning: "warning", api.Note: "notice"}
	escapeMessage    = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty   = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// annotate writes a GitHub Actions workflow command, which shows on the pull request at that line.
func annotate(d api.Diagnostic) string {
	var properties []string
	text := strings.TrimSpace(d.Message + "\n" + advice(d))
	if file := inWorkspace(d.File); file == "" || d.Before {
		text = strings.TrimPrefix(Place(d.Position)+": "+text, ": ")
	} else {
		properties = append(properties, "file="+escapeProperty(file))
		if d.Line > 0 {
			properties = append(properties, fmt.Sprintf("line=%d", d.Line))
		}
		if d.Column > 0 {
			properties = append(properties, fmt.Sprintf("col=%d", d.Column))
		}
	}
	properties = append(properties, "title="+string(d.Code))
	message := escapeMessage(WithoutCommands(strings.TrimSpace(text + "\n" + d.Snippet)))
	return Printable(fmt.Sprintf("::%s %s::%s", annotationLevels[d.Severity], strings.Join(properties, ","), message)) + "\n"
}

// inWorkspace returns a file's path from the top of the job's checkout, or "" for what is no file there, such as a
// folder, standard input or a part of an archive.
func inWorkspace(name string) string {
	info, missing := os.Stat(name)
	absolute, unknown := filepath.Abs(name)
	top, _ := filepath.Abs(os.Getenv("GITHUB_WORKSPACE")) // the working folder if it is not set
	within, unrelated := filepath.Rel(top, absolute)
	if cmp.Or(missing, unknown, unrelated) != nil || !info.Mode().IsRegular() || !filepath.IsLocal(within) {
		return ""
	}
	return filepath.ToSlash(within)
}
