package credential

import (
	"regexp"
	"slices"
	"sort"
	"strings"
)

// Placeholder stands where a credential was. It is valid base64 too, so it fits a Secret's data.
const Placeholder = "REDACTED"

var numbered = regexp.MustCompile(Placeholder + `\d+`)

// unnumbered takes the numbers off placeholders, which have them where values differ.
func unnumbered(text string) string {
	if !strings.Contains(text, Placeholder) {
		return text
	}
	return numbered.ReplaceAllString(text, Placeholder)
}

const jsonPlaceholder = `{"` + Placeholder + `":true}`

// inner returns the span of a scalar without its quotes.
func (n *node) inner() span {
	if n.style == quoted {
		return span{n.start + 1, n.end - 1}
	}
	return n.span
}

// scalar returns a value as it is written, less its quotes, or "" if the node is nil or holds no scalar.
func (s *scanner) scalar(n *node) string {
	if n != nil && n.style == alias {
		n = n.target
	}
	if n == nil || !n.isScalar() {
		return ""
	}
	return s.text[n.inner().start:n.inner().end]
}

// judge calls rule once for a node, or for what it is an alias of. Aliases may form a long chain, or a ring.
func (s *scanner) judge(n *node, rule func(*node)) {
	if n.isJudged {
		return
	}
	n.isJudged = true
	s.following++
	switch {
	case s.following > 2*maxDepth:
		s.tooMuch = true
	case n.style == alias:
		s.judge(n.target, rule)
	default:
		rule(n)
	}
	s.following--
}

// hide takes every value at and below a node, as one credential. Keys stay.
func (s *scanner) hide(n *node, kind Kind) {
	first := len(s.Findings)
	s.hideAll(n, kind)
	s.name(first, n.key)
	for i := first + 1; i < len(s.Findings); i++ {
		s.Findings[i].Continues = true
	}
}

func (s *scanner) hideAll(n *node, kind Kind) {
	s.judge(n, func(n *node) {
		s.hideScalar(n, kind)
		for _, child := range n.children {
			s.hideAll(child, kind)
		}
	})
}

// hideScalar keeps a value's type, so that the file is valid or not just as it was.
func (s *scanner) hideScalar(n *node, kind Kind) {
	value := s.scalar(n)
	switch isPlain := n.style == plain; {
	case isHarmless(value), isPlain && slices.Contains([]string{"true", "false", "null", "~"}, value), isPlain && strings.Trim(value, "]}, ") == "":
	case isPlain && strings.Trim(value, "0123456789") == "":
		s.report(n.span, kind, "0")
	case isPlain || value[0] != '{':
		s.hideFrom(n, n.inner().start, kind, Placeholder)
	case s.text[n.start] == '"':
		s.hideFrom(n, n.inner().start, kind, strings.ReplaceAll(jsonPlaceholder, `"`, `\"`))
	default:
		s.hideFrom(n, n.inner().start, kind, jsonPlaceholder)
	}
}

// hideFrom takes the rest of a scalar. A closing quote moves up with it, or the lines between would become its value.
func (s *scanner) hideFrom(n *node, start int, kind Kind, replacement string) {
	s.report(span{start, n.end}, kind, replacement+s.text[n.inner().end:n.end])
}

var reference = regexp.MustCompile(`^(?:\{\{[\s\w.$|()-]*\}\}|\$\{\w+\}|\$\([A-Z_]+\))$`)

// isHarmless knows a value that is empty, or that only says where the credential will come from.
func isHarmless(value string) bool {
	if value = strings.TrimSpace(value); value == "" || value == "{}" || value == Mask || unnumbered(value) == Placeholder {
		return true
	}
	return (value[0] == '$' || strings.HasPrefix(value, "{{")) && reference.MatchString(value)
}

// hideComments takes the comments at and just below a node, where people keep the decoded value or the one before.
func (s *scanner) hideComments(n *node, isPublic func(key string) bool) {
	if len(s.comments) == 0 {
		return
	}
	end := n.extent()
	for _, comment := range s.comments[sort.Search(len(s.comments), func(i int) bool { return s.comments[i].start > n.begin }):] {
		start := comment.end - len(strings.TrimLeft(s.text[comment.start:comment.end], spaces+"#"))
		text := s.text[start:comment.end]
		if comment.start >= end {
			if !s.belongsAbove(end, comment.start, start, n.indent) {
				return
			}
			end = comment.end
		}
		beside, _ := margin(s.text, lineStart(s.text, comment.start))
		besideKey, _ := keyOf(s.text[beside:comment.start])
		key, length := keyOf(text)
		if strings.Contains(key, " ") {
			key, length = "", 0
		}
		if name, _, assigns := strings.Cut(strings.TrimPrefix(text, "- "), "="); assigns && isName(name) && !strings.HasSuffix(text, "=") {
			key, length = name, strings.IndexByte(text, '=')+1
		}
		value := span{skipSpaces(s.text, start+length), comment.end}
		if !isPublic(besideKey) && !isPublic(key) && !isDirective(text) && !isHarmless(s.text[value.start:value.end]) {
			s.report(value, Comment, Placeholder)
		}
	}
}

// belongsAbove reports whether a comment carries on from the entries that end at end, whose key has that indentation.
func (s *scanner) belongsAbove(end, hash, content, indent int) bool {
	gap := hash - len(strings.TrimLeft(s.text[end:hash], spaces+"\n>,]}"))
	if gap < hash {
		return false // another node is between them
	}
	if !strings.Contains(s.text[end:hash], "\n") {
		return true
	}
	text, start := s.text[content:lineEnd(s.text, content)], lineStart(s.text, hash)
	key, length := keyOf(text)
	if key == "apiVersion" || key == "kind" || isMarker(text) {
		return false // a whole object follows, and is scanned as one
	}
	isEntry := length > 0 && !strings.Contains(key, " ") || strings.Contains(text, "=")
	return hash-start > indent || content-start > indent+len("# ") || isEntry && content-start > indent
}

// isDirective knows a comment that genscope reads itself.
func isDirective(comment string) bool { return strings.HasPrefix(comment, "genscope:ignore") }

// isName knows what Kubernetes accepts as a key of a Secret.
func isName(text string) bool {
	for i := range len(text) {
		if c := text[i]; !isLetter(c) && !isDigit(c) && c != '-' && c != '_' && c != '.' {
			return false
		}
	}
	return text != ""
}
