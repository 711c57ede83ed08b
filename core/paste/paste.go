// Package paste recognises text as people copy it: manifests and parts of them, several files in one text, a
// kubectl command or table, and a listing of a repository.
package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/pathlist"
)

var (
	// Recognise reads the workspace's one file as a paste.
	Recognise = api.Define("paste", recognise)
	// Look says what a workspace holds, and warns of files that no view can read.
	Look = api.Define("paste.survey", survey)
	// Decode returns the files that are text in UTF-8, which is all that an editor can show.
	Decode = api.Define("paste.decode", decode)
)

// Operations returns what this package adds to an [api.Engine]. They serve the page alone.
func Operations() []api.Operation { return []api.Operation{Recognise, Look, Decode} }

// Options has no fields.
type Options struct{}

// View is the tool that answers some input. It is empty if none does.
type View string

// The views.
const (
	ApplicationSets View = "appset"
	Kustomize       View = "kustomize"
	Selectors       View = "selector"
	Lessons         View = "learn"
)

// Pasted is what a text turned out to be.
type Pasted struct {
	Parts         []Part `json:"parts"`
	View          View   `json:"view,omitempty"`
	What          string `json:"what,omitempty"`     // such as "3 cluster Secrets and an ApplicationSet"
	Selector      string `json:"selector,omitempty"` // the text is a selector, or a command that has one
	FieldSelector string `json:"fieldSelector,omitempty"`
}

// Part is one file in a paste.
type Part struct {
	File   api.File `json:"file"`
	Named  bool     `json:"named,omitempty"`  // it needs this very name; any other is only a suggestion
	Listed bool     `json:"listed,omitempty"` // only its path is known, so it replaces no file
}

func recognise(w *api.Workspace, _ Options) (*Pasted, []api.Diagnostic) {
	var text strings.Builder
	for _, file := range w.Files() {
		text.WriteString(file.Content())
	}
	pasted := Read(w, text.String())
	return &pasted, nil
}

// Read recognises a text. One that it cannot is a single part, with no view.
func Read(w *api.Workspace, text string) Pasted {
	text = charset.Decode(text)
	var pasted Pasted
	var rest string
	if pasted.Selector, pasted.FieldSelector, rest = selectorsIn(w, text); pasted.Selector+pasted.FieldSelector != "" && strings.TrimSpace(rest) == "" {
		pasted.View, pasted.What = Selectors, "a selector"
		return pasted
	}
	if listed := pathlist.Files(text); listed != nil {
		for _, file := range listed {
			file.Role = api.RoleAsset
			pasted.Parts = append(pasted.Parts, Part{File: file, Named: true, Listed: true})
		}
		pasted.View, pasted.What = ApplicationSets, "a listing of a repository"
		return pasted
	}
	var total tally
	for _, file := range sections(cmp.Or(objectsOfTable(text), text)) {
		for _, part := range named(w, file) {
			total.add(tallyOf(w, part.File))
			pasted.Parts = append(pasted.Parts, part)
		}
	}
	pasted.Parts = settle(w, pasted.Parts, total)
	pasted.View, pasted.What = total.view(), total.words()
	if pasted.What == "" && len(pasted.Parts) > 0 && pasted.Parts[0].Named {
		pasted.What = pasted.Parts[0].File.Name
	}
	return pasted
}

var documentSeparator = regexp.MustCompile(`(?m)^---[ \t]*\n`)

// named gives a text a name by its kind. Kustomize reads only the first document of a kustomization, so the others part.
func named(w *api.Workspace, file api.File) []Part {
	if file.Name != "" {
		return []Part{{File: file, Named: true}}
	}
	held := tallyOf(w, file)
	if held.Kustomizations == 0 {
		file.Name = held.fileName()
		return []Part{{File: file}}
	}
	var parts []Part
	var others []string
	for _, document := range documentSeparator.Split(file.Text, -1) {
		if len(parts) == 0 && tallyOf(w, api.File{Text: document}).Kustomizations > 0 {
			parts = append(parts, Part{File: api.File{Name: "kustomization.yaml", Text: dedent(document)}, Named: true})
		} else if strings.TrimSpace(document) != "" {
			others = append(others, document)
		}
	}
	if rest := (api.File{Text: strings.Join(others, "---\n")}); others != nil {
		rest.Name = tallyOf(w, rest).fileName()
		parts = append(parts, Part{File: rest})
	}
	return parts
}

// settle joins the parts that were given one name, and gives a kustomization the one resource that it lacks.
func settle(w *api.Workspace, parts []Part, total tally) (settled []Part) {
	places := map[string]int{}
	for _, part := range parts {
		switch at, taken := places[part.File.Name]; {
		case !taken:
			places[part.File.Name], settled = len(settled), append(settled, part)
		case part.Named:
			settled[at] = part
		default:
			settled[at].File.Text += "---\n" + part.File.Text
		}
	}
	loose := slices.IndexFunc(settled, func(part Part) bool { return !part.Named })
	if at, found := places["kustomization.yaml"]; found && loose >= 0 && total.Kustomizations == 1 {
		lacking := slices.DeleteFunc(resourceFiles(w, settled[at].File), func(name string) bool {
			place, present := places[name]
			return present && settled[place].Named
		})
		if len(lacking) == 1 {
			settled[loose].File.Name, settled[loose].Named = lacking[0], true
		}
	}
	return settled
}

// Decoded is the answer of [Decode].
type Decoded struct {
	Files []api.File `json:"files"`
}

func decode(w *api.Workspace, _ Options) (*Decoded, []api.Diagnostic) {
	result := &Decoded{}
	for _, file := range w.Files() {
		if text := charset.Decode(file.Content()); charset.IsText(text) {
			result.Files = append(result.Files, api.File{Name: file.Name, Text: text, Role: file.Role})
		}
	}
	return result, nil
}
