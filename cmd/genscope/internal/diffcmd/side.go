package diffcmd

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/kustomize"
)

// CodeAssumedRepository says which checkout was taken for a side.
const CodeAssumedRepository api.Code = "assumed-repository"

// side is BEFORE or AFTER. Argo CD's own settings are those of AFTER.
type side struct {
	argument  string
	settings  appset.Settings
	files     []api.File
	buildsSet bool
}

// load reads both sides, unless they turn out to be Kustomize trees with no ApplicationSet.
func (r *request) load() (isPlainKustomize bool, err error) {
	if r.tool == "kustomize" {
		return true, nil
	}
	sides := []*side{&r.before, &r.after}
	areTrees := isKustomization(r.sh, r.before.argument) && isKustomization(r.sh, r.after.argument)
	mayHandOver := areTrees && r.tool == "" && len(r.fleet)+len(r.after.settings.Repositories) == 0
	if r.build {
		for _, s := range sides {
			if err := s.buildOrRead(r.sh); err != nil {
				return false, err
			}
		}
		return mayHandOver && !r.holdsSet(), nil
	}
	built := areTrees && r.tryBuilds()
	if mayHandOver && built && !r.holdsSet() {
		return true, nil
	}
	for i, s := range sides {
		if err := s.read(r.sh, sides[1-i].argument); err != nil {
			return false, err
		}
	}
	return mayHandOver && !r.holdsSet(), nil
}

// tryBuilds builds both sides or neither, and says nothing: a tree that cannot be built may still be read as it is.
func (r *request) tryBuilds() bool {
	quiet := *r.sh
	quiet.Stderr = io.Discard
	before, after := r.before, r.after
	if before.buildOrRead(&quiet) != nil || after.buildOrRead(&quiet) != nil {
		return false
	}
	r.before, r.after = before, after
	return true
}

func (s *side) buildOrRead(sh *shell.Shell) error {
	if !isFolder(sh, s.argument) {
		return s.read(sh, "")
	}
	built, diagnostics := shell.Run(sh, kustomize.Build, sh.Workspace(), kustomize.Options{Dir: s.argument})
	if built == nil {
		return sh.Report(diagnostics)
	}
	s.settings.Kustomize, s.buildsSet = []string{s.argument}, strings.Contains("\n"+built.YAML, "\nkind: ApplicationSet\n")
	return nil
}

// read passes over the other side if that lies within this one, as a worktree may.
func (s *side) read(sh *shell.Shell, other string) error {
	files, err := sh.Read(s.argument)
	if below, isInside := within(s.argument, other); isInside && below != "." && other != "" {
		files = slices.DeleteFunc(files, func(file api.File) bool {
			_, isOthers := within(other, file.Name)
			return isOthers
		})
	}
	s.files = append(s.files, files...)
	return err
}

func (r *request) holdsSet() bool {
	return r.before.buildsSet || r.after.buildsSet || slices.ContainsFunc(slices.Concat(r.before.files, r.after.files), func(file api.File) bool {
		return strings.HasPrefix(file.Text, "kind: ApplicationSet\n") || strings.Contains(file.Text, "\nkind: ApplicationSet\n") ||
			file.Role == api.RoleFound && strings.Contains(file.Text, "ApplicationSet")
	})
}

// isFolder asks the shell's tree, in which a zip is a folder too.
func isFolder(sh *shell.Shell, name string) bool {
	entry, err := sh.Workspace().Tree().Locate(filepath.ToSlash(name))
	return err == nil && entry.IsFolder
}

func isKustomization(sh *shell.Shell, folder string) bool {
	tree := sh.Workspace().Tree()
	return slices.ContainsFunc([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, func(name string) bool {
		_, err := tree.Locate(filepath.ToSlash(filepath.Join(folder, name)))
		return err == nil
	})
}

// within returns the path of name from folder, if it is not outside it.
func within(folder, name string) (string, bool) {
	below, err := filepath.Rel(absolute(folder), absolute(name))
	return below, err == nil && filepath.IsLocal(below)
}

func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

// placeRepositories gives BEFORE its checkouts. If one checkout served both sides of a pull request, a folder that the
// request removes would never show as a deletion.
func (r *request) placeRepositories() (notes []api.Diagnostic) {
	if len(r.before.settings.Repositories) > 0 {
		return nil
	}
	for i, given := range r.after.settings.Repositories {
		earlier := given
		if before, after, found := twins(r.sh, r.before.argument, r.after.argument, given.Folder); found {
			earlier.Folder, r.after.settings.Repositories[i].Folder = before, after
			notes = append(notes, api.Diagnostic{
				Severity: api.Note, Code: CodeAssumedRepository,
				Message: fmt.Sprintf("the repository is taken to be %s before the change, and %s after it", before, after),
				Hint:    "To say otherwise, use --repo-before.",
			})
		}
		r.before.settings.Repositories = append(r.before.settings.Repositories, earlier)
	}
	return notes
}

// twins returns a folder's place in each of two trees. The trees' roots are the sides, less the path that both end in.
func twins(sh *shell.Shell, before, after, folder string) (inBefore, inAfter string, found bool) {
	if !isFolder(sh, before) || !isFolder(sh, after) || absolute(before) == absolute(after) {
		return "", "", false
	}
	for filepath.Base(absolute(before)) == filepath.Base(absolute(after)) {
		before, after = filepath.Join(before, ".."), filepath.Join(after, "..")
	}
	roots := []string{after, before}
	if _, isNested := within(after, before); isNested {
		slices.Reverse(roots) // the inner tree has the better claim
	}
	for _, root := range roots {
		if below, isInside := within(root, folder); isInside {
			inBefore, inAfter = filepath.ToSlash(filepath.Join(before, below)), filepath.ToSlash(filepath.Join(after, below))
			return inBefore, inAfter, isFolder(sh, inBefore) && isFolder(sh, inAfter)
		}
	}
	return "", "", false
}
