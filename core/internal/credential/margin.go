package credential

import (
	"regexp"
	"strings"
)

// filler stands, in the text that is scanned, for the bytes of what takes no room on the screen.
const (
	filler = "\x00"
	spaces = " \t" + filler
)

var disguises = regexp.MustCompile(`([\x{a0}\x{2002}\x{2003}\x{2007}\x{2009}\x{202f}\x{3000}])|[\x{feff}\x{200b}]|\x1b\[[0-9;]*m`)

// undisguise turns a web page's odd spaces into real ones, and blanks colour codes. Every offset stays as it was.
func undisguise(text string) string {
	if !containsAny(text, "\xc2\xa0", "\xe2\x80\x82", "\xe2\x80\x83", "\xe2\x80\x87", "\xe2\x80\x89", "\xe2\x80\xaf", "\u3000", "\ufeff", "\u200b", "\x1b") {
		return text
	}
	return disguises.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '\x1b' || found == "\ufeff" || found == "\u200b" {
			return strings.Repeat(filler, len(found))
		}
		return " " + strings.Repeat(filler, len(found)-1)
	})
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == filler[0] }

// endsWord reports whether a space, or the end of the line or text, is at an offset.
func endsWord(text string, at int) bool {
	return at >= len(text) || text[at] == '\n' || isSpace(text[at])
}

func skipSpaces(text string, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

// trimEnd returns the end of a span without the spaces and line ends that it finishes with.
func trimEnd(text string, start, end int) int {
	for end > start && endsWord(text, end-1) {
		end--
	}
	return end
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

// margin returns where the content of the line at start begins, and its column. The > of a quoted reply and the + of a
// diff count as indentation.
func margin(text string, start int) (content, indent int) {
	for content = start; content < len(text); content++ {
		switch c := text[content]; {
		case c == ' ':
			indent++
		case c == '\t':
			indent += 8 - indent%8
		case c == filler[0]:
		case c == '>' && (endsWord(text, content+1) || text[content+1] == '>'), c == '+' && content == start && endsWord(text, content+1):
			indent++
		default:
			return content, indent
		}
	}
	return content, indent
}

// startsWord reports whether a line starts with word, and no more of a word.
func startsWord(line, word string) bool {
	return strings.HasPrefix(line, word) && endsWord(line, len(word))
}

func isMarker(line string) bool { return startsWord(line, "---") || startsWord(line, "...") }
func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

var (
	commandLine = regexp.MustCompile(`^(?:(?:kubectl|oc|argocd|helm|kustomize|cat|echo) |(?:\S+ ){0,2}\S*[$#%>❯➜λ](?: |$))`)
	heredoc     = regexp.MustCompile(`<<-?[ \t]*['"\\]?([A-Za-z_]\w*)`)
)

// isCommand knows a prompt, or a command that is copied together with its input or output.
func isCommand(line string) bool {
	if word, _, _ := strings.Cut(line, " "); word == "" || word == "-" || strings.HasSuffix(word, ":") || strings.ContainsAny(word[:1], `{"'`) {
		return false
	}
	start := line[:min(len(line), 400)]
	return commandLine.MatchString(start) || heredoc.MatchString(start)
}

// keyOf returns the key that a line starts with, and the offset just past its colon, or 0 if there is none.
func keyOf(line string) (key string, length int) {
	if line == "" {
		return "", 0
	}
	if quote := line[0]; quote == '"' || quote == '\'' {
		end := strings.IndexByte(line[1:], quote) + 1
		if colon := skipSpaces(line, end+1); end > 0 && colon < len(line) && line[colon] == ':' {
			return line[1:end], colon + 1
		}
		return "", 0
	}
	for i := range len(line) {
		switch line[i] {
		case '"', '\'', '{', '[', '=', '#':
			return "", 0
		case ':':
			if i > 0 && endsWord(line, i+1) {
				return trimKey(line[:i]), i + 1
			}
		}
	}
	return "", 0
}

func trimKey(key string) string {
	if key != "" && isLetter(key[0]) && isLetter(key[len(key)-1]) {
		return key
	}
	return strings.Trim(key, spaces+`"'“”`)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
