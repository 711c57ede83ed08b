package generatorlint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes about a git generator's patterns.
const (
	CodePatternMatchesNothing api.Code = "pattern-matches-nothing"
	CodeStarCrossesFolders    api.Code = "star-crosses-folders"
	CodeGitFilesIgnored       api.Code = "git-files-ignored"
)

func patternsMatchNothing(s subject) (diagnostics []api.Diagnostic) {
	const most = 10
	searched := 0
	for i, pattern := range s.Runs[0].Patterns {
		if slices.ContainsFunc(s.Runs, func(run *generator.Run) bool { return i < len(run.Patterns) && run.Patterns[i].Matches > 0 }) {
			continue
		}
		if searched++; searched > most {
			break
		}
		miss, isNear := pattern.Repository.NearestMiss(pattern.Text, pattern.Syntax)
		written := manifest.Text(s.Spec, pattern.Path...)
		isSlip := isNear && isFixedPart(written, pattern.Text, miss.Pattern) && s.hasPath(miss.Path) == pattern.Exclude
		if pattern.Exclude && !isSlip {
			continue // it guards against what may be added later
		}
		d := api.Diagnostic{Code: CodePatternMatchesNothing, Position: s.At(pattern.Path...), Hint: syntaxHints[pattern.Syntax]}
		d.Message = fmt.Sprintf("the pattern %s matches no %s", pattern.Text, noun(pattern.Syntax))
		if written != pattern.Text && len(s.Runs) > 1 {
			d.Message += ", and nor does that of any other row"
		}
		// A pattern for each cluster is how an add-on is switched on, and one beside others is often a spare.
		isOptional := written != pattern.Text || len(s.Runs[0].Rows) > 0
		d.Severity = severity(s.Overrides() || isOptional && !isSlip)
		if strings.Contains(pattern.Text, "{{") {
			d.Severity, d.Hint = api.Warning, "Only a matrix's second child is rendered, with the parameters of its first. Put the generator that gives them first."
		} else if isNear {
			d.Hint = fmt.Sprintf("The nearest is %s, which %s would match. %s", miss.Path, miss.Pattern, d.Hint)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

var syntaxHints = map[repository.Syntax]string{
	repository.Directories: "A pattern must match a folder's whole path: * and ** stop at a slash, and hidden folders are not seen.",
	repository.Pathspec:    "By default a pattern is read as by git ls-files: a/**/f misses a/f, and there is no {a,b}.",
	repository.Doublestar:  "With the new globbing, * stops at a slash and **/ stands for any folders.",
}

func noun(syntax repository.Syntax) string {
	if syntax == repository.Directories {
		return "folder"
	}
	return "file"
}

// isFixedPart says whether a repair changes only what the author wrote, and not what a matrix filled in.
func isFixedPart(written, rendered, repaired string) bool {
	stem := func(pattern string) []string {
		return strings.Split(strings.TrimSuffix(pattern, path.Ext(pattern)), "/")
	}
	kept := stem(repaired)
	return !slices.ContainsFunc(stem(rendered), func(segment string) bool {
		return !slices.Contains(kept, segment) && !strings.Contains(written, segment)
	})
}

func (s subject) hasPath(at string) bool {
	for row := range s.Rows() {
		if row.Path == at {
			return true
		}
	}
	return false
}

func starCrossesFolders(s subject) []api.Diagnostic {
	run := s.Runs[0]
	var used map[string]bool
	for _, pattern := range run.Patterns {
		if pattern.Exclude || pattern.Syntax != repository.Pathspec || !strings.Contains(pattern.Text, "*") || strings.Contains(pattern.Text, "**") {
			continue
		}
		if used == nil {
			used = map[string]bool{}
			for _, row := range run.Rows {
				used[row.Path] = row.Params != nil || row.Failed()
			}
		}
		found, _, _ := pattern.Repository.Find(pattern.Text, pattern.Syntax) // the generator has done the same without an error
		levels := strings.Count(path.Clean(pattern.Text), "/")
		if at := slices.IndexFunc(found, func(file string) bool { return used[file] && strings.Count(file, "/") > levels }); at >= 0 {
			return one(api.Diagnostic{
				Severity: api.Note, Code: CodeStarCrossesFolders, Position: s.At(pattern.Path...),
				Message: fmt.Sprintf("the pattern %s also matches %s, since * crosses folders", pattern.Text, found[at]),
				Hint:    "If that is not meant, exclude it, or run the controller with --enable-new-git-file-globbing.",
			})
		}
	}
	return nil
}

func filesIgnored(s subject) []api.Diagnostic {
	if manifest.Get(s.Spec, "files", 0) == nil || manifest.Get(s.Spec, "directories", 0) == nil {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Warning, Code: CodeGitFilesIgnored, Position: s.At("files"),
		Message: "a git generator that has directories ignores its files", Hint: "Write two git generators.",
	})
}
