package match

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// habit is something from another language that people write in a -l string.
type habit struct {
	pattern *regexp.Regexp
	hint    string
	rewrite string // what replaces each match, or noRewrite
}

const noRewrite = "\x00"

// The first habit found gives the hint, and all of them together the suggestion.
var habits = sync.OnceValue(func() []habit {
	const (
		word   = `[\w./-]+`
		andIs  = "A comma is the only way to join requirements, and it means AND."
		inList = "The values of in and notin go in round brackets, with commas between them."
	)
	r := regexp.MustCompile
	return []habit{
		{r(`^\s*(?:kubectl .*?)?(?:-l|--selector)[ =]+(\S.*)$`), "Give only the selector, without the command and its flag.", "$1"},
		{r(`["'“”‘’]`), "A selector has no quoting: write keys and values bare. The empty value is nothing at all, as in key=.", ""},
		{r(`^\s*[{(](.*)[})]\s*$`), "A selector has no braces or grouping. Its requirements stand side by side, joined by commas.", "$1"},
		{r(`(?i)\s+and\s+|\s*(?:&&?|;)\s*`), andIs, ","},
		{r(`[=!]~|(?i:\s+like\s+)|[*?%^$]`), "A selector has no wildcards or patterns. List the values with in (a,b), or write the key alone to accept any value.", noRewrite},
		{r(`=\*(,|$)`), "", "$1"},
		{r(`(^|,)\s*(` + word + `)\s*:\s*`), "A colon is for YAML. In a -l string write key=value.", "$1$2="},
		{r(`[<>]=`), "There is no >= or <=. Move the bound by one: rank>=5 is rank>4.", noRewrite},
		{r(`<>|=!|!==`), "Not equal is written !=. It also matches objects without the key.", "!="},
		{r(`===`), "Equal is written = or ==.", "="},
		{r(`(?i)\s+not[ _]in\b|\s+(?-i:NOTIN|NotIn|notIn)\b`), "The operator is notin: one word, in lowercase.", " notin"},
		{r(`\s+I[Nn]\b`), "The operator is in, in lowercase.", " in"},
		{r(`(?i)(` + word + `)\s+(?:doesnotexist|(?:does )?not exists?|is null)\b`), "To ask that a label is absent, write ! before its key.", "!$1"},
		{r(`(?i)\s+(?:exists?|is not null)\b`), "To ask that a label exists, write its key alone.", ""},
		{r(`(?i)\s+gt\s+`), "Greater than is written >, although the message lists gt.", ">"},
		{r(`(?i)\s+lt\s+`), "Less than is written <, although the message lists lt.", "<"},
		{r(`(?i)(?:!\s*|\bnot\s+)(` + word + `)\s*==?`), "! goes only before a key that stands alone. To rule out a value, write key!=value.", "$1!="},
		{r(`\s*!=\s*[(\[]([^)\]]*)[)\]]`), "!= takes one value. For several, use notin.", " notin ($1)"},
		{r(`\s*==?\s*[(\[]([^)\]]*)[)\]]`), "= takes one value. For several, use in.", " in ($1)"},
		{r(`(\s(?:not)?in)\s*\[([^\]]*)\]`), inList, "$1 ($2)"},
		{r(`(\s(?:not)?in)\s+(\w[^()=!]*)$`), inList, "$1 ($2)"},
		{r(`(\([^()]*\w)\s*$`), inList, "$1)"},
		{r(`(\([^()]*\w)\s+(\w)`), inList, "$1,$2"},
		{r(`(=\s*` + word + `|\))\s+(!?` + word + `\s*(?:[=!<>]|(?:not)?in\s*\())`), andIs, "$1,$2"},
		{r(`^\s*,+|,+\s*$`), "A comma goes only between two requirements.", ""},
		{r(`,\s*,+`), "There is a comma too many.", ","},
	}
})

// advise gives the error of a -l string its hint, and a suggestion if the string can be mended.
func advise(text string, err *Error) {
	if adviseOnLogic(text, err) {
		return
	}
	mended := text
	for _, h := range habits() {
		if err.Hint == "" && h.pattern.MatchString(text) {
			err.Hint = h.hint
		}
		if h.rewrite != noRewrite {
			mended = h.pattern.ReplaceAllString(mended, h.rewrite)
		}
	}
	if selector, stillWrong := parse(mended); stillWrong == nil {
		err.Suggestion = selector.String()
	}
	switch message := err.Message; {
	case err.Hint != "":
	case strings.Contains(message, "must be an integer"), strings.HasPrefix(text[err.Start:], "-") && strings.ContainsAny(text, "<>"):
		err.Hint = "> and < take a whole number from 0 to 9223372036854775807."
	case strings.Contains(message, "<nil>: Invalid value"):
		err.Hint = KeyHint
	case strings.Contains(message, "Invalid value"):
		err.Hint = ValueHint
	default:
		err.Hint = "A selector is requirements joined by commas: key=value, key!=value, key in (a,b), key notin (a,b), key or !key."
	}
}

// adviseOnLogic answers an attempt at OR or NOT, and reports whether there was one.
func adviseOnLogic(text string, err *Error) bool {
	const (
		noOr    = "A selector has no OR: every requirement must hold."
		longest = 500 // the work grows quickly with brackets
	)
	parts, negates := logicWords().or.Split(text, -1), logicWords().not.MatchString(text)
	switch {
	case negates:
		err.Hint = "A selector cannot negate a group: ! goes only before a key that stands alone."
	case len(parts) == 1:
		return false
	default:
		if joined, ok := joinAlternatives(parts); ok {
			err.Hint, err.Suggestion = noOr+" Within one key, in accepts any of several values.", joined.String()
			return true
		}
		err.Hint = noOr + " Within one key, in (a,b) offers a choice, but nothing does across keys."
	}
	var u Union
	if len(text) <= longest {
		u = readLogic(text)
	}
	if len(u) == 1 {
		err.Suggestion = u[0].String()
	} else if len(u) > 1 {
		err.Alternatives = u
		err.Hint += fmt.Sprintf(" It takes %d selectors, which never match the same object: %s.", len(u), u.Flags())
	}
	return true
}

// joinAlternatives turns a=1 OR a=2, and a=1 OR 2, into a in (1,2). Requirements before and after stay as they are.
func joinAlternatives(parts []string) (joined Selector, ok bool) {
	alternatives := make([]Selector, len(parts))
	for i, part := range parts {
		if part = strings.TrimSpace(part); strings.HasPrefix(part, "(") {
			part = strings.TrimSuffix(part[1:], ")")
		}
		if alternatives[i], _ = parse(part); len(alternatives[i]) == 0 {
			return nil, false
		}
	}
	first, last := alternatives[0], alternatives[len(alternatives)-1]
	key := first[len(first)-1].Key
	var values []string
	for i, alternative := range alternatives {
		switch i {
		case 0:
			alternative = first[len(first)-1:]
		case len(alternatives) - 1:
			alternative = last[:1]
		}
		switch r := alternative[0]; {
		case len(alternative) == 1 && r.Key == key && (r.Operator == Equals || r.Operator == In):
			values = append(values, r.Values...)
		case len(alternative) == 1 && r.Operator == Exists && i > 0:
			values = append(values, r.Key)
		default:
			return nil, false
		}
	}
	joined = append(joined, first[:len(first)-1]...)
	joined = append(append(joined, NewRequirement(key, In, values...)), last[1:]...)
	example, _ := joined.Example()
	_, err := parse(joined.String())
	return joined, example != nil && err == nil
}
