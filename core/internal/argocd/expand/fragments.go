package expand

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/generator"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/fragment"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNoApplicationSet is given when there is nothing to expand, or a kind is misspelled.
const CodeNoApplicationSet api.Code = "no-applicationset"

// Fragment describes a set that is written only in part, as in a manual or a chat.
type Fragment struct {
	NoTemplate bool   // the generators give parameters, and there is nothing to make Applications from
	Parameters string // the YAML that a template with no generator is rendered with

	omits  bool // its text says that something is left out
	isOpen bool // its template may lack fields
	note   api.Diagnostic
}

// draft is a fragment while it is made into an ApplicationSet.
type draft struct {
	Fragment
	head   *manifest.Object
	spec   map[string]any
	pieces []manifest.Piece
	// statesLanguage says that a missing goTemplate means false, since the text shows where it would be.
	statesLanguage bool
	isFilledIn     bool // a generator was given fields that the text leaves out
}

func (d *draft) hasGenerators() bool { return len(manifest.List(d.spec, "generators")) > 0 }

func (d *draft) hasTemplate() bool { return len(manifest.Map(d.spec, "template")) > 0 }

func (d *draft) object() *manifest.Object {
	fields := map[string]any{}
	if len(d.pieces[0].At) == 0 {
		maps.Copy(fields, d.head.Fields)
	}
	fields["spec"] = d.spec
	return manifest.Assemble(fields, d.pieces...)
}

// withFragments returns the sets with each fragment of the input made whole. The one lone template of an input serves
// the generators that have none.
func (x *Expansion) withFragments(sets []*manifest.Object) []*manifest.Object {
	drafts := x.drafts(sets)
	x.reportMisspelledKinds(len(sets)+len(drafts) > 0)
	if len(drafts) == 0 {
		return sets
	}
	sets = slices.DeleteFunc(sets, func(set *manifest.Object) bool {
		return slices.ContainsFunc(drafts, func(d *draft) bool { return d.head == set })
	})
	x.fragments = map[*manifest.Object]*Fragment{}
	for _, d := range shareTemplate(drafts) {
		if _, stated := d.spec["goTemplate"]; !stated && !d.statesLanguage {
			d.spec["goTemplate"] = !looksFlat(d.spec)
		}
		if written := manifest.List(d.spec, "generators"); d.omits && written != nil {
			d.spec["generators"] = withOmittedFields(written)
			d.isFilledIn = !reflect.DeepEqual(d.spec["generators"], written)
		}
		d.NoTemplate = !d.hasTemplate()
		d.isOpen = d.isOpen || manifest.Map(d.spec, "template", "spec") == nil || manifest.Map(d.spec, "template", "metadata") == nil
		if d.hasTemplate() && !d.hasGenerators() {
			d.isOpen = true
			x.addSampleParameters(d)
		}
		d.note = d.describe()
		x.Diagnostics = slices.DeleteFunc(x.Diagnostics, func(other api.Diagnostic) bool {
			return other.Code == manifest.CodeOmission && other.File == d.head.File() // the fragment's own note says it
		})
		object := d.object()
		sets, x.fragments[object] = append(sets, object), &d.Fragment
	}
	return sets
}

