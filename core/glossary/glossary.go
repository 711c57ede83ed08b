// Package glossary says what a field or an operator means, for the page's editor.
package glossary

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
)

// Look explains the word at a place. The text need not parse.
var Look = api.Define("glossary", look)

// Operations returns what this package adds to an [api.Engine]. It serves the page alone.
func Operations() []api.Operation { return []api.Operation{Look} }

// Options is a place in a file.
type Options struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Meaning is a word and what it means.
type Meaning struct {
	Column    int    `json:"column"`
	EndColumn int    `json:"endColumn"`
	Title     string `json:"title"`
	Text      string `json:"text"`
}

var word = regexp.MustCompile(`(?:(operator|behavior)"?: *["']?)?([\w./-]*\w)("?:)?`)

func look(w *api.Workspace, o Options) (*Meaning, []api.Diagnostic) {
	file, _ := w.File(o.File)
	text := charset.Decode(file.Content())
	lines := strings.Split(text, "\n")
	if o.Line < 1 || o.Line > len(lines) {
		return nil, nil
	}
	line, fields := lines[o.Line-1], map[string]string(nil)
	if strings.HasPrefix(strings.ToLower(path.Base(o.File)), "kustomization") {
		fields = kustomizationFields
	} else if strings.Contains(text, "generators:") || strings.Contains(text, "- clusters:") || strings.Contains(text, "- matrix:") {
		fields = applicationSetFields
	}
	for _, at := range word.FindAllStringSubmatchIndex(line, 1000) {
		m := Meaning{Title: line[at[4]:at[5]], Column: utf8.RuneCountInString(line[:at[4]]) + 1}
		if m.EndColumn = m.Column + len(m.Title); o.Column > m.EndColumn {
			continue
		}
		switch isValue := at[2] >= 0; {
		case isValue && o.Column < m.Column:
			m.Title, m.Column = line[at[2]:at[3]], m.Column-(at[4]-at[2])
			m.EndColumn, m.Text = m.Column+len(m.Title), fields[m.Title]
		case isValue:
			m.Text = values[line[at[2]:at[3]]+": "+m.Title]
		case at[6] >= 0:
			m.Text = cmp.Or(fields[m.Title], selectorFields[m.Title])
		}
		if m.Text != "" && o.Column >= m.Column {
			return &m, nil
		}
		break
	}
	return nil, nil
}
