package expand

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of paths that the repository lacks.
const (
	CodeMissingPath      api.Code = "missing-path"
	CodeMissingValueFile api.Code = "missing-value-file"
)

// gap is one field of a template whose path is missing for some Applications.
type gap struct {
	missing []use
	found   int
}

type use struct {
	application *Application
	Path
}

// pathAuditor looks for the typos behind missing paths. That means listing folders, so it gives up after a while.
type pathAuditor struct {
	used     map[string]bool // the names of the paths that some Application finds
	searches int
}

func missingPaths(sets []*Set) (diagnostics []api.Diagnostic) {
	auditor := pathAuditor{used: map[string]bool{}}
	var gaps []*gap
	for _, s := range sets {
		byField := map[string]*gap{}
		for _, a := range s.Applications {
			for _, p := range a.Paths {
				field := manifest.Path(p.Field).Dotted()
				g := byField[field]
				if g == nil {
					g = &gap{}
					byField[field], gaps = g, append(gaps, g)
				}
				if p.Exists {
					g.found++
					auditor.used[p.Name()] = true
				} else {
					g.missing = append(g.missing, use{a, p})
				}
			}
		}
	}
	const listed = 200
	for _, g := range gaps {
		if len(g.missing) > 0 && len(diagnostics) < listed {
			diagnostics = append(diagnostics, auditor.describe(g)...)
		}
	}
	return diagnostics
}

func (p *pathAuditor) describe(g *gap) []api.Diagnostic {
	first := g.missing[0]
	d := api.Diagnostic{Severity: api.Warning, Code: CodeMissingValueFile, Hint: "Helm fails on it, unless ignoreMissingValueFiles is set."}
	meant := ""
	switch {
	case first.Optional:
		if first, meant = p.hiddenTypo(g); meant != "" {
			d.Hint = "ignoreMissingValueFiles hides that, and no Application reads the file beside it."
		} else if g.found == 0 {
			d.Severity, d.Hint = api.Note, "ignoreMissingValueFiles allows that. No Application finds a file for this entry."
		} else {
			return nil
		}
	case !first.isValues:
		d.Code, d.Hint = CodeMissingPath, "Argo CD creates the Application, and it fails with: app path does not exist."
		fallthrough
	default:
		meant = p.nearest(first.Path)
	}
	d.Position = first.application.At(first.Field...)
	d.Message = fmt.Sprintf("the repository has no %s, which %s reads", first.Path.Path, first.application.Name)
	if others := len(g.missing) - 1; others > 0 && (meant == "" || !first.Optional) {
		d.Message += fmt.Sprintf(", nor that of %s", spelling.Count(others, "more Application"))
	}
	if meant != "" {
		d.Hint += " Did you mean " + meant + "?"
	}
	return []api.Diagnostic{d}
}

// hiddenTypo finds an optional file that is missing by one slip from a file that nothing reads. Numbers do not count as
// slips, since prod-1 and prod-2 are two clusters.
func (p *pathAuditor) hiddenTypo(g *gap) (use, string) {
	plain := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, text)
	}
	for _, u := range g.missing[:min(len(g.missing), 50)] {
		meant := p.nearest(u.Path)
		if meant == "" || p.used[u.checkout.Name(meant)] || plain(meant) == plain(u.Path.Path) {
			continue
		}
		if spelling.Distance(strings.ToLower(meant), strings.ToLower(u.Path.Path)) <= 1 {
			return u, meant
		}
	}
	return g.missing[0], ""
}

// nearest respells the first segment of a path that does not exist, and returns the path if it then does.
func (p *pathAuditor) nearest(missing Path) string {
	const maxSearches = 200_000
	at := missing.Path
	for path.Dir(at) != "." && missing.checkout.Kind(path.Dir(at)) == repository.Missing && p.searches < maxSearches {
		at, p.searches = path.Dir(at), p.searches+len(at)/16+1
	}
	if p.searches >= maxSearches {
		return ""
	}
	siblings := missing.checkout.Siblings(at)
	p.searches += len(siblings)
	name, found := spelling.Nearest(path.Base(at), siblings)
	meant := path.Join(path.Dir(at), name, strings.TrimPrefix(missing.Path, at))
	if !found || missing.checkout.Kind(meant) == repository.Missing {
		return ""
	}
	return meant
}
