package render

import (
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/templatelint"
)

// Reference is a place that reads a parameter.
type Reference struct {
	Keys           []string // such as metadata, labels, env; "[]" stands for each item of a range
	Source         []any
	Offset, Length int
}

// eachSite visits every template in the ApplicationSet, rendered or not.
func (r *Renderer) eachSite(visit func(*site)) {
	templatelint.EachText(r.Spec(), []any{"spec"}, func(text templatelint.Site) {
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
