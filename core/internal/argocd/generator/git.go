package generator

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// The codes of a git generator that fails.
const (
	CodeMissingRepository api.Code = "missing-repository"
	CodeInvalidGitFile    api.Code = "invalid-git-file"
)

// EmptyList is why a file that holds [] gives no row.
const EmptyList = "the file is an empty list"

const gitPrefix = "error generating params from git: "

// Pattern is one item of a git generator's directories or files, and what it found.
type Pattern struct {
	Text       string
	Path       []any // below the generator
	Exclude    bool
	Matches    int
	Syntax     repository.Syntax
	Repository *repository.Repository
}

func gitField(spec map[string]any) string {
	if len(manifest.List(spec, "directories")) > 0 {
		return "directories"
	}
	return "files"
}

func runGit(c *call) {
	field, url := gitField(c.spec), manifest.Text(c.spec, "repoURL")
	read := c.checkout(url)
	switch {
	case c.lacksProject(c.world):
		project := c.object.Text(projectPath...)
		c.abort(problem{code: CodeInvalidGenerator, err: fmt.Errorf("error getting project %s: AppProject.argoproj.io %[1]q not found", project),
			at:   func() api.Position { return c.object.At(projectPath...) },
			hint: "A git generator needs the template's project, unless that is templated. Correct its name, or add the AppProject."})
		return
	case len(manifest.List(c.spec, field)) == 0:
		c.abort(problem{code: CodeInvalidGenerator, err: errors.New("ApplicationSet is empty"), hint: "A git generator needs directories or files."})
		return
	case read.checkout == nil:
		c.abortForInput(problem{code: CodeMissingRepository, path: []any{"repoURL"},
			err:  fmt.Errorf("the git generator reads %s, and that repository was not given", source.Identity(url)),
			hint: "genscope fetches nothing. Name a checkout with --repo DIR or --repo URL=DIR, or drop its folder on the page."})
		return
	}
	excludedBy, ok := c.findPaths(read.checkout, field)
	if !ok {
		return
	}
	order := strings.Compare
	if field == "directories" {
		order = asWalked
	}
	for _, found := range slices.SortedFunc(maps.Keys(excludedBy), order) {
		row := &Row{Node: c.node, Path: found, label: found}
		switch pattern := excludedBy[found]; {
		case pattern != nil:
			row.drop("the pattern " + pattern.Text + " excludes it")
			ok = c.add(row)
		case field == "directories":
			row.Params = c.withPath(nil, found, "")
			ok = c.addWithValues(row, gitPrefix+"error generating params from apps: failed to append templated values: ")
		default:
			ok = c.addFile(read, found)
		}
		if !ok {
			return
		}
	}
}

var projectPath = manifest.Path{"spec", "template", "spec", "project"}

func (e *Evaluation) lacksProject(w *World) bool {
	project := e.object.Text(projectPath...)
	return w.Projects != nil && e.object.Get("spec", "template") != nil && !w.Projects[project] && !strings.Contains(project, "{{")
}

// asWalked orders folders as a walk meets them: a/b before a-b.
func asWalked(a, b string) int {
	return strings.Compare(strings.ReplaceAll(a, "/", "\x00"), strings.ReplaceAll(b, "/", "\x00"))
}

// findPaths returns the paths that a pattern includes, each with the first that excludes it, or nil.
func (c *call) findPaths(checkout *repository.Repository, field string) (map[string]*Pattern, bool) {
	syntax, noun := c.world.FileSyntax, "file"
	if field == "directories" {
		syntax, noun = repository.Directories, "folder"
	}
	for i, item := range manifest.List(c.spec, field) {
		c.run.Patterns = append(c.run.Patterns, Pattern{
			Text: manifest.Text(item, "path"), Path: []any{field, i, "path"}, Exclude: manifest.Map(item)["exclude"] == true, Syntax: syntax, Repository: checkout,
		})
	}
	excludedBy := map[string]*Pattern{}
	var included []string
	for _, excluding := range []bool{false, true} {
		for i := range c.run.Patterns {
			pattern := &c.run.Patterns[i]
			if pattern.Exclude != excluding {
				continue
			}
			found, work, err := checkout.Find(pattern.Text, syntax)
			if err != nil {
				c.abort(problem{code: codeOf(err, CodeInvalidGenerator), err: fmt.Errorf("%sunable to list files: %w", gitPrefix, err), path: pattern.Path,
					hint: "A pattern starts at the repository's root, with no / or .. before it."})
			}
			if err != nil || !c.spend(cost{work: 1 + work}) {
				return nil, false
			}
			pattern.Matches = len(found)
			for _, at := range found {
				if by, isIncluded := excludedBy[at]; !excluding {
					excludedBy[at] = nil
				} else if isIncluded && by == nil {
					excludedBy[at] = pattern
				}
			}
			if !excluding {
				included = append(included, pattern.Text)
			}
		}
	}
	if c.run.empty = strings.Join(included, " and ") + " matched no " + noun; len(included) == 0 {
		c.run.empty = "every pattern is an exclusion"
	}
	return excludedBy, true
}

