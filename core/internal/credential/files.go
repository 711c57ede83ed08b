package credential

import (
	"path"
	"slices"
	"strings"
)

// UseByName guesses what a file is for when no kustomization says, as while the line that names it is being typed.
func UseByName(name string) Use {
	base := strings.ToLower(path.Base(name))
	switch extension := path.Ext(base); {
	case slices.Contains([]string{".yaml", ".yml", ".json", ".md"}, extension):
		return Unknown
	case slices.Contains([]string{".key", ".p12", ".pfx", ".jks", ".netrc", ".dockerconfigjson", ".htpasswd"}, extension):
		return SecretContent
	case !containsAny(base, "secret", "password", "token", "credential"):
		return Unknown
	case extension == ".properties" || extension == ".env" || strings.HasPrefix(base, ".env"):
		return SecretEnv
	case containsAny(base, "password", "token") && (extension == "" || extension == ".txt"):
		return SecretContent
	}
	return Unknown
}

func (s *scanner) wholeFile() {
	if end := trimEnd(s.text, 0, len(s.text)); strings.TrimSpace(s.text) != "" {
		s.report(span{0, end}, SecretFile, Placeholder)
	}
}

// envFile takes the value of each KEY=value line, also in a comment.
func (s *scanner) envFile() {
	// Without the generator's label, only the keys tell a cluster.
	isPublic := noKey
	if lines := "\n" + s.text; s.use == ClusterEnv || strings.Contains(lines, "\nserver=") && strings.Contains(lines, "\nconfig=") {
		isPublic = isClusterKey
	}
	for start, end := 0, 0; start < len(s.text); start = end + 1 {
		end = lineEnd(s.text, start)
		line := strings.TrimLeft(s.text[start:end], spaces)
		text := strings.TrimLeft(line, spaces+"#")
		switch key, value, assigns := cutAssignment(text); {
		case assigns:
			if !isPublic(key) && !isHarmless(value) {
				first := len(s.Findings)
				s.report(span{end - len(value), end}, EnvValue, Placeholder)
				s.name(first, key)
			}
		case isHarmless(text), line != text && isProse(text):
		default: // as a comment, since two such lines would give one key twice
			s.report(span{end - len(line), end}, EnvValue, "# "+Placeholder)
		}
	}
}
