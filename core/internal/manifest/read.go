// Package manifest turns text, as people paste or save it, into objects that remember their positions.
//
// Clean-up only ever blanks characters or skips lines, so every position is one in the user's own text.
package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
)

// File is what one file holds. A document that cannot be read gives a diagnostic, and the others are still read.
type File struct {
	Name        string
	Objects     []*Object
	Diagnostics []api.Diagnostic

	content   string
	documents []*document
}

type cache struct {
	revision int
	files    map[string]*File
}

// ReadAll returns the objects in a workspace's files, in order. A file that was only found in a folder is read if it
// is YAML or JSON and holds one of the words (any, if none is given); a chart's template there is passed over.
func ReadAll(w *api.Workspace, words ...string) ([]*Object, []api.Diagnostic) {
	return ReadFiles(w, w.Files(), words...)
}

// ReadFiles is [ReadAll] for some files, which need not be the workspace's own.
func ReadFiles(w *api.Workspace, files []api.File, words ...string) ([]*Object, []api.Diagnostic) {
	var sources []api.File
	for _, source := range files {
		if source.Role == api.RoleAsset || source.Role == api.RoleFound && !worthReading(source, words) {
			continue
		}
		sources = append(sources, source)
	}
	if refusal := PastLimits(w, sources); refusal != nil {
		return nil, refusal
	}
	var objects []*Object
	var diagnostics []api.Diagnostic
	for _, source := range sources {
		file := Read(w, source)
		if source.Role == api.RoleFound {
			if at := slices.IndexFunc(file.Diagnostics, isHelmTemplate); at >= 0 {
				skipped := file.Diagnostics[at]
				skipped.Severity, skipped.Message = api.Note, "skipped: "+skipped.Message
				diagnostics = append(diagnostics, skipped)
				continue
			}
		}
		objects = append(objects, file.Objects...)
		for _, d := range file.Diagnostics {
			if d.Code == CodeOmission && source.Role == api.RoleFound {
				d.Severity, d.Message = api.Error, "this line is only dots, so the manifest is not complete"
			}
			diagnostics = append(diagnostics, d)
		}
	}
	return objects, diagnostics
}

func isHelmTemplate(d api.Diagnostic) bool { return d.Code == CodeHelmTemplate }

func worthReading(source api.File, words []string) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(source.Name))) {
		return false
	}
	if len(words) == 0 {
		return true
	}
	text := charset.Decode(source.Content())
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// Read returns what a file holds; it need not be one of the workspace's own. The workspace keeps the answer, and when
// the file changes only its changed documents are parsed again.
func Read(w *api.Workspace, source api.File) *File {
	kept := api.State[cache](w)
	kept.dropRemoved(w)
	previous, content := kept.files[source.Name], source.Content()
	if previous != nil && previous.content == content {
		return previous
	}
	unchanged := map[string]*document{}
	if previous != nil {
		for _, d := range previous.documents {
			unchanged[d.text] = d
		}
	}
	file := &File{Name: source.Name, content: content}
	start, text := w.Start(source.Name), charset.Decode(content)
	if file.Diagnostics = PastLimits(w, []api.File{{Name: source.Name, Text: text}}); file.Diagnostics != nil {
		return file
	}
	parts := split(text)
	if file.Diagnostics = (size{documents: len(parts)}).refusal(w, source.Name); file.Diagnostics != nil {
		return file
	}
	for _, part := range parts {
		d := unchanged[part.text]
		delete(unchanged, part.text) // a document has one position, so a second copy is parsed anew
		if d == nil {
			// A copy, or each kept document would hold on to the whole text of the edit that made it.
			d = parseDocument(strings.Clone(part.text), w.Limits())
		}
		start.Line = part.line
		d.start = start
		file.add(d, part)
	}
	kept.files[source.Name] = file
	return file
}

func (f *File) add(d *document, part part) {
	f.documents = append(f.documents, d)
	f.Objects = append(f.Objects, d.objects...)
	problems := d.problems
	if part.shellExpands {
		problems = slices.Concat(problems, shellVariables(d.text))
	}
	for _, problem := range problems {
		if isHelmTemplate(problem) && slices.ContainsFunc(f.Diagnostics, isHelmTemplate) {
			continue
		}
		problem.Position = d.place(problem.Position)
		f.Diagnostics = append(f.Diagnostics, problem)
	}
}

func (c *cache) dropRemoved(w *api.Workspace) {
	if c.files == nil {
		c.files = map[string]*File{}
	}
	if c.revision == w.Revision() {
		return
	}
	c.revision = w.Revision()
	for name := range c.files {
		if _, known := w.File(name); !known {
			delete(c.files, name)
		}
	}
}
