package render

import (
	"io"
	"strings"

	"github.com/valyala/fasttemplate"

	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

// flatPiece is literal text or one {{tag}} of the older template language.
type flatPiece struct {
	gotemplate.Span
	written string
	tag     string // "" for literal text
}

// flatRecorder takes down what the library writes, to replay it with any parameters.
type flatRecorder struct {
	pieces []flatPiece
	offset int
}

func (f *flatRecorder) add(written, tag string) (int, error) {
	if written != "" {
		f.pieces = append(f.pieces, flatPiece{gotemplate.Span{Offset: f.offset, Length: len(written)}, written, tag})
		f.offset += len(written)
	}
	return len(written), nil
}

func (f *flatRecorder) Write(text []byte) (int, error) { return f.add(string(text), "") }

func parseFlat(text string) ([]flatPiece, error) {
	if !hasTagOnOneLine(text) {
		return []flatPiece{{written: text}}, nil
	}
	template, err := fasttemplate.NewTemplate(text, "{{", "}}")
	if err != nil {
		opening := strings.LastIndex(text, "}}")
		opening += strings.Index(text[opening:], "{{")
		return nil, &gotemplate.Error{Span: gotemplate.Span{Offset: opening, Length: len("{{")}, Message: shorten(err.Error())}
	}
	var recorder flatRecorder
	_, err = template.ExecuteFunc(&recorder, func(_ io.Writer, tag string) (int, error) {
		return recorder.add("{{"+tag+"}}", strings.TrimSpace(tag))
	})
	return recorder.pieces, err
}

func hasTagOnOneLine(text string) bool {
	for line := range strings.Lines(text) {
		if _, rest, opens := strings.Cut(line, "{{"); opens && strings.Contains(rest, "}}") {
			return true
		}
	}
	return false
}

// executeFlat leaves a refusal for the caller to find in the meter.
func (r *Renderer) executeFlat(s *site, params map[string]any) string {
	parts, length := make([]string, 0, 8), 0
	for _, piece := range s.flat {
		part := piece.written
		if value, isText := params[piece.tag].(string); piece.tag != "" && isText {
			part, r.ResolvesTags = value, true
			if gotemplate.HasExponent(value) {
				r.note(s, piece.Span, Finding{Kind: Exponent, Printed: value})
			}
		} else if piece.tag != "" {
			r.note(s, piece.Span, Finding{Kind: Unresolved, Printed: part})
		}
		parts, length = append(parts, part), length+len(part)
	}
	if r.session.meter.Count(2*len(parts)) != nil || r.session.meter.Emit(length) != nil {
		return ""
	}
	return strings.Join(parts, "")
}
