package mask

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// dumps are the places where the library quotes a whole object, patch or configuration. What a group matches is kept.
var dumps = []*regexp.Regexp{
	regexp.MustCompile(`(?s)()map\[string\]interface \{\}\{.*\}(: json: )`),
	regexp.MustCompile("(?s)(with config: `).*(`)"),
	regexp.MustCompile(`(?s)(\[patch: \\*").*("\])`),
	regexp.MustCompile(`(?s)(found multiple objects ).*( that could accept)`),
	regexp.MustCompile(`(?s)(cannot unmarshal !!\w+ ` + "`).*?(` into)"),
	regexp.MustCompile(`(?s)((?:in object|node contents:|nodes unequal:|targets to referrer:|invalid map key:|, key:|Patch=|` +
		`patch and path in|at the same time|number of entries:|cannot decode|invalid document separator:|unknown anchor|` +
		`resource, found \d+ in|roleRef cannot be found in|testing value|invalid schema file:)\s?).*()`),
	// An inline patch or plugin that does not parse is taken for the name of a file.
	regexp.MustCompile(`(?s)((?:failure on|resources from) ')[^']*(?:\n|\\n|\{).*()`),
}

var invalidLine = regexp.MustCompile(`(?s)(line ).*( has invalid utf8 bytes : ).*`)

// Message returns an error of the library without what could be a Secret's value. A tree with no Secret keeps it all.
func (m *Masker) Message(message string) string {
	b := m.build
	message = survey.WithoutLogin(message)
	if !slices.ContainsFunc(b.Parsed, mentionsSecret) {
		return message
	}
	if step := b.Failed; step != nil && step.Makes() == "Secret" {
		message = invalidLine.ReplaceAllString(message, "${1}"+credential.Mask+"${2}"+credential.Mask)
		message = literals(b, step.Args.LiteralSources, message)
		if before, key, found := strings.Cut(message, "repeats the key `"); found {
			key, _, _ = strings.Cut(key, "`")
			message = before + "repeats the key `" + m.Key("Secret", key) + "`"
		}
	}
	for _, dump := range dumps {
		message = dump.ReplaceAllString(message, "${1}…${2}")
	}
	return m.copies.Replace(message)
}

func mentionsSecret(file *survey.File) bool {
	return strings.Contains(strings.ToLower(charset.Decode(file.Content)), "secret")
}

// literals cuts the list that the library quotes, and the literal that it blames. One with no = may be a value alone.
func literals(b *library.Build, written []string, message string) string {
	before, _, found := strings.Cut(message, "literal sources [")
	if !found {
		return message
	}
	masked, blamed := make([]string, len(written)), ""
	for i, literal := range written {
		key, _, hasValue := strings.Cut(literal, "=")
		switch masked[i] = key + "=" + credential.Mask; {
		case !hasValue && b.Plan.Options.ShowSecrets:
			masked[i] = literal
		case !credential.IsKeyOf(literal) && key != "":
			masked[i] = credential.Mask
		}
		if blamed == "" && (key == "" || !hasValue) {
			blamed = masked[i]
		}
	}
	return before + "literal sources [" + strings.Join(masked, " ") + "]: invalid literal source " + blamed + ", expected key=value"
}

// OnKey gives a diagnostic that points at a Secret's key an excerpt without the value, whatever the file is called.
func (m *Masker) OnKey(kind, key string, d api.Diagnostic) api.Diagnostic {
	if kind == "Secret" {
		d.Excerpt, d.Column, d.EndColumn = cmp.Or(m.keys[key], key)+"="+credential.Mask, 0, 0
	}
	return d
}
