package kustomize

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/kustomize/internal/failure"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

var _ = api.DefineApart(source.KustomizeOp, renderSource)

// renderSource builds an Application's source as Argo CD's repo-server does.
func renderSource(w *api.Workspace, o source.Kustomize) (*source.Output, []api.Diagnostic) {
	flags := strings.Fields(strings.ReplaceAll(o.BuildOptions, "=", " "))
	options := survey.Options{Dir: o.Dir, SkipExternal: true, EnableHelm: isOn(flags, "--enable-helm"), Rendered: o.Rendered}
	if at := slices.Index(flags, "--load-restrictor"); at >= 0 && at+1 < len(flags) {
		options.LoadRestrictor = flags[at+1]
	}
	plan, err := survey.ForSource(w, options, o)
	if err != nil {
		return nil, failure.NoFolder(err)
	}
	t := trace.Run(plan)
	output := &source.Output{Needs: plan.Needs}
	for _, part := range plan.Externals {
		switch {
		case part.Supplied:
		case part.Kind == survey.ExternalHelm && !options.EnableHelm:
			return nil, []api.Diagnostic{{
				Severity: api.Error, Code: failure.CodeExternalPart, Position: part.At, Message: "the chart " + part.ID + " is not rendered: must specify --enable-helm",
				Hint: "Argo CD needs it in kustomize.buildOptions of argocd-cm. If it is there, say so with kustomizeOptions in .genscope.yaml.",
			}}
		case part.Kind == survey.ExternalPlugin:
			output.Needs = append(output.Needs, source.Need{Kind: source.Plugin, Name: part.ID, At: part.At})
		}
	}
	if plan.Refusal == nil && output.Unmet() != nil && (!o.Partial || t.Err != nil) {
		return output, nil
	}
	if t.Err == nil {
		output.Objects, t.Err = objectsOf(t)
	}
	diagnostics := slices.DeleteFunc(failure.Report(t), func(d api.Diagnostic) bool { return d.Severity != api.Error })
	if api.HasErrors(diagnostics) {
		return nil, diagnostics
	}
	diagnostics = review(t)
	output.Copied = copiedFromSecrets(t, output.Objects)
	output.Idle = idleImages(t, o.Overrides.Images, output.Objects)
	return output, diagnostics
}

func isOn(flags []string, flag string) bool {
	at := slices.Index(flags, flag)
	return at >= 0 && (at+1 == len(flags) || flags[at+1] != "false")
}

func objectsOf(t *trace.Trace) ([]source.Object, error) {
	objects := make([]source.Object, len(t.Built))
	for i, built := range t.Built {
		// Kustomize prints YAML by way of this JSON, so it is what Argo CD reads back.
		encoded, err := built.MarshalJSON()
		if err == nil {
			err = objects[i].Fields.UnmarshalJSON(encoded)
		}
		if err != nil {
			return nil, err
		}
		t.Describe(built, &objects[i])
	}
	return objects, nil
}

// idleImages finds the image overrides of which the output shows no trace.
func idleImages(t *trace.Trace, overrides []string, objects []source.Object) (idle []source.Idle) {
	if len(overrides) == 0 {
		return nil
	}
	var images, names []string
	for _, o := range objects {
		for at, value := range manifest.Leaves(map[string]any(o.Fields)) {
			if images = append(images, manifest.Text(value)); at[len(at)-1] == "image" {
				parsed, _ := survey.ParseImage(manifest.Text(value)) // one without a tag has its name all the same
				names = append(names, parsed.Name)
			}
		}
	}
	for i, text := range overrides {
		wanted, _ := survey.ParseImage(text) // the build has taken it
		fits := func(own, given string) bool { return own == "" || own == "*" || own == given }
		if slices.ContainsFunc(images, func(image string) bool {
			found, _ := survey.ParseImage(image)
			name := cmp.Or(wanted.NewName, wanted.Name)
			return fits(name, found.Name) && fits(wanted.NewTag, found.NewTag) && fits(wanted.Digest, found.Digest)
		}) {
			continue
		}
		hint := "The images of the build are: " + cmp.Or(spelling.List(slices.Compact(slices.Sorted(slices.Values(names)))), "none") + "."
		for _, entry := range t.Plan.Root.Spec.Images {
			if entry.NewName == wanted.Name && entry.Name != wanted.Name {
				hint = fmt.Sprintf("The kustomization gives that name only afterwards, to the image %s. Write %[1]s=%s",
					entry.Name, text[strings.IndexByte(text, '=')+1:])
			}
		}
		idle = append(idle, source.Idle{Field: fmt.Sprint("images/", i), Message: "the override " + text + " changes no image", Hint: hint})
	}
	return idle
}

// copiedFromSecrets returns the values that a build took out of Secrets, and those that it made keys of.
func copiedFromSecrets(t *trace.Trace, objects []source.Object) []string {
	copied, masker := slices.Clip(t.Copied), mask.New(t.Build)
	for _, o := range objects {
		for _, key := range slices.Sorted(maps.Keys(manifest.Map(o.Fields["data"]))) {
			if masker.Key(manifest.Text(o.Fields["kind"]), key) != key {
				copied = append(copied, key)
			}
		}
	}
	return copied
}
