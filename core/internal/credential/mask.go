package credential

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Mask is shown for a credential of any length. It is not base64, so a masked Secret cannot be applied by mistake.
const Mask = "••••••"

// MaskShapes masks what is a credential wherever it stands: a URL's password, a private key, a well-known token.
func MaskShapes(text string) string {
	if len(text) < shortestShape {
		return text
	}
	s := scanner{source: text}
	s.text = text
	s.shapes()
	return masked(text, withoutOverlaps(s.Findings))
}

// MaskValue masks a text that is shown under a key, or the credentials within it.
func MaskValue(key, text string) string {
	if IsCredential(key, text) || isCopyKey(key) {
		return Mask
	}
	return masked(text, within(text))
}

func within(text string) []Finding {
	if len(text) < len("pwd=x") || !strings.ContainsAny(text, ":=>") && len(text) < shortestShape {
		return nil
	}
	return Scan(text, Public).Findings
}

func masked(text string, findings []Finding) string {
	if len(findings) == 0 {
		return text
	}
	for i := range findings {
		findings[i].Replacement = strings.ReplaceAll(findings[i].Replacement, Placeholder, Mask)
	}
	return Redact(text, findings)
}

// In returns the credentials in a value that YAML gave, other than a Secret's own, so that they can be masked wherever
// a template or a patch takes them.
func In(value any) (found []string) {
	collect("", value, &found)
	return found
}

func collect(key string, value any, found *[]string) {
	switch value := value.(type) {
	case string:
		if IsCredential(key, value) {
			*found = append(*found, strings.TrimSpace(value))
		} else if strings.ContainsAny(value, ":=") && (mentionsCredential(value) || strings.Contains(value, "@")) {
			for _, f := range within(value) {
				*found = append(*found, strings.Trim(value[f.Start:f.End], `"'`))
			}
		}
	case float64, int64:
		if namingOf(key) == namesCredential {
			*found = append(*found, fmt.Sprint(value))
		}
	case []any:
		for _, item := range value {
			collect("", item, found)
		}
	case map[string]string:
		for inner, item := range value {
			if !holdsLabels(key) {
				collect(inner, item, found)
			}
		}
	case map[string]any:
		if data, _ := value["data"].(map[string]any); value["kind"] == "Secret" {
			*found = append(*found, valuesTakenForKeys(data)...)
		}
		for inner, item := range value {
			if !holdsLabels(key) && value["remoteRef"] == nil {
				collect(KeyIn(value, inner), item, found)
			}
		}
	}
}

// KeyIn returns what a map's entry is called: its key or, for the value of a name and value pair, that name.
func KeyIn(fields map[string]any, key string) string {
	if name, _ := fields["name"].(string); key == "value" && name != "" {
		return name
	}
	return key
}

// Known masks credentials that have been seen in the input.
type Known struct {
	values   map[string]bool
	replacer *strings.Replacer
	masked   map[string]string // short texts, which a large table repeats in every row
}

// Add notes some credentials.
func (k *Known) Add(values ...string) {
	if k.values == nil && len(values) > 0 {
		k.values = map[string]bool{}
	}
	for _, value := range values {
		if !k.values[value] && value != "" {
			k.values[value], k.replacer, k.masked = true, nil, nil
		}
	}
}

// Has reports whether a whole text is one of them.
func (k *Known) Has(text string) bool { return k.values[text] }

// Mask masks the well-known shapes in a text, and those of the credentials that cannot be there by chance: a password
// "postgres" must not hide every name that has that word.
func (k *Known) Mask(text string) string {
	const longest, most = 200, 20_000
	if len(text) > longest {
		return k.mask(text)
	}
	masked, known := k.masked[text]
	if !known {
		if k.masked == nil || len(k.masked) == most {
			k.masked = map[string]string{}
		}
		masked = k.mask(text)
		k.masked[strings.Clone(text)] = strings.Clone(masked)
	}
	return masked
}

func (k *Known) mask(text string) string {
	if len(k.values) == 0 {
		return MaskShapes(text)
	}
	if k.replacer == nil {
		var pairs []string
		longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
		for _, value := range slices.SortedFunc(maps.Keys(k.values), longestFirst) {
			if isWord := strings.Trim(value, "abcdefghijklmnopqrstuvwxyz-") == ""; len(value) >= 16 || len(value) >= 6 && !isWord {
				quoted := strconv.Quote(value)
				pairs = append(pairs, value, Mask, quoted[1:len(quoted)-1], Mask)
			}
		}
		k.replacer = strings.NewReplacer(pairs...)
	}
	return MaskShapes(k.replacer.Replace(text))
}

// valuesTakenForKeys returns the keys that Kustomize has made of a value with an = at its end.
func valuesTakenForKeys(data map[string]any) (keys []string) {
	for key, value := range data {
		if (value == "" || value == "PQ==") && !IsKeyOf(key+"=") && !isObjectName(key) { // the second is "=" in base64
			keys = append(keys, key)
		}
	}
	return keys
}
