package change

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/manifest"
)

// CodeStandingProblems counts the warnings and notes that a change does not bring.
const CodeStandingProblems api.Code = "standing-problems"

// aboutReading say that the input is not read as it may be meant, so they qualify the comparison itself.
var aboutReading = []api.Code{
	cluster.CodeAssumedNamespace, cluster.CodeDecodedData, cluster.CodeDuplicateClusterName, cluster.CodeMissingClusterLabel,
	cluster.CodeNotASecret, cluster.CodeRepeatedSecret, cluster.CodeSecretElsewhere, cluster.CodeUnknownClusterValue,
	cluster.CodeUnusedVersion, expand.CodeAssumedSet, expand.CodeChangedByKustomize, expand.CodeNoClusters,
	manifest.CodeHelmTemplate, manifest.CodeNotAnObject,
}

// Brought returns the diagnostics of the later side, with one note in place of those that the earlier side has too.
// In a real repository they are dozens, and would bury the one that the change brings.
func Brought(before, after []api.Diagnostic) []api.Diagnostic {
	type key struct {
		severity      api.Severity
		code          api.Code
		message, file string
	}
	standing := map[api.Code]int{}
	// Many ApplicationSets draw the same words, so those in files of the same name pair up first.
	for _, file := range []func(string) string{path.Base, func(string) string { return "" }} {
		keyOf := func(d api.Diagnostic) key { return key{d.Severity, d.Code, d.Message, file(d.File)} }
		earlier := map[key][]api.Diagnostic{}
		for _, d := range before {
			earlier[keyOf(d)] = append(earlier[keyOf(d)], d)
		}
		var rest []api.Diagnostic
		for _, d := range after {
			if k := keyOf(d); len(earlier[k]) > 0 && d.Severity != api.Error && !slices.Contains(aboutReading, d.Code) {
				earlier[k] = earlier[k][1:]
				standing[d.Code]++
			} else {
				rest = append(rest, d)
			}
		}
		before, after = slices.Concat(slices.Collect(maps.Values(earlier))...), rest
	}
	if len(standing) == 0 {
		return after
	}
	var counts []string
	for _, code := range slices.Sorted(maps.Keys(standing)) {
		counts = append(counts, fmt.Sprintf("%d %s", standing[code], code))
	}
	return append(after, api.Diagnostic{
		Severity: api.Note, Code: CodeStandingProblems,
		Message: "the same before the change, and not listed: " + strings.Join(counts, ", "),
		Hint:    "genscope check lists them.",
	})
}
