package funcs

import (
	"strings"
	"unicode"

	"github.com/gosimple/slug"
	"sigs.k8s.io/yaml"
)

// MaxNameLength is where [Normalize] cuts a name.
const MaxNameLength = 253

// Normalize makes a DNS name of any text, as Argo CD does for nameNormalized.
func Normalize(name string) string {
	name = strings.Map(NormalizeRune, name)
	return strings.Trim(name[:min(len(name), MaxNameLength)], "-.")
}

// NormalizeRune returns the one ASCII character that stands for r in a normalized name.
func NormalizeRune(r rune) rune {
	if r = unicode.ToLower(r); 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' {
		return r
	}
	return '-'
}

// Slug makes a slug of at most maxLength characters (any length, if that is 0), cut between words where it can be.
// The library takes its length from a global variable, which concurrent requests cannot share, so the cut is made here.
func Slug(text string, maxLength int) string {
	text = slug.Make(text)
	if maxLength <= 0 || len(text) <= maxLength {
		return text
	}
	if boundary := strings.LastIndexByte(text[:maxLength+1], '-'); boundary >= 0 {
		return text[:boundary]
	}
	return text[:maxLength]
}

// slugify takes [LENGTH [AT_WORD]] TEXT. As in Argo CD, an argument of another type panics, and fails the template.
func slugify(args ...any) string {
	if len(args) == 0 {
		return ""
	}
	maxLength, atWord := 50, true
	if len(args) > 1 {
		maxLength = args[0].(int)
	}
	if len(args) > 2 {
		atWord = args[1].(bool)
	}
	text := Normalize(args[len(args)-1].(string))
	if !atWord {
		return Slug(text[:min(len(text), maxLength)], 0)
	}
	return Slug(text, maxLength)
}

func toYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

func fromYAML(text string) (map[string]any, error) {
	fields := map[string]any{}
	err := yaml.Unmarshal([]byte(text), &fields)
	return fields, err
}

func fromYAMLArray(text string) ([]any, error) {
	items := []any{}
	err := yaml.Unmarshal([]byte(text), &items)
	return items, err
}
