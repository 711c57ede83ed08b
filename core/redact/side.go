package redact

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
)

// maxPasses bounds the repeats in which broken text settles: without one credential, the rest can read differently.
const maxPasses = 8

func redactFiles(w *api.Workspace, _ Options) (*Result, []api.Diagnostic) {
	var result Result
	result.Files = result.addSide(w)
	result.Before = result.addSide(w.Before())
	return &result, nil
}

// addSide notes the omissions of one side, and returns its changed files.
func (r *Result) addSide(w *api.Workspace) []api.File {
	kept := api.State[cache](w)
	kept.previous, kept.current = kept.current, map[cacheKey]*redaction{}
	defer func() { kept.previous = nil }()

	// A first reading of every file tells what the kustomizations use the others for.
	files, uses, generates := w.Files(), map[string]credential.Use{}, false
	for _, file := range files {
		first := kept.redact(w, file, credential.Unknown)
		generates = generates || first.generates
		for _, reference := range first.references {
			named := path.Join("/", path.Dir(file.Name), reference.Path)
			uses[named] = max(uses[named], reference.Use)
		}
	}
	var changed []api.File
	for _, file := range files {
		use, isNamed := uses[path.Join("/", file.Name)]
		if !isNamed {
			use = credential.UseByName(file.Name)
		}
		done := kept.redact(w, file, use)
		if len(done.omissions) == 0 {
			continue
		}
		redacted := api.File{Name: file.Name, Text: done.text, Role: file.Role}
		if !utf8.ValidString(done.text) {
			redacted.Text, redacted.Base64 = "", []byte(done.text)
		}
		changed = append(changed, redacted)
		r.Omissions = append(r.Omissions, done.omissions...)
		r.SuffixesDiffer = r.SuffixesDiffer || generates && (isNamed || done.generates || isKustomization(file.Name))
	}
	return changed
}

func isKustomization(name string) bool {
	return strings.EqualFold(strings.TrimSuffix(path.Base(name), path.Ext(name)), "kustomization")
}

// redaction is what became of one file's content.
type redaction struct {
	content    string
	text       string // "" if nothing was left out
	omissions  []Omission
	references []credential.Reference
	generates  bool
}

type cacheKey struct {
	name string
	use  credential.Use
}

// cache holds the redactions of the last request, so that a page which saves on every edit pays only for the edited file.
type cache struct{ previous, current map[cacheKey]*redaction }

func (c *cache) redact(w *api.Workspace, file api.File, use credential.Use) *redaction {
	key, content := cacheKey{file.Name, use}, file.Content()
	if c.current[key] == nil {
		if c.current[key] = c.previous[key]; c.current[key] == nil || c.current[key].content != content {
			c.current[key] = redactContent(content, use, w.Start(file.Name))
		}
	}
	return c.current[key]
}

func redactContent(content string, use credential.Use, file api.Position) *redaction {
	text := charset.Decode(content)
	report := credential.Scan(text, use)
	done := &redaction{content: content, references: report.References, generates: report.Generates}
	for pass := 0; len(report.Findings) > 0 && pass < maxPasses; pass++ {
		done.omissions = append(done.omissions, omissions(text, report.Findings, file)...)
		text = charset.Decode(credential.Redact(text, report.Findings))
		done.text, report = text, credential.Scan(text, use)
	}
	return done
}

func omissions(text string, findings []credential.Finding, at api.Position) []Omission {
	listed := make([]Omission, 0, len(findings))
	at.Line, at.Column = 1, 1
	offset := 0
	for i, f := range findings {
		passed := text[offset:f.Start]
		if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
			at.Line, at.Column, passed = at.Line+strings.Count(passed, "\n"), 1, passed[last+1:]
		}
		at.Column, offset = at.Column+utf8.RuneCountInString(passed), f.Start
		if i == 0 || !f.Continues {
			listed = append(listed, Omission{at, string(f.Kind)})
		}
	}
	return listed
}
