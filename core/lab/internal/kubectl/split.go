package kubectl

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const (
	podMacro = "@pod("
	// podMark holds a macro's place while the line is split, since a shell takes no bare brackets.
	podMark = "\x00"
)

var podMacros = regexp.MustCompile(`@pod\(((?:[^()]|\([^()]*\))*)\)`)

// split cuts a line into words as a shell does, and puts a Pod's name in place of each @pod(SELECTOR).
func split(line string, podMatching func(selector string) (string, error)) ([]string, error) {
	line = strings.ReplaceAll(line, podMark, "")
	macros, marked := podMacros.FindAllStringSubmatch(line, -1), podMacros.ReplaceAllLiteralString(line, podMark)
	parser := shellwords.Parser{ParseComment: true}
	words, err := parser.Parse(marked)
	switch {
	case err != nil && strings.Contains(marked, podMacro):
		return nil, usage("%s is never closed", podMacro).with("Write it as @pod(app=web).")
	case err != nil:
		return nil, usage("a quote is never closed, or a bracket is not in quotes").with("Write a selector as -l 'env in (a,b)'.")
	case parser.Position >= 0:
		return nil, unsupported("a shell's pipes, redirections and lists", "Give one kubectl command a line, and put a selector in quotes.")
	}
	for i, word := range words {
		if strings.HasPrefix(word, "`") || strings.HasPrefix(word, "$(") {
			return nil, unsupported("command substitution", "To name a Pod by its labels, write @pod(app=web).")
		}
		for ; strings.Contains(words[i], podMark); macros = macros[1:] {
			name, err := podMatching(macros[0][1])
			if err != nil {
				return nil, err
			}
			words[i] = strings.Replace(words[i], podMark, name, 1)
		}
	}
	return words, nil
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
	return slices.MaxFunc(pods, func(a, b *cluster.Object) int { return cmp.Compare(s.Cluster.Age(a), s.Cluster.Age(b)) }).Name, nil
}
