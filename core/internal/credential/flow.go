package credential

import "strings"

// opensFlow tells a bracket from the {{ of a template.
func opensFlow(text string) bool {
	return text[0] == '[' || text[0] == '{' && !strings.HasPrefix(text, "{{")
}

// flow reads a map or a list in brackets. owner is the indentation of the line that it starts on.
func (o *outliner) flow(n *node, owner int) {
	o.stack = append(o.stack, n) // only so that its depth is counted
	n.style = flow
	o.at++
	o.entries(n, owner, false)
	n.end = o.at
	o.stack = o.stack[:len(o.stack)-1]
}

// entries reads n's children, up to a closing bracket or, if it is past that already, to the end of the line.
func (o *outliner) entries(n *node, owner int, isClosed bool) {
	for !o.tooMuch && o.nextToken(owner, isClosed) {
		if c := o.text[o.at]; c == ',' || c == ':' || c == '}' || c == ']' {
			if o.at++; !isClosed && (c == '}' || c == ']') {
				return
			}
			continue
		}
		child := o.add(n)
		o.flowValue(child, owner)
		// A value that has a colon after it is a key too: the bracket or the value before it is missing.
		for (child.style == quoted || child.style == plain && child.key == "") && strings.HasPrefix(o.text[skipSpaces(o.text, o.at):], ":") && !o.tooMuch {
			written := child.span
			if child.style = absent; child.key != "" {
				child = o.add(n)
			}
			child.key, o.at = trimKey(o.text[written.start:written.end]), skipSpaces(o.text, o.at)+1
			if o.nextToken(owner, isClosed) && !strings.ContainsRune(",]}", rune(o.text[o.at])) {
				o.flowValue(child, owner)
			}
		}
	}
}

// nextToken skips spaces and comments. It reports false, and stays before the line, if that is not part of the flow.
func (o *outliner) nextToken(owner int, withinLine bool) bool {
	previous := o.text[trimEnd(o.text, 0, o.at)-1]
	for {
		o.at = skipSpaces(o.text, o.at)
		switch {
		case o.at == len(o.text):
			return false
		case o.text[o.at] != '\n' && (o.text[o.at] != '#' || !endsWord(o.text, o.at-1)):
			return true
		case withinLine || o.tooMuch:
			return false
		}
		end := lineEnd(o.text, o.at)
		o.endLine()
		content, indent := margin(o.text, o.at)
		if indent <= owner && o.leavesFlow(o.text[content:lineEnd(o.text, content)], previous) {
			o.at = end
			return false
		}
		o.at = content
	}
}

// leavesFlow knows a line that shows a bracket above it to have been left open.
func (o *outliner) leavesFlow(line string, previous byte) bool {
	if line == "" || line[0] == '#' || line[0] == '"' {
		return false
	}
	if _, length := keyOf(line); length > 0 {
		value := line[skipSpaces(line, length):]
		return !strings.ContainsRune(",[{", rune(previous)) || value == "" || isBlockHeader(value)
	}
	return startsWord(line, "-") || isMarker(line) || isFence(line) || o.endsHeredoc(line) || isCommand(line)
}

func (o *outliner) flowValue(n *node, owner int) {
	o.properties(n, true)
	n.span = span{o.at, o.at}
	switch rest := o.text[o.at:]; {
	case rest == "" || rest[0] == '\n':
	case opensFlow(rest):
		o.flow(n, owner)
	case rest[0] == '"' || rest[0] == '\'':
		end := closingQuote(o.text, o.at, owner)
		if after := skipSpaces(o.text, end); end > 0 && (after == len(o.text) || strings.ContainsRune(",:]}#\n", rune(o.text[after]))) {
			n.style, n.end, o.at = quoted, end, end
			return
		}
		// With a quote missing, nothing else on the line can be told apart.
		o.at = trimEnd(o.text, o.at, lineEnd(o.text, o.at))
		o.finishPlain(n)
	default:
		o.at = flowPlainEnd(o.text, o.at)
		o.finishPlain(n)
	}
}

func flowPlainEnd(text string, start int) int {
	open := 0 // the braces of {{name}} and ${NAME}
	at := start
	for ; at < len(text) && text[at] != '\n'; at++ {
		switch c := text[at]; {
		case c == '{':
			open++
		case c == '}' && open > 0:
			open--
		case at == start:
		case c == ',', c == ']', c == '}', c == '#' && isSpace(text[at-1]),
			c == ':' && (endsWord(text, at+1) || strings.ContainsRune(`"[{`, rune(text[at+1])) || text[at-1] == '"' || strings.HasSuffix(text[:at], "”")):
			return trimEnd(text, start, at)
		}
	}
	return trimEnd(text, start, at)
}
