package failure

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/internal/spelling"
)

var (
	listedEntry = regexp.MustCompile(`accumulating resources from '(.*?)': `)
	failedPath  = regexp.MustCompile(`(?:failure on|security; file|candidate root|valid directory: |new root) ?'(.*?)'`)
	notInRoot   = regexp.MustCompile(`security; file '(.*?)' is not in or below`)
)

// entryFor returns where a layer lists a path, and how it writes it.
func (f *failure) entryFor(layer *survey.Layer, absolute string) (at api.Position, entry string, found bool) {
	if layer == nil {
		return at, "", false
	}
	isIt := func(entry string) bool {
		located, _ := f.plan.Find(layer.Dir, entry)
		return slices.Contains([]string{entry, path.Join(layer.Dir, entry), located.Name}, filepath.ToSlash(absolute))
	}
	for _, list := range survey.Lists {
		if entries := *list.Entries(&layer.Spec); slices.ContainsFunc(entries, isIt) {
			index := slices.IndexFunc(entries, isIt)
			return f.plan.At(layer, list.Field, index), entries[index], true
		}
	}
	for field, entries := range map[string][]string{"configurations": layer.Spec.Configurations, "crds": layer.Spec.Crds} {
		if index := slices.IndexFunc(entries, isIt); index >= 0 && (!found || field == "configurations") {
			at, entry, found = f.plan.At(layer, field, index), entries[index], true
		}
	}
	if schema := layer.Spec.OpenAPI["path"]; !found && schema != "" && isIt(schema) {
		return f.plan.At(layer, "openapi", "path"), schema, true
	}
	return at, entry, found
}

// blameEntry points at the entry, in any layer, that lists a path.
func (f *failure) blameEntry(absolute string) (entry string, found bool) {
	for _, layer := range slices.Concat([]*survey.Layer{f.layer}, f.plan.Layers) {
		if at, entry, found := f.entryFor(layer, absolute); found {
			f.Position, f.layer = at, layer
			return entry, true
		}
	}
	return "", false
}

func lastGroup(pattern *regexp.Regexp, text string) string {
	if all := pattern.FindAllStringSubmatch(text, -1); all != nil {
		return all[len(all)-1][1]
	}
	return ""
}

// otherFailure looks at the file that was being read, since the library's words for a bad one are many.
func otherFailure(f *failure, _ []string) {
	f.Hint = "The message is Kustomize's own: read it from its end."
	entry, layer := "", f.layer
	if f.step != nil {
		if layer = f.step.Layer; len(f.step.Loads) > 0 {
			entry = f.step.Loads[len(f.step.Loads)-1]
			f.Position = f.step.Mention(entry)
		}
		if f.step.IsPatch() || f.step.Field() == "replacements" {
			f.Code, f.Hint = CodePatchFailed, "Check the patch against its target as it is in this layer, before this layer's prefix and namespace."
		}
	} else {
		for _, candidate := range []string{lastGroup(failedPath, f.words), lastGroup(listedEntry, f.words)} {
			if at, listed, found := f.entryFor(layer, candidate); candidate != "" && found && entry == "" {
				f.Position, entry = at, listed
			}
		}
	}
	if entry != "" && !survey.IsDownload(entry) && !strings.Contains(entry, "\n") {
		f.blameFile(layer, entry)
	}
}

