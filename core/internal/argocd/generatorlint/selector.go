package generatorlint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/generator"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes about a generator's selectors.
const (
	CodeNothingSelected      api.Code = "nothing-selected"
	CodeUnknownSelectorKey   api.Code = "unknown-selector-key"
	CodeEmptyFlatList        api.Code = "empty-flat-list"
	CodeFlatListUnreachable  api.Code = "flat-list-unreachable"
	CodeSecretTypeOverridden api.Code = "secret-type-overridden"
)

func noClusterMatches(s subject) []api.Diagnostic {
	for row := range s.Rows() {
		if len(row.Clusters()) > 0 {
			return nil
		}
	}
	run, isFlat := s.Runs[0], s.Spec["flatList"] == true
	if !s.fleet.Given() {
		return nil // the note about having no clusters says it
	}
	d := api.Diagnostic{Code: CodeNothingSelected, Position: s.At("selector"), Message: "no cluster matches " + run.Selector.String()}
	if run.For != nil && len(s.Runs) > 1 {
		d.Message += ", or the selector of any other row"
	}
	labels := make([]map[string]string, len(s.fleet.Clusters))
	for i, c := range s.fleet.Clusters {
		labels[i] = c.Labels
	}
	miss, found := run.Selector.NearestMiss(labels)
	mayMatch := func(c *cluster.Cluster) bool {
		fails := func(r match.Requirement) bool {
			return !r.Matches(c.Labels) && !slices.Contains(c.Unknown, "metadata.labels."+r.Key)
		}
		return len(c.Unknown) > 0 && !slices.ContainsFunc(run.Selector, fails)
	}
	d.Severity = severity(s.Overrides() || slices.ContainsFunc(s.fleet.Clusters, mayMatch) || found && isDisabledAddOn(run.Selector, labels[miss.Index]))
	d.Hint = "No Secret in the input is a cluster of this Argo CD."
	if found {
		nearest := s.fleet.Clusters[miss.Index]
		d.Hint = missHint(run.Selector, nearest.Title(), miss)
		if failed := firstUnmet(run.Selector, nearest.Labels); d.Severity == api.Warning {
			d.Position = s.At(append([]any{"selector"}, failed.Field...)...)
			d.Related = []api.Related{{Message: "the labels of " + nearest.Title(), Position: nearest.LabelAt(failed.Key)}}
		}
	}
	if isFlat {
		d.Severity, d.Code = api.Warning, CodeEmptyFlatList
		d.Message += ", and flatList still gives one parameter set, with no clusters in it"
	}
	return one(d)
}

func postSelectorDropsAll(s subject) []api.Diagnostic {
	const tried = 2000
	var rows []*generator.Row
	var seen []map[string]string
	var selector match.Selector
	for _, run := range s.Runs {
		for _, row := range run.Rows {
			if len(run.PostSelector) == 0 {
				return nil
			}
			leaves := run.Leaves(row)
			if row.Params != nil && run.PostSelector.Matches(leaves) {
				return nil
			}
			if row.Params != nil && !row.Failed() && len(rows) < tried {
				rows, seen, selector = append(rows, row), append(seen, leaves), run.PostSelector
			}
		}
	}
	miss, found := selector.NearestMiss(seen)
	if !found {
		return nil
	}
	failed := firstUnmet(selector, seen[miss.Index])
	hint := strings.ReplaceAll(missHint(selector, rows[miss.Index].Label(), miss), failed.Key+" label", failed.Key+" parameter")
	meant := ""
	if !slices.ContainsFunc(seen, func(leaves map[string]string) bool { return leaves[failed.Key] != "" }) {
		meant = meantParameter(rows, failed.Key)
	}
	if meant != "" {
		hint += " " + parameterHint(meant)
	} else if strings.Contains(selector.String(), "{{") {
		hint += " A matrix does not render the selector beside its second child."
	}
	return one(api.Diagnostic{
		Severity: severity(meant == "" && (s.Overrides() || isDisabledAddOn(selector, seen[miss.Index]) || !s.fleet.Given() && len(rows[0].Clusters()) > 0)),
		Code:     CodeNothingSelected, Position: s.PostSelectorAt(failed.Field...), Hint: hint,
		Message: "no row of the " + s.Kind + " generator matches " + selector.String(),
	})
}

