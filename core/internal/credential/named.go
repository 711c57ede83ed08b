package credential

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// namedValue is the rule for a value that its key calls a credential, or the name beside it does, as in a container's env.
func (s *scanner) namedValue(n *node) {
	if !n.isScalar() && n.style != alias {
		return
	}
	key, value := n.key, s.scalar(n)
	if key == "value" {
		key = cmp.Or(s.scalar(n.parent.child("name")), path.Base(s.scalar(n.parent.child("path"))))
	}
	// An ExternalSecret's secretKey, beside its remoteRef, only names a key.
	if IsCredential(key, value) && !holdsLabels(n.parent.key) && n.parent.child("remoteRef") == nil && !s.isRemark(n) {
		first := len(s.Findings)
		s.hide(n, NamedValue)
		s.name(first, key)
	}
}

// name gives a key to the findings from an index on.
func (s *scanner) name(first int, key string) {
	for i := first; i < len(s.Findings) && isName(key); i++ {
		s.Findings[i].Key = key
	}
}

var assignment = regexp.MustCompile(`(?m)([\w.-]+)(?:["']?[ \t]*=[ \t]*|>)`)

// assignments finds KEY=value within a text: an env or properties file, an argument, a connection string, XML.
func (s *scanner) assignments(n *node) {
	inner := n.inner()
	text := s.text[inner.start:inner.end]
	if !n.isScalar() && n.style != command || !strings.ContainsAny(text, "=>") || !mentionsCredential(text) || holdsLabels(n.key) {
		return
	}
	for _, found := range assignment.FindAllStringSubmatchIndex(text, maxFindings) {
		key := text[found[2]:found[3]]
		if namingOf(key) == namesOther {
			continue
		}
		at := assignedValue(text, found[0], found[1])
		if value := text[at.start:at.end]; IsCredential(key, value) && value[0] != '=' {
			first := len(s.Findings)
			s.report(span{inner.start + at.start, inner.start + at.end}, NamedValue, Placeholder)
			s.name(first, key)
		}
	}
}

// assignedValue lasts to the end of the line if the key begins that, and otherwise to the next separator.
func assignedValue(text string, key, start int) span {
	const longest = 64 << 10
	rest, _, _ := strings.Cut(text[start:min(start+longest, len(text))], "\n")
	before := text[max(key-100, 0):key]
	before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	ends := " \t;&,\"'\\"
	switch {
	case text[start-1] == '>':
		if !strings.HasSuffix(before, "<") || !strings.Contains(rest, "</") {
			return span{start, start}
		}
		ends = "<"
	case strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'"):
		if strings.Count(rest, rest[:1]) > 1 {
			start, ends, rest = start+1, rest[:1], rest[1:]
		} else {
			ends = ""
		}
	case before == "" || before == "export":
		ends = ""
	}
	if length := strings.IndexAny(rest, ends); length >= 0 {
		rest = rest[:length]
	}
	return span{start, trimEnd(text, start, start+len(rest))}
}
