package templatelint

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/cluster"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
	"github.com/genscope/genscope/core/internal/argocd/patch"
	"github.com/genscope/genscope/core/internal/argocd/render"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes for a template that Argo CD cannot render.
const (
	CodeTemplateSyntax api.Code = "template-syntax"
	CodeTemplateFailed api.Code = "template-failed"
	CodeMissingKey     api.Code = "missing-key"
)

// Diagnose describes an error that wraps a [*render.Error], with all of its text as the message.
func (s *Set) Diagnose(err error) (d api.Diagnostic, isTemplates bool) {
	f, isTemplates := errors.AsType[*render.Error](err)
	if !isTemplates {
		return d, false
	}
	d = api.Diagnostic{Severity: api.Error, Message: f.Unwrap().Error(), Position: s.position(f.Site, f.Span)}
	var (
		refusal     *budget.Refusal
		patchError  *patch.Error
		placedError *gotemplate.Error
	)
	switch {
	case errors.As(f.Unwrap(), &refusal):
		d.Code, d.Hint = api.CodeLimitExceeded, "Argo CD has no such limit, and its controller would do all this work at every reconciliation. Look for a loop, a count or a width that is larger than meant."
	case errors.As(f.Unwrap(), &patchError):
		s.diagnosePatch(&d, f, patchError)
	case !s.GoTemplate():
		d.Code, d.Hint = CodeTemplateSyntax, "Close the tag with }}."
	case errors.As(f.Unwrap(), &placedError) && strings.HasPrefix(d.Message, "failed to parse"):
		s.diagnoseSyntax(&d, f, placedError.Message)
	default:
		s.diagnoseExecution(&d, f)
	}
	if d.Code != api.CodeLimitExceeded {
		d.Message = err.Error()
	}
	return d, true
}

// hints pairs words of text/template's and sprig's errors with what to do about them. The first match counts.
var hints = [][2]string{
	{"unexpected EOF", "An if, range or with needs its {{end}} in the same string: each field is rendered alone. To make whole fields conditional, use templatePatch."},
	{"unexpected {{", "There is no open if, range or with in this string: each field is rendered alone. To make whole fields conditional, use templatePatch."},
	{"unclosed action", "Close the action with }}."},
	{"bad character U+007D", "Close the action with }}."},
	{`unexpected "\\"`, `Inside YAML's single quotes or a block, write " without a backslash.`},
	{"character constant", `A string takes double quotes or backticks.`},
	{"undefined variable", "Declare it with := in the same string, since each field is rendered alone. If the braces are meant for another tool, write {{`{{ … }}`}}."},
	{"map[string]string", `Labels, annotations and a generator's values are maps of strings, which dig, hasKey, get and merge do not take. Use index, as in index .metadata.labels "key" | default "…".`},
	{"incompatible types for comparison", "A number in a parameter is a float, and a label is a string. Convert it first, as in eq (int .n) 1 or eq (toString .flag) \"true\"."},
	{"expected int; got", "Convert the argument with int, as in (int .n)."},
	{"expected string; got", "Convert the argument with toString."},
	{"invalid value; expected", "The argument is missing. Give it a fallback with default."},
	{"wrong number of args", "Put a nested call in parentheses. The value before a | becomes the last argument."},
	{"can't give argument to non-function", "Only a function takes arguments. Separate the steps with |."},
	{"range can't iterate", "range takes a list, a map or a whole number. Split a string with splitList, or read it with fromJson."},
	{"out of range", "The list is shorter than that for this parameter set. Test its len first."},
	{"can't evaluate field", "That value is no map, so it has no keys. Inside range and with the dot is the current item, and $ is the whole parameter set."},
	{"error calling fail", "The template asks for this failure."},
	{"error calling from", "The text is not valid for that function."},
}

func hintFor(message, otherwise string) string {
	for _, hint := range hints {
		if strings.Contains(message, hint[0]) {
			return hint[1]
		}
	}
	return otherwise
}

var undefinedFunction = regexp.MustCompile(`function "(\w+)" not defined$`)

