package lint

import (
	"encoding/json"
	"fmt"
	gopath "path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
	"github.com/genscope/genscope/core/kustomize/internal/trace"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of what finds nothing to work on.
const (
	CodeTargetMatchesNothing api.Code = "target-matches-nothing"
	CodeImageMatchesNothing  api.Code = "image-matches-nothing"
	CodeVarNotReplaced       api.Code = "var-not-replaced"
)

// A layer that is reached twice has its steps twice, and one match is enough.
type searchKey struct {
	layer  *survey.Layer
	config string
	target any
}

func unmatchedTargets(t *trace.Trace) (diagnostics []api.Diagnostic) {
	keyOf := func(s library.Search) searchKey { return searchKey{s.Step.Layer, string(s.Step.Config), s.Target} }
	settled := map[searchKey]bool{}
	for _, search := range t.Searches {
		settled[keyOf(search)] = settled[keyOf(search)] || search.Found
	}
	for _, search := range t.Searches {
		if settled[keyOf(search)] {
			continue
		}
		settled[keyOf(search)] = true
		miss, step, noun := t.Explain(search), search.Step, "patch"
		if !step.IsPatch() {
			noun = "replacement"
		}
		d := warn(CodeTargetMatchesNothing, step.At(), miss.Hint, "the target of this %s (%s) matches no object, so it changes nothing", noun, describe(search.Target))
		d.Related = miss.Related
		// A component, and a replacement that goes by kind, are written for whatever may be there.
		if isGeneric := step.Layer.IsComponent() || !step.IsPatch() && search.Target.Name == ""; isGeneric && (!miss.IsSlip || search.Differs == "name") {
			d.Severity = api.Note
		}
		if search.Differs == "namespace" {
			d.Hint += " Drop namespace from the target."
			miss.Value = ""
		}
		if document, path := targetPath(search); document != nil {
			if d.Position = document.At(path...); miss.IsSlip {
				path = append(path, search.Differs)
				d.Position, d.Fix = document.At(path...), api.Guess("Change to "+miss.Value, document.Set(miss.Value, path...))
				if miss.Value == "" {
					d.Fix = api.Guess("Remove "+search.Differs, document.Remove(path...))
				}
			}
		} else if step.Layer == t.Plan.Root && step.Field() == "patches" {
			d.Position = api.Position{} // an Application or Flux has added it
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func describe(target types.Selector) string {
	var parts []string
	for _, part := range [][2]string{
		{"group", target.Group}, {"version", target.Version}, {"kind", target.Kind}, {"name", target.Name}, {"namespace", target.Namespace},
		{"labelSelector", target.LabelSelector}, {"annotationSelector", target.AnnotationSelector},
	} {
		if part[1] != "" {
			parts = append(parts, part[0]+" "+part[1])
		}
	}
	return strings.Join(parts, ", ")
}

// targetPath finds where a search's target is written: in the step's own entry, or in a file that it loads.
func targetPath(search library.Search) (*manifest.Object, []any) {
	for document, path := range search.Step.Documents() {
		for below := range manifest.Leaves(document.Get(path...)) {
			at := slices.IndexFunc(below, func(step any) bool { return step == "target" || step == "select" })
			if at < 0 {
				continue
			}
			var written types.Selector
			target := manifest.Path(path).Then(below[:at+1]...)
			if encoded, _ := json.Marshal(document.Get(target...)); json.Unmarshal(encoded, &written) == nil && written.String() == search.Target.String() {
				return document, target
			}
		}
	}
	return nil, nil
}

func unmatchedImages(t *trace.Trace) (diagnostics []api.Diagnostic) {
	settled := map[searchKey]bool{}
	for _, search := range t.ImageSearches {
		key := searchKey{layer: search.Step.Layer, target: search.Name}
		settled[key] = settled[key] || search.Found
	}
	for _, search := range t.ImageSearches {
		document, path := search.Step.Written()
		if settled[searchKey{layer: search.Step.Layer, target: search.Name}] || document == nil {
			continue
		}
		index := slices.IndexFunc(document.List(path...), func(entry any) bool { return manifest.Text(entry, "name") == search.Name })
		if index < 0 {
			continue // an Application's override, which has a warning of its own
		}
		path = append(path, index, "name")
		images := slices.Compact(slices.Sorted(slices.Values(search.Images)))
		d := warn(CodeImageMatchesNothing, document.At(path...), "No object here has an image.", "no image is called %s, so this entry changes nothing", search.Name)
		meant, isNear := spelling.Nearest(search.Name, images)
		isNear = isNear && spelling.Distance(search.Name, meant) <= 2 // names share their registry
		for _, image := range images {
			if base, _, _ := strings.Cut(gopath.Base(search.Name), ":"); gopath.Base(image) == base {
				meant, isNear = image, true
			}
		}
		switch isListed := slices.ContainsFunc(search.Step.Layer.Spec.Images, func(other types.Image) bool { return other.Name == meant || other.NewName == meant }); {
		case isNear && !isListed:
			d.Hint = fmt.Sprintf("name must be the image as the layers below leave it, with its registry and without a tag. Did you mean %q?", meant)
			d.Fix = api.Guess("Change to "+meant, document.Set(meant, path...))
		case len(images) > 0:
			d.Hint = "The images here are " + spelling.List(images) + "."
			fallthrough
		default:
			d.Severity = api.Note // one list often serves several overlays
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func unreplacedVars(t *trace.Trace) (warnings []api.Diagnostic) {
	for _, use := range t.UnreplacedVars() {
		d := warn(CodeVarNotReplaced, t.MentionAt(use),
			"Kustomize fills vars in only in the fields that it lists. Save this varReference as a file and list that under configurations, or use a replacement in place of the var.",
			"$(%s) stays as it is written in %s of %s/%s", use.Name, use.Path, use.From.GetKind(), use.From.Names[0])
		d.Snippet = "varReference:\n" + use.FieldSpec("")
		d.Fix = t.Configure("var-reference", d.Snippet)
		warnings = append(warnings, d)
	}
	return warnings
}
