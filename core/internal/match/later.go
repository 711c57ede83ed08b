package match

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var filledInLater = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{[A-Za-z_#][^}]*\}|^ENC\[AES256_GCM,|<path:[^>]+#[^>]+>`)
})

// IsFilledInLater reports whether text holds something that is replaced on the way to the API server: a ${VAR} of Flux
// or envsubst, a value that SOPS decrypts, or a <path:…#key> of Argo CD's Vault plugin.
func IsFilledInLater(text string) bool {
	return strings.ContainsAny(text, "$[<") && filledInLater().MatchString(text)
}

// Settled returns the selector without the requirements that hold such text, and whether there were none.
func (l LabelSelector) Settled() (settled LabelSelector, whole bool) {
	settled = LabelSelector{maps.Clone(l.MatchLabels), slices.Clone(l.MatchExpressions)}
	maps.DeleteFunc(settled.MatchLabels, func(key, value string) bool { return IsFilledInLater(key) || IsFilledInLater(value) })
	settled.MatchExpressions = slices.DeleteFunc(settled.MatchExpressions, func(e Expression) bool {
		return IsFilledInLater(e.Key) || IsFilledInLater(e.Operator) || slices.ContainsFunc(e.Values, IsFilledInLater)
	})
	return settled, len(settled.MatchLabels) == len(l.MatchLabels) && len(settled.MatchExpressions) == len(l.MatchExpressions)
}
