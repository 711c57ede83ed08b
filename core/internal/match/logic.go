package match

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Union is selectors of which no two match the same labels. Together they say what one selector cannot. The nil Union
// stands for one that cannot be written: it would negate > or <, or need too many selectors.
type Union []Selector

const mostInUnion = 16

var opposites = map[Operator]Operator{
	Equals: NotEquals, NotEquals: Equals, In: NotIn, NotIn: In, Exists: DoesNotExist, DoesNotExist: Exists,
}

// Opposite returns the selectors for all that s does not match: each fails one requirement, and meets those before it.
func (s Selector) Opposite() Union {
	u := Union{}
	for i, r := range s {
		operator, known := opposites[r.Operator]
		if !known {
			return nil
		}
		if u = u.with(slices.Concat(s[:i], Selector{NewRequirement(r.Key, operator, r.Values...)})); u == nil {
			break
		}
	}
	return u
}

// AnyOf returns the selectors for all that any of the alternatives matches.
func AnyOf(alternatives ...Selector) Union {
	u := Union{}
	for _, s := range alternatives {
		u = u.or(Union{}.with(s))
	}
	return u
}

// with adds a selector without its redundant requirements, unless it can never match.
func (u Union) with(s Selector) Union {
	if example, _ := s.Example(); example == nil || u == nil {
		return u
	}
	if len(u) == mostInUnion {
		return nil
	}
	s = slices.Clone(s)
	for _, i := range slices.Backward(s.Redundant()) {
		s = slices.Delete(s, i, i+1)
	}
	return append(u, s)
}

func (u Union) and(other Union) Union {
	if u == nil || other == nil {
		return nil
	}
	both := Union{}
	for _, a := range u {
		for _, b := range other {
			both = both.with(slices.Concat(a, b))
		}
	}
	return both
}

func (u Union) not() Union {
	if u == nil {
		return nil
	}
	rest := Union{{}}
	for _, s := range u {
		rest = rest.and(s.Opposite())
	}
	return rest
}

func (u Union) or(other Union) Union {
	more := u.not().and(other)
	if more == nil {
		return nil
	}
	for _, s := range more {
		u = u.with(s)
	}
	return u
}

// Without returns the selectors for what s matches and excluded does not.
func (s Selector) Without(excluded Selector) Union { return Union{s}.and(excluded.Opposite()) }

// Strings writes each selector as a -l string.
func (u Union) Strings() []string {
	written := make([]string, len(u))
	for i, s := range u {
		written[i] = s.String()
	}
	return written
}

// Flags writes the selectors for a sentence: -l 'a' and -l 'b'.
func (u Union) Flags() string {
	written := u.Strings()
	for i, text := range written {
		written[i] = "-l '" + text + "'"
	}
	return strings.Join(written[:len(written)-1], ", ") + " and " + written[len(written)-1]
}

// Generators writes an ApplicationSet's generators, one for each selector, or "" if one of them compares numbers.
func (u Union) Generators() string {
	text := "generators:\n"
	for _, s := range u {
		written, obstacle := s.YAML()
		if obstacle != nil {
			return ""
		}
		text += "  - clusters:\n      selector:\n"
		for line := range strings.Lines(written) {
			text += "        " + line
		}
	}
	return text
}

var logicWords = sync.OnceValue(func() (words struct{ or, and, not *regexp.Regexp }) {
	words.or = regexp.MustCompile(`(?i)\s+or\s+|\s*\|\|?\s*`)
	words.and = regexp.MustCompile(`(?i)\s+and\s+|&&?|,`)
	words.not = regexp.MustCompile(`(?i)(?:!|\bnot)\s*\(`)
	return words
})

// readLogic reads requirements joined by OR, AND, NOT and brackets, which no real selector has.
func readLogic(text string) Union {
	text = strings.TrimSpace(text)
	if parts := splitOutsideBrackets(text, logicWords().or); len(parts) > 1 {
		u := Union{}
		for _, part := range parts {
			u = u.or(readLogic(part))
		}
		return u
	}
	if parts := splitOutsideBrackets(text, logicWords().and); len(parts) > 1 {
		u := Union{{}}
		for _, part := range parts {
			u = u.and(readLogic(part))
		}
		return u
	}
	if inner, isClosed := strings.CutSuffix(text, ")"); isClosed {
		if at := logicWords().not.FindStringIndex(inner); at != nil && at[0] == 0 {
			return readLogic(inner[at[1]:]).not()
		}
		if strings.HasPrefix(inner, "(") {
			return readLogic(inner[1:])
		}
	}
	if s, err := parse(text); err == nil && len(s) > 0 {
		return Union{}.with(s)
	}
	return nil
}

func splitOutsideBrackets(text string, separator *regexp.Regexp) (parts []string) {
	start := 0
	for _, at := range separator.FindAllStringIndex(text, -1) {
		if part := text[start:at[0]]; strings.Count(part, "(") == strings.Count(part, ")") {
			parts, start = append(parts, part), at[1]
		}
	}
	return append(parts, text[start:])
}