func (c *call) addFile(read *reading, file string) bool {
	prefix := fmt.Sprintf("%sunable to process file '%s' from repository '%s': ", gitPrefix, file, manifest.Text(c.spec, "repoURL"))
	at := c.world.workspace.Start(read.checkout.Name(file))
	text, err := read.checkout.Read(file)
	read.files[file] = text
	parsed := parsedFile{err: err}
	if err == nil {
		parsed = c.parse(text)
	}
	sets := []map[string]any{manifest.Map(parsed.value)}
	_, isList := parsed.value.([]any)
	if parsed.err != nil || parsed.value != nil && sets[0] == nil {
		sets, err = parsed.list()
	}
	at.Line = max(parsed.line, 1)
	locate := func() api.Position { return at }
	if err != nil {
		row := &Row{Node: c.node, Path: file, label: file, at: locate}
		c.reject(row, problem{code: codeOf(err, CodeInvalidGitFile), err: fmt.Errorf("%sunable to parse file: %w", prefix, err), at: locate,
			hint: "Every file that the pattern matches must be a YAML or JSON map, or a list of maps. " +
				"If this one was not meant, narrow the pattern: by default * also matches across folders."})
		return c.add(row) && c.spend(cost{work: runCost})
	}
	if len(sets) == 0 {
		row := &Row{Path: file, label: file, at: locate}
		row.drop(EmptyList)
		return c.add(row)
	}
	for i, fields := range sets {
		row := &Row{Params: c.withPath(fields, path.Dir(file), path.Base(file)), Path: file, label: file, at: locate}
		if isList {
			row.label += "[" + strconv.Itoa(i) + "]"
		}
		if !c.addWithValues(row, prefix+"failed to append templated values: ") {
			return false
		}
	}
	return true
}

// withPath returns a file's own parameters, if any, with those that describe its place.
func (c *call) withPath(own map[string]any, folder, filename string) map[string]any {
	about := map[string]any{"basename": path.Base(folder), "basenameNormalized": funcs.Normalize(path.Base(folder))}
	if filename != "" {
		about["filename"], about["filenameNormalized"] = filename, funcs.Normalize(filename)
	}
	segments, prefix := strings.Split(folder, "/"), manifest.Text(c.spec, "pathParamPrefix")
	if c.goTemplate {
		about["path"], about["segments"] = folder, segments
		c.spend(cost{values: len(about)})
		if prefix != "" {
			return with(own, prefix, map[string]any{"path": about})
		}
		return with(own, "path", about)
	}
	params, name := c.flatten(own), "path"
	if prefix != "" {
		name = prefix + ".path"
	}
	params[name] = folder
	for key, value := range about {
		params[name+"."+key] = value
	}
	for i, segment := range segments {
		params[name+"["+strconv.Itoa(i)+"]"] = segment
	}
	return params
}

func gitSummary(spec map[string]any) string {
	var patterns []string
	for _, item := range manifest.List(spec, gitField(spec)) {
		if manifest.Map(item)["exclude"] == true {
			patterns = append(patterns, "not "+manifest.Text(item, "path"))
		} else {
			patterns = append(patterns, manifest.Text(item, "path"))
		}
	}
	return gitField(spec) + " " + strings.Join(patterns, ", ")
}
