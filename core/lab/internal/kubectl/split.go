package kubectl

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const podMacro = "@pod("

// split cuts a line into words as a shell does, and puts a Pod's name in place of each @pod(SELECTOR).
func split(line string, podMatching func(selector string) (string, error)) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote byte
	inWord := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case strings.HasPrefix(line[i:], podMacro):
			selector, closed := enclosed(line[i+len(podMacro):])
			if !closed {
				return nil, usage("%s is never closed", podMacro).with("Write it as @pod(app=web).")
			}
			name, err := podMatching(selector)
			if err != nil {
				return nil, err
			}
			word.WriteString(name)
			i += len(podMacro) + len(selector)
		case c == quote && quote != 0:
			quote = 0
		case c == '\\' && i+1 < len(line) && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", line[i+1]) >= 0):
			i++
			word.WriteByte(line[i])
		case quote != '\'' && (c == '`' || strings.HasPrefix(line[i:], "$(")):
			return nil, unsupported("command substitution", "To name a Pod by its labels, write @pod(app=web).")
		case quote != 0:
			word.WriteByte(c)
		case c == '\'' || c == '"':
			quote = c
		case c == ' ' || c == '\t':
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
			continue
		case c == '#' && !inWord:
			return words, nil
		case c == '|' || c == ';' || c == '&' || !inWord && (c == '<' || c == '>'):
			return nil, unsupported(fmt.Sprintf("a shell's %q", c), "Give one kubectl command a line, and put a selector in quotes.")
		default:
			word.WriteByte(c)
		}
		inWord = true
	}
	if quote != 0 {
		return nil, usage("the quote %c is never closed", quote)
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

// enclosed returns what stands before the bracket that closes one already open.
func enclosed(text string) (inside string, closed bool) {
	depth := 1
	for at, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return text[:at], true
			}
		}
	}
	return "", false
}

// podMatching chooses the oldest Pod that matches, which a scale-down takes last.
func (s *Session) podMatching(text string) (string, error) {
	pods, err := s.matching(cluster.Pod, text)
	if err != nil {
		return "", err
	}
	if len(pods) == 0 {
		return "", usage("no Pod matches @pod(%s)", text).with("kubectl get pods --show-labels lists them.")
	}
	oldest := pods[0]
	for _, pod := range pods {
		if s.Cluster.Age(pod) > s.Cluster.Age(oldest) {
			oldest = pod
		}
	}
	return oldest.Name, nil
}
