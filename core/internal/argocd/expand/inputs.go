package expand

import (
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/admission"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes about which documents are run, and how.
const (
	CodeKustomizePatch     api.Code = "kustomize-patch"
	CodeChangedByKustomize api.Code = "changed-by-kustomize"
	CodeAssumedSet         api.Code = "assumed-applicationset"
	CodePolicyIgnored      api.Code = "policy-ignored"
)

const setKind = "ApplicationSet"

// Inputs are the objects that one Argo CD is given.
type Inputs struct {
	Objects     []*manifest.Object
	Layout      *kustomization.Index // of the kustomizations near them
	Diagnostics []api.Diagnostic
}

// Read returns the objects in some files, less Kustomize patches and what goes into the build of some folders.
func Read(w *api.Workspace, files []api.File, built []string) Inputs {
	objects, diagnostics := manifest.ReadFiles(w, files, Words()...)
	var folders []string
	whole := map[string]bool{}
	for _, object := range objects {
		if Concerns(object.Fields) || isSet(w, object) {
			folders = append(folders, path.Dir(object.File()))
		}
		if isSet(w, object) {
			whole[object.Name()] = whole[object.Name()] || isWhole(object)
		}
	}
	in := Inputs{Layout: kustomization.Read(w, slices.Concat(built, slices.Compact(folders))), Diagnostics: diagnostics}
	wasBuilt := in.Layout.Inputs(built)
	for _, object := range objects {
		var patchOf *kustomization.Kustomization
		if !in.Layout.IsEmpty() && !isInstallation(object.Fields) { // a patch is all there is of a remote argocd-cm
			patchOf = in.Layout.PatchOf(object.File())
		}
		file, _ := w.File(object.File())
		switch isSet := isSet(w, object); {
		case wasBuilt(object.File()), patchOf != nil && (!isSet || file.Role == api.RoleFound):
		case patchOf != nil:
			in.Diagnostics = append(in.Diagnostics, patchNote(object, "this is a patch of the kustomization in "+patchOf.Folder, patchOf.Folder))
		case isSet && !isWhole(object) && (object.Name() != "" && whole[object.Name()] || strings.Contains(path.Base(object.File()), "patch")):
			in.Diagnostics = append(in.Diagnostics, patchNote(object, "this is only a part of an ApplicationSet, as a Kustomize patch is", "DIR"))
		default:
			in.Objects = append(in.Objects, object)
		}
	}
	return in
}

// Words are what a file must hold to have anything that [Concerns] Argo CD.
func Words() []string {
	own := []string{setKind, "kind: Application", `"Application"`, "'Application'", generator.FixtureKind, settingsMap, parametersMap}
	return slices.Concat(own, cluster.Words(), admission.Words())
}

// Concerns says whether Argo CD itself reads an object.
func Concerns(object map[string]any) bool {
	switch kind := manifest.Text(object, "kind"); kind {
	case setKind, "AppProject", generator.FixtureKind:
		return true
	case "Secret", "ExternalSecret", "SealedSecret":
		return slices.ContainsFunc([]manifest.Path{{}, {"spec", "template"}, {"spec", "target", "template"}}, func(at manifest.Path) bool {
			return manifest.Text(object, at.Then("metadata", "labels", cluster.TypeLabel)...) == cluster.TypeCluster
		})
	}
	return IsApplication(object) || isInstallation(object)
}

// IsApplication tells Argo CD's Application from other kinds of that name.
func IsApplication(object map[string]any) bool {
	version := manifest.Text(object, "apiVersion")
	return object["kind"] == "Application" && (version == "" || strings.HasPrefix(version, "argoproj.io/"))
}

func isInstallation(object map[string]any) bool {
	name := manifest.Text(object, "metadata", "name")
	return object["kind"] == "ConfigMap" && (name == settingsMap || name == parametersMap)
}

// isSet also takes a bare spec, as documentation shows it, unless it was only found in a folder.
func isSet(w *api.Workspace, object *manifest.Object) bool {
	if kind := object.Kind(); kind != "" || object.Get("spec", "generators") == nil {
		return kind == setKind
	}
	file, _ := w.File(object.File())
	return file.Role == api.RoleInput
}

func isWhole(set *manifest.Object) bool {
	return set.Get("spec", "generators") != nil && set.Get("spec", "template") != nil
}

func patchNote(object *manifest.Object, what, folder string) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Note, Code: CodeKustomizePatch, Position: object.At("kind"),
		Message: what + ", so it is not run",
		Hint:    "To see its effect, build first: genscope appset -k " + folder,
	}
}

func (x *Expansion) warnIfUnbuilt(s *Set, layout *kustomization.Index) {
	change, changed := layout.ChangeTo(s.Object, s.Namespace)
	if !changed || s.Object.IsBuilt() {
		return
	}
	if !slices.Contains(x.Unbuilt, change.Folder) {
		x.Unbuilt = append(x.Unbuilt, change.Folder)
	}
	x.report(api.Diagnostic{
		Severity: api.Warning, Code: CodeChangedByKustomize, Position: s.At(),
		Message: "the kustomization in " + change.Folder + " changes this ApplicationSet, so Argo CD does not get it as it is written here",
		Hint:    "Build first: genscope appset -k " + change.Folder,
		Related: []api.Related{{Message: "this changes it", Position: change.At}},
	})
}

// assumptions says what was taken for granted, and which of the set's own settings the controller's overrule.
func (s *Set) assumptions(in Installation) (diagnostics []api.Diagnostic) {
	if s.Fragment != nil {
		diagnostics = append(diagnostics, s.Fragment.note)
	} else if s.Object.Kind() == "" {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Note, Code: CodeAssumedSet, Position: s.Object.KeyAt("spec"),
			Message: "this document has no kind, and is taken for an ApplicationSet in the namespace " + s.Namespace,
			Hint:    "To apply it, add apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet and metadata.name.",
		})
	}
	if own := s.Object.Text("spec", "syncPolicy", "applicationsSync"); own != "" && own != s.Policy {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Warning, Code: CodePolicyIgnored, Position: s.Object.At("spec", "syncPolicy", "applicationsSync"),
			Message: "applicationsSync is ignored, and the controller's policy " + s.Policy + " applies",
			Hint:    "It counts only when the controller has no policy of its own, or runs with --enable-policy-override.",
		})
		if last := &diagnostics[len(diagnostics)-1]; in.OverrideIsOpen {
			last.Message = "applicationsSync is taken to be ignored, so that the controller's policy " + s.Policy + " applies"
			last.Hint = "That holds if the policy is set in " + parametersMap + " or by a variable, and not if it is an argument. Say which with --enable-policy-override."
		}
	}
	return diagnostics
}
