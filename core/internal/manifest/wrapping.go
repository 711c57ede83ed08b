package manifest

import (
	"regexp"
	"slices"
	"strings"
)

// region is a run of lines that should be YAML.
type region struct {
	lines        []line
	shellExpands bool // the body of a here-document whose delimiter is not quoted
}

var (
	heredoc       = regexp.MustCompile(`^[^:#]*(?:^|[^<])<<-?[ \t]*(['"\\]?)([A-Za-z_]\w*)`)
	prompt        = regexp.MustCompile(`^(?:[$%❯➜λ](?: |$)|(?:\([^)]*\) )?\[?[\w.-]+@[\w.-]+(?::[^ $#%]*| [^$#%:]*)? ?[$#%](?: |$)|(?:PS )?[A-Z]:\\[^>]*>|PS [/~][^>]*>|[~/][^ :]* ?[$%](?: |$)|(?:ba)?sh-[\d.]+[$#]|(?:kubectl|oc|argocd|helm|kustomize|cat) +[^ :][^:]*(?::[^ ]|$))`)
	manifestStart = regexp.MustCompile(`^(?:(?:- )?(?:apiVersion|kind|metadata|spec|items):|- \w+:|[{\[]\s*(?:$|["{]))`)
)

// unwrap finds the YAML in Markdown, in a shell script or in a copy from a terminal. Plain YAML is one region.
func unwrap(lines []line) []region {
	var regions []region
	start := 0
	for i := 0; i < len(lines); i++ {
		marker, language, isFence := fence(lines[i])
		if !isFence {
			continue
		}
		before := unwrapShell(lines[start:i], true)
		regions, start = append(regions, before...), i+1
		end := closing(lines, i, func(l line) bool {
			closer, rest, closes := fence(l)
			return closes && rest == "" && strings.HasPrefix(closer, marker)
		})
		isYAML := slices.Contains([]string{"yaml", "yml", "json"}, language)
		regions = append(regions, unwrapShell(lines[start:end], !isYAML)...)
		i, start = end, min(end+1, len(lines))
	}
	return append(regions, unwrapShell(lines[start:], start > 0)...)
}

func fence(l line) (marker, language string, found bool) {
	content := l.content()
	if l.inScalar || !strings.HasPrefix(content, "```") && !strings.HasPrefix(content, "~~~") {
		return "", "", false
	}
	info := strings.TrimLeft(content, content[:1])
	language, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(info)), " ")
	return content[:len(content)-len(info)], language, !strings.Contains(info, "`")
}

// closing returns the index of the first line after open that closes it, or the end.
func closing(lines []line, open int, closes func(line) bool) int {
	if at := slices.IndexFunc(lines[open+1:], closes); at >= 0 {
		return open + 1 + at
	}
	return len(lines)
}

// unwrapShell drops commands. Text beside them, like text that may be prose, is kept only if a manifest starts in it.
func unwrapShell(lines []line, mayBeProse bool) []region {
	blankMargin(lines)
	var regions []region
	start, margin := 0, leastIndent(lines)
	for i := 0; i < len(lines); i++ {
		if lines[i].inScalar || lines[i].indent > margin || !isCommand(lines[i].content()) {
			continue
		}
		regions = append(regions, manifestIn(lines[start:i])...)
		opened := heredoc.FindStringSubmatch(lines[i].text)
		for i+1 < len(lines) && strings.HasSuffix(lines[i].text, `\`) {
			if i++; opened == nil {
				opened = heredoc.FindStringSubmatch(lines[i].text)
			}
		}
		if opened != nil {
			end := closing(lines, i, func(l line) bool { return !l.inScalar && strings.Trim(l.text, " \t>") == opened[2] })
			blankMargin(lines[i+1 : end])
			for _, body := range manifestIn(lines[i+1 : end]) {
				regions = append(regions, region{body.lines, opened[1] == ""})
			}
			i = end
		}
		start, mayBeProse = min(i+1, len(lines)), true
	}
	if mayBeProse {
		return append(regions, manifestIn(lines[start:])...)
	}
	return []region{{lines: lines}}
}

func isCommand(content string) bool {
	if word, _, _ := strings.Cut(content, " "); content == "" || strings.HasSuffix(word, ":") || word == "---" || word == "-" {
		return false // plain YAML, told without the cost of the expressions
	}
	return prompt.MatchString(content) || strings.Contains(content, "<<") && content[0] != '{' && content[0] != '[' && heredoc.MatchString(content)
}

var topKey = regexp.MustCompile(`^[a-z][\w-]*:(?: |$)`)

// manifestIn returns the lines from where a manifest starts, which may be some keys above the first telling one.
func manifestIn(lines []line) []region {
	at := slices.IndexFunc(lines, func(l line) bool { return manifestStart.MatchString(l.content()) })
	if at < 0 {
		return nil
	}
	if strings.HasPrefix(lines[at].content(), "- ") && !slices.ContainsFunc(lines, namesAnObject) {
		return nil // a list in prose
	}
	for above := at - 1; above >= 0; above-- {
		if l := lines[above]; l.isYAML() && l.indent <= lines[at].indent {
			if !topKey.MatchString(l.content()) {
				break
			}
			at = above
		}
	}
	return []region{{lines: lines[at:]}}
}

func namesAnObject(l line) bool {
	key := strings.TrimLeft(l.text, "- ")
	return strings.HasPrefix(key, "kind:") || strings.HasPrefix(key, "server:")
}

func leastIndent(lines []line) int {
	least := -1
	for _, l := range lines {
		if l.isYAML() && (least < 0 || l.indent < least) {
			least = l.indent
		}
	}
	return least
}
