package templatelint

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/patch"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes about templatePatch.
const (
	CodePatchFailed    api.Code = "template-patch-failed"
	CodeReplacedList   api.Code = "patch-replaces-list"
	CodeProjectInPatch api.Code = "project-in-patch"
)

func unknownInPatch(s *Set, f render.Finding, d *api.Diagnostic) bool {
	var meant string
	d.Code, d.Position = CodeUnknownField, s.position(f.Site, render.FindInPatch(f.Site.Text, f.Path))
	d.Message = fmt.Sprintf("unknown field %q in templatePatch, which Argo CD drops", manifest.Path(f.Path).String())
	if d.Hint, meant = s.adviseOnField(schema.Application, f.Path); meant != "" {
		d.Fix = s.replace(d.Position, lastKey(f.Path), meant).SafeIf(strings.EqualFold(lastKey(f.Path), meant))
	}
	return true
}

func projectInPatch(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code, d.Position = CodeProjectInPatch, s.position(f.Site, render.FindInPatch(f.Site.Text, f.Path))
	d.Message, d.Hint = "templatePatch cannot change spec.project, so the template's value stays", "Put the expression in spec.template.spec.project."
	return true
}

func replacedList(s *Set, f render.Finding, d *api.Diagnostic) bool {
	d.Code, d.Position = CodeReplacedList, s.position(f.Site, render.FindInPatch(f.Site.Text, f.Path))
	d.Message = fmt.Sprintf("templatePatch replaces the whole of %s %s, and loses %s", manifest.Path(f.Path), howOften(f), spelling.List(f.Lost))
	d.Hint = "A patch never merges a list. Repeat the whole list in the patch, each item with all its fields."
	d.Related = []api.Related{{Message: "the list that is replaced", Position: s.Object.KeyAt(manifest.Path{"spec", "template"}.Then(f.Path...)...)}}
	return true
}

var yamlLine = regexp.MustCompile(`line (\d+):`)

func (s *Set) diagnosePatch(d *api.Diagnostic, f *render.Error, cause *patch.Error) {
	span := render.FindInPatch(f.Text, cause.Path)
	d.Code = CodePatchFailed
	switch message := cause.Err.Error(); {
	case cause.Stage == patch.Reading:
		d.Hint = "The patch is not YAML once it is rendered. Check the indentation, and what {{- and -}} trim."
		if found := yamlLine.FindStringSubmatch(message); found != nil {
			number, _ := strconv.Atoi(found[1])
			lines := strings.Split(f.Rendered, "\n")
			line := strings.TrimSpace(lines[min(max(number, 1), len(lines))-1])
			key, _, _ := strings.Cut(line, ":")
			if span = render.FindInPatch(f.Text, []any{key}); strings.Count(f.Text, key+":") > 1 {
				span = gotemplate.Span{}
			}
		}
	case strings.Contains(message, "RawExtension"):
		d.Hint = "A patch cannot merge a map or a list that valuesObject has too. Keep the key on one side only, or add $patch: replace to the patch's valuesObject."
	case cause.Stage == patch.Merging:
		d.Hint = "$patch takes replace or delete, and $retainKeys must list every key beside it."
	case strings.HasSuffix(message, "of type string"):
		d.Hint = "This field holds a string. Put the value in quotes, or pass it through quote."
	case cause.Path == nil:
		d.Hint = "The patch must be a map, such as spec: …, and strict JSON if it starts with a brace."
	default:
		d.Hint = "Give the field a value of its own type: a boolean or a number takes no quotes."
	}
	d.Position = s.position(f.Site, span)
}
