package manifest

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
)

// The codes of text that cannot be read.
const (
	CodeYAMLSyntax   api.Code = "yaml-syntax"
	CodeHelmTemplate api.Code = "helm-template"
)

var (
	parserMessage = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	helmAction    = regexp.MustCompile(`\{\{[^}\n]*?(?:\.Values\b|\.Release\.|\.Chart\.|\.Capabilities\.|\.Files\.|\binclude "|\btpl |\bdefine ")`)
	unquotedTag   = regexp.MustCompile(`(?m)^[ \t]*(?:- +)*(?:[^\s#][^\n]*?: +)?(\{\{)`)
	leadingTab    = regexp.MustCompile(`(?m)^ *(\t)[ \t]*\S`)
	conflictMark  = regexp.MustCompile(`(?m)^(<<<<<<<) `)
	diffMark      = regexp.MustCompile(`(?m)^(@@ -\d|[+-]apiVersion: )`)
	lineNumber    = regexp.MustCompile(`(?m)^ *(\d+)[\t |│]+apiVersion: `)
	toolMessage   = regexp.MustCompile(`\A(WARNING|Warning|Error|error|Error from server[^:\n]*): `)
	joinedLines   = regexp.MustCompile(`(?m)^[^\n#"'{\[]*?[a-z]\w*: [^\n#"'{\[]*?(` + usualKey + `): [^\n]*?[a-z]\w*:(?: |$)`)
	anchorName    = regexp.MustCompile(`anchor '(.*)' (?:referenced|value contains itself)`)
	notFinite     = regexp.MustCompile(`(?i)[\s\[,][-+]?(\.inf|\.nan)\b`)
)

const usualKey = `apiVersion|kind|metadata|name|spec|generators|clusters|selector|matchLabels|template|resources|literals|\w+Generator`

var syntaxHints = []struct{ words, hint string }{
	{"mapping values are not allowed", `Check this line's indentation, and quote a value that holds ": ".`},
	{"did not find expected key", "Indent this line like the keys beside it, and look for text after a closing quote."},
	{"did not find expected '-'", "Indent this line like the list items beside it."},
	{"did not find expected ','", "Close the bracket that is open here or above, and put commas between its items."},
	{"could not find expected ':'", "Write a key as name: value, with a space after the colon. The cause may be the line above."},
	{"unexpected end of stream", "A quote is opened and never closed."},
	{"unknown escape", `In double quotes a backslash starts an escape. Use single quotes, or write \\.`},
	{"cannot start any token", "Quote a value that starts with @, % or a backtick."},
	{"alphabetic or numeric", "Quote a value that starts with * or &."},
	{"<document start>", "This line is indented less than the document's first. Indent it, or put --- above it."},
	{"block sequence entries", "Start the list on a line of its own."},
}

// explainFailure keeps the parser's words, except where they would quote a value, which may be a credential.
func explainFailure(text string, err error) api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: CodeYAMLSyntax, Message: err.Error(), Hint: "Check the YAML at this line."}
	if limit := (*LimitError)(nil); errors.As(err, &limit) || strings.Contains(d.Message, "excessive aliasing") {
		d.Code, d.Hint = api.CodeLimitExceeded, "Split the document, or use fewer aliases and levels."
		if limit != nil {
			d.Line = limit.Line
		}
		return d
	}
	if found := helmAction.FindStringIndex(text); found != nil {
		d.Code, d.Message = CodeHelmTemplate, "this is a Helm chart's template, which is not YAML until it is rendered"
		d.Hint = "Render it first: helm template RELEASE CHART | genscope appset -"
		d.Position = offsetPosition(text, found[0], found[1])
		return d
	}
	if parts := parserMessage.FindStringSubmatch(d.Message); parts != nil {
		d.Message, d.Position = "yaml: "+parts[2], blamedLine(text, parts[1], parts[2])
	}
	for _, known := range syntaxHints {
		if strings.Contains(d.Message, known.words) {
			d.Hint = known.hint
		}
	}
	if strings.Contains(d.Hint, "ndent") && !strings.Contains(d.Message, "<document start>") {
		blameSlip(&d, text)
	}
	nameCause(&d, text)
	return d
}

