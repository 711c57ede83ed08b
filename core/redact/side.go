package redact

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// maxPasses bounds the repeats in which broken text settles: without one credential, the rest can read differently.
const maxPasses = 8

var secretUses = map[SecretUse]credential.Use{
	UsePatch: credential.SecretPatch, UseClusterEnv: credential.ClusterEnv, UseEnv: credential.SecretEnv, UseContent: credential.SecretContent,
}

// redactor is one request.
type redactor struct {
	Result
	options      Options
	placeholders numbering
}

func redactFiles(w *api.Workspace, options Options) (*Result, []api.Diagnostic) {
	for _, side := range []*api.Workspace{w, w.Before()} {
		if refusal := pastLimits(side); refusal != nil {
			return nil, refusal
		}
	}
	r := redactor{Result: Result{SecretFiles: map[string]SecretUse{}}, options: options, placeholders: newNumbering(w)}
	r.Files = r.side(w)
	r.Before = r.side(w.Before())
	return &r.Result, nil
}

// pastLimits refuses what the other operations do for its size. The scanner would hold a node for each value.
func pastLimits(w *api.Workspace) []api.Diagnostic {
	for _, file := range w.Files() {
		if file.Role != api.RoleInput || len(file.Text) < w.Limits().YAMLNodes {
			continue
		}
		if err := manifest.CheckShape(file.Text, w.Limits()); err != nil {
			return []api.Diagnostic{{
				Severity: api.Error, Code: api.CodeLimitExceeded, Position: w.Start(file.Name), Message: err.Error(), Hint: "Leave this file out.",
			}}
		}
	}
	return manifest.PastLimits(w, w.Files())
}

// side notes the omissions of one side, and returns its changed files.
func (r *redactor) side(w *api.Workspace) (changed []api.File) {
	kept := api.State[cache](w)
	kept.previous, kept.current = kept.current, map[cacheKey]*scan{}
	defer func() { kept.previous = nil }()

	// A first reading of every file tells what the kustomizations use the others for.
	files, uses, generates := w.Files(), map[string]credential.Use{}, false
	for _, file := range files {
		first := kept.scan(file, credential.Unknown)
		generates = generates || first.Generates
		for _, reference := range first.References {
			named := path.Join("/", path.Dir(file.Name), reference.Path)
			uses[named] = max(uses[named], reference.Use)
		}
	}
	for _, file := range files {
		use, isNamed := uses[path.Join("/", file.Name)]
		r.noteSecretFile(file.Name, max(use, secretUses[r.options.SecretFiles[file.Name]]))
		if !isNamed {
			use = credential.UseByName(file.Name)
		}
		scanned := kept.scan(file, max(use, secretUses[r.options.SecretFiles[file.Name]]))
		if text, differs := r.file(w, file.Name, scanned); differs {
			redacted := api.NewFile(file.Name, []byte(text))
			redacted.Role = file.Role
			changed = append(changed, redacted)
			r.SuffixesDiffer = r.SuffixesDiffer || generates && (isNamed || scanned.Generates || isKustomization(file.Name))
		}
	}
	return changed
}

func (r *redactor) noteSecretFile(name string, use credential.Use) {
	for word, each := range secretUses {
		if each == use && use > secretUses[r.SecretFiles[name]] {
			r.SecretFiles[name] = word
		}
	}
}

func isKustomization(name string) bool {
	return strings.EqualFold(strings.TrimSuffix(path.Base(name), path.Ext(name)), "kustomization")
}

// file lists a file's omissions, and returns its text without those that the user has not put back.
func (r *redactor) file(w *api.Workspace, name string, s *scan) (text string, differs bool) {
	findings := slices.DeleteFunc(slices.Clone(s.Findings), func(f credential.Finding) bool {
		if f.UnlessFile == "" {
			return false
		}
		_, err := w.Tree().Locate(path.Join(path.Dir(name), f.UnlessFile))
		return err == nil
	})
	var taken []credential.Finding
	var stay []string
	list := lister{text: s.text, at: w.Start(name), counts: map[string]int{}}
	for i, f := range findings {
		if i == 0 || !f.Continues {
			r.Omissions = append(r.Omissions, list.omission(f))
		}
		omission := &r.Omissions[len(r.Omissions)-1]
		omission.EndLine, omission.EndColumn = list.advance(f.End)
		if omission.Kept = slices.Contains(r.options.Keep, omission.ID); !omission.Kept {
			taken = append(taken, r.placeholders.number(f, s.text[f.Start:f.End]))
		}
	}
	if len(taken) == 0 {
		return "", false
	}
	for _, f := range s.Findings {
		if _, isTaken := slices.BinarySearchFunc(taken, f, func(a, b credential.Finding) int { return a.Start - b.Start }); !isTaken {
			stay = append(stay, s.text[f.Start:f.End])
		}
	}
	return s.without(taken, stay), true
}

// lister gives each finding of a file its place and its ID. It takes them in order.
type lister struct {
	text   string
	at     api.Position
	offset int
	counts map[string]int
}

func (l *lister) advance(to int) (line, column int) {
	passed := l.text[l.offset:to]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		l.at.Line, l.at.Column, passed = l.at.Line+strings.Count(passed, "\n"), 0, passed[last+1:]
	}
	l.at.Column, l.offset = l.at.Column+utf8.RuneCountInString(passed), to
	return l.at.Line + 1, l.at.Column + 1
}

func (l *lister) omission(f credential.Finding) Omission {
	o := Omission{Position: l.at, What: string(f.Kind), Key: f.Key}
	o.Line, o.Column = l.advance(f.Start)
	subject := cmp.Or(f.Key, o.What)
	l.counts[subject]++
	if o.ID = fmt.Sprintf("%s#%s#%d", o.File, subject, l.counts[subject]); o.Before {
		o.ID = "before:" + o.ID
	}
	return o
}

// scan is what one file's content holds.
type scan struct {
	credential.Report
	content, text string
	use           credential.Use

	taken    []credential.Finding // what was last left out, and
	redacted string               // the text that this gave
}

func (s *scan) without(taken []credential.Finding, stay []string) string {
	if slices.Equal(taken, s.taken) {
		return s.redacted
	}
	s.taken, s.redacted = taken, s.text
	for pass := 0; len(taken) > 0 && pass < maxPasses; pass++ {
		s.redacted = charset.Decode(credential.Redact(s.redacted, taken))
		taken = slices.DeleteFunc(credential.Scan(s.redacted, s.use).Findings, func(f credential.Finding) bool {
			return slices.Contains(stay, s.redacted[f.Start:f.End])
		})
	}
	return s.redacted
}

type cacheKey struct {
	name string
	use  credential.Use
}

// cache holds the scans of the last request, so that a page which saves on every edit pays only for the edited file.
type cache struct{ previous, current map[cacheKey]*scan }

func (c *cache) scan(file api.File, use credential.Use) *scan {
	key, content := cacheKey{file.Name, use}, file.Content()
	if c.current[key] == nil {
		if c.current[key] = c.previous[key]; c.current[key] == nil || c.current[key].content != content {
			text := charset.Decode(content)
			c.current[key] = &scan{Report: credential.Scan(text, use), content: content, text: text, use: use}
		}
	}
	return c.current[key]
}
