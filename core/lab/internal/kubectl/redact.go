package kubectl

import (
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/credential"
)

var needsNoQuotes = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Redact returns a line with a placeholder for each credential in it, so that it can be shown, saved and played again.
func Redact(line string) string {
	words, err := split(line, func(selector string) (string, error) { return podMacro + selector + ")", nil })
	if err == nil && redactPairs(words) {
		for i, word := range words {
			if !needsNoQuotes.MatchString(word) {
				words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		line = strings.Join(words, " ")
	}
	return credential.Redact(line, credential.Scan(line, credential.Unknown).Findings)
}

// redactPairs goes over the KEY=VALUE of each --from-literal and --env, and reports whether it changed any.
func redactPairs(words []string) (changed bool) {
	isSecret := slices.Contains(words, "secret")
	for i, word := range words {
		for _, flag := range []string{"--from-literal", "--env"} {
			pair, isJoined := strings.CutPrefix(word, flag+"=")
			if !isJoined && (i == 0 || words[i-1] != flag) {
				continue
			}
			key, value, hasKey := strings.Cut(pair, "=")
			if !hasKey {
				value = pair
			}
			if value != "" && (isSecret || credential.IsCredential(key, value)) {
				words[i], changed = strings.TrimSuffix(word, value)+credential.Placeholder, true
			}
		}
	}
	return changed
}