func blamedLine(text, number, problem string) api.Position {
	line, _ := strconv.Atoi(number)
	// The library counts the lines of grammar errors from 0, and those of scanner errors from 1.
	for _, grammar := range []string{"key", "'-'", "','", "node content", "<document start>"} {
		if strings.HasPrefix(problem, "did not find expected "+grammar) {
			line++
		}
	}
	lines := splitLines(text)
	line = min(max(line, 1), len(lines))
	if strings.Contains(problem, "could not find expected ':'") && line > 1 {
		line-- // noticed only at the next token
	}
	if strings.Contains(problem, "unexpected end of stream") {
		line = unclosedQuote(lines, line)
	}
	for line > 1 && !lines[line-1].isYAML() {
		line--
	}
	l := lines[line-1]
	return api.Position{Line: line, Column: l.indent + 1, EndColumn: utf8.RuneCountInString(l.text) + 1}
}

func unclosedQuote(lines []line, fallback int) int {
	for _, l := range lines {
		scanner := flowScanner{atValue: true}
		if scanner.scan(strings.TrimLeft(l.text, "- ")); !l.inScalar && scanner.quote != 0 {
			return l.number
		}
	}
	return fallback
}

// nameCause looks in the text for the usual causes, which the parser's words do not name or place.
func nameCause(d *api.Diagnostic, text string) {
	has := func(words string) bool { return strings.Contains(d.Message, words) }
	blame := func(pattern *regexp.Regexp, anywhere bool, cause, hint string) bool {
		lines := splitLines(text)
		for _, found := range pattern.FindAllStringSubmatchIndex(text, 1000) {
			at := offsetPosition(text, found[2], found[3])
			if near := at.Line == d.Line || at.Line == d.Line+1; near || anywhere && !lines[at.Line-1].inScalar {
				d.Position, d.Message, d.Hint = at, d.Message+cause, hint
				return true
			}
		}
		return false
	}
	const quoteTag = "YAML reads {{ as the start of a map. Put the whole value in quotes: '{{…}}'."
	switch {
	case has("UTF-8") || has("control characters") || has("Unicode character"):
		at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && r != '\n' && r != '\t' })
		d.Position = offsetPosition(text, max(at, 0), max(at, 0)+1)
		d.Hint = "Save the file as UTF-8 text, without a terminal's colour codes."
	case has("anchor '"):
		if name := anchorName.FindStringSubmatch(d.Message); name != nil {
			d.Message = strings.Replace(d.Message, " '"+name[1]+"'", "", 1)
			at := max(strings.Index(text, "*"+name[1]), 0)
			d.Position = offsetPosition(text, at, at+len(name[1])+1)
		}
		d.Hint = "Quote a value that starts with *, or define the anchor above, in the same document."
	case has("cannot decode"):
		d.Message, d.Hint = "yaml: a value does not fit its !! tag", "Remove the tag, or correct the value."
	case has("invalid map key"):
		d.Message, d.Hint = errMapAsKey.Error(), "A key must be text, a number or a boolean."
		blame(unquotedTag, true, ": a value starts with {{ and has no quotes", quoteTag)
	case has(".inf or .nan"):
		blame(notFinite, true, "", "JSON has no such number. Quote it if it is text.")
	case blame(conflictMark, true, ": the file has an unresolved merge conflict", "Keep one side, and delete the markers."):
	case blame(diffMark, true, ": this is a diff", "Give the file itself. To compare two versions, use genscope diff."):
	case blame(lineNumber, true, ": the lines were copied with their numbers", "Copy the text without them."):
	case blame(joinedLines, false, ": the text has lost its line breaks",
		"Several keys stand on this line. Copy the text again from its source, or with the page's Copy button."):
	case blame(toolMessage, false, ": this line is a command's message", "Delete it. If the command failed, run it again."):
	case blame(leadingTab, false, ": the line is indented with a tab", "YAML is indented with spaces only. Replace the tabs."):
	case blame(unquotedTag, false, ": a value starts with {{ and has no quotes", quoteTag):
	}
}

func offsetPosition(text string, start, end int) api.Position {
	column := utf8.RuneCountInString(text[strings.LastIndexByte(text[:start], '\n')+1:start]) + 1
	width := utf8.RuneCountInString(text[start:min(end, len(text))])
	return api.Position{Line: strings.Count(text[:start], "\n") + 1, Column: column, EndColumn: column + width}
}
