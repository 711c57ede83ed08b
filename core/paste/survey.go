package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeNotRecognised is given for an input that holds nothing that genscope reads.
const CodeNotRecognised api.Code = "not-recognised"

// Survey says what a workspace holds.
type Survey struct {
	Counts
	Lessons []string `json:"lessons"`        // the files that are lessons
	View    View     `json:"view,omitempty"` // the one that answers most
	Open    string   `json:"open,omitempty"` // the file to show first: a root, an ApplicationSet or an overlay
}

// tallies spares counting the files that have not changed.
type tallies map[string]counted

type counted struct {
	content string
	role    api.Role
	tally
}

func survey(w *api.Workspace, _ Options) (*Survey, []api.Diagnostic) {
	kept := api.State[tallies](w)
	files, now := w.Files(), tallies{}
	result := &Survey{}
	var total tally
	for _, file := range files {
		c, known := (*kept)[file.Name]
		if content := file.Content(); !known || c.content != content || c.role != file.Role {
			c = counted{content, file.Role, tallyOf(w, file)}
		}
		now[file.Name] = c
		if total.add(c.tally); c.lessons > 0 {
			result.Lessons = append(result.Lessons, file.Name)
		}
	}
	*kept = now
	result.Counts, result.View = total.Counts, total.view()
	if total.Kustomizations > 0 && total.ApplicationSets > total.partialSets {
		result.ApplicationSets -= total.partialSets // they are patches of the whole ones
	}
	if len(files) > 0 {
		result.Open = slices.MinFunc(files, func(a, b api.File) int {
			return cmp.Or(now[a.Name].rank(a.Name)-now[b.Name].rank(b.Name), strings.Count(a.Name, "/")-strings.Count(b.Name, "/"))
		}).Name
	}
	var diagnostics []api.Diagnostic
	for _, file := range files {
		if now[file.Name].view() == "" && file.Role == api.RoleInput && !isReferredTo(file, files) {
			diagnostics = append(diagnostics, notRecognised(w, file)...)
		}
	}
	return result, diagnostics
}

// rank is lowest for the file that best shows what a repository deploys.
func (t tally) rank(name string) int {
	isRoot := slices.ContainsFunc([]string{"root", "bootstrap", "app-of-apps"}, func(word string) bool { return strings.Contains(name, word) })
	return slices.Index([]bool{
		t.ApplicationSets+t.Applications > 0 && isRoot, t.ApplicationSets > 0, t.Applications > 0,
		t.Kustomizations > 0 && !strings.Contains(name, "base/") && !strings.Contains(name, "components/"),
		t.view() != "", true,
	}, true)
}

// isReferredTo guesses that a file serves another: a kustomization or a chart names it, or a git generator finds it.
func isReferredTo(file api.File, files []api.File) bool {
	return strings.Contains(file.Name, "/") || slices.ContainsFunc(files, func(other api.File) bool {
		return other.Name == "Chart.yaml" || other.Name != file.Name && strings.Contains(other.Text, file.Name)
	})
}

func notRecognised(w *api.Workspace, file api.File) []api.Diagnostic {
	read := manifest.Read(w, file)
	if api.HasErrors(read.Diagnostics) && isManifestName(file.Name) {
		return read.Diagnostics
	}
	if len(read.Objects) == 0 && !slices.ContainsFunc(strings.Split(file.Content(), "\n"), isContent) {
		return nil
	}
	return []api.Diagnostic{{
		Severity: api.Warning, Code: CodeNotRecognised, Position: w.Start(file.Name),
		Message: file.Name + " holds nothing that genscope reads, and no other file names it",
		Hint: "genscope reads Kubernetes objects, cluster Secrets, an ApplicationSet or a part of one, a kustomization, " +
			"a selector, and the table of kubectl get --show-labels.",
	}}
}

func isContent(line string) bool {
	line = strings.Trim(line, " \t\r-\ufeff")
	return line != "" && line[0] != '#'
}