// postSelectorKeepsAll finds a requirement that is meant to leave rows out, on a key that none has.
func postSelectorKeepsAll(s subject) (diagnostics []api.Diagnostic) {
	for _, r := range s.Runs[0].PostSelector {
		rows := slices.Collect(s.Rows())
		hasKey := func(row *generator.Row) bool { _, has := generator.Leaf(row.Params, r.Key); return has }
		if !r.Matches(nil) || len(rows) == 0 || slices.ContainsFunc(rows, hasKey) {
			continue
		}
		meant := meantParameter(rows, r.Key)
		// Without a likelier key it may be an opt-out that nothing uses yet.
		d := api.Diagnostic{
			Severity: severity(meant == ""), Code: CodeUnknownSelectorKey, Position: s.PostSelectorAt(r.Field...),
			Message: fmt.Sprintf("no row of the %s generator has the parameter %s, so %s leaves none out", s.Kind, r.Key, r.String()),
			Hint:    "A selector beside a generator tests its parameters.",
		}
		if meant != "" {
			if d.Hint = parameterHint(meant); r.Field[0] == "matchExpressions" {
				path := manifest.Path(s.Path[:len(s.Path)-1]).Then("selector", r.Field[0], r.Field[1], "key")
				d.Fix = api.Guess("Change to "+meant, s.Object().Set(meant, path...))
			}
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// meantParameter returns the parameter that a key which no row has most likely stands for, or "".
func meantParameter(rows []*generator.Row, key string) string {
	const tried = 200
	names := map[string]bool{}
	for _, row := range rows[:min(len(rows), tried)] {
		for _, value := range row.Values() {
			names[value.Name()] = true
		}
	}
	for _, meant := range []string{"metadata.labels." + key, "metadata." + key, "values." + key, key + ".path", "path." + key, strings.TrimPrefix(key, ".")} {
		if names[meant] {
			return meant
		}
	}
	// Parameters share long prefixes, so only the last part counts.
	meant, isNear := spelling.Nearest(key, slices.Collect(maps.Keys(names)))
	if isNear && spelling.Distance(key, meant) <= min(1, len(key[strings.LastIndexByte(key, '.')+1:])/3) {
		return meant
	}
	return ""
}

func parameterHint(meant string) string {
	if strings.HasPrefix(meant, "metadata.labels.") {
		return "This selector tests parameters: write " + meant + ", or indent it under clusters and name the label alone."
	}
	return fmt.Sprintf("This selector tests parameters. Did you mean %q?", meant)
}

func firstUnmet(selector match.Selector, labels map[string]string) match.Requirement {
	return selector[slices.IndexFunc(selector, func(r match.Requirement) bool { return !r.Matches(labels) })]
}

func missHint(selector match.Selector, nearest string, miss match.Miss) string {
	if example, key := selector.Example(); example == nil {
		return "Nothing can match it: its requirements on " + key + " contradict each other."
	}
	reasons := make([]string, len(miss.Failed))
	for i, verdict := range miss.Failed {
		reasons[i] = verdict.Reason
	}
	return fmt.Sprintf("The nearest is %s: %s.", nearest, strings.Join(reasons, "; "))
}

// isDisabledAddOn says whether labels fail a switch, such as enable_keda=true, by more than a matter of spelling.
func isDisabledAddOn(selector match.Selector, labels map[string]string) bool {
	if example, _ := selector.Example(); example == nil {
		return false
	}
	isOn := func(value string) bool {
		return slices.Contains([]string{"true", "enabled", "enable", "yes", "on", "1"}, strings.ToLower(value))
	}
	plain := strings.NewReplacer("-", "", "_", "", ".", "").Replace
	return slices.ContainsFunc(selector, func(r match.Requirement) bool {
		isSwitch := r.Operator == match.Exists || r.Operator != match.NotIn && slices.ContainsFunc(r.Values, isOn)
		if !isSwitch || r.Matches(labels) {
			return false
		}
		for key, value := range labels {
			if strings.EqualFold(plain(key), plain(r.Key)) && (isOn(value) || r.Operator == match.Exists) {
				return false // it is switched on, in other words
			}
		}
		return true
	})
}

func flatListUnreachable(s subject) []api.Diagnostic {
	if s.goTemplate || s.Spec["flatList"] != true {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Warning, Code: CodeFlatListUnreachable, Position: s.At("flatList"),
		Message: "without goTemplate, no tag can read the list that flatList gives",
		Hint:    "Set goTemplate: true, and write {{ range .clusters }}.",
	})
}

func secretTypeOverridden(s subject) []api.Diagnostic {
	written, stated := manifest.Get(s.Runs[0].Spec, "selector", "matchLabels", cluster.TypeLabel).(string)
	if !stated || written == cluster.TypeCluster {
		return nil
	}
	return one(api.Diagnostic{
		Severity: api.Warning, Code: CodeSecretTypeOverridden, Position: s.At("selector", "matchLabels", cluster.TypeLabel),
		Message: fmt.Sprintf("Argo CD replaces %q here with %q", written, cluster.TypeCluster),
		Hint:    "A cluster generator reads only cluster Secrets. Select them by a label of your own.",
	})
}
