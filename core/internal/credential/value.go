package credential

import "strings"

// value reads what follows a key or a dash. It stops before a comment, or at the end of the value's last line.
func (o *outliner) value(n *node) {
	o.properties(n, false)
	line := o.restOfLine()
	n.span = span{o.at, o.at}
	switch {
	case line == "" || line[0] == '#':
		return
	case opensFlow(line):
		o.flow(n, n.indent)
		o.entries(n, n.indent, true) // what follows a bracket that was closed too early
		return
	case isBlockHeader(line):
		o.blockScalar(n)
		return
	case line[0] == '"' || line[0] == '\'':
		if end := closingQuote(o.text, o.at, n.indent); end > 0 {
			// A part of a JSON document has commas and brackets after its values.
			after := strings.TrimLeft(o.text[end:lineEnd(o.text, end)], spaces+",]}")
			if after == "" || after[0] == '#' && isSpace(o.text[end]) {
				n.style, n.end, o.at = quoted, end, lineEnd(o.text, end)-len(after)
				return
			}
		}
	}
	o.at = plainEnd(o.text, o.at)
	o.finishPlain(n)
}

func (o *outliner) finishPlain(n *node) {
	n.style, n.end = plain, o.at
	if name, isAlias := strings.CutPrefix(o.text[n.start:n.end], "*"); isAlias && o.anchors[name] != nil {
		n.style, n.target = alias, o.anchors[name]
	}
}

// properties skips an anchor and a standard tag. A password can start with & too, so an anchor needs a value after it.
func (o *outliner) properties(n *node, inFlow bool) {
	for range 2 {
		o.at = skipSpaces(o.text, o.at)
		if rest := o.text[o.at:]; !strings.HasPrefix(rest, "&") && !strings.HasPrefix(rest, "!!") {
			return
		}
		end := o.at
		for !endsWord(o.text, end) && (!inFlow || !strings.ContainsRune(",[]{}", rune(o.text[end]))) {
			end++
		}
		word := o.text[o.at:end]
		if !o.valueFollows(end, n.indent) || word[0] == '!' && !strings.Contains(" str binary map seq int float bool null ", " "+word[2:]+" ") {
			return
		}
		if o.at = end; word[0] == '&' {
			if o.anchors == nil {
				o.anchors = map[string]*node{}
			}
			o.anchors[word[1:]] = n
		}
	}
	o.at = skipSpaces(o.text, o.at)
}

func (o *outliner) valueFollows(at, indent int) bool {
	if at = skipSpaces(o.text, at); at < len(o.text) && o.text[at] != '\n' && o.text[at] != '#' {
		return true
	}
	for at = lineEnd(o.text, at); at < len(o.text); at = lineEnd(o.text, at) {
		var next int
		if at, next = margin(o.text, at+1); at < len(o.text) && o.text[at] != '\n' && o.text[at] != '#' {
			return next > indent || next == indent && startsWord(o.text[at:], "-")
		}
	}
	return false
}

func plainEnd(text string, start int) int {
	end := lineEnd(text, start)
	for at := start + 1; at < end; at++ {
		found := strings.IndexByte(text[at:end], '#')
		if found < 0 {
			break
		}
		if at += found; isSpace(text[at-1]) {
			end = at
		}
	}
	return trimEnd(text, start, end)
}

// closingQuote returns the offset just past the quote that closes the one at start, or 0 if it was left open: that is,
// if a key or a list item that is indented no more than its owner comes first.
func closingQuote(text string, start, owner int) int {
	quote := text[start]
	for at := start + 1; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\' && quote == '"' && !endsWord(text, at+1), c == '\'' && quote == '\'' && strings.HasPrefix(text[at+1:], "'"):
			at++
		case c == quote:
			return at + 1
		case c == '\n':
			content, indent := margin(text, at+1)
			line := text[content:lineEnd(text, content)]
			if _, length := keyOf(line); indent <= owner && (length > 0 || startsWord(line, "-") || isMarker(line) || isFence(line)) {
				return 0
			}
		}
	}
	return 0
}

func isBlockHeader(line string) bool {
	if line[0] != '|' && line[0] != '>' {
		return false
	}
	rest := strings.TrimLeft(line[1:], "+-123456789")
	after := skipSpaces(rest, 0)
	return len(line)-len(rest) <= len("|2-") && (after == len(rest) || after > 0 && rest[after] == '#')
}

func (o *outliner) blockScalar(n *node) {
	header := plainEnd(o.text, o.at)
	o.at = header
	o.endLine()
	n.style, n.span = block, span{header, header}
	last := lineEnd(o.text, header)
	for o.at < len(o.text) {
		content, indent := margin(o.text, o.at)
		end := lineEnd(o.text, content)
		if content < end {
			if indent <= n.indent {
				break
			}
			if n.start == header {
				n.start = content
			}
			n.end, last = trimEnd(o.text, content, end), end
		}
		o.at = end + 1
	}
	o.at = last
}
