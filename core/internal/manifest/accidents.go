package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	nodes "go.yaml.in/yaml/v3"

	"github.com/genscope/genscope/core/api"
)

// The codes of text that is valid YAML and probably not what was meant.
const (
	CodeRepeatedKey   api.Code = "repeated-key"
	CodeCurlyQuotes   api.Code = "curly-quotes"
	CodeNotAnObject   api.Code = "not-an-object"
	CodeShellVariable api.Code = "shell-variable"
)

// repeatedKeys warns of the first repeated key of each map.
func (d *document) repeatedKeys() []api.Diagnostic {
	var found []api.Diagnostic
	var visit func(node *nodes.Node)
	visit = func(node *nodes.Node) {
		seen := map[string]bool{}
		for i := 0; node.Kind == nodes.MappingNode && i < len(node.Content); i += 2 {
			key := node.Content[i]
			if !seen[key.Value] {
				seen[key.Value] = true
				continue
			}
			hint := "Remove one of the two."
			if node == d.root && slices.Contains([]string{"apiVersion", "kind", "metadata"}, key.Value) {
				hint = "If a second object starts here, put a line with --- above it."
			}
			message := fmt.Sprintf("the key %q is repeated, and only its last value counts", key.Value)
			found = append(found, warning(CodeRepeatedKey, d.span(key), message, hint))
			break
		}
		for _, inner := range node.Content {
			visit(inner)
		}
	}
	visit(d.tree())
	return found
}

var curlyValue = regexp.MustCompile(`(?m)(?:: +|^ *- +|[\[,] *)([“‘„][^\n]*?[”’“])[ \t]*(?:$|[,\]}#])`)

func curlyQuotes(text string) []api.Diagnostic {
	if !strings.Contains(text, "\xe2\x80") {
		return nil
	}
	lines := splitLines(text)
	for _, found := range curlyValue.FindAllStringSubmatchIndex(text, 100) {
		at := offsetPosition(text, found[2], found[3])
		if l := lines[at.Line-1]; l.isYAML() && !l.inScalar && !strings.ContainsAny(l.text, `"'`) {
			return []api.Diagnostic{warning(CodeCurlyQuotes, at,
				"these are curly quotes, which YAML keeps as part of the value", `Replace them with ' or ".`)}
		}
	}
	return nil
}

func notAnObject(text string) api.Diagnostic {
	first := slices.IndexFunc(splitLines(text), line.isYAML)
	return warning(CodeNotAnObject, api.Position{Line: first + 1},
		"this document is plain text and not an object, so it is passed over", "A manifest has lines such as kind: Secret.")
}

var shellVariable = regexp.MustCompile(`(?m)^[^#\n]*?(?:^|[^\\])(\$(?:\w+|\{[^}\n]*\}|\([^)\n]*\)))`)

func shellVariables(text string) []api.Diagnostic {
	found := shellVariable.FindStringSubmatchIndex(text)
	if found == nil {
		return nil
	}
	return []api.Diagnostic{warning(CodeShellVariable, offsetPosition(text, found[2], found[3]),
		"the shell would replace this before kubectl reads it, and genscope reads it as written",
		"Write the value in, or quote the delimiter (<<'EOF') if the $ is meant to stay.")}
}

func warning(code api.Code, at api.Position, message, hint string) api.Diagnostic {
	return api.Diagnostic{Severity: api.Warning, Code: code, Position: at, Message: message, Hint: hint}
}
