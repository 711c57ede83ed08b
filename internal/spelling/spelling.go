// Package spelling finds what a mistyped word was meant to be, and fits lists, counts and long texts into prose.
package spelling

import (
	"fmt"
	"strings"
)

// Nearest returns the candidate that word is most likely a misspelling of, if any is close enough to suggest.
func Nearest(word string, candidates []string) (string, bool) {
	best, bestDistance := "", max(1, len(word)/3)+1
	for _, candidate := range candidates {
		if candidate == word || max(len(candidate)-len(word), len(word)-len(candidate)) > bestDistance {
			continue
		}
		distance := Distance(strings.ToLower(word), strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	const longest = 300 // keeps the quadratic cost bounded on any input
	a, b = a[:min(len(a), longest)], b[:min(len(b), longest)]
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			current[j] = min(replace, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

// List writes words as "a, b and c", and shortens a long list to its first few and a count.
func List(words []string) string {
	const shown = 8
	switch {
	case len(words) <= 1:
		return strings.Join(words, "")
	case len(words) > shown+1:
		return fmt.Sprintf("%s and %d more", strings.Join(words[:shown], ", "), len(words)-shown)
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Count writes "1 cluster" or "2 clusters".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Shorten cuts a text to at most so many characters, the last of which is then an ellipsis.
func Shorten(text string, most int) string {
	count, cut := 0, 0
	for at := range text {
		if count++; count == most {
			cut = at
		} else if count > most {
			return text[:cut] + "…"
		}
	}
	return text
}
