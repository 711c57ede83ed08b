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

// readInputs fills in Objects, and returns the ApplicationSets among them.
func (x *Expansion) readInputs() ([]*manifest.Object, *kustomization.Index) {
	objects, diagnostics := manifest.ReadAll(x.workspace, slices.Concat([]string{setKind, generator.FixtureKind, settingsMap, parametersMap}, cluster.Words(), admission.Words())...)
	x.report(diagnostics...)

	built := x.Settings.Kustomize
	var folders []string
	for _, folder := range built {
		output, diagnostics, _ := api.Ask[struct{ YAML string }](x.workspace, api.NewCall("kustomize", map[string]any{"dir": folder, "showSecrets": true}))
		if output == nil {
			x.report(diagnostics...)
			x.Unreadable = true
			return nil, kustomization.Read(x.workspace, nil)
		}
		objects = append(objects, manifest.Read(x.workspace, api.File{Name: "<kustomize " + folder + ">", Text: output.YAML}).Objects...)
	}
	whole := map[string]bool{}
	for _, object := range objects {
		if x.isSet(object) {
			folders = append(folders, path.Dir(object.File()))
			whole[object.Name()] = whole[object.Name()] || isWhole(object)
		}
	}
	layout := kustomization.Read(x.workspace, slices.Concat(built, slices.Compact(folders)))
	wasBuilt := layout.Inputs(built)

	var sets []*manifest.Object
	for _, object := range objects {
		var patchOf *kustomization.Kustomization
		if !layout.IsEmpty() {
			patchOf = layout.PatchOf(object.File())
		}
		switch isSet := x.isSet(object); {
		case wasBuilt(object.File()), patchOf != nil && !isSet:
			continue
		case patchOf != nil:
			x.report(patchNote(object, "this is a patch of the kustomization in "+patchOf.Folder, patchOf.Folder))
			continue
		case isSet && !isWhole(object) && (object.Name() != "" && whole[object.Name()] || strings.Contains(path.Base(object.File()), "patch")):
			x.report(patchNote(object, "this is only a part of an ApplicationSet, as a Kustomize patch is", "DIR"))
			continue
		case isSet:
			sets = append(sets, object)
		}
		x.Objects = append(x.Objects, object)
	}
	return sets, layout
}

// isSet also takes a bare spec, as documentation shows it, unless it was only found in a folder.
func (x *Expansion) isSet(object *manifest.Object) bool {
	if kind := object.Kind(); kind != "" || object.Get("spec", "generators") == nil {
		return kind == setKind
	}
	file, _ := x.workspace.File(object.File())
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
	if !changed {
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
