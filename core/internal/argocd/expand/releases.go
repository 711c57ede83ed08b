package expand

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/templatelint"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeReleaseDiffers says that other releases of Argo CD, from 3.0 on, give another answer.
const CodeReleaseDiffers api.Code = "release-differs"

// ReleaseNote says what other releases do.
func ReleaseNote(at api.Position, difference string) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Note, Code: CodeReleaseDiffers, Position: at, Message: difference,
		Hint: "This answer is that of Argo CD " + api.ArgoCDVersion + ".",
	}
}

// releaseNotes finds what the set's answer leans on that differs in Argo CD 3.0 to 3.5.
func (s *Set) releaseNotes() (notes []api.Diagnostic) {
	note := func(at api.Position, difference string) { notes = append(notes, ReleaseNote(at, difference)) }
	for n := range generator.Walk(s.Generators) {
		notes = append(notes, s.generatorReleaseNotes(n)...)
	}
	if slices.ContainsFunc(s.Applications, func(a *Application) bool {
		return a.Fault.Code == admission.CodeDuplicateName && !templatelint.HasLeftover(a.Name)
	}) {
		note(s.At(), "before Argo CD 3.2, the first of the Applications with one name is applied")
	}
	if len(s.Steps) > 0 && s.Object.Get("spec", "template", "spec", "syncPolicy", "automated") != nil {
		note(s.Object.At("spec", "strategy", "type"), "before Argo CD 3.3, RollingSync removes automated, and does not set enabled: false")
	}
	if s.Object.Get("spec", "strategy", "deletionOrder") != nil {
		note(s.Object.At("spec", "strategy", "deletionOrder"), "before Argo CD 3.2 there is no deletionOrder, and before 3.3 Reverse adds no finalizer")
	}
	for path, value := range manifest.Leaves(s.Object.Get("spec")) {
		at := func() api.Position { return s.Object.At(manifest.Path{"spec"}.Then(path...)...) }
		text := manifest.Text(value)
		switch {
		case strings.Contains(text, "repository_id") && strings.Contains(text, "{{"):
			note(at(), "before Argo CD 3.1 there is no parameter repository_id")
		case strings.Contains(text, cluster.VersionLabel) || slices.Contains(path, any(cluster.VersionLabel)):
			note(at(), "before Argo CD 3.3.3 the version label reads 1.30, and not v1.30.2")
		case len(path) > 0 && path[0] == "ignoreApplicationDifferences" && strings.Contains(text, "kustomize") && strings.Contains(text, "images") &&
			s.Object.Get("spec", "template", "spec", "source", "kustomize") == nil:
			note(at(), "only in Argo CD 3.5.0 and 3.5.1 is an ignored kustomize.images lost when the template has no kustomize")
		}
	}
	return notes
}

func (s *Set) generatorReleaseNotes(n *generator.Node) (notes []api.Diagnostic) {
	note := func(at api.Position, difference string) { notes = append(notes, ReleaseNote(at, difference)) }
	if s.GoTemplate && len(n.Runs) > 0 && len(n.Runs[0].Rows) > 0 && len(n.Runs[0].Rows[0].Clusters()) > 0 {
		for _, r := range n.Runs[0].PostSelector {
			if strings.HasPrefix(r.Key, "metadata.") || strings.HasPrefix(r.Key, "values.") && n.Kind == generator.Clusters {
				note(n.PostSelectorAt(r.Field...), "before Argo CD 3.4, with goTemplate, a selector beside a generator cannot see "+r.Key)
			}
		}
	}
	if n.Parent != nil && n.Parent.Kind == generator.Matrix && n.Index == 1 && strings.Contains(fmt.Sprint(n.Spec["values"]), "{{") {
		note(n.At("values"), "the values of a matrix's second child see only the first child's parameters before Argo CD 3.4, and only their own in 3.4.0 to 3.4.3")
	}
	for path, value := range manifest.Leaves(n.Spec) {
		if len(path) == 0 || len(n.Children) > 0 || n.Kind == "list" {
			break
		}
		switch key := manifest.Text(path[len(path)-1]); {
		case key == "exclude" && path[0] == "files" && value == true:
			note(n.At(path...), "before Argo CD 3.1, exclude does nothing for files")
		case key == "titleMatch":
			note(n.At(path...), "before Argo CD 3.2 there is no titleMatch")
		case strings.Contains(key, "Archived") && value == true:
			note(n.At(path...), "before Argo CD 3.5 there is no "+key)
		}
	}
	for row := range n.Rows() {
		if n.Kind == generator.Git && row.IsDropped() && row.Reason() == generator.EmptyList {
			note(row.At(), "before Argo CD 3.2, a file that holds an empty list gives a parameter set")
			break
		}
	}
	return notes
}
