package paste

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/fragment"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// Counts says how much there is of each thing that has a view.
type Counts struct {
	ApplicationSets int `json:"applicationSets"` // parts of one too
	Applications    int `json:"applications"`
	Clusters        int `json:"clusters"`
	Kustomizations  int `json:"kustomizations"`
	Objects         int `json:"objects"` // all other Kubernetes objects
}

type tally struct {
	Counts
	fixtures, lessons int
	partialSets       int  // those of the ApplicationSets that lack a template or generators
	unreadable        bool // its own diagnostics say why
}

func (t *tally) add(other tally) {
	t.ApplicationSets += other.ApplicationSets
	t.Applications += other.Applications
	t.Clusters += other.Clusters
	t.Kustomizations += other.Kustomizations
	t.Objects += other.Objects
	t.fixtures += other.fixtures
	t.lessons += other.lessons
	t.partialSets += other.partialSets
}

const clusterLabel = "argocd.argoproj.io/secret-type"

var (
	lessonKey   = regexp.MustCompile(`(?m)^(?:title|steps):`)
	manifestKey = regexp.MustCompile(`(?m)^(?:kind|apiVersion|name|on):`)
)

func isKustomizationName(name string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, path.Base(name))
}

func isManifestName(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

func tallyOf(w *api.Workspace, file api.File) (t tally) {
	if file.Role == api.RoleAsset || file.Role == api.RoleFound && !isManifestName(file.Name) && !isKustomizationName(file.Name) {
		return t
	}
	if isKustomizationName(file.Name) {
		return tally{Counts: Counts{Kustomizations: 1}}
	}
	text := charset.Decode(file.Content())
	if file.Role == api.RoleFound && !strings.Contains(text, "argoproj.io") {
		t.Objects = strings.Count("\n"+text, "\nkind: ") // parsing a whole repository would only refine a count
		return t
	}
	read := manifest.Read(w, file)
	for _, object := range read.Objects {
		t.count(object)
	}
	t.unreadable = api.HasErrors(read.Diagnostics)
	if t.Counts == (Counts{}) && file.Role == api.RoleInput {
		t.guess(text)
	}
	return t
}

func (t *tally) count(object *manifest.Object) {
	kind := object.Kind()
	_, looksLikeSet := spelling.Nearest(kind, []string{"ApplicationSet"})
	switch {
	case kind == "Application":
		t.Applications++
	case kind == "ApplicationSet", looksLikeSet && object.Get("spec", "generators") != nil, fragment.OfApplicationSet(object.Fields) != fragment.None:
		t.ApplicationSets++
		if kind != "" && (object.Get("spec", "generators") == nil || object.Get("spec", "template") == nil) {
			t.partialSets++
		}
	case fragment.IsKustomization(object.Fields):
		t.Kustomizations++
	case isCluster(object):
		t.Clusters++
	case kind == "AppProject", kind == "GeneratorFixture":
		t.fixtures++
	case kind != "" || object.Map("metadata") != nil:
		t.Objects++
	}
}

// isCluster also knows what makes a cluster Secret, and an entry of argocd cluster list.
func isCluster(object *manifest.Object) bool {
	labels := [][]any{{"metadata"}, {"spec", "template", "metadata"}, {"spec", "target", "template", "metadata"}}
	return object.Kind() == "" && object.Text("server") != "" && (object.Map("config") != nil || object.Map("connectionState") != nil) ||
		slices.ContainsFunc(labels, func(at []any) bool { return object.Text(append(at, "labels", clusterLabel)...) == "cluster" })
}

// guess goes by words, so that text which does not parse opens in the view that says why.
func (t *tally) guess(text string) {
	has := func(words ...string) bool {
		return t.unreadable && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	switch {
	case lessonKey.MatchString(text) && !manifestKey.MatchString(text):
		t.lessons = 1
	case has("MapGenerator:", "secretGenerator:", "kind: Kustomization"):
		t.Kustomizations = 1
	case has("ApplicationSet", "generators:", "- clusters:", "- matrix:"):
		t.ApplicationSets = 1
	case has("kind: Application"):
		t.Applications = 1
	case has(clusterLabel):
		t.Clusters = 1
	case has("kind:", `"kind"`):
		t.Objects = 1
	}
}

func (t tally) view() View {
	switch {
	case t.ApplicationSets+t.Applications > 0:
		return ApplicationSets
	case t.Kustomizations > 0:
		return Kustomize
	case t.Clusters+t.fixtures > 0:
		return ApplicationSets
	case t.Objects > 0:
		return Selectors
	case t.lessons > 0:
		return Lessons
	}
	return ""
}

func (t tally) fileName() string {
	switch {
	case t.ApplicationSets > 0:
		return "appset.yaml"
	case t.Applications > 0:
		return "application.yaml"
	case t.Clusters > 0:
		return "clusters.yaml"
	case t.Objects+t.fixtures > 0:
		return "objects.yaml"
	case t.lessons > 0:
		return "lesson.yaml"
	}
	return "pasted.yaml"
}

func (t tally) words() string {
	var found []string
	for _, each := range []struct {
		count int
		noun  string
	}{
		{t.Clusters, "cluster"}, {t.ApplicationSets, "ApplicationSet"}, {t.Applications, "Application"},
		{t.Kustomizations, "kustomization"}, {t.Objects + t.fixtures, "object"}, {t.lessons, "lesson"},
	} {
		if each.count > 0 {
			found = append(found, spelling.Count(each.count, each.noun))
		}
	}
	if found == nil {
		return ""
	}
	return spelling.List(found)
}

// resourceFiles returns the YAML files that a kustomization lists as resources.
func resourceFiles(w *api.Workspace, kustomization api.File) (names []string) {
	for _, object := range manifest.Read(w, kustomization).Objects {
		for _, entry := range object.List("resources") {
			if name, _ := entry.(string); isManifestName(name) && fileName.MatchString(name) {
				names = append(names, path.Clean(name))
			}
		}
	}
	return names
}