// drafts finds the fragments among the files that the user gave. One that was only found in a folder is taken as it is.
func (x *Expansion) drafts(sets []*manifest.Object) (drafts []*draft) {
	for _, object := range x.Objects {
		kind := object.Kind()
		if kind != "" && (kind != setKind || !leavesOut(object) || !slices.Contains(sets, object)) {
			continue
		}
		if file, given := x.workspace.File(object.File()); !given || file.Role != api.RoleInput {
			continue
		}
		d := &draft{head: object, Fragment: Fragment{omits: leavesOut(object), isOpen: leavesOut(object)}}
		switch part := fragment.OfApplicationSet(object.Fields); {
		case kind == setKind, part == fragment.Spec:
			d.spec, d.pieces = map[string]any{}, []manifest.Piece{{Of: object}}
			maps.Copy(d.spec, object.Map("spec"))
			if d.statesLanguage = d.hasGenerators() && d.hasTemplate(); d.statesLanguage && !d.isOpen {
				continue // nothing is missing but the kind
			}
			d.statesLanguage = d.statesLanguage || d.hasGenerators() && !d.isOpen
		case part == fragment.Fields:
			d.spec, d.pieces = maps.Clone(object.Fields), []manifest.Piece{{At: manifest.Path{"spec"}, Of: object}}
		case part == fragment.Generator:
			if last := len(drafts) - 1; last >= 0 && object.Follows(drafts[last].head) {
				d, drafts = drafts[last], drafts[:last]
			} else {
				d.spec = map[string]any{}
			}
			d.addGenerator(object)
		default:
			continue
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// leavesOut says whether a text shows that it is not all there: by dots, or by a kind with neither a name nor a whole spec.
func leavesOut(object *manifest.Object) bool {
	return object.IsAbridged() || object.Kind() == setKind && object.Name() == "" && !isWhole(object)
}

// withOmittedFields gives generators the least that lets them run, where a text leaves that out.
func withOmittedFields(entries []any) []any {
	entries = slices.Clone(entries)
	for i := range entries {
		entry := maps.Clone(manifest.Map(entries[i]))
		for kind := range entry {
			spec := map[string]any{}
			maps.Copy(spec, manifest.Map(entry[kind]))
			switch kind {
			case "pullRequest", "scmProvider":
				generator.AssumeProvider(spec)
			case generator.Git:
				if spec["directories"] == nil && spec["files"] == nil {
					spec["directories"] = []any{map[string]any{"path": "*"}}
				}
			case generator.Matrix, generator.Merge:
				spec["generators"] = withOmittedFields(manifest.List(spec, "generators"))
			case generator.Clusters:
			default:
				continue
			}
			if entry[kind] == nil || manifest.Map(entry[kind]) != nil || isDots(entry[kind]) {
				entry[kind], entries[i] = spec, entry
			}
		}
	}
	return entries
}

func isDots(value any) bool {
	text := manifest.Text(value)
	return text != "" && strings.Trim(text, "(.…)") == ""
}

func (d *draft) addGenerator(object *manifest.Object) {
	d.omits = d.omits || slices.Contains(slices.Collect(maps.Values(object.Fields)), nil) // only its kind is shown
	generators := manifest.List(d.spec, "generators")
	d.pieces = append(d.pieces, manifest.Piece{At: manifest.Path{"spec", "generators", len(generators)}, Of: object})
	d.spec["generators"] = append(generators, object.Fields)
}

func shareTemplate(drafts []*draft) []*draft {
	lone := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.hasGenerators() || !d.hasTemplate() })
	if len(lone) != 1 {
		return drafts
	}
	template, used := lone[0], false
	for _, d := range drafts {
		if d.hasTemplate() || !d.hasGenerators() {
			continue
		}
		for key, value := range template.spec {
			if _, own := d.spec[key]; own && key != "template" || key == "generators" {
				continue
			}
			d.spec[key] = value
			d.pieces = append(d.pieces, manifest.Piece{At: manifest.Path{"spec", key}, Of: template.object(), Below: manifest.Path{"spec", key}})
		}
		d.statesLanguage, d.isOpen, used = false, d.isOpen || template.isOpen, true
	}
	return slices.DeleteFunc(drafts, func(d *draft) bool { return used && d == template })
}

var (
	anyTag  = regexp.MustCompile(`\{\{.*?\}\}`)
	flatTag = regexp.MustCompile(`^\{\{ *[A-Za-z_][\w./\[\]-]* *\}\}$`)
)

// looksFlat guesses goTemplate: false from tags such as {{name}}, or from a merge key that only works flattened.
func looksFlat(spec map[string]any) (flat bool) {
	for path, value := range manifest.Leaves(spec) {
		text := manifest.Text(value)
		for _, tag := range anyTag.FindAllString(text, -1) {
			if !flatTag.MatchString(tag) {
				return false
			}
			flat = true
		}
		flat = flat || slices.Contains(path, "mergeKeys") && strings.Contains(text, ".")
	}
	return flat
}

func (d *draft) describe() api.Diagnostic {
	note := api.Diagnostic{
		Severity: api.Note, Code: CodeAssumedSet, Position: d.head.At(), Message: "this is a part of an ApplicationSet",
		Hint: "To apply it, write it out in full.",
	}
	switch {
	case d.Parameters != "":
		note.Message += ", with no generator, so its template is rendered with sample parameters"
		note.Hint, note.Snippet = "Add generators, or give other parameters than these:", d.Parameters
	case !d.hasGenerators():
		note.Message += ", with no generator and no template, so only its fields are checked"
	case d.NoTemplate:
		note.Message += ", with no template, so it gives parameters and no Applications"
		note.Hint = "Add a template to see the Applications."
	}
	if _, stated := d.head.Fields["goTemplate"]; !stated && d.head.Get("spec", "goTemplate") == nil && d.spec["goTemplate"] == true && d.hasGenerators() {
		note.Message += "; goTemplate: true is assumed"
	}
	if d.isFilledIn {
		note.Message += "; what a generator leaves out is made up"
	}
	return note
}

// excuses says whether a fault of a field comes only from what the fragment leaves out.
func (f *Fragment) excuses(problem schema.Problem) bool {
	if f == nil {
		return false
	}
	if problem.Fault == schema.WrongType {
		return isDots(problem.Value)
	}
	return problem.Fault == schema.MissingField && (len(problem.Path) <= 2 || f.isOpen && problem.Path[1] == "template" || f.omits)
}

// makesApplications says whether there is a template.
func (f *Fragment) makesApplications() bool { return f == nil || !f.NoTemplate }

// isAdmissible says whether the Applications are complete enough to ask whether Argo CD would accept them.
func (s *Set) isAdmissible() bool {
	f := s.Fragment
	return f == nil || f.Parameters == "" && (!f.isOpen || s.Object.Text("spec", "template", "metadata", "name") != "" &&
		s.Object.Text("spec", "template", "spec", "project") != "" && s.Object.Map("spec", "template", "spec", "destination") != nil)
}

func (x *Expansion) reportMisspelledKinds(othersRun bool) {
	for _, object := range x.Objects {
		kind := object.Kind()
		if kind == setKind || object.Get("spec", "generators") == nil {
			continue
		}
		if _, isTypo := spelling.Nearest(kind, []string{setKind}); !isTypo {
			continue
		}
		at := object.Within(0, len(kind), "kind")
		d := api.Diagnostic{
			Severity: api.Error, Code: CodeNoApplicationSet, Position: at,
			Message: "the input has no ApplicationSet", Hint: "Write the kind as ApplicationSet.",
			Fix: &api.Fix{Title: "Write ApplicationSet", Safe: strings.EqualFold(kind, setKind), Edits: []api.Edit{{
				File: at.File, Line: at.Line, Column: at.Column, EndLine: at.Line, EndColumn: at.EndColumn, Text: setKind,
			}}},
		}
		if othersRun {
			d.Message = "there is no kind " + kind + ", so this document is not run"
		}
		x.report(d)
	}
}

// ClustersWithoutApplications returns the clusters that gave a parameter set to a fragment with no template.
func (s *Set) ClustersWithoutApplications() (clusters []*cluster.Cluster) {
	if s.Fragment.makesApplications() {
		return nil
	}
	for _, n := range s.Generators {
		for row := range n.Rows() {
			if !row.IsDropped() {
				clusters = append(clusters, row.Clusters()...)
			}
		}
	}
	return clusters
}
