// Package flux holds what genscope knows of Flux's Kustomization.
package flux

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeVariableName marks a key that Flux refuses as the name of a variable.
const CodeVariableName api.Code = "flux-variable-name"

// Group is that of Flux's Kustomization.
const Group = "kustomize.toolkit.fluxcd.io"

var (
	variable      = regexp.MustCompile(`^[_[:alpha:]][_[:alnum:]]*$`)
	notInVariable = regexp.MustCompile(`[^_[:alnum:]]`)
)

// IsKustomization tells Flux's from Kustomize's own.
func IsKustomization(apiVersion, kind string) bool {
	return kind == "Kustomization" && strings.HasPrefix(apiVersion, Group+"/")
}

// RefusedKeys returns, in order, the keys of a map that cannot be the names of variables.
func RefusedKeys[V any](values map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(values)), variable.MatchString)
}

// Refusal is the warning for one such key.
func Refusal(key, kustomization string, at api.Position) api.Diagnostic {
	return api.Diagnostic{
		Severity: api.Warning, Code: CodeVariableName, Position: at,
		Message: fmt.Sprintf("Flux refuses %s as a variable's name, and its Kustomization %s then substitutes nothing", key, kustomization),
		Hint: fmt.Sprintf("A variable's name holds only letters, digits and _, and starts with no digit. Rename it to %s, here and where it is used.",
			notInVariable.ReplaceAllString(key, "_")),
	}
}
