package match

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"
)

// Parse reads a -l string, with the errors of Kubernetes 1.34.
func Parse(text string) (Selector, *Error) {
	selector, err := parse(text)
	if err != nil {
		advise(text, err)
	}
	return selector, err
}

func parse(text string) (Selector, *Error) {
	tokens := scan(text)
	if err := refusal(text, tokens); err != nil {
		return nil, err
	}
	// apimachinery sorts requirements and values, so the order written comes from the tokens.
	var selector Selector
	for len(tokens) > 0 {
		length := requirementLength(tokens)
		selector = append(selector, requirement(tokens[:length]))
		tokens = tokens[min(length+1, len(tokens)):]
	}
	return selector, nil
}

type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

const (
	symbols = "=!(),<>"
	spaces  = " \t\r\n"
)

// scan cuts text as apimachinery's lexer does. To that, a NUL ends a word or a symbol, and anywhere else the text.
func scan(text string) (tokens []token) {
	for at := 0; at < len(text) && text[at] != 0; {
		length := strings.IndexAny(text[at:], symbols+spaces+"\x00")
		switch rest := text[at:]; {
		case strings.IndexByte(spaces, rest[0]) >= 0:
			at++
			continue
		case strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "!="):
			length = 2
		case length == 0:
			length = 1
		case length < 0:
			length = len(rest)
		}
		tokens = append(tokens, token{text[at : at+length], at})
		if at += length; strings.HasPrefix(text[at:], "\x00") {
			at++
		}
	}
	return tokens
}

func requirementLength(tokens []token) int {
	inList := false
	for i, t := range tokens {
		if t.text == "," && !inList {
			return i
		}
		inList = t.text == "(" || inList && t.text != ")"
	}
	return len(tokens)
}

// requirement reads tokens that apimachinery has accepted.
func requirement(tokens []token) (r Requirement) {
	switch key := tokens[0].text; {
	case key == "!":
		r = NewRequirement(tokens[1].text, DoesNotExist)
	case len(tokens) == 1:
		r = NewRequirement(key, Exists)
	default:
		values := []string{""}
		for _, t := range tokens[2:] {
			switch t.text {
			case "(", ")":
			case ",":
				values = append(values, "")
			default:
				values[len(values)-1] = t.text
			}
		}
		r = NewRequirement(key, Operator(strings.Replace(tokens[1].text, "==", "=", 1)), values...)
	}
	r.Start, r.End = tokens[0].start, tokens[len(tokens)-1].end()
	return r
}

func refusal(text string, tokens []token) *Error {
	var err *Error
	text = withFewBadValues(text, tokens)
	if _, cause := labels.Parse(text); cause != nil {
		at := locate(text, tokens, cause.Error())
		err = &Error{Message: InServerWords(cause.Error()), Start: at.start, End: at.end()}
	}
	// Kubernetes 1.34 takes a list's commas in pairs, and wants a value after a pair. Later versions do not.
	commas := 0
	for _, t := range tokens {
		switch {
		case err != nil && t.start >= err.Start:
			return err
		case t.text == ",":
			commas++
		case t.text == ")" && commas > 0 && commas%2 == 0:
			return &Error{Message: "unable to parse requirement: found ')', expected: ',', or identifier", Start: t.start, End: t.end()}
		default:
			commas = 0
		}
	}
	return err
}

// mostBadValues is how many of a list's invalid values apimachinery is shown. Its message repeats the whole rule for
// each, and takes quadratic time to write.
const mostBadValues = 10

// withFewBadValues writes valid values over the others, and moves no token.
func withFewBadValues(text string, tokens []token) string {
	mended, bad, inList := []byte(text), 0, false
	for _, t := range tokens {
		inList = t.text == "(" || inList && t.text != ")"
		if !inList || strings.ContainsAny(t.text, symbols) || len(content.IsLabelValue(t.text)) == 0 {
			continue
		}
		if bad++; bad > mostBadValues {
			copy(mended[t.start:], "x"+strings.Repeat(" ", len(t.text)-1))
		}
	}
	return string(mended)
}

// locate finds the token that an error is about. apimachinery gives no position, but it stops at the first fault, so
// that is the end of the shortest prefix with the same error.
func locate(text string, tokens []token, message string) token {
	if strings.Contains(message, "found ''") && !strings.Contains(message, "found '''") {
		return token{start: tokens[len(tokens)-1].end()}
	}
	last := sort.Search(len(tokens)-1, func(i int) bool {
		_, err := labels.Parse(text[:tokens[i].end()])
		return err != nil && err.Error() == message
	})
	// A list's values are checked only when it closes.
	if _, quoted, found := strings.Cut(message, "Invalid value: "); found && tokens[last].text == ")" {
		for _, t := range slices.Backward(tokens[:last]) {
			if strings.HasPrefix(quoted, strconv.Quote(t.text)) {
				return t
			}
		}
	}
	return tokens[last]
}
