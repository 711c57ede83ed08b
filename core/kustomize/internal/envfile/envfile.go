// Package envfile asks Kustomize's own reader what each line of an env file, or each other source, gives.
package envfile

import (
	"strings"

	"sigs.k8s.io/kustomize/api/ifc"
	"sigs.k8s.io/kustomize/api/kv"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/types"
)

// Line is a line of an env file that gives a key.
type Line struct {
	types.Pair
	Number int
	Text   string
	// Opens is set if a shell would carry the value on to the next line, and Continues on the lines that it would take.
	Opens, Continues bool
}

// Lines returns the lines that give a key. It passes over those that Kustomize refuses.
func Lines(content string) (lines []Line) {
	var closes func(string) bool
	all := strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n")
	for i, text := range all {
		text = strings.TrimSuffix(text, "\r")
		pair, found := Read(types.KvPairSources{EnvSources: []string{"line"}}, text)
		line := Line{Pair: pair, Number: i + 1, Text: text, Continues: closes != nil}
		if closes == nil && found {
			closes = closer(pair.Value, all[i+1:])
			line.Opens = closes != nil
		} else if closes != nil && closes(text) {
			closes = nil
		}
		if found {
			lines = append(lines, line)
		}
	}
	return lines
}

// closer returns a test for the last line of a value that starts here, or nil if it does not run on.
func closer(value string, following []string) func(string) bool {
	var closes func(string) bool
	switch value = strings.TrimSpace(value); {
	case value == "":
		return nil
	case (value[0] == '"' || value[0] == '\'') && !strings.Contains(value[1:], value[:1]):
		closes = func(text string) bool { return strings.Contains(text, value[:1]) }
	case strings.HasPrefix(value, "-----BEGIN") && !strings.Contains(value, "-----END"):
		closes = func(text string) bool { return strings.Contains(text, "-----END") }
	case value == "{" || value == "[":
		closes = func(text string) bool { return text == "}" || text == "]" }
	case strings.HasSuffix(value, ` \`), strings.HasSuffix(value, `\`) && len(following) > 0 && isBare(following[0]):
		return func(text string) bool { return !strings.HasSuffix(text, `\`) }
	default:
		return nil
	}
	const farthest = 200
	for _, text := range following[:min(len(following), farthest)] {
		if closes(strings.TrimSuffix(text, "\r")) {
			return closes
		}
	}
	return nil
}

func isBare(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && text[0] != '#' && !strings.Contains(text, "=")
}

// Read returns the first pair that sources give if each file that they name holds content.
func Read(sources types.KvPairSources, content string) (types.Pair, bool) {
	pairs, err := kv.NewLoader(oneFile{content: content}, validator).Load(sources)
	if err != nil || len(pairs) == 0 {
		return types.Pair{}, false
	}
	return pairs[0], true
}

var validator = provider.NewDefaultDepProvider().GetFieldValidator()

type oneFile struct {
	ifc.Loader
	content string
}

func (f oneFile) Load(string) ([]byte, error) { return []byte(f.content), nil }