func (s *Set) diagnoseSyntax(d *api.Diagnostic, f *render.Error, message string) {
	d.Code, d.Hint = CodeTemplateSyntax, hintFor(message, "Check the action against Go's text/template syntax.")
	var action gotemplate.Action
	for action = range gotemplate.Actions(f.Text) {
		if f.Offset < action.Offset+action.Length {
			break
		}
	}
	name, written := "", f.Expression(f.Span)
	if found := undefinedFunction.FindStringSubmatch(message); found != nil {
		name = found[1]
	}
	word, _ := action.Keyword()
	body := gotemplate.Span{Offset: action.Offset + strings.Index(f.Text[action.Offset:], action.Body), Length: len(action.Body)}
	switch meant, isNear := spelling.Nearest(name, funcs.Names()); {
	case slices.Contains(funcs.Removed, name):
		d.Hint = "Argo CD removes " + spelling.List(funcs.Removed) + ". Pass the value in as a parameter."
	case slices.Contains(helmFunctions, name):
		d.Code = manifest.CodeHelmTemplate
		d.Hint = name + " is Helm's, and Argo CD does not have it. If this file is a chart's template, use helm template CHART | genscope appset -"
	case respelled(action.Body) != strings.TrimPrefix(action.Body, ".") && hasTag(f.Params, respelled(action.Body)):
		expression := goExpression(respelled(action.Body))
		d.Code, d.Hint = CodeNeedsIndex, "Go templates have no brackets, and no escapes in a key. Write {{"+expression+"}}."
		d.Fix = s.rewrite(f.Site, body, expression).SafeIf(true)
	case plainTag.MatchString(action.Body) && (f.Params[word] != nil || !isNear || word != action.Body):
		expression := goExpression(action.Body)
		d.Code, d.Hint = CodeWrongSyntax, fmt.Sprintf("This tag is written for goTemplate: false. With goTemplate: true, write {{%s}}.", expression)
		d.Fix = s.rewrite(f.Site, body, expression).SafeIf(hasTag(f.Params, action.Body))
		if f.Params[word] == nil && mayPassBracesOn(f.Site) {
			d.Hint += " If the braces are meant for another tool, write {{`{{" + action.Body + "}}`}}."
		}
	case name != "" && f.Params[name] != nil:
		d.Code, d.Hint, d.Fix = CodeWrongSyntax, "With goTemplate: true a parameter starts with a dot.", s.rewrite(f.Site, f.Span, "."+name).SafeIf(true)
	case name != "" && isNear:
		d.Hint, d.Fix = fmt.Sprintf("Did you mean %q?", meant), s.rewrite(f.Site, f.Span, meant)
	case name != "":
		d.Hint = "Argo CD has sprig's functions, and normalize, slugify, toYaml, fromYaml and fromYamlArray."
	case strings.Contains(message, "bad character") && strings.ContainsAny(written, "-/") && strings.Contains(written, ".") && !strings.Contains(written, " "):
		s.adviseIndex(d, f.Site, f.Span, awkwardKey(written))
	case strings.Contains(message, "U+005B"):
		d.Hint = `Go templates have no brackets. Write index .path.segments 0, or index .metadata.labels "key".`
	}
}

// awkwardKey returns the end of an expression such as .metadata.labels.example.com/tier that is one key.
func awkwardKey(expression string) string {
	for _, holder := range []string{".labels.", ".annotations.", ".values."} {
		if _, key, found := strings.Cut(expression, holder); found {
			return key
		}
	}
	return expression[strings.LastIndex(expression[:strings.IndexAny(expression, "-/")], ".")+1:]
}

func (s *Set) diagnoseExecution(d *api.Diagnostic, f *render.Error) {
	_, reason, _ := strings.Cut(d.Message[strings.LastIndex(d.Message, "template: base:")+1:], ">: ")
	d.Code, d.Hint = CodeTemplateFailed, hintFor(reason, "Check the function's arguments for "+subject(f.Params)+".")
	isMissing := strings.Contains(reason, "map has no entry for key")
	if isMissing {
		d.Code, d.Hint = CodeMissingKey, "Inside range and with the dot is the current item, and $ is the whole parameter set."
	} else if !strings.Contains(reason, "nil") && !strings.Contains(reason, "can't evaluate field") && !strings.Contains(reason, "invalid value") {
		return
	}
	if isMissing && strings.HasSuffix(reason, `key "metadata"`) && f.Params["server"] == cluster.LocalServer {
		d.Hint = "in-cluster has no Secret, and so no metadata. Give it a Secret, or give the generator a selector, which leaves it out."
	}
	program, err := new(gotemplate.Engine).Parse(f.Text)
	if err != nil {
		return
	}
	g, found := gapWithin(f.Site, program, f.Span, f.Params)
	if !found || KeysOf(g.parent) == nil && g.parent != nil && !isMissing {
		return
	}
	if !s.advise(d, g) && isMissing && g.depth == len(g.keys)-1 {
		holder := strings.TrimSuffix(g.Expression(g.span), "."+g.keys[g.depth])
		if holder == "" {
			holder = "."
		}
		d.Hint += fmt.Sprintf(` If it is optional, write index %s %q | default "…": under missingkey=error, default alone comes too late.`, holder, g.keys[g.depth])
	}
}
