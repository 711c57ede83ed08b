package lint

import (
	"regexp"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
)

var (
	quotedValue = regexp.MustCompile(`^\s*(?:"([^"]*)"|'([^']*)')\s*$`)
	// A prefix, a prompt or a separator has its space on purpose.
	leadsIn         = regexp.MustCompile(`(?i)^[^=]*(prefix|suffix|prompt|separator|delimiter|indent)[^=]*=|[:,;>$#|-] $`)
	trailingComment = regexp.MustCompile(`^(\s*(?:"[^"]*"|'[^']*'|[^"'].*?)?)\s+#(\s|$)|^(\s*(?:"[^"]*"|'[^']*'|[^"'\s]+))\s+#`)
)

// envValues finds the habits of a shell or a dotenv library, of which Kustomize has none.
func envValues(s subject) (warnings []api.Diagnostic) {
	for _, step := range s.generators() {
		for _, source := range step.KeySources() {
			if source.Env == nil || source.Env.Continues || strings.Contains(source.Env.Text, "\r") {
				continue
			}
			key, value := s.key(source.Key), source.Env.Value
			if source.Env.Opens {
				warnings = append(warnings, s.onKey(source.Key, warn(CodeEnvMultiline, source.At(),
					"An env file has one key a line. Put this value in a file of its own, and list it under files as "+key+"=FILE.",
					"the value of %s ends with its first line, and each later line becomes a key", key)))
				continue
			}
			if parts := trailingComment.FindStringSubmatch(value); parts != nil {
				value = parts[1] + parts[3]
				d := warn(CodeEnvComment, source.At(), "Move the comment to a line of its own.", "the comment stays in the value of %s", key)
				warnings = append(warnings, s.rewriting(source, d, "Remove the comment", value, strings.Contains(source.Text, " # ")))
			}
			if parts := quotedValue.FindStringSubmatch(value); parts != nil {
				d := warn(CodeEnvQuotes, source.At(), "Remove them. Only literals lose their outer quotes.", "the quotes stay in the value of %s", key)
				warnings = append(warnings, s.rewriting(source, d, "Remove the quotes", parts[1]+parts[2], !strings.ContainsAny(parts[1], `\$`)))
			} else if trimmed := strings.TrimSpace(value); trimmed != value && strings.TrimSpace(source.Key) == source.Key && !leadsIn.MatchString(source.Text) {
				d := warn(CodeEnvSpaces, source.At(), "Remove it. If it is meant, write the value in quotes under literals.", "white space at its start or end stays in the value of %s", key)
				warnings = append(warnings, s.rewriting(source, d, "Remove the white space", trimmed, !strings.Contains(trimmed, " ")))
			}
		}
	}
	return warnings
}

// rewriting offers a new value for an env line, unless the offer would carry a Secret's.
func (s subject) rewriting(source library.KeySource, d api.Diagnostic, title, value string, safe bool) api.Diagnostic {
	if s.GetKind() != "Secret" {
		key, _, _ := strings.Cut(source.Env.Text, "=")
		edit := api.Edit{File: d.File, Line: d.Line, Column: 1, EndLine: d.Line, EndColumn: d.EndColumn, Text: key + "=" + value}
		d.Fix = &api.Fix{Title: title, Edits: []api.Edit{edit}, Safe: safe}
	}
	return s.onKey(source.Key, d)
}

var loneReturn = regexp.MustCompile(`\r[^\n]`)

// envLineEnds finds a carriage return that Kustomize keeps: it drops only one, and only before a line feed.
func envLineEnds(s subject) (warnings []api.Diagnostic) {
	for _, step := range s.generators() {
		for _, name := range step.Args.EnvSources {
			file := step.Loaded[name]
			if file == nil {
				continue
			}
			if found := loneReturn.FindStringIndex(file.Content); found != nil {
				at := s.trace.Plan.Start(file)
				at.Line = strings.Count(file.Content[:found[0]], "\n") + 1
				warnings = append(warnings, s.onKey("…", warn(CodeEnvLineEnds, at, "Save the file with LF or CRLF line ends.",
					"this line ends in a carriage return (CR) that Kustomize does not take for a line end, so it stays in the value with all that follows it")))
			}
		}
	}
	return warnings
}
