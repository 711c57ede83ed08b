package selectorcmd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/selector"
)

func listMatches(result *selector.Result) string {
	if result.Matched == 0 {
		return summary(result)
	}
	rows := [][]string{{"NAMESPACE", "KIND", "NAME", "LABELS"}}
	for _, row := range result.Rows {
		rows = append(rows, []string{cmp.Or(row.Namespace, "<none>"), row.Kind, row.Name, labelText(row.Labels)})
	}
	if !slices.ContainsFunc(result.Rows, func(row selector.Row) bool { return row.Namespace != "" }) {
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return shell.Table("", rows)
}

func summary(result *selector.Result) string {
	return fmt.Sprintf("Matched %d of %d.\n", result.Matched, result.Total)
}

var formNames = map[selector.Form]string{"string": "As a -l string", "labelSelector": "As a label selector", "map": "As a Service's map"}

func explainResult(result *selector.Result, hasFiles bool) string {
	var page shell.Page
	page.Line("%s", result.Selector.Words)
	if !hasFiles {
		section := func(title, text string) {
			if text != "" {
				page.WriteString("\n" + title + ":\n")
				page.Block("  ", text)
			}
		}
		for _, conversion := range result.Selector.Conversions {
			section(formNames[conversion.Form], cmp.Or(conversion.Obstacle, conversion.Text, "''"))
		}
		if parts := result.Selector.Parts; parts != nil {
			section("As -l strings that never match the same Node", strings.Join(parts.Selectors, "\n"))
		}
		if opposite := result.Selector.Opposite; opposite != nil {
			section("Everything else, as -l strings that never match the same object", strings.Join(opposite.Selectors, "\n"))
		}
		return page.String()
	}
	for _, row := range result.Rows {
		page.Line("")
		page.Line("%s%s", shell.Mark(row.Matched), qualified(row.Ref))
		page.WriteString(verdictTable(row.Verdicts))
	}
	return page.String() + "\n" + summary(result)
}

func verdictTable(verdicts []selector.Verdict) string {
	rows := make([][]string, len(verdicts))
	for i, verdict := range verdicts {
		rows[i] = []string{shell.Mark(verdict.Matched) + verdict.Requirement, verdict.Reason}
	}
	return shell.Table("    ", rows)
}

func describeComparison(c *selector.Comparison) string {
	rows := [][]string{{"MATCHED BY", "EXAMPLE LABELS"}}
	add := func(who string, witness *selector.Witness) {
		example := "<impossible>"
		if witness != nil {
			example = labelText(witness.Labels)
		}
		rows = append(rows, []string{who, example})
	}
	add("both", c.Both)
	add("only the first", c.OnlyFirst)
	add("only the second", c.OnlySecond)
	return c.Words + "\n\n" + shell.Table("", rows)
}

// qualified puts an object's namespace, if it names one, before its name.
func qualified(ref selector.Ref) selector.Ref {
	if ref.Namespace != "" {
		ref.Name = ref.Namespace + "/" + ref.Name
	}
	return ref
}

func labelText(labels map[string]string) string {
	pairs := slices.Sorted(maps.Keys(labels))
	for i, key := range pairs {
		pairs[i] = key + "=" + labels[key]
	}
	return cmp.Or(strings.Join(pairs, ","), "<no labels>")
}
