package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

// Site is a string in the ApplicationSet: the value at Path, or its last key.
type Site struct {
	Path  []any
	IsKey bool
	Text  string // as it is rendered, which a matrix may have changed from what is written
}

// EachText visits the strings and keys below a value, in a fixed order. The visitor must copy a path to keep it.
func EachText(value any, path []any, visit func(Site)) {
	switch value := value.(type) {
	case string:
		visit(Site{Path: path, Text: value})
	case []any:
		for i, item := range value {
			EachText(item, append(path, i), visit)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			below := append(path, key)
			visit(Site{Path: below, IsKey: true, Text: key})
			EachText(value[key], below, visit)
		}
	}
}

// GeneratorDepth returns the length of the path of the innermost generator entry that holds the site, or 0.
func (s Site) GeneratorDepth() (depth int) {
	for i := 1; i+1 < len(s.Path) && s.Path[i] == "generators"; i += 3 {
		depth = i + 2
	}
	return depth
}

// IsGeneratorValue reports whether the site is one of a generator's values.
func (s Site) IsGeneratorValue() bool {
	depth := s.GeneratorDepth()
	return depth > 0 && len(s.Path) == depth+3 && s.Path[depth+1] == "values" && !s.IsKey
}

// IsRendered reports whether Argo CD treats the site as a template.
func (s Site) IsRendered() bool {
	if s.GeneratorDepth() == 0 {
		return len(s.Path) > 1 && (s.Path[1] == "template" || s.Path[1] == "templatePatch")
	}
	return s.InSecondChild() || s.IsGeneratorValue() || len(s.Path) > 4 && s.Path[4] == "template"
}

// InSecondChild reports whether the site is within the second child of a matrix, at any level.
func (s Site) InSecondChild() bool {
	for i := 3; i+2 < len(s.Path) && s.Path[i+1] == "generators"; i += 3 {
		if s.Path[i] == "matrix" && s.Path[i+2] == 1 {
			return true
		}
	}
	return false
}

// Expression returns a span of the text.
func (s Site) Expression(span gotemplate.Span) string {
	return s.Text[min(span.Offset, len(s.Text)):min(span.Offset+span.Length, len(s.Text))]
}

// FindInPatch returns the last key of a path that is written in the text of a patch. That text is no YAML until it is
// rendered, so each key is only looked for after the one before.
func FindInPatch(text string, path []any) (span gotemplate.Span) {
	for _, step := range path {
		key, isKey := step.(string)
		for from := span.Offset + span.Length; isKey && key != ""; {
			at := strings.Index(text[from:], key)
			if at < 0 {
				break
			}
			at, from = from+at, from+at+len(key)
			if (at == 0 || strings.ContainsRune(" \n\"'{,", rune(text[at-1]))) && strings.HasPrefix(strings.TrimLeft(text[from:], `"'`), ":") {
				span = gotemplate.Span{Offset: at, Length: len(key)}
				break
			}
		}
	}
	return span
}

// Reference is a place that reads a parameter.
type Reference struct {
	Keys           []string // such as metadata, labels, env; "[]" stands for each item of a range
	Source         []any
	Offset, Length int
}

// eachSite visits every template in the ApplicationSet, rendered or not.
func (r *Renderer) eachSite(visit func(*site)) {
	EachText(r.Spec(), []any{"spec"}, func(text Site) {
		if isTemplate(text.Text) && text.IsRendered() {
			visit(r.site(text.Text, text.Path, text.IsKey))
		}
	})
}

// Reads returns the parameters that the template, the patch and the generators name.
func (r *Renderer) Reads() (references []Reference) {
	r.eachSite(func(s *site) {
		if s.program != nil {
			for _, use := range s.program.Uses {
				references = append(references, Reference{use.Keys, s.Path, use.Offset, use.Length})
			}
		}
		for _, piece := range s.flat {
			if piece.tag != "" {
				references = append(references, Reference{splitTag(piece.tag), s.Path, piece.Offset, piece.Length})
			}
		}
	})
	return references
}

// splitTag keeps the dots within the key of a label, an annotation or a value.
func splitTag(tag string) []string {
	if strings.HasPrefix(tag, "metadata.") {
		return strings.SplitN(tag, ".", 3)
	}
	return strings.SplitN(tag, ".", 2)
}

// EachProgram visits every Go template in the ApplicationSet that parses.
func (r *Renderer) EachProgram(visit func(Site, *gotemplate.Program)) {
	r.eachSite(func(s *site) {
		if s.program != nil {
			visit(s.Site, s.program)
		}
	})
}
