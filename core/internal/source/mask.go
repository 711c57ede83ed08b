package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Masked returns an object without a Secret's values, and without what a build copied out of Secrets.
func Masked(fields map[string]any, copied []string) map[string]any {
	const shortestSearched = 4 // a shorter value is found by chance, so it is masked only where it stands alone
	masked := manifest.Map(credential.HideSecrets(fields, credential.Masking))
	if len(copied) == 0 {
		return masked
	}
	data, count := manifest.Map(masked, "data"), 0
	for _, value := range copied {
		if _, isKey := data[value]; isKey {
			count++
			data[fmt.Sprint(credential.Mask, count)] = credential.Mask
			delete(data, value)
		}
	}
	var pairs []string
	for _, value := range slices.SortedFunc(slices.Values(copied), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(value) >= shortestSearched {
			pairs = append(pairs, value, credential.Mask)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return manifest.Map(manifest.WithTexts(masked, func(text string) string {
		if text != "" && slices.Contains(copied, text) {
			return credential.Mask
		}
		return replacer.Replace(text)
	}))
}