func (f *failure) blameFile(layer *survey.Layer, entry string) {
	found, err := f.plan.Find(layer.Dir, entry)
	switch {
	case err != nil && f.step != nil && f.step.Makes() == "Secret" &&
		slices.ContainsFunc(f.step.MisplacedLiterals(), func(value string) bool { return strings.HasSuffix(entry, value) }):
		f.Code, f.Hint = survey.CodeMissingFile, "There is no such file. If this entry is KEY=VALUE, move it to literals."
	case err != nil:
		f.Code, f.Hint, f.Fix = survey.CodeMissingFile, f.missingFileHint(layer, entry), createMissing(f.plan)
	case found.IsFolder && f.step != nil:
		f.Code, f.Hint = survey.CodeMissingFile, entry+" is a folder. List each of its files: Kustomize expands neither folders nor patterns."
	case found.IsFolder:
	case notInRoot.MatchString(f.words):
		f.Code = CodeOutsideRoot
		f.Hint = "A kustomization reads only files in or below its own folder, with links followed. Move the file there, or give its folder a kustomization and list that folder.\n" +
			"If the tree is deployed with --load-restrictor LoadRestrictionsNone, build it so here too."
	case f.step == nil || !f.step.IsGenerator():
		f.blameSyntax(f.plan.Open(layer.Dir, entry))
	}
}

func (f *failure) missingFileHint(layer *survey.Layer, entry string) string {
	if strings.ContainsAny(entry, "*?") {
		return "Kustomize does not expand patterns. List each file."
	}
	folder, name := path.Split(entry)
	if parent, err := f.plan.Find(layer.Dir, folder); err == nil {
		if nearest, found := spelling.Nearest(name, f.plan.List(parent.Name)); found {
			return fmt.Sprintf("There is no %s. Did you mean %q?", entry, folder+nearest)
		}
	}
	return fmt.Sprintf("There is no %s. The path is relative to the kustomization, and case matters.", f.plan.Name(path.Join(layer.Dir, entry)))
}

// blameSyntax moves the diagnostic into a file, if the file has a fault that can be placed.
func (f *failure) blameSyntax(file *survey.File) bool {
	if file == nil {
		return false
	}
	read := f.plan.Manifest(file)
	move := func(at api.Position, hint string) bool {
		if f.Line > 0 {
			f.relate(f.Position, "it is listed here")
		}
		f.Position, f.Hint = at, hint
		return true
	}
	if f.blamePaste(file) {
		return true
	}
	for _, d := range read.Diagnostics {
		if d.Severity == api.Error {
			return move(d.Position, d.Hint)
		}
	}
	for _, o := range read.Objects {
		if strings.Contains(f.words, "missing ") && (o.Kind() == "" || o.Name() == "") {
			return move(o.At(), "Each document needs a kind and a metadata.name. A file of settings belongs in a generator.")
		}
	}
	return false
}

// blamePaste finds what genscope's own reader passes over, and Kustomize's does not.
func (f *failure) blamePaste(file *survey.File) bool {
	d, found := manifest.Pasted(f.plan.Name(file.Path), file.Content)
	if found {
		f.Position, f.Fix, f.Hint = d.Position, d.Fix, "T"+d.Message[1:]+". "+d.Hint
	}
	return found
}

func cycle(f *failure, _ []string) {
	f.blameEntry(lastGroup(failedPath, f.words))
	f.Hint = "A kustomization cannot list itself, one that lists it, or a folder above either. Move the base into a folder beside the overlay."
}

func noKustomization(f *failure, groups []string) {
	dir := filepath.ToSlash(groups[1])
	if _, listed := f.blameEntry(dir); !listed {
		f.File = f.plan.Name(dir)
	}
	f.Hint = "Add a kustomization.yaml to the folder, or list its files one by one."
	if nearest, found := spelling.Nearest(konfig.DefaultKustomizationFileName(), f.plan.List(dir)); found {
		f.Hint = fmt.Sprintf("Rename %s to kustomization.yaml.", nearest)
	} else if below, _ := f.plan.Discover(dir, 5000); len(below) > 0 {
		names := make([]string, len(below))
		for i, layer := range below {
			names[i] = f.plan.Name(layer.Dir)
		}
		f.Hint = "There are kustomizations in " + spelling.List(names) + ". Name one of those."
	}
}

func twoKustomizations(f *failure, groups []string) {
	if _, listed := f.blameEntry(groups[1]); !listed {
		f.File = f.plan.Name(groups[1])
	}
	f.Hint = "Keep one of kustomization.yaml, kustomization.yml and Kustomization."
}
